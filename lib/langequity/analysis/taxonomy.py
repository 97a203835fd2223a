"""Today's resource classes: a ladder of thresholds on text and on data sets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from langequity.errors import UserError

CLASSES = range(6)
#: Classes from this one up count as well resourced.
RICH_CLASS = 3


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


def classify(
    resources: pd.DataFrame, thresholds: Sequence[float] = DEFAULT_THRESHOLDS
) -> pd.Series:
    """Return each language's class: the steps that it climbs before the first that it fails.

    `resources` has the columns `pages` and `datasets`. No amount of one makes up for a lack of
    the other. The five `thresholds` are for pages, data sets, pages, data sets and data sets.

    >>> resources = pd.DataFrame({"pages": [0, 5e3, 5e6], "datasets": [900, 900, 900]})
    >>> classify(resources).tolist()
    [0, 2, 3]
    """
    _check(thresholds)
    passed = resources[list(STEP_RESOURCES)].to_numpy() >= np.array(thresholds)
    return pd.Series(passed.cumprod(axis=1).sum(axis=1), resources.index, name="resource_class")


def _check(thresholds: Sequence[float]) -> None:
    below: dict[str, tuple[str, float]] = {}
    for name, value, resource in zip(Thresholds._fields, thresholds, STEP_RESOURCES, strict=True):
        if not value >= 0:
            raise UserError(f"{name} must be 0 or more, got {value}")
        earlier, least = below.get(resource, ("", 0))
        if value < least:
            raise UserError(
                f"{name} ({value:,}) is below {earlier} ({least:,}): a higher class can't need less"
            )
        below[resource] = name, value
