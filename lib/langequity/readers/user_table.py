"""The wanted columns of a user's table, as codes and numbers."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pandas as pd

from langequity.errors import UserError
from langequity.readers import user_rows, user_unused
from langequity.readers.user_file import read_text
from langequity.readers.user_grid import Grid, read_grid
from langequity.readers.user_labels import match_labels, narrowed, stand_ins, summaries
from langequity.readers.user_numbers import PERCENT, is_missing, parse_numbers
from langequity.readers.user_rows import Rows
from langequity.resolver import UnknownLanguage, individual, is_group, lookup, members, named
from langequity.wording import listed

LANGUAGE_HEADINGS = (
    *("code", "language code", "lang code", "iso 639-3", "iso", "iso code", "iso3", "bcp 47"),
    *("flores code", "glottocode", "language", "lang", "languages", "locale", "language name"),
)
#: For a group such as Kalenjin: ask which member is meant, count one and say so, or keep its code.
Groups = Literal["ask", "stand in", "keep"]


def read_table(
    path: str | Path,
    *,
    columns: Mapping[str, Sequence[str]],
    optional: Collection[str] = (),
    numbers: Collection[str] = (),
    languages: Collection[str] = (),
    ignored: Collection[str] = (),
    of_people: bool = False,
    groups: Groups = "ask",
    values: Mapping[str, Collection[str]] | None = None,
) -> pd.DataFrame:
    """Return the wanted columns of a user's table, indexed by the file's row numbers.

    A title or another column is asked about if it could change the answer. A note names the rest,
    and `attrs["unread"]` has the words of each, for `user_unused.ask_about`.

    Args:
        path: A CSV, TSV or xlsx file.
        columns: Our name for each column, and the other headings accepted for it, best first.
            Letter case, spaces and punctuation don't matter.
        optional: Columns that may be absent. The result then lacks them too.
        numbers: Columns parsed as numbers: NaN where empty, and 0.9 for 90%.
        languages: Columns resolved to inventory codes. A macrolanguage goes to its standard
            member, so a code may repeat. Historical languages are kept.
        ignored: Headings that the caller knows and has no use for. They need no note.
        of_people: The numbers count people, so a place or a share would change their meaning.
        groups: What to do with a group of languages that has no standard member.
        values: The `heading_key` of all that an optional column may hold. It shows that a column
            under some other heading was meant.
    """
    wanted = {name: [*headings, name] for name, headings in columns.items()}
    grid = _grid(path, [accepted for name, accepted in wanted.items() if name not in optional])
    given, known, read = grid.columns(), set(map(heading_key, ignored)), {}
    for name, accepted in wanted.items():
        if not (places := find_columns(grid.headings, accepted)):
            continue
        cells, *spares = (given[place] for place in places)
        known.add(key := heading_key(cells.name))
        if spares and heading_key(spares[0].name) == key:
            raise UserError(f"{path}: two columns are headed {cells.name!r}")
        if name in languages:
            # A row added by hand often has a name and no code.
            cells = cells.mask(cells == "", spares[0]) if spares else cells
            cells = _narrowed(cells, given, known) if len(languages) == 1 else cells
        read[name] = _codes(path, cells, groups) if name in languages else cells
    numeric = {name: cells for name, cells in read.items() if name in numbers}
    table = pd.DataFrame(read | _numbers(path, numeric, grid.decimal))

    about = [name for name in table if name in (*languages, *optional) and name not in numbers]
    subjects = list(table[about].itertuples(index=False))
    absent = {name: accepted for name, accepted in wanted.items() if name not in table}
    unread = {}
    for cells in given:
        if heading_key(cells.name) in known or all(map(is_missing, cells)):
            continue
        part = f"the column {cells.name!r}"
        unread[part] = " ".join([cells.name, *cells.unique()])
        said = {*map(heading_key, cells)} - {""}
        for name, allowed in (values or {}).items():
            if name in absent and said and said <= {*allowed}:
                raise UserError(f"{path}: {part} {user_unused.HEAD_IT.format(name)}")
        user_unused.check_column(
            f"{path}: {part}", cells, subjects, absent, numbers=numbers, of_people=of_people
        )
    if grid.title:
        unread[f"the title {grid.title!r}"] = f"title {grid.title}"
    titles = " ".join([grid.caption, grid.title, grid.after]).strip()
    where = f"{path}: the title {titles!r}"
    user_unused.check_title(where, titles, of_people=of_people, has_places="country" in table)
    stem = " ".join(re.findall(r"[a-zA-Z]{5,}", Path(path).stem))  # whole words, and no codes
    user_unused.check_title(f"{path}: its name", stem, of_people=False, has_places=True)
    table.attrs["unread"] = unread | {f"the caption {grid.caption!r}": f"caption {grid.caption}"}
    if unread:
        user_unused.tell(f"Not used in {Path(path).name}: {listed(unread, most=None)}.")
    return table


def refuse_rows(path: str | Path, faults: Mapping[str, pd.Series], codes: pd.Series) -> None:
    """Name the first row that has a fault, and its language. A fault's message follows that."""
    for message, wrong in faults.items():
        for row, code in codes[wrong].items():
            raise UserError(f"{path}, row {row}: {named(code)} {message}")


def refuse_repeats(path: str | Path, subjects: pd.DataFrame) -> None:
    """Refuse two rows that have the same `code`, unless another column tells them apart."""
    subject = subjects.groupby(list(subjects), dropna=False).ngroup()
    for row, code in subjects.loc[subject.duplicated(), "code"].items():
        first = subject.eq(subject[row]).idxmax()
        raise UserError(f"{path}, rows {first} and {row}: both are {named(code)}")


