"""Joshi et al. (2020), Figure 1, §4, A.2 and A.6, under the paper's conventions.

Those are: papers to 2019, workshops from 1990, and the 2020 class list. For Table 4 the first
letter of an Anthology id gives the venue.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from langequity.analysis.venues import JOINT
from langequity.readers import anthology
from langequity.store import derived, own_table
from langequity.studies.conferences.tables import count_mentions, editions, mention_counts
from langequity.tables.classes import resource_classes
from langequity.tables.findings import Finding, overlap
from langequity.tables.mentions import with_full_text
from langequity.wording import in_words

SOURCES = ("anthology", "ranathunga", "joshi-classes")
PREFIXES = {
    **{"P": "ACL", "J": "CL", "C": "COLING", "K": "CoNLL", "E": "EACL", "D": "EMNLP"},
    **{"L": "LREC", "N": "NAACL", "S": "SemEval", "Q": "TACL", "W": "WS"},
}
FIGURE_1 = {"ACL", "NAACL", "EACL", "EMNLP", "LREC", "WS"}
#: A gain in mean entropy between decades, in nats, that counts as marked.
MARKED = 0.3


@derived(*SOURCES, index="venue", digits=4)
def table4() -> pd.DataFrame:
    """Table 4 of Joshi et al. recomputed: inverse MRR by venue and 2020 class, to 2019."""
    return _inverse_mrr("average")


def findings() -> list[Finding]:
    return [*_figure1(), *_figure4(), *_table4(), *_table6()]


@cache
def _papers_by_prefix() -> pd.DataFrame:
    """Return the papers that name each language (a row) at each venue (a column)."""
    table = anthology.papers()
    table = table.assign(venue=table["id"].str[0].map(PREFIXES)).dropna(subset="venue")
    counts = count_mentions(with_full_text(_in_period(table)))
    return counts.groupby(["code", "venue"])["papers"].sum().unstack(fill_value=0)


def _in_period(table: pd.DataFrame) -> pd.DataFrame:
    early_workshops = (table["venue"] == "WS") & (table["year"] < 1990)
    return table[(table["year"] <= 2019) & ~early_workshops]


def _inverse_mrr(ties: str) -> pd.DataFrame:
    """Rank every listed language (§4.2.2). Those that are never named tie for the last places."""
    classes = resource_classes("joshi2020")
    papers = _papers_by_prefix().reindex(classes.index, fill_value=0)
    reciprocals = 1 / papers.rank(ascending=False, method=ties)
    return 1 / reciprocals.groupby(classes).mean().T.rename(columns=str)


def _figure1() -> Iterator[Finding]:
    named = _in_period(mention_counts())
    rows = named[~named["venue"].str.split(JOINT, regex=False).map(FIGURE_1.isdisjoint)]
    decades = rows.groupby([rows["year"] // 10 * 10, "code"])["papers"].sum().unstack(fill_value=0)
    decades = decades.loc[1990:].set_axis(["first", "second", "third"])
    dutch, somali = decades["nld"], decades["som"]
    yield Finding("joshi.figure1.dutch", (dutch.diff() > 0).sum(), **dutch)
    yield Finding("joshi.figure1.somali", 100 * somali["third"] / somali.sum(), **somali)


def _figure4() -> Iterator[Finding]:
    table = _in_period(editions())
    decades = table.groupby(["venue", table["year"] // 10 * 10])["entropy"].mean().unstack()
    recent = decades[2010]
    yield overlap("joshi.figure4.leaders", recent.nlargest(2).index, ["LREC", "WS"])
    risen = recent.index[recent - decades[2000] >= MARKED]
    others = risen.difference(["ACL", "EMNLP", "NAACL", "LREC"])
    yield Finding("joshi.figure4.rise", risen.isin(["ACL", "EMNLP", "NAACL"]).sum(), marked=MARKED)
    yield Finding("joshi.figure4.rise_elsewhere", len(others), venues=in_words(others))
    founded = pd.Series({"COLING": 1, "ACL": 2, "EACL": 3, "EMNLP": 4})
    yield Finding("joshi.figure4.younger", recent.corr(founded, method="spearman"), **recent)


def _table4() -> Iterator[Finding]:
    ours, best = _inverse_mrr("average"), _inverse_mrr("min")
    printed = own_table("published/conferences_table4", index_col="venue")
    rho, rho_best = (printed.stack().corr(each.stack(), "spearman") for each in (ours, best))
    yield Finding("joshi.table4.spearman", rho, best=rho_best)
    yield Finding("joshi.table4.cells", np.exp(np.log(ours / printed).abs().stack().median()))
    yield Finding("joshi.table4.order", (ours.diff(axis=1).max(axis=1) < 0).sum())
    top = ours["5"]
    yield Finding("joshi.table4.class5", top.median(), least=top.min(), most=top.max())
    yield Finding("joshi.table4.class0", ours["0"].median(), best=best["0"].median())
    poorer = np.log(ours[["1", "2"]]).mean(axis=1)
    yield overlap("joshi.table4.leaders", poorer.nsmallest(2).index, ["LREC", "WS"])
    yield overlap("joshi.table4.laggards", poorer.nlargest(3).index, ["CoNLL", "SemEval", "TACL"])


def _table6() -> Iterator[Finding]:
    sizes = _in_period(editions("titles")).groupby("venue")["papers"].sum()
    for venue in sizes.index.drop("SemEval"):
        yield Finding(f"joshi.table6.{venue.lower()}", sizes[venue])
