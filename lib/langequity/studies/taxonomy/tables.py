"""The 2020 classes beside the resources of their day, and beside today's classes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from langequity import resolver
from langequity.analysis.taxonomy import CLASSES, DEFAULT_THRESHOLDS, classify
from langequity.readers import ranathunga
from langequity.readers.own_counts import own_counts as read_counts
from langequity.store import derived
from langequity.studies.taxonomy import class_boundaries
from langequity.tables import class_list, classes
from langequity.tables.languages import languages

_LIST = ("joshi-classes", "wals")
_COUNTS = ("ranathunga", *_LIST)
#: The languages that the paper marks in its Figure 3, two from each class.
LANDMARKS = ("dal", "wls", "bho", "kal", "lao", "zul", "ben", "ind", "kor", "ita", "eng", "spa")


def counts_2021() -> pd.DataFrame:
    """Return `ldc`, `lre`, `wikipedia`, `web` and the 2020 `resource_class`, if any, by code."""
    # A language may be there under two names, with the same resources or some under each.
    counts = _named_counts().groupby("code").max()
    return counts.join(classes.resource_classes("joshi2020"))


@cache
def _named_counts() -> pd.DataFrame:
    counts = ranathunga.resource_counts()
    listed = class_list.matches().query("method == 'correction'").set_index("name")["code"]

    def code_of(name: str) -> str | None:
        found = [each for each in resolver.lookup(name, prefer="name") if each.method != "ISO code"]
        # These are Ethnologue's names, so the standard's own reading wins over a larger rival.
        found = [each for each in found if each.method == "ISO name"] or found
        fallback = resolver.individual(found[0].code) if len(found) == 1 else None
        return listed.get(name.lower(), fallback)

    return counts.assign(code=[code_of(name) for name in counts.index])


def floor_to_grid(counts: pd.Series, *, per_decade: int) -> pd.Series:
    """Round counts down to a logarithmic grid. Zero stays zero.

    >>> floor_to_grid(pd.Series([0, 1, 9, 10, 450]), per_decade=1).tolist()
    [0.0, 1.0, 1.0, 10.0, 100.0]
    """
    steps = np.floor(per_decade * np.log10(counts.where(counts > 0)) + 1e-9)
    return (10 ** (steps / per_decade)).fillna(0)


def _plane_2021() -> tuple[pd.DataFrame, pd.Series]:
    listed = counts_2021().dropna(subset="resource_class")
    plane = pd.DataFrame({"datasets": listed["ldc"] + listed["lre"], "pages": listed["wikipedia"]})
    return plane, listed["resource_class"].astype(int)


@derived(*_LIST)
def unmatched_names() -> pd.DataFrame:
    """The names of the 2020 list that we could not give a code, and why."""
    lines = class_list.matches().query("code.isna()").sort_values("name")
    return lines[["name"]].assign(cause=lines["method"].str.removeprefix("unmatched: "))


@derived(*_LIST, "qwanqwa", index="resource_class")
def summary_2020() -> pd.DataFrame:
    """Lines, languages and today's speakers in each class of the 2020 list."""
    listed = languages(living_only=False).sort_values(["speakers", "code"], ascending=[False, True])
    table = listed.groupby(classes.resource_classes("joshi2020")).agg(
        languages=("name", "size"),
        speakers=("speakers", "sum"),
        largest=("speakers", "max"),
        examples=("name", lambda names: ", ".join(names[:3])),
    )
    return table.assign(lines=class_list.matches()["resource_class"].value_counts())


@derived(*_COUNTS, digits=3)
def plane_2021() -> pd.DataFrame:
    """Languages of each 2020 class on a grid of labelled data sets and Wikipedia articles."""
    plane, known = _plane_2021()
    # The middle of a cell stands for it. Small counts of data sets are cells of their own.
    cells = plane.apply(floor_to_grid, per_decade=6) * 10 ** (1 / 12)
    cells["datasets"] = plane["datasets"].where(plane["datasets"] < 7, cells["datasets"])
    return cells.join(known).value_counts().sort_index().reset_index(name="languages")


@derived(*_COUNTS)
def recovered_rule() -> pd.DataFrame:
    """The six-leaf decision tree that best recovers the 2020 classes from the counts of 2021."""
    return class_boundaries.recover_rule(*_plane_2021())


@derived(*_COUNTS, digits=4)
def agreement() -> pd.DataFrame:
    """The tree's cross-validated agreement with classes 1 to 5 of 2020, beside a fixed guess's."""
    plane, known = _plane_2021()
    right = class_boundaries.held_out_agreement(plane, known)
    uncoded = _named_counts().query("code.isna()").drop(columns="code")
    row = {
        "agreement": right[known > 0].mean(),
        "guessing": known[known > 0].value_counts(normalize=True).max(),
        "unmatched": uncoded.any(axis=1).sum(),
    }
    return pd.DataFrame([row])


@derived(*_COUNTS, digits=3)
def ranked_2021() -> pd.DataFrame:
    """How many languages had at least so much of each resource in 2021, and the paper's twelve."""
    counts = counts_2021().drop(columns="resource_class").rename_axis(columns="resource").stack()
    table = floor_to_grid(counts[counts > 0], per_decade=10).reset_index(name="amount")
    table["rank"] = table.groupby("resource")["amount"].rank(method="max", ascending=False)
    table["code"] = table["code"].where(table["code"].isin(LANDMARKS))
    table = table.drop_duplicates().sort_values(["resource", "rank", "code"])
    return table.join(classes.resource_classes("joshi2020"), on="code")


@derived(*_LIST, "qwanqwa", "fineweb2", text=["then"])
def moves(thresholds: Sequence[float] = DEFAULT_THRESHOLDS, own_counts: str = "") -> pd.DataFrame:
    """Living languages by their class in 2020 and today."""
    counts = classes.resources()[["pages", "datasets"]].astype(float)
    if own_counts:
        counts.update(read_counts(own_counts))
    then = classes.resource_classes("joshi2020").astype(str)
    table = pd.DataFrame({"then": then, "now": classify(counts, thresholds)}).loc[languages().index]
    grid = pd.crosstab(table["then"].fillna("unlisted"), table["now"])
    return grid.reindex(columns=CLASSES, fill_value=0).stack().reset_index(name="languages")
