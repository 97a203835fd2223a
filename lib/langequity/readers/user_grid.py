"""The table in a user's CSV, TSV, Markdown or xlsx file, as text under its headings.

Rows keep the numbers that an editor or a spreadsheet shows, so that messages can name them.
"""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

import pandas as pd

from langequity.errors import UserError, one_of
from langequity.readers import user_page, user_rows
from langequity.readers.user_file import read_text, refuse_size
from langequity.readers.user_page import Table
from langequity.readers.user_rows import TOP_ROWS, Rows
from langequity.readers.user_unused import tell
from langequity.wording import listed

#: Given the top rows, returns the headings and the number of the first row under them.
FindHeadings = Callable[[Rows], tuple[list[str], int] | None]


class Grid(NamedTuple):
    """A table's text. Every row is as wide as the headings."""

    headings: list[str]
    rows: Rows
    #: The decimal mark to assume, or None where the separator hints at decimal commas.
    decimal: str | None = "."
    #: The text above the headings, and any comments.
    title: str = ""
    #: A sheet's name, or the prose before a page's table; and the prose after it.
    caption: str = ""
    after: str = ""

    def columns(self) -> list[pd.Series]:
        """Return each column's cells by row number, named by its heading."""
        cells = pd.DataFrame(self.rows.values(), [*self.rows], self.headings, dtype="str")
        return [column for _, column in cells.rename_axis("row").items()]


def read_grid(
    path: str | Path,
    find: FindHeadings,
    *,
    sheet: str | None = None,
    fits: Callable[[Grid], bool] = bool,
) -> Grid | None:
    """Return the table under the headings that `find` picks, or None if it picks none.

    Of a workbook's sheets or a page's tables, it is the one named `sheet` or the one that `fits`.
    """
    if user_rows.is_workbook(path):
        parts = {name: Table(rows, name) for name, rows in user_rows.sheets(path).items()}
    else:
        text = read_text(path)
        page = [] if Path(path).suffix.lower() in (".csv", ".tsv") else user_page.tables(text)
        parts = {str(number): table for number, table in enumerate(page, 1)}
        if not parts:
            if sheet not in (None, "1"):
                raise UserError(f"{path}: it holds a single table, so leave out --sheet")
            marks = user_rows.separators(text)
            tries = (_grid(path, Table(user_rows.split(path, text, m)), find, m) for m in marks)
            return next(filter(None, tries), None)
    names = parts if sheet is None else [one_of("sheet or table", sheet, parts)]
    grids = {name: grid for name in names if (grid := _grid(path, parts[name], find, ""))}
    if len(grids) > 1:
        grids = {name: grid for name, grid in grids.items() if fits(grid)}
    if len(grids) > 1:
        choices = listed((_part(name, grid) for name, grid in grids.items()), most=30)
        raise UserError(
            f"{path}: it holds several tables: {choices}. Save one as a file of its own or, to "
            f"score it, choose it as in --sheet {next(iter(grids))!r}."
        )
    if grids and len(names) > 1:
        tell(f"Of the tables in {Path(path).name}, {_part(*next(iter(grids.items())))} was read.")
    return next(iter(grids.values()), None)


def _part(name: str, grid: Grid) -> str:
    """Name a workbook's sheet, or a page's table by its number and place."""
    if name == grid.caption:
        return repr(name)
    return f"{name} (row {min(grid.rows)}, {shorten(grid.caption, 60, placeholder='…')!r})"


def _grid(path: str | Path, table: Table, find: FindHeadings, separator: str) -> Grid | None:
    rows, remarks = user_rows.without_remarks(table.rows)
    top = dict(islice(rows.items(), TOP_ROWS))
    if not (found := find(top)):
        return None
    headings, first = found
    width = max(place for place, each in enumerate(headings, 1) if each or not separator)
    refuse_size(path, len(rows) * width)
    body = {}
    for number, row in rows.items():
        if number < first or row == headings:  # files joined end to end repeat their headings
            continue
        if separator and any(row[width:]):
            raise UserError(
                f"{path}, row {number}: more cells than the {width} headings. Give every column "
                f"a heading, and put quotes round a name or number that holds {separator!r}."
            )
        body[number] = row if len(row) == width else (row + [""] * width)[:width]
    if not body:
        if not separator:  # another sheet may hold the table
            return None
        raise UserError(f"{path}: there are no rows under the headings")
    above = [row for number, row in top.items() if number < first and row != headings]
    title = " ".join(" ".join([*map(" ".join, above), *remarks]).split())
    decimal = None if separator == ";" else "."
    return Grid(headings[:width], body, decimal, title, table.caption, table.after)
