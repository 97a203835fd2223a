"""The categories that the rich languages lack, beside chance, and the languages that have them."""

import numpy as np
import pandas as pd

from langequity.analysis import typology
from langequity.analysis.taxonomy import RICH_CLASS
from langequity.readers import cldf
from langequity.resolver import individual
from langequity.store import derived
from langequity.tables.languages import languages
from langequity.tables.typology import BOTH, SOURCES, classified, entry_codes, with_ignored

#: Languages count as equally documented if their numbers of coded features share a bin this wide.
DOCUMENTATION_BIN = 10
DRAWS = 1000


@derived(*SOURCES, also=BOTH, index="category")
def coverage(database: str = "wals", taxonomy: str = "today") -> pd.DataFrame:
    """How many languages of each class have each typological category."""
    return typology.coverage(*classified(database, taxonomy))


@derived(*SOURCES, index="database")
def overview(taxonomy: str = "today", rich_class: int = RICH_CLASS) -> pd.DataFrame:
    """What the join kept of each database, how well that is described, and the gap's size."""
    rows = {}
    for database in ("wals", "grambank"):
        table, ignored = with_ignored(database, taxonomy, rich_class)
        features = typology.coded(table).sum(axis=1)
        rich = classified(database, taxonomy)[1] >= rich_class
        codes = entry_codes(database).map(individual, na_action="ignore")
        rows[database] = {
            "left_out": (~codes.isin(table.index)).sum(),
            "languages": len(table),
            "rich_languages": rich.sum(),
            "coded_if_rich": features[rich].median(),
            "coded_if_poor": features[~rich].median(),
            "categories": table.shape[1],
            "ignored": len(ignored),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("database")


@derived(*SOURCES, also=BOTH, index="category", text=["category_name", "example"])
def ignored_categories(
    database: str = "wals", taxonomy: str = "today", rich_class: int = RICH_CLASS
) -> pd.DataFrame:
    """Every ignored category, the most widespread first, with its most spoken language."""
    table, ignored = with_ignored(database, taxonomy, rich_class)
    speakers = languages(living_only=False)["speakers"]
    by_speakers = speakers.sort_values(ascending=False, kind="stable")
    marks = table.loc[by_speakers.index.intersection(table.index), ignored]
    found = pd.DataFrame({"languages": marks.sum(), "example": marks.idxmax()})
    names = cldf.categories(database)[["feature_name", "category_name"]]
    return found.sort_values("languages", ascending=False, kind="stable").join(names)


@derived(*SOURCES, also=BOTH)
def random_gaps(
    database: str = "wals", taxonomy: str = "today", rich_class: int = RICH_CLASS
) -> pd.DataFrame:
    """How often a random set of languages, as large as the rich set, leaves a gap of each size."""
    table, classes = classified(database, taxonomy)
    draws = {
        "any": draw_gaps(table, classes >= rich_class, matched=False),
        "matched": draw_gaps(table, classes >= rich_class, matched=True),
    }
    long = pd.DataFrame(draws).melt(var_name="baseline", value_name="ignored")
    return long.value_counts().sort_index().reset_index(name="draws")


def draw_gaps(attested: pd.DataFrame, rich: pd.Series, *, matched: bool) -> np.ndarray:
    """Return how many categories each of many random sets of languages would leave out.

    Each set is as large as the set that `rich` marks. If `matched`, it is also as well
    documented: a rich language is replaced only by one with about as many coded features.
    """
    generator = np.random.default_rng(0)
    marks, chosen = attested.to_numpy(), rich.loc[attested.index].to_numpy()
    bins = typology.coded(attested).sum(axis=1).to_numpy() // DOCUMENTATION_BIN * matched
    pools = [(np.flatnonzero(bins == each), chosen[bins == each].sum()) for each in np.unique(bins)]

    def draw() -> np.ndarray:
        return np.concatenate([generator.choice(*pool, replace=False) for pool in pools])

    present = marks.any(axis=0).sum()
    return np.array([present - marks[draw()].any(axis=0).sum() for _ in range(DRAWS)])
