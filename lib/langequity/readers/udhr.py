"""The Universal Declaration of Human Rights, as NLTK packages its translations."""

import re
import zipfile
from functools import cache
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from langequity.resolver import row_of
from langequity.sources import fetch, pins
from langequity.store import own_table

FILE = ("udhr", "packages/corpora/udhr2.zip")
ARTICLES = 30
# Lines don't match between texts, but a barely indented blank line comes before each article.
# In the few texts with no indents, it is a blank line before a short heading.
_BREAK = re.compile(r"\n(?: {1,4}\n(?= {2,6}\S)|\n(?=\S.{0,35}\n))")
_GAP = re.compile(r"[\[(](?:[Mm]issing|\?)|missing\)")
# Below this correlation with the lengths of the English articles, a text's are out of step.
_IN_STEP = 0.5


def is_at_hand() -> bool:
    """Say whether the text can be read with no download."""
    return pins()[FILE].local.is_file()


@cache
def articles() -> pd.DataFrame:
    """Return a row for each article and a column for each code, with "" where a text has a gap.

    Of several texts in one language the first by name is taken, after the corrections in
    `corrections/declaration.csv`. A text is left out if its thirty articles can't be found.
    """
    corrected = own_table("corrections/declaration", index_col="text")["code"].fillna("")
    texts: dict[str, list[str]] = {}
    with zipfile.ZipFile(fetch(*FILE)) as archive:
        english = _BREAK.split(archive.read("udhr2/eng.txt").decode())[-ARTICLES:]
        for path in sorted(archive.namelist()):
            name = PurePosixPath(path).stem
            label = corrected.get(name, name.partition("_")[0])
            # Anything but a code would load the slow index of names, and in vain.
            code = row_of(label) if re.fullmatch("[a-z]{3}", label) else None
            if code and code not in texts:
                parts = _BREAK.split(archive.read(path).decode())
                if found := _in_step(parts, english):
                    texts[code] = ["" if _has_gap(part) else part for part in found]
    return pd.DataFrame(texts, range(1, ARTICLES + 1), dtype=object).sort_index(axis="columns")


def _has_gap(part: str) -> bool:
    # The plain search is much faster, and rules out nearly all.
    return ("issing" in part or "?" in part) and bool(_GAP.search(part))


def _in_step(parts: list[str], english: list[str]) -> list[str]:
    """Pick the articles from among a title, a preamble and notes, by their lengths."""
    runs = [parts[start : start + ARTICLES] for start in range(1, len(parts) - ARTICLES + 1)]
    if not runs:
        return []
    lengths = np.log1p([list(map(len, run)) for run in [english, *runs]])
    fits = np.corrcoef(lengths)[0, 1:]
    return runs[fits.argmax()] if fits.max() >= _IN_STEP else []