def read_labels(path: str | Path) -> dict[int, str]:
    """Return a file's language labels by row: a headed column, or a list with one to a line."""
    accepted = [*LANGUAGE_HEADINGS, "label", "name"]

    def find(top: Rows) -> tuple[list[str], int] | None:
        for number, row in top.items():
            if find_columns(row, accepted):
                return row, number + 1
            if lookup(row[0]):  # the list has begun, so a later `iso` is Isoko
                break
        return None

    if grid := read_grid(path, find):
        place = find_columns(grid.headings, accepted)[0]
        return {number: row[place] for number, row in grid.rows.items() if row[place]}
    # Without a heading only a tab separates, since a name may hold a comma: "Greek, Modern".
    if user_rows.is_workbook(path):
        rows = max(user_rows.sheets(path).values(), key=len, default={})
    else:
        rows = user_rows.split(path, read_text(path), "\t")
    rows, _ = user_rows.without_remarks(rows)
    labels = {number: next(filter(None, row)).rstrip(",;") for number, row in rows.items()}
    if not labels:
        raise UserError(f"{path}: the file holds no labels")
    return labels


@lru_cache(4096)
def heading_key(heading: str) -> str:
    """Return a heading without letter case, spaces or punctuation.

    >>> heading_key("Accuracy (%) "), heading_key("chrF++")
    ('accuracy', 'chrf++')
    """
    return re.sub(r"[^\w+]|_", "", unicodedata.normalize("NFKC", heading).casefold())


def find_columns(headings: Sequence[str], accepted: Sequence[str]) -> list[int]:
    """Return the places of the columns with accepted headings, in the order of those."""
    order, keys = list(map(heading_key, accepted)), list(map(heading_key, headings))
    places = [place for place, key in enumerate(keys) if key in order]
    return sorted(places, key=lambda place: order.index(keys[place]))


def _grid(path: str | Path, required: list[list[str]]) -> Grid:
    """Return the table under the first row that has an accepted heading for each column."""
    lacking = [required]

    def find(top: Rows) -> tuple[list[str], int] | None:
        for number, row in top.items():
            lacking.append([accepted for accepted in required if not find_columns(row, accepted)])
            if not lacking[-1]:
                return row, number + 1
        return None

    if grid := read_grid(path, find):
        return grid
    choices = (list(dict.fromkeys(map(repr, each)))[:6] for each in min(lacking, key=len))
    problems = "; ".join(f"no column headed {' or '.join(each)}" for each in choices)
    raise UserError(f"{path}: {problems or 'there are no rows under the headings'}")


def _narrowed(labels: pd.Series, columns: list[pd.Series], used: set[str]) -> pd.Series:
    """Let a script, dialect or country pick each label's language. `used` gains those that do."""
    headings = [each.name for each in columns]
    for place in find_columns(headings, ["script", "variety", "dialect", "country"]):
        heading, picks = heading_key(headings[place]), narrowed(labels, columns[place])
        if heading == "country":
            # A downloaded table's codes are exact, and a group's count is shared in each country.
            picks = labels.where(labels.map(_is_code_or_group), picks)
        elif picks != labels.tolist():
            used.add(heading)
        labels = pd.Series(picks, labels.index)
    return labels


def _is_code_or_group(label: str) -> bool:
    return any(each.code == label or is_group(each.code) for each in lookup(label))


def _codes(path: str | Path, labels: pd.Series, groups: Groups) -> pd.Series:
    totals = summaries(labels.tolist())
    matches = {}
    for label, found in match_labels(labels.tolist(), allow_groups=groups != "ask").items():
        if label in totals:
            found = UnknownLanguage(f"{label!r} looks like a summary, not a language. Delete it.")
        if isinstance(found, UnknownLanguage):
            raise UserError(f"{path}, row {(labels == label).idxmax()}: {found}")
        matches[label] = found
    kept = {each.code for each in matches.values() if groups == "keep" and members(each.code)[1:]}
    for sentence in stand_ins(each for each in matches.values() if each.code not in kept):
        user_unused.tell(f"In {Path(path).name}, {sentence}")
    codes = labels.map({label: each.code for label, each in matches.items()})
    return codes.where(codes.isin(kept), codes.map(individual))


def _numbers(
    path: str | Path, columns: dict[str, pd.Series], decimal: str | None
) -> dict[str, pd.Series]:
    """Return each column's values, divided by 100 if its cells or its heading say percent."""

    def where(row: int, name: str) -> str:
        return f"{path}, row {row}, column {columns[name].name!r}"

    found = dict(parse_numbers(pd.DataFrame(columns), where=where, decimal=decimal))
    for name, cells in columns.items():
        is_signed, sizes = cells.str.endswith(PERCENT), found[name].abs()
        if is_signed.any() and (is_bare := ~is_signed & (sizes > 0)).any():
            raise UserError(
                f"{where(is_bare.idxmax(), name)}: no percent sign, unlike other cells of the "
                "column. Write them all the same way."
            )
        if not is_signed.any() and "%" in cells.name and 0 < sizes.max() <= 1:
            raise UserError(
                f"{where(cells.index[0], name)}: the heading says percent, but no value is above "
                "1. Take the % out of the heading, or put it in each cell."
            )
        if is_signed.any() or "%" in cells.name:
            found[name] /= 100
    return found
