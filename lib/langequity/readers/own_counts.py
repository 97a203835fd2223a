"""A user's own resource counts: a language on each row, with its data sets, its pages or both."""

from pathlib import Path

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_table import LANGUAGE_HEADINGS, read_table, refuse_repeats

_COUNTS = {
    "datasets": ["datasets", "data sets", "labelled", "labeled"],
    "pages": ["pages", "documents", "unlabelled", "unlabeled"],
}


def own_counts(path: str | Path) -> pd.DataFrame:
    """Return `datasets` and `pages` by inventory code. What the file leaves blank is missing."""
    table = read_table(
        path,
        columns={"code": [*LANGUAGE_HEADINGS, "name"], **_COUNTS},
        optional=_COUNTS,
        numbers=_COUNTS,
        languages=["code"],
        groups="stand in",
    )
    refuse_repeats(path, table[["code"]])
    counts = table.reindex(columns=list(_COUNTS))
    if counts.isna().all(axis=None):
        raise UserError(f"{path} has no counts: give a column headed datasets, pages, or both")
    # A fraction is most often a thousands separator, read as a decimal mark.
    wrong = (counts < 0) | (counts % 1 > 0)
    for row, name in wrong.stack().loc[lambda cells: cells].index:
        raise UserError(f"{path}, row {row}: {name} must be a whole number, 0 or more")
    return counts.set_index(table["code"])
