"""Leaving rows out of a report, with a note that names them, or asking about them."""

from collections.abc import Iterable

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_unused import tell
from langequity.wording import quoted


def left_out(
    table: pd.DataFrame, names: pd.Series, why: str, *, most: int | None = None
) -> pd.DataFrame:
    """Return a table without the rows that `names` has, and list those names in a note."""
    if names.empty:
        return table
    tell(f"Left out, {why}: {quoted(sorted(names.unique()), most=most)}.")
    return table.drop(names.index)


def without(table: pd.DataFrame, role: str, names: Iterable[str], why: str) -> pd.DataFrame:
    """Leave out the rows that have one of these names in a column."""
    unwanted = list(names)
    return left_out(table, table[role][table[role].isin(unwanted)], why) if unwanted else table


def ask(rows: pd.DataFrame, problem: str) -> UserError:
    """Return the error that names the first of these scores."""
    return UserError(f"{rows['file'].iloc[0]}, {rows['place'].iloc[0]}: {problem}")
