"""Glottolog's list of languages."""

from functools import cache

import pandas as pd

from langequity.sources import fetch
from langequity.store import read_csv


def countries() -> pd.Series:
    """Return the countries where each language is at home, one to a row, by ISO 639-3 code."""
    table = _table().dropna(subset="ISO639P3code")
    return table.set_index("ISO639P3code")["Countries"].str.split(";").explode().dropna()


@cache
def iso_codes() -> dict[str, str]:
    """Return the ISO 639-3 code of each Glottocode that has one, or lies within one."""
    return dict(_table().set_index("Glottocode")["Closest_ISO369P3code"].dropna().items())


@cache
def _table() -> pd.DataFrame:
    return read_csv(fetch("glottolog", "cldf/languages.csv"))
