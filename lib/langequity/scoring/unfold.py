"""From a table in any of the usual layouts to one row for each score."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_grid import Grid
from langequity.readers.user_labels import narrowed
from langequity.readers.user_numbers import PERCENT, is_number, parse_numbers
from langequity.readers.user_table import heading_key
from langequity.readers.user_unused import collected, tell
from langequity.scoring.cells import Column, columns_of
from langequity.scoring.codes import mostly, not_languages
from langequity.scoring.headings import AVERAGES, ERROR_OF, TWO_SCORES
from langequity.scoring.layouts import Keys, Scores, find_layout
from langequity.scoring.metrics import find_metric
from langequity.scoring.notes import ask, without
from langequity.scoring.pairs import with_pairs
from langequity.wording import quoted

#: `label` is a language or a pair's source, `name` a second label beside it, `variety` a script or
#: subset, and `run` a prompt or seed.
WORDS = ["system", "task", "metric", "label", "target", "name", "variety", "run"]
NUMBERS = ["score", "error", "n", "choices"]
_AVERAGE = re.compile(f"(language)?({'|'.join(AVERAGES)})")


def unfold(grid: Grid, path: str, metric: str) -> pd.DataFrame:
    """Return each score's `WORDS` and `NUMBERS`, with its `file`, `place` and `unit`."""
    rows, columns = columns_of(grid, metric)
    last = [column.cells[-1] for column in columns if re.search(r"\d\.\d", column.cells[-1])]
    if mostly(bool(TWO_SCORES.fullmatch(cell)) for cell in last):
        raise UserError(
            f"{path}: a cell such as {last[-1]!r} holds two numbers. Say what they are, as in "
            "--metric F1/EM."
        )
    scores, keys = find_layout(columns, path, metric)
    heading = keys["label"][0].heading if "label" in keys else ""
    if heading and grid.headings.count(heading) > 1:
        raise UserError(
            f"{path}: two columns are headed {heading!r}. If these are two tables side by side, "
            "put one under the other."
        )
    if not scores:
        among = quoted(grid.headings)
        raise UserError(f"{path}: found no column of scores among {among}. --metric can name one.")
    errors = _error_columns(columns, scores)
    used = {*scores, *errors.values()}.union(*keys.values())
    spare = [column for column in columns if column not in used and any(column.cells)]
    if runs := _run_columns(keys, spare):
        keys["run"] = list(map(_with_heading, runs))
    if unused := [column for column in spare if column not in runs]:
        names = (each.heading or f"column {each.place}" for each in unused)
        tell(f"Columns not used: {quoted(names, most=None)}.")
    table = completed(_melted(rows, scores, errors, keys), path, grid.decimal)
    if {"variety", "label"} <= keys.keys():
        table["label"] = narrowed(table["label"], table["variety"])
    for role in ("system", "task", "metric"):
        if role in keys and (blank := (table[role] == "") & table["score"].notna()).any():
            raise ask(table[blank], f"no {role} is given")
    table = _with_headed_metrics(table) if "metric" in keys else table
    return with_pairs(_without_summaries(table), path, heading)


def holds_results(grid: Grid) -> bool:
    """Say whether a table has languages and scores, however they are to be read."""
    try:
        with collected([]):
            return bool(find_layout(columns_of(grid, "F1/EM")[1], "", "")[0])
    except UserError:
        return False


def completed(table: pd.DataFrame, path: str, decimal: str | None) -> pd.DataFrame:
    """Parse the text of a file's numbers, and add the `WORDS` and `NUMBERS` that it lacks.

    A score's `unit` is "percent" if it has a sign, or else "headed percent", "fraction" or "".
    """
    cells, places = table.reindex(columns=NUMBERS, fill_value=""), table["place"]
    parsed = parse_numbers(cells, where=lambda row, _: f"{path}, {places[row]}", decimal=decimal)
    is_signed = cells["score"].str.endswith(PERCENT)
    lacking = {role: "" for role in WORDS if role not in table}
    table = table.assign(
        **parsed, **lacking, file=path, unit=table["unit"].mask(is_signed, "percent")
    )
    is_unlike = cells["error"].str.endswith(PERCENT) != is_signed
    if (wrong := is_unlike & (table["error"] > 0) & table["score"].notna()).any():
        problem = "only one of the score and its standard error has a percent sign"
        raise ask(table[wrong], f"{problem}. Write them both the same way.")
    return table


