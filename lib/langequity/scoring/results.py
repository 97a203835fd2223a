"""A user's results, from any source, as one row for each score."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from langequity.errors import UserError, one_of
from langequity.export import plain_rows
from langequity.readers import lm_eval, mteb
from langequity.readers.user_file import JSON_LINES, printable_name, read_json
from langequity.readers.user_rows import Rows, cell_text
from langequity.readers.user_table import Grid, SeveralSheets, heading_key, read_grid
from langequity.scoring.harnesses import from_lm_eval, from_mteb
from langequity.scoring.headings import find_headings
from langequity.scoring.metrics import find_metric, plain_name
from langequity.scoring.notes import listed, quoted
from langequity.scoring.options import Options
from langequity.scoring.unfold import unfold

Source: TypeAlias = str | Path | pd.DataFrame | pd.Series | Mapping[str, Any]
#: `label` is a language or a pair's source, `name` a second label beside it, and `variety` a
#: script or subset. `unit` is "percent", "headed percent", "fraction" or "" for unknown.
TEXT = ["system", "task", "metric", "label", "target", "pair", "name", "variety", "unit", "place"]
COLUMNS = [*TEXT, "score", "error", "n", "choices"]
#: What a score belongs to. Scores that differ in any of these are never combined.
ENTRY = ["system", "task", "metric"]
UNNAMED_SYSTEM = "your system"


def load(sources: Sequence[Source], options: Options, notes: list[str]) -> pd.DataFrame:
    """Return the chosen systems, tasks and metrics of every source, in `COLUMNS` and `file`."""
    tables = []
    for source in sources:
        path = str(source) if isinstance(source, str | Path) else "the results"
        table = _read(source, path, options, notes).reindex(columns=COLUMNS)
        table[TEXT] = table[TEXT].astype("str").fillna("")
        if len(sources) > 1:
            table["system"] = table["system"].replace("", printable_name(Path(path).stem))
        tables.append(table.assign(file=printable_name(path)))
    table = pd.concat(tables, ignore_index=True)
    table["metric"] = table["metric"].map(
        {name: plain_name(name) for name in table["metric"].unique()}
    )
    for role in ENTRY:
        table[role] = _one_spelling(table[role])
    table = _chosen(table, "system", options.system)
    table = _chosen(table, "task", options.task)
    table = _chosen(table, "metric", plain_name(options.metric))
    table["system"] = table["system"].replace("", UNNAMED_SYSTEM)
    return table if options.metric else _usable_metrics(table, notes)


def _read(source: Source, path: str, options: Options, notes: list[str]) -> pd.DataFrame:
    if isinstance(source, str | Path) and Path(source).suffix.lower() not in (".json", *JSON_LINES):
        return _read_table(path, options, notes)
    content: Any = read_json(source) if isinstance(source, str | Path) else source
    if lm_eval.is_results(content):
        return from_lm_eval(content, path, options, notes)
    if mteb.is_results(content):
        return from_mteb(content, path, options, notes)
    return unfold(_as_grid(content, path), path, options, notes)


def _read_table(path: str, options: Options, notes: list[str]) -> pd.DataFrame:
    title: list[str] = []

    def find(top: Rows) -> tuple[list[str], int] | None:
        if found := find_headings(top):
            above = [row for number, row in top.items() if number < found[1] - 1]
            title[:] = [word for row in [*above, found[0][:1]] for word in " ".join(row).split()]
        return found

    try:
        grid = read_grid(path, find, sheet=options.sheet)
    except SeveralSheets as error:
        raise UserError(f"{error} Or choose one with --sheet.") from error
    if grid is None:
        raise UserError(
            f"{path}: found no table of results. It needs languages and their scores, under "
            "headings such as 'language' and 'accuracy'."
        )
    table = unfold(grid, path, options, notes)
    in_title = {metric.name: word for word in title if (metric := find_metric(word))}
    if len(in_title) == 1 and not options.metric and not any(table.get("metric", [])):
        table["metric"] = word = in_title.popitem()[1].strip("()[],:.")
        notes.append(f"The metric was taken from the table's title: {word}.")
    return table


def _as_grid(content: Any, path: str) -> Grid:
    """Lay out a table from Python or plain JSON: records, scores by language, or such by system."""
    if isinstance(content, Mapping):
        nested = all(isinstance(each, Mapping | pd.Series) for each in content.values())
        lengths = {len(each) if isinstance(each, list) else 0 for each in content.values()}
        in_columns = len(lengths) == 1 and 0 not in lengths
        content = (pd.DataFrame if nested or in_columns else pd.Series)(dict(content))
    elif isinstance(content, list) and all(isinstance(each, dict) for each in content):
        content = pd.DataFrame(content)
    if isinstance(content, pd.Series):
        content = content.to_frame("score" if content.name is None else content.name)
    if not isinstance(content, pd.DataFrame) or content.empty:
        raise UserError(f"{path}: holds no records, and isn't from lm-evaluation-harness or MTEB")
    is_counter = pd.api.types.is_integer_dtype(content.index) and not content.index.name
    table = content if is_counter else content.reset_index(allow_duplicates=True)
    rows = {number: list(map(cell_text, row)) for number, row in enumerate(plain_rows(table), 1)}
    return Grid(list(map(cell_text, table.columns)), rows)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _one_spelling(names: pd.Series) -> pd.Series:
    """Give names that differ only in letter case or spacing their commonest spelling."""
    first: dict[str, str] = {}
    counts = names.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    spelt = {name: first.setdefault(_key(name), name) for name in counts.index}
    return names.map(
        {name: " ".join(unicodedata.normalize("NFC", best).split()) for name, best in spelt.items()}
    )


def _chosen(table: pd.DataFrame, role: str, asked: str) -> pd.DataFrame:
    """An option picks among the names that the file gives, or supplies the one that it lacks."""
    if not asked:
        return table
    table = table.assign(**{role: table[role].replace("", asked)})
    names = table[role].unique().tolist()
    alike = [name for name in names if heading_key(name) == heading_key(asked)]
    if asked in names or len(alike) != 1:
        alike = [one_of(role, asked, names)]
    return table[table[role] == alike[0]]


def _usable_metrics(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Where some metrics have a known scale, leave out those that would need options."""
    names = table["metric"].unique()
    usable = [name for name in names if (found := find_metric(name)) and found.best is not None]
    others = [name for name in names if name and name not in usable]
    if not usable:
        if len(others) > 1:
            files = listed(table["file"].unique())
            raise UserError(f"{files}: choose one of the metrics {quoted(others)} with --metric")
        return table
    if others:
        notes.append(f"Left out, having no known scale: {quoted(others)}. --metric chooses one.")
    return table[~table["metric"].isin(others)]
