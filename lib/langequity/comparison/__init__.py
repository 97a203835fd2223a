"""Systems against each other. docs/compare.md defines every number."""

import logging
from collections.abc import Sequence
from typing import Any

import pandas as pd

from langequity.comparison.tables import differences, wins
from langequity.errors import UserError
from langequity.scoring import Report, score
from langequity.scoring.results import Source
from langequity.terminal import printable

__all__ = ["compare", "wins"]


def compare(results: Source | Sequence[Source] | Report, **options: Any) -> pd.DataFrame:
    """Compare each pair of systems on each task, over the languages that both have.

    There is a row for each `task`, pair (`a`, `b`) and `measure`: mean, m0, m1 or gini.
    `difference` is a less b over the shared `languages`. `low` and `high` are its 95% interval
    from the tests' sampling error, and are empty without sizes or errors. They allow for translated
    tests, unless you give `item_correlation=0`. `from_coverage` is what the other languages add.
    `holds` says whether a lead should hold for other families, and is empty if they are too few.
    Notes on what was left out are logged as warnings. `attrs` has the `notes` and `signatures`.

    Args:
        results: Whatever `score` takes, with two systems or more; or the report that it gave.
        **options: Those of `score`, such as `metric`, `test_size` and `country`.

    >>> results = {"A": {"en": 0.9, "sw": 0.6, "yo": 0.3}, "B": {"en": 0.8, "sw": 0.5}}
    >>> compare(results).loc[:0, ["a", "b", "languages", "measure", "difference"]]
       a  b  languages measure  difference
    0  A  B          2    mean         0.1
    """
    if isinstance(results, Report) and options:
        raise UserError("a report is already scored: give the options to `score`")
    told = results.notes if isinstance(results, Report) else []
    table = differences(results if isinstance(results, Report) else score(results, **options))
    for note in table.attrs["notes"][len(told) :]:
        logging.getLogger("langequity").warning("Note: %s", printable(note))
    return table
