"""What the brief on a place and the profile of a language share: marks, bars and a dot map.

glance.js draws them and glance.css styles them. This module gives them their data.
"""

import base64
import gzip
import json
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from langequity.page import world

#: Nine in ten of a score's likely values lie within this many standard errors of it.
_ERRORS = 1.645


def joined(*names: str) -> str:
    """Return some of this folder's styles or scripts as one text, for a page to carry."""
    return "".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


def packed(data: Any) -> str:
    """Return data as text for an attribute, which `glance.unpack` reads."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def whole_percent(share: float) -> str:
    """Spell a share as a percentage that is 0% or 100% only if it is exactly so.

    >>> [whole_percent(share) for share in (0, 0.001, 0.416, 0.999, 1)]
    ['0%', '<1%', '42%', '>99%', '100%']
    """
    share = round(share, 9)
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def marks(listed: pd.DataFrame, in_standard: pd.DataFrame, yours: pd.DataFrame) -> pd.Series:
    """Return a letter for each kind of support: y (found), s (in its standard) or n (none found).

    A capital marks a value that the reader's file changed.
    """
    letters = np.select([listed, in_standard], ["y", "s"], "n")
    return pd.Series(map("".join, np.where(yours, np.char.upper(letters), letters)), listed.index)


def scores(states: pd.DataFrame, names: pd.Series) -> pd.Series:
    """Return what `glance.score` draws for each row of `language_states`.

    A score is a list: its label, whether it is served, and its share of a well-served language's
    score with the two ends of its range. A language without one has a few words instead.
    """
    words = states["state"].replace({"served": "good†"})
    words = words.mask(words == "through a standard", "see " + states["served_by"].map(names))
    is_source = (states["task"] == "mt") & (states["code"] == "eng")
    drawn = (words.mask(is_source, "not needed") + np.where(states["yours"], "*", "")).to_dict()
    for row in states[states["utility"].notna() & ~is_source].itertuples():
        doubt = _ERRORS * np.nan_to_num(row.error) * np.array([0, -1, 1])
        share, low, high = ((row.utility + doubt) / row.goal).clip(0, 1).round(2)
        elsewhere = "†" if row.at_least > row.utility else ""
        label = f"{share:.0%}{elsewhere}{'*' if row.yours else ''}"
        drawn[row.Index] = [label, row.state == "served", share, low, high]
    return pd.Series(drawn)


def points(codes: pd.Index) -> dict[str, list[int | None]]:
    """Return the `x` and `y` of languages on the dot map, in thousandths, with y running down."""
    at = (world.places().reindex(codes) * [1000, -1000]).round()
    return {axis: [None if pd.isna(each) else int(each) for each in at[axis]] for axis in "xy"}
