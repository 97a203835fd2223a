"""Joshi et al. (2020), §5, A.3 and A.4, with the 2020 classes applied to the stored fits.

Each number is a mean over the seeds. Nothing here trains.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from langequity.store import derived, own_table
from langequity.studies.embeddings import tables as embeddings
from langequity.studies.embeddings.entity_space import cosine_distances
from langequity.tables.classes import resource_classes
from langequity.tables.findings import Finding, overlap

SOURCES = (*embeddings.SOURCES, "joshi-classes")
#: The rank correlation with the year above which editions count as in order.
_ORDERED = 0.8
#: The languages that the paper finds to have a focused community, and to lack one.
_FOCUSED = ["jpn", "cmn", "tur", "hin"]
_NEGLECTED = {"mya": "burmese", "jav": "javanese", "ibo": "igbo"}


@derived(*SOURCES, index="resource_class", digits=4)
def table5() -> pd.DataFrame:
    """Table 5 of Joshi et al. recomputed: language–author–language MRR by 2020 class."""
    return _class_mrr(shuffled=0)


@derived(*SOURCES, index="venue", digits=4)
def table7() -> pd.DataFrame:
    """Table 7 of Joshi et al. recomputed: cosine distance from each venue to each 2020 class."""
    tables = []
    for _, run in embeddings.vectors().query("shuffled == 0").groupby("seed"):
        space = pd.DataFrame(np.loadtxt(run["hundredths"]), [run["kind"], run["name"]])
        centres = space.loc["language"].groupby(resource_classes("joshi2020")).mean()
        tables.append(cosine_distances(space.loc["venue"].drop("SemEval"), centres))
    distances = pd.concat(tables).groupby("name").mean()
    return distances.rename_axis("venue").rename(columns="{:.0f}".format)


def findings() -> list[Finding]:
    return [*_figure6(), *_table5(), *_table7(), *_year_check()]


def _class_mrr(*, shuffled: int) -> pd.DataFrame:
    rows = embeddings.communities().query("shuffled == @shuffled")
    rows = rows.join(resource_classes("joshi2020"), on="code", how="inner")
    return rows.filter(like="mrr_").groupby(rows["resource_class"]).mean()


def _map_distances(*, shuffled: int) -> pd.DataFrame:
    """For each venue and class from 1, a language's mean distance to the nearest edition."""
    tables = []
    for _, points in embeddings.positions().query("shuffled == @shuffled").groupby("seed"):
        editions, languages = points.dropna(subset="venue"), points.dropna(subset="code")
        gaps = np.hypot(*(np.subtract.outer(editions[k].values, languages[k].values) for k in "xy"))
        nearest = pd.DataFrame(gaps, editions["venue"], languages["code"]).groupby("venue").min()
        tables.append(nearest.T.groupby(resource_classes("joshi2020")).mean().T)
    return pd.concat(tables).groupby("venue").mean().rename(columns=int).drop(columns=0)


def _figure6() -> Iterator[Finding]:
    editions = embeddings.positions().query("shuffled == 0").groupby(["venue", "seed"])
    by_seed = editions.apply(lambda run: run["x"].corr(run["year"], method="spearman"))
    order = by_seed.groupby("venue").min()
    yield Finding("joshi.figure6.time", order["ACL"])
    named = ["EACL", "NAACL", "EMNLP", "CoNLL", "TACL", "COLING"]
    steady = [venue for venue in named if order[venue] > _ORDERED]
    yield overlap("joshi.figure6.time_elsewhere", steady, named)
    distances, chance = _map_distances(shuffled=0), _map_distances(shuffled=1).loc["ACL"]
    yield Finding("joshi.figure6.classes", distances.loc["ACL"].idxmin(), shuffled=chance.idxmin())
    yield Finding("joshi.figure6.farthest", distances.loc["ACL"].idxmax())
    venues = distances.loc[["ACL", "CL", "LREC", "WS"]].mean(axis=1).nsmallest(2).index
    yield overlap("joshi.figure6.venues", venues, ["LREC", "WS"])


def _table5() -> Iterator[Finding]:
    ours = table5()
    at_ten, chance = ours["mrr_10"], _class_mrr(shuffled=1)["mrr_10"]
    facts = {"lowest": at_ten.idxmin(), "highest": at_ten.idxmax(), "real": at_ten[0]}
    yield Finding("joshi.table5.cells", ours.stack().mean())
    yield Finding("joshi.table5.class0", at_ten[0])
    yield Finding("joshi.table5.highest", (ours.idxmax() == 0).sum(), shuffled=chance[0], **facts)
    trend = at_ten.drop(2).corr(at_ten.index.to_series(), method="spearman")
    yield Finding("joshi.table5.trend", trend, **facts)
    mrr = embeddings.communities().query("shuffled == 0").groupby("code")["mrr_10"].mean()
    focused, neglected = mrr[_FOCUSED], mrr[list(_NEGLECTED)]
    yield Finding("joshi.table5.focused", (focused > 0.75).sum(), **focused)
    yield Finding("joshi.table5.neglected", (neglected < mrr.mean()).sum(), mean=mrr.mean())
    for code, name in _NEGLECTED.items():
        yield Finding(f"joshi.table5.{name}", mrr[code])


def _table7() -> Iterator[Finding]:
    ours, printed = table7(), own_table("published/embeddings_table7", index_col="venue")
    yield Finding("joshi.table7.spearman", printed.stack().corr(ours.stack(), method="spearman"))
    acl = ours.loc["ACL"].to_dict()
    yield Finding("joshi.table7.acl", acl["5"])
    yield Finding("joshi.table7.ratio", acl["2"] / acl["5"])
    nearest = ours[["2", "3", "4", "5"]].mean(axis=1).nsmallest(2).index
    yield overlap("joshi.table7.nearest", nearest, ["LREC", "WS"])
    places = ours.mean(axis=1).rank(ascending=False)
    yield Finding("joshi.table7.farthest", places["CL"], venue=places.idxmin())


def _year_check() -> Iterator[Finding]:
    fits = embeddings.year_check().query("vector == 'paper'").set_index("dimensions")
    authors = embeddings.year_check().query("vector == 'authors'").iloc[0]
    for measure in ("r2", "mae"):
        yield Finding(f"joshi.embeddings.{measure}", fits[measure][75], authors=authors[measure])
    r2 = fits["r2"]
    yield Finding("joshi.embeddings.dimensions", r2.idxmax(), printed=r2[75], best=r2.max())