def _error_columns(columns: list[Column], scores: Scores) -> dict[Column, Column]:
    """A bare `stderr` belongs to the only column of scores, or else each follows its own."""
    errors = [column for column in columns if column.role == "error" and column not in scores]
    bare = [each for each in errors if not ERROR_OF.fullmatch(each.heading)]
    found = dict(zip(scores, bare, strict=False))
    if len(scores) > 1:
        found = {left: each for left, each in pairwise(columns) if each in bare and len(bare) > 1}
    named = {heading_key(ERROR_OF.sub(r"\1", each.heading)): each for each in errors}
    owned = {each: named.get(heading_key(each.heading), found.get(each)) for each in scores}
    return {each: error for each, error in owned.items() if error}


def _run_columns(keys: Keys, spare: list[Column]) -> list[Column]:
    """Return the columns, such as prompt or seed, that tell otherwise equal rows apart."""
    identity = [column for role in keys.keys() - NUMBERS for column in keys[role]]

    def distinct(runs: list[Column]) -> int:
        return len(set(zip(*(each.cells for each in identity + runs), strict=True))) or 1

    runs: list[Column] = []
    for column in sorted(spare, key=lambda each: each.role != "run"):
        # Unlike a measurement or a remark, a setting has no fractions and holds for many scores.
        counts = Counter(column.cells)
        is_shared = "label" not in keys or min(counts.values()) > 1
        is_setting = is_shared and not any(is_number(c) and not c.isdecimal() for c in counts)
        if (is_setting or column.role == "run") and distinct([*runs, column]) > distinct(runs):
            runs.append(column)
    return runs


def _with_heading(run: Column) -> Column:
    """Under `prompt`, the run 2 is called "prompt 2"."""
    name = run.heading.lower()
    cells = [
        c if c.lower().startswith((name, *AVERAGES)) else c and f"{name} {c}" for c in run.cells
    ]
    return Column(name, cells)


def _melted(
    rows: list[int], scores: Scores, errors: dict[Column, Column], keys: Keys
) -> pd.DataFrame:
    """Return the scores as text, column after column, with what their rows and headings say."""
    table: dict[str, list[str]] = defaultdict(list)
    for column, says in scores.items():
        unit = "headed percent" if "%" in column.heading else ""
        for role, word in (dict.fromkeys(WORDS, "") | says | {"unit": unit}).items():
            table[role] += [word] * len(rows)
        where = f", column {column.heading!r}" if len(scores) > 1 else ""
        table["place"] += [f"row {row}{where}" for row in rows]
        table["score"] += column.cells
        table["error"] += errors[column].cells if column in errors else [""] * len(rows)
    table["headed"] = table["metric"]
    for role, columns in keys.items():
        parts = [column.cells * len(scores) for column in columns]
        parts += [table[role]] if role in ("system", "task") else []
        gap = ", " if role == "run" else " "
        table[role] = [gap.join(filter(None, cells)) for cells in zip(*parts, strict=True)]
    return pd.DataFrame(table)


def _with_headed_metrics(table: pd.DataFrame) -> pd.DataFrame:
    """A heading says what its numbers are, so beside `utility` a row's WER only names the task."""
    for (above, beside), rows in table.groupby(["headed", "metric"]):
        own, other = find_metric(above), find_metric(beside)
        if not own or own == other:
            continue
        if other and other.best != own.best and own.name != "utility":
            remedy = "Head the column 'score', or delete the column of metrics."
            raise ask(rows, f"the heading says {above}, but the row says {beside}. {remedy}")
        table.loc[rows.index, "task"] = (rows["task"] + f" {beside}").str.strip()
        table.loc[rows.index, "metric"] = above
    return table


def _without_summaries(table: pd.DataFrame) -> pd.DataFrame:
    for role in ("label", "target", "system", "run"):
        names = table[role].unique().tolist()
        averages = [
            name for name in names if len(names) > 1 and _AVERAGE.fullmatch(heading_key(name))
        ]
        totals = not_languages(names) if role in ("label", "target") else averages
        table = without(table, role, totals, "as summaries")
    return table
