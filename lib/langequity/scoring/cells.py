"""From a table as people print it to columns with a single thing in each cell."""

import re

from langequity.readers.user_grid import Grid
from langequity.readers.user_numbers import is_missing, is_number
from langequity.readers.user_table import heading_key
from langequity.readers.user_unused import tell
from langequity.scoring.codes import are_words, is_language, mostly
from langequity.scoring.headings import TWO_SCORES, plain_score, role_of
from langequity.scoring.metrics import find_metric
from langequity.scoring.task_labels import tasks_and_labels
from langequity.wording import quoted

_SAMPLE = 40
# en_ewt and UD_Ancient_Greek-PROIEL
_TREEBANK = re.compile(r"^(?:UD_)?(.+)-\w+$|^([a-z]{2,3})_\w+$")


class Column:
    """A heading and its cells, with a `sample` of those and the `role` that they all suggest.

    `place` counts from 1, and is 0 for a column that the file doesn't have.
    """

    def __init__(self, heading: str, cells: list[str], place: int = 0) -> None:
        self.heading, self.cells, self.place = heading, cells, place
        self.sample = sample = [c for c in [*dict.fromkeys(cells)][:_SAMPLE] if not is_missing(c)]
        self.is_text = bool(sample) and not mostly(map(is_number, sample))
        self.is_whole = bool(sample) and all(map(str.isdecimal, sample))
        holds_metrics = self.is_text and all(map(find_metric, sample))  # WER and LAS are codes too
        role = "metric" if holds_metrics else role_of(heading)
        # `id`, `no` and `run` are codes too, but not above 1, 2, 3.
        may_count = bool(role) and self.is_whole
        self.counts_rows = may_count and (place == 1 or max(map(float, sample)) <= len(sample))
        # Over scores, `langid` is a system's name, and so is `test` beside `dev`.
        may_be_name = len(heading) > 3 and role in ("label", "source", "target")
        may_be_name |= heading_key(heading) == "test"
        self.role = "" if may_be_name and not (self.is_text or self.counts_rows) else role


def columns_of(grid: Grid, metric: str) -> tuple[list[int], list[Column]]:
    """Return the numbers of a table's rows, and its columns."""
    grid = _with_sections(_with_plain_scores(grid))
    rows, headings = grid.rows.values(), enumerate(grid.headings)
    columns = [Column(heading, [row[at] for row in rows], at + 1) for at, heading in headings]
    columns = [half for column in columns for half in _halves(column, metric)]
    return list(grid.rows), _with_languages(columns)


def _with_plain_scores(grid: Grid) -> Grid:
    marks = set(re.findall(r"[*†‡±]|\+/-|\([-+−↑↓]", "".join(map("".join, grid.rows.values()))))
    if not marks:
        return grid
    if marks & {"±", "+/-"}:
        tell("Figures after ± were not used. A column headed 'stderr' gives intervals.")
    return grid._replace(rows={at: list(map(plain_score, row)) for at, row in grid.rows.items()})


def _with_sections(grid: Grid) -> Grid:
    """A row that holds one phrase, such as "Translate-train", heads the rows under it."""
    sections, section = {}, ""
    for number, row in grid.rows.items():
        is_phrase = len(row) > 2 and row[1] in ("", row[0]) and set(row) <= {"", row[0]}
        if is_phrase and not is_number(row[0]) and not is_language(row[0]):
            section = row[0]
        else:
            sections[number] = section
    if not any(sections.values()):
        return grid
    tell(f"Read as subheadings, having no scores: {quoted(filter(None, sections.values()))}.")
    rows = {number: [*grid.rows[number], section] for number, section in sections.items()}
    return grid._replace(headings=[*grid.headings, "section"], rows=rows)


def _halves(column: Column, metric: str) -> list[Column]:
    """Give each half of "80.2 / 67.4" a column, if the metric is named as in "F1/EM"."""
    first, _, second = metric.partition("/")
    if not (second and any(map(TWO_SCORES.fullmatch, column.cells))):
        return [column]
    pairs = [cell.split("/") if TWO_SCORES.fullmatch(cell) else [cell, ""] for cell in column.cells]
    return [
        Column(f"{column.heading} {name}", [plain_score(cell.strip()) for cell in cells])
        for name, *cells in zip((first, second), *pairs, strict=True)
    ]


def _with_languages(columns: list[Column]) -> list[Column]:
    """Where only treebanks or tasks name the languages, as fi_tdt and xnli_sw do, split them."""
    roles = {column.role: column for column in reversed(columns)}
    for column in columns:
        if heading_key(column.heading) == "treebank" and "label" not in roles:
            labels = [_TREEBANK.sub(r"\1\2", cell).replace("_", " ") for cell in column.cells]
            return [*columns, Column("language", labels)]
    across = [column.heading for column in columns if is_language(column.heading)]
    is_wide = len(across) > 1 and not are_words(across)
    names = roles.get("task", columns[0])
    if is_wide or {"label", "pair", "source"} & roles.keys() or names.role == "system":
        return columns
    cuts = tasks_and_labels(dict.fromkeys(names.cells))
    if not mostly(bool(task) for task, _ in cuts.values()):
        return columns
    tasks = Column("task", [cuts[text][0] or text for text in names.cells])
    languages = Column("language", [cuts[text][1] for text in names.cells])
    return [tasks, languages, *(column for column in columns if column is not names)]
