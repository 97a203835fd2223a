"""A funder's file of projects: a language, a cost, and optionally a task and a goal."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from babel.numbers import list_currencies

from langequity.errors import UserError
from langequity.readers.user_numbers import TWO_READINGS, is_missing, is_number, parse_numbers
from langequity.readers.user_table import LANGUAGE_HEADINGS, heading_key, read_table
from langequity.readers.user_unused import SIGN, ask_about

MOST_PROJECTS = 2_000
_COLUMNS = {
    "code": LANGUAGE_HEADINGS,
    "cost": ("cost", "costs", "price", "amount", "budget"),
    "task": ("task", "tasks", "technology", "technologies"),
    "goal": ("goal", "goals", "target"),
}
_OTHER_NAMES = {
    "mt": ("translation", "machine translation"),
    "asr": ("speech to text", "automatic speech recognition"),
    "tts": ("text to speech", "voice"),
}
# A sign or a code, such as USD or KSh, on either side of the amount.
_CURRENCY = SIGN + "|[A-Z]{3}|[A-Z]Shs?|R[sp]"
_MONEY = rf"(?s)^(?P<before>{_CURRENCY})?(?P<amount>.*?)(?P<after>{_CURRENCY})?$"


def read_projects(
    path: str | Path, *, names: Mapping[str, str], task: str, goal: float | None
) -> pd.DataFrame:
    """Return `code`, `cost`, `task` and `goal` for each row of a file of projects.

    A row gives its task by an id or a name in `names`. `task` and `goal` fill in what it omits.
    A group of languages, such as Kalenjin, keeps its own code.
    """
    spellings = {
        heading_key(label): each
        for each, name in names.items()
        for label in (each, name, *_OTHER_NAMES.get(each, ()))
    }
    in_currencies = [f"{word} ({code})" for word in _COLUMNS["cost"] for code in list_currencies()]
    table = read_table(
        path,
        columns=_COLUMNS | {"cost": [*_COLUMNS["cost"], *in_currencies]},
        optional=["task", "goal"],
        numbers=["goal"],
        languages=["code"],
        groups="keep",
        values={"task": spellings},
    ).reindex(columns=list(_COLUMNS))
    advice = "Give each project's whole cost, and delete it."
    ask_about(path, table, r"^(quantity|qty)\b|\b(costs?|prices?|rates?) per (?!lang|proj)", advice)
    if len(table) > MOST_PROJECTS:
        raise UserError(f"{path}: {len(table):,} projects are over the limit of {MOST_PROJECTS:,}")
    written = table["task"].astype("str").fillna("").replace("", task)
    table["task"] = written.map(heading_key).map(spellings)
    table["cost"] = _amounts(path, table["cost"])
    # Unquoted in a CSV file, 120,000 is a cost of 120 and a goal of 000.
    split = table["goal"] == 0
    table["goal"] = table["goal"].astype(float).fillna(np.nan if goal is None else goal)
    choices = ", ".join(f"{each} ({name})" for each, name in names.items())
    faults = {
        "the cost must be a number of 0 or more": ~table["cost"].between(0, np.inf, "left"),
        "the goal must be between 0 and 1, or a percentage": ~table["goal"].fillna(1).between(0, 1),
        "the goal is 0. If a cost holds a comma, put quotes round it": split,
        f"the task must be one of {choices}": table["task"].isna(),
    }
    for message, wrong in faults.items():
        if wrong.any():
            raise UserError(f"{path}, row {wrong.idxmax()}: {message}")
    return table


def _amounts(path: str | Path, cells: pd.Series) -> pd.Series:
    """Parse costs that may carry a currency, which must be the same throughout."""
    parts = cells.str.extract(_MONEY)
    currency = parts["before"].fillna(parts["after"]).dropna()
    amounts = parts["amount"].fillna("").str.strip()
    if currency.nunique() > 1:
        first, other = currency.unique()[:2]
        raise UserError(
            f"{path}, row {currency.ne(first).idxmax()}: the cost is in {other}, but an earlier "
            f"one is in {first}. Give every cost in one currency, written one way."
        )
    for row, amount in amounts.items():
        if not is_missing(amount) and (not is_number(amount) or amount.endswith(("%", "％"))):
            raise UserError(
                f"{path}, row {row}: the cost {cells[row]!r} is not an amount. "
                "Write it in digits, such as 120000 or $120,000."
            )
    # Money has no third decimal, so the mark in € 5.000 or $120,000 groups thousands.
    grouped = amounts.index.isin(currency.index) & amounts.str.fullmatch(TWO_READINGS.pattern)
    amounts = amounts.mask(grouped, amounts.str.replace("[.,]", "", regex=True))
    return parse_numbers(amounts.to_frame(), where=lambda row, _: f"{path}, row {row}")["amount"]
