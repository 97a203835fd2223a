"""The sentences of a brief."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from langequity import inventory
from langequity.page.glance import whole_percent
from langequity.resolver import name_of
from langequity.wording import in_words, people

#: The kinds of support that a brief's first sentence names.
_HEADLINE = {
    "recognition": "speech recognition",
    "translation": "machine translation",
    "interface": "menus on a phone or computer",
}
#: The share of people in a macrolanguage's smaller members that a reader would miss.
_WORTH_NAMING = 0.02
_SOURCES = {
    "census": "censuses",
    "survey": "surveys",
    "corrected": "figures that we corrected from cited sources",
    "rule": "our own rule, where we hold no table",
}


def summary(name: str, population: float, languages: int, reach: pd.DataFrame) -> str:
    """Say in two sentences who has what. `reach` is one place's `people_reached`."""
    found = [f"{_HEADLINE[kind]} for {whole_percent(reach['found'][kind])}" for kind in _HEADLINE]
    language = "in their own first language"
    if any(reach["standard"][kind] >= 0.005 for kind in _HEADLINE):
        language += " (or, for text, in the standard that they read)"
    return (
        f"{name[0].upper()}{name[1:]} has {people(population)} people, and we count {languages:,} "
        f"{'language' if languages == 1 else 'languages'} there. Counting only what people have "
        f"{language}, we found {in_words(found)}."
    )


def first_step(rows: Sequence[Any]) -> list[Any]:
    """Word the top of one list of `advise`: what to do, for whom, why, how sure, and what next."""
    if not rows:
        return []
    top, *others = rows
    if top.tied > 1:
        sure = f"It ties with {top.tied - 1:,} more."
    elif top.worst == 1:
        sure = "Its first place is firm."
    elif top.worst <= len(rows) == 3:
        sure = "Fairly sure: it stays in the first three."
    else:
        fall = f"to number {top.worst}" if top.worst <= 20 else "far down the list"
        sure = f"Unsure: it could fall {fall}."
    work, reason = f"{top.work.capitalize()} it for", f"({people(top.speakers)} people). {top.why}"
    return [work, top.code, reason, sure, [[row.code, row.work] for row in others]]


def split_languages(shares: pd.DataFrame) -> pd.Series:
    """Name, by place, the macrolanguages that many speak but that a brief lists under other names.

    `shares` has a `share` of people on each row, with their `place` and their language's `code`.
    """
    rows = shares[shares["share"] > 0].join(inventory.languages()["macrolanguage"], on="code")
    members = rows.groupby(["place", "macrolanguage", "code"])["share"].sum()
    wholes = members.groupby(["place", "macrolanguage"]).agg(["sum", "count", "max"])
    split = wholes[wholes["sum"] - wholes["max"] >= _WORTH_NAMING]
    split = split.sort_values("sum", ascending=False, kind="stable").groupby("place").head(4)
    parts = [
        f"{name_of(code)} ({count} languages, {whole_percent(share)} of people)"
        for (_, code), share, count, _ in split.itertuples()
    ]
    return _by_place("Counted as several languages here: {}.", pd.Series(parts, split.index))


def sources(shares: pd.DataFrame) -> pd.Series:
    """Say, by place, where first languages come from. `shares` also has their `first_source`."""
    sums = shares.groupby(["place", "first_source"])["share"].sum().sort_values(ascending=False)
    is_yours = ~sums.index.isin(_SOURCES, level="first_source")
    named = sums[(sums >= 0.005) | (is_yours & (sums > 0))]
    parts = [
        f"{_SOURCES.get(source, source)} ({whole_percent(share)} of people)"
        for (_, source), share in named.items()
    ]
    return _by_place("First languages come from {}.", pd.Series(parts, named.index))


def _by_place(sentence: str, parts: pd.Series) -> pd.Series:
    return parts.groupby("place").agg(in_words).map(sentence.format)
