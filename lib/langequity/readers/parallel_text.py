"""A user's own text in several languages: a folder with a file for each, or a table."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_file import MAX_BYTES, read_text
from langequity.readers.user_grid import read_grid
from langequity.readers.user_labels import match_labels, stand_ins
from langequity.readers.user_rows import Rows
from langequity.readers.user_table import LANGUAGE_HEADINGS, find_columns, read_table
from langequity.readers.user_unused import tell
from langequity.resolver import Match, individual, named, row_of
from langequity.wording import listed

_TEXT_HEADINGS = ("text", "sentence", "translation")
# What stands beside the language in a name such as dev.fr, eng_Latn.devtest or sentence_swh_Latn.
_AFFIX = re.compile(r"(?i)^(train|dev|devtest|test|text|sentence)[._]|\.(txt|md|dev|devtest|test)$")


def read(path: str | Path) -> pd.DataFrame:
    """Return a row for each passage and a column for each code, with "" for a gap."""
    place = Path(path).expanduser()
    passages = _folder(place) if place.is_dir() else _table(place)
    if "eng" not in passages or passages.shape[1] < 2:
        raise UserError(
            f"{path}: give the text in English and another language, as a folder of files such as "
            "en.txt and sw.txt, or as a table with a column for each language."
        )
    return passages


def _folder(folder: Path) -> pd.DataFrame:
    files = [file for file in sorted(folder.glob("[!.]*")) if file.is_file()]
    found = _languages(folder, [file.name for file in files], [_label(file) for file in files])
    if sum(files[place].stat().st_size for place in found.values()) > 2 * MAX_BYTES:
        raise UserError(f"{folder}: the texts are over the limit of {2 * MAX_BYTES / 1e6:g} MB")
    texts = {code: read_text(files[place]) for code, place in found.items()}
    lines = {code: text.removesuffix("\n").split("\n") for code, text in texts.items()}
    counts = pd.Series({code: len(each) for code, each in lines.items()})
    usual = counts.mode()[0]
    # Where most files agree line for line, one with fewer has lost text, and would look cheap.
    if counts.eq(usual).mean() > 0.5:
        for code in counts.index[counts < usual]:
            raise UserError(
                f"{files[found[code]]} has {counts[code]} lines, and most files have {usual}. "
                "Give it a line for each of theirs, with an empty one for what is missing."
            )
    if counts.nunique() > 1:
        tell(f"The files in {folder.name} differ in their number of lines, so each counts whole.")
        return pd.DataFrame(texts, index=[0])
    return pd.DataFrame(lines)


def _label(file: Path) -> str:
    """Find the language in a name such as fr.txt, news.en-fr.fr or story_French.txt."""
    name = _AFFIX.sub("", file.name)
    endings = [name, *(name[mark.end() :] for mark in re.finditer(r"[._ -]", name))]
    is_text = not re.search(r"(?i)\.(pdf|docx?|xlsx?|csv|tsv|zip|ini|db|log|bak|xml)$", name)
    return next((ending for ending in endings if is_text and row_of(ending)), name)


def _table(file: Path) -> pd.DataFrame:
    def find(top: Rows) -> tuple[list[str], int] | None:
        for number, row in top.items():
            if _is_long(row) or "eng" in (row_of(_AFFIX.sub("", cell)) for cell in row):
                return row, number + 1
        return None

    if not (grid := read_grid(file, find)):
        return pd.DataFrame()
    if _is_long(grid.headings):
        wanted = {"code": LANGUAGE_HEADINGS, "text": _TEXT_HEADINGS, "id": ["sentence id"]}
        rows = read_table(file, columns=wanted, optional=["id"], languages=["code"])
        if "id" not in rows and rows["code"].value_counts().nunique() > 1:
            raise UserError(
                f"{file}: some languages have more rows. Add a column 'id' to pair them."
            )
        passage = rows["id"] if "id" in rows else rows.groupby("code").cumcount()
        return rows.groupby([passage, "code"])["text"].agg(" ".join).unstack(fill_value="")
    columns = grid.columns()
    labels = [_AFFIX.sub("", cells.name) if _is_prose(cells) else "" for cells in columns]
    found = _languages(file, grid.headings, labels)
    return pd.DataFrame({code: columns[place].tolist() for code, place in found.items()})


def _is_long(headings: list[str]) -> bool:
    return all(find_columns(headings, each) for each in (LANGUAGE_HEADINGS, _TEXT_HEADINGS))


def _is_prose(cells: pd.Series) -> bool:
    """The headings id, no and url are also languages' codes, but their cells hold no prose."""
    may_be_key = cells.name.lower() in ("id", "no", "nr", "num", "key", "row", "ref", "src", "url")
    return not may_be_key or cells.str.contains(r"[^\W\d]{2} [^\W\d]{2}").any()


def _languages(source: Path, names: Sequence[str], labels: Sequence[str]) -> dict[str, int]:
    """Return the place of each language's file or column, and say which others go unused."""
    matches, found, unused = match_labels(labels), dict[str, int](), []
    for place, (name, label) in enumerate(zip(names, labels, strict=True)):
        if not isinstance(match := matches[label], Match):
            unused.append(f"{name!r} (names no language)")
        elif found.setdefault(code := individual(match.code), place) != place:
            unused.append(f"{name!r} (a second text in {named(code)})")
    for sentence in stand_ins(matches.values()):
        tell(f"In {source.name}, {sentence}")
    if unused:
        tell(f"Not used in {source.name}: {listed(unused, most=None)}.")
    return found
