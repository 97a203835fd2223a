"""A user's own speaker counts: a language on each row, in the world or in one country."""

from pathlib import Path

import numpy as np
import pandas as pd

from langequity.readers.user_table import LANGUAGE_HEADINGS, read_table, refuse_repeats, refuse_rows
from langequity.readers.user_unused import ask_about
from langequity.resolver import is_group

_COUNTS = {
    "speakers": ["speakers", "total speakers", "speaker count", "users", "population", "count"],
    "low": ["low", "speakers low", "min"],
    "high": ["high", "speakers high", "max"],
    "first_language": [
        *("first language", "first language speakers", "first languages", "l1", "l1 speakers"),
        *("native speakers", "mother tongue", "mother tongue speakers"),
    ],
    "first_low": ["first low", "first language low"],
    "first_high": ["first high", "first language high"],
    "second_language": ["l2", "l2 speakers", "second language speakers"],
}
_COUNTRY = ["country", "country code", "country name", "territory"]
# The columns of a downloaded table that only describe its rows.
_DESCRIPTIVE = ("language", "name", "source", "first source")
_OF_FIRST_LANGUAGES = (
    r"^(?!.*\b(total|and second|L1 ?(\+|and) ?L2|non.native))"
    r".*\b(L1|native speakers|mother.tongues?|first.languages?)\b"
)
#: More people than are alive.
_TOO_MANY = 1e10


def own_speakers(path: str | Path, *, living: pd.Index) -> pd.DataFrame:
    """Return `code`, `country` and the counts by the file's row number. What it lacks is NaN."""
    table = read_table(
        path,
        columns={"code": [*LANGUAGE_HEADINGS, "name"], "country": _COUNTRY, **_COUNTS},
        optional=["country", *_COUNTS],
        numbers=_COUNTS,
        languages=["code"],
        ignored=_DESCRIPTIVE,
        of_people=True,
        groups="keep",
    ).reindex(columns=["code", "country", *_COUNTS])
    refuse_repeats(path, table[["code", "country"]])
    second = table.pop("second_language")
    table["speakers"] = table["speakers"].fillna(table["first_language"] + second)
    if table["first_language"].isna().all():
        advice = "If the counts are of first languages, head them 'first_language'. Then delete it."
        ask_about(path, table, _OF_FIRST_LANGUAGES, advice)
    counts = table.drop(columns=["code", "country"])
    is_living = table["code"].isin(living) | table["code"].map(is_group)
    whole = counts.fillna(0)
    faults = {
        "is not a living language, so it carries no demand": ~is_living,
        "has no count under 'speakers' or 'first_language'. Leave its row out to keep ours": (
            table["speakers"].isna() & table["first_language"].isna()
        ),
        "needs counts from 1 to 10 billion": (table["speakers"] < 1) & table["country"].isna(),
        "needs counts from 0 to 10 billion": ((counts < 0) | (counts > _TOO_MANY)).any(axis=1),
        # A fraction is a count in millions, or a thousands separator read as a decimal mark.
        "needs whole numbers of people": ~np.isclose(whole, whole.round(), 0, 1e-6).all(axis=1),
    }
    refuse_rows(path, faults, table["code"])
    return table
