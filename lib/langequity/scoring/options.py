"""What a user can say about a file of results."""

from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from langequity.errors import UserError, one_of
from langequity.inventory.place_names import Place

_KINDS: dict[str, Any] = {"speakers": str | Path | pd.Series, "rename": Mapping}
_KINDS |= dict.fromkeys(("metric", "hub", "split", "sheet", "benchmark", "taxonomy"), str)
_NUMBERS = {
    "tau": ("between 0 and 1", lambda value: 0 <= value <= 1),
    "item_correlation": ("between 0 and 1", lambda value: 0 <= value <= 1),
    "scale": ("a positive number", lambda value: 0 < value < np.inf),
    "choices": ("2 or more", lambda value: value >= 2),
    "test_size": ("a positive whole number", lambda value: value >= 1 and value % 1 == 0),
}


class Options(NamedTuple):
    """The settings of `score`. Its docstring and docs/score.md explain them."""

    system: Sequence[str] = ()
    task: Sequence[str] = ()
    metric: str = ""
    scale: float | None = None
    direction: str | None = None
    bounds: Sequence[float] | None = None
    choices: int | None = None
    above_chance: bool = False
    test_size: int | None = None
    hub: str = ""
    split: str = ""
    sheet: str | None = None
    repeats: str = "refuse"
    skip_unknown: bool = False
    benchmark: str = ""
    tau: float = 1.0
    speakers: str | Path | pd.Series = "today"
    country: Place = ()
    region: Place = ()
    taxonomy: str = "today"
    item_correlation: float = 1.0
    errors_from: str = ""
    rename: Mapping[str, str] = {}
    keep_apart: bool = False


def checked(given: dict[str, Any]) -> Options:
    """Return the options that a caller gave. None stands for an option's default."""
    given = {name: value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if one_of("option", name, Options._fields) in ("system", "task"):
            given[name] = [str(each) for each in np.ravel(value) if each != ""]
        elif not isinstance(value, _KINDS.get(name, object)):
            raise UserError(f"--{name} can't be {value!r}")
    options = Options(**given)
    one_of("rule for repeats", options.repeats, ("refuse", "mean", "best"))
    one_of("direction", options.direction or "higher", ("higher", "lower"))
    one_of("source of errors", options.errors_from or "n", ("stderr", "n"))
    for name, (needed, fits) in _NUMBERS.items():
        if name in given and not (isinstance(given[name], Real) and fits(given[name])):
            raise UserError(f"--{name.replace('_', '-')} must be {needed}, got {given[name]}")
    ends = np.ravel(given.get("bounds", [0, 1]))
    if len(ends) != 2 or ends.dtype.kind not in "if" or not 0 < np.ptp(ends) < np.inf:
        raise UserError("--bounds takes two different numbers: the worst and best score")
    if "bounds" in given and (options.scale or options.direction or options.above_chance):
        raise UserError("--bounds replaces --scale, --direction and --above-chance")
    return options
