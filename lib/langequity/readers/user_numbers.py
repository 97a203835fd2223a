"""Numbers as people type them: 0.9, 0,9, 90 %, 1,234.5, 1.234,5 and 1 234."""

import math
import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pandas as pd

from langequity.errors import UserError

#: 1,234 and 1.234 are each a thousand times the other's reading.
TWO_READINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
PERCENT = ("%", "％")
_TWO_VALUES = "may mean {0:g} or {1:.0f}. Write {0:.4f} or {1:.0f}."
_MISSING = re.compile(r"[-–—?.]*|#?n[/.]?a\.?|nan|none|null|<na>", re.IGNORECASE)
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_SPELLINGS = {
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+"
        rf"|[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}})"  # or grouped in lakhs
        rf"([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    """Say whether a cell stands for no value: empty, a dash, n/a, NaN and the like."""
    return _MISSING.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    """Say whether a cell is a number in any of the accepted spellings."""
    return bool(_readings(cell))


def parse_numbers(
    cells: pd.DataFrame, *, where: Callable[[int, str], str], decimal: str | None = None
) -> pd.DataFrame:
    """Parse cells that one person wrote. The clear ones settle what 1,234 or 1.234 means.

    Args:
        cells: The cells' text.
        where: Names the place of a cell, given its row and column, for messages.
        decimal: "." if the file's form makes 1.234 a decimal unless other cells say otherwise.

    >>> parse_numbers(pd.DataFrame(["0,5", "1.234", "90 %", "n/a"]), where=str)[0].tolist()
    [0.5, 1234.0, 90.0, nan]
    """
    texts = cells.to_numpy()
    readings = {cell: _readings(cell) for cell in dict.fromkeys(texts.flat)}
    marks = {mark for by_mark in readings.values() if len(by_mark) == 1 for mark in by_mark}
    values = {}
    for cell, by_mark in readings.items():
        if len(by_mark) > 1:
            likely = marks or {decimal} & set(cell) or set(by_mark)
            by_mark = {mark: value for mark, value in by_mark.items() if mark in likely}
        if len(meant := set(by_mark.values())) != 1 and not is_missing(cell):
            problem = _TWO_VALUES.format(*sorted(meant, key=abs)) if meant else "is not a number"
            raise UserError(f"{where(*cells.eq(cell).stack().idxmax())}: {cell!r} {problem}")
        values[cell] = meant.pop() if meant else math.nan
    parsed = np.reshape([values[cell] for cell in texts.flat], texts.shape)
    return pd.DataFrame(parsed, cells.index, cells.columns)


def _readings(cell: str) -> dict[str, float]:
    """Return the cell's value under each decimal mark that fits it."""
    if "." in cell and _PLAIN.fullmatch(cell) and not TWO_READINGS.fullmatch(cell):
        readings = {".": float(cell)}
    else:
        # NFKC would turn the footnote mark in 85² into a digit.
        text = "".join(c if c in "¹²³⁴⁵⁶⁷⁸⁹⁰" else unicodedata.normalize("NFKC", c) for c in cell)
        text = text.replace("−", "-").removesuffix("%").rstrip()
        readings = {
            mark: float(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(mark, "."))
            for mark, spelling in _SPELLINGS.items()
            if spelling.fullmatch(text)
        }
    return readings if all(map(math.isfinite, readings.values())) else {}
