"""Today's resource classes: a ladder of thresholds on text and on data sets."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from langequity.errors import UserError

CLASSES = range(6)
#: Classes from this one up count as well resourced.
RICH_CLASS = 3
#: About the median of the Wikipedias with over 500 active editors. Bots write far more.
ARTICLES_PER_EDITOR = 200


class Thresholds(NamedTuple):
    """What each class asks for, on top of everything that the class below asks for."""

    class1_pages: int = 1_000
    class2_datasets: int = 200
    class3_pages: int = 1_000_000
    class4_datasets: int = 1_000
    class5_datasets: int = 2_500


DEFAULT_THRESHOLDS = Thresholds()
#: The column that each threshold applies to.
STEP_RESOURCES = tuple(name.partition("_")[2] for name in Thresholds._fields)


def classify(resources: pd.DataFrame, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> pd.Series:
    """Return each language's class: the steps that it climbs before the first that it fails.

    `resources` has the columns `pages` and `datasets`. No amount of one makes up for a lack of
    the other.

    >>> resources = pd.DataFrame({"pages": [0, 5e3, 5e6], "datasets": [900, 900, 900]})
    >>> classify(resources).tolist()
    [0, 2, 3]
    """
    _check(thresholds)
    passed = resources[list(STEP_RESOURCES)].to_numpy() >= np.array(thresholds)
    return pd.Series(passed.cumprod(axis=1).sum(axis=1), resources.index, name="resource_class")


def _check(thresholds: Thresholds) -> None:
    below: dict[str, tuple[str, int]] = {}
    for name, value, resource in zip(Thresholds._fields, thresholds, STEP_RESOURCES, strict=True):
        if not value >= 0:
            raise UserError(f"{name} must be 0 or more, got {value}")
        earlier, least = below.get(resource, ("", 0))
        if value < least:
            raise UserError(
                f"{name} ({value:,}) is below {earlier} ({least:,}): a higher class can't need less"
            )
        below[resource] = name, value


def tended_articles(
    articles: pd.Series, editors: pd.Series, *, per_editor: float = ARTICLES_PER_EDITOR
) -> pd.Series:
    """Count a Wikipedia's articles only as far as its active editors could have written them.

    >>> tended_articles(pd.Series([6e6, 9e3]), pd.Series([240, 150])).tolist()
    [48000.0, 9000.0]
    """
    return articles.clip(upper=per_editor * editors)


def class_summary(languages: pd.DataFrame, classes: pd.Series) -> pd.DataFrame:
    """Count the languages and speakers of each class, and name its three most spoken.

    `languages` has `name` and `speakers`. One that is not in `classes` is left out.
    """
    ranked = languages.loc[languages.index.intersection(classes.index)].sort_index()
    groups = ranked.sort_values("speakers", ascending=False, kind="stable").groupby(classes)
    table = groups.agg(
        languages=("name", "size"), speakers=("speakers", "sum"), largest=("speakers", "max")
    ).reindex(CLASSES, fill_value=0)
    table["examples"] = groups["name"].agg(lambda names: ", ".join(names[:3]))
    return table.rename_axis("resource_class")


def floor_to_grid(counts: pd.Series, *, per_decade: int) -> pd.Series:
    """Round counts down to a logarithmic grid. Zero stays zero.

    >>> floor_to_grid(pd.Series([0, 1, 9, 10, 450]), per_decade=1).tolist()
    [0.0, 1.0, 1.0, 10.0, 100.0]
    """
    steps = np.floor(per_decade * np.log10(counts.where(counts > 0)) + 1e-9)
    return (10 ** (steps / per_decade)).fillna(0)
