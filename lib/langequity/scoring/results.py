"""A user's results, from any source, as one row for each score."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_file import JSON_LINES, printable_name, read_json, read_text
from langequity.readers.user_grid import read_grid
from langequity.readers.user_unused import collected, tell
from langequity.scoring import harnesses
from langequity.scoring.headings import find_headings
from langequity.scoring.metrics import metric_in, plain_name
from langequity.scoring.objects import as_grid, is_record
from langequity.scoring.options import Options
from langequity.scoring.unfold import holds_results, unfold
from langequity.wording import listed

Source: TypeAlias = str | Path | pd.DataFrame | pd.Series | Mapping[str, Any]
#: What a row of a report belongs to.
KEY = ["system", "task"]
_LOWER = re.compile(r"(?i)\b(lower|smaller|less)\b[\w ,]{0,20}\bbetter|↓")


def read_all(
    results: Source | Sequence[Source], options: Options, notes: list[str]
) -> pd.DataFrame:
    """Return every score of every source, before any is chosen."""
    with collected(notes):
        sources = _sources(results)
        stems, asked = [Path(path).stem for path in sources], plain_name(options.metric)
        tables = []
        for (path, source), stem in zip(sources.items(), stems, strict=True):
            # --metric names what a file's name only hints at, unless it picks among such files.
            metric = asked if asked and asked not in map(metric_in, stems) else metric_in(stem)
            table = _read(source, path, metric, options)
            if table.empty:
                continue
            if len(sources) > 1:
                name = stem if stems.count(stem) == 1 else path
                table["system"] = table["system"].replace("", name)
            tables.append(table)
    if not tables:
        raise UserError(" ".join([f"{listed(sources)}: no language has a score.", *notes]))
    table = pd.concat(tables, ignore_index=True)
    return harnesses.with_runs(table) if "settings" in table else table


def _sources(results: Any) -> dict[str, Any]:
    """Return each file or Python object by the name that messages give it."""
    if not isinstance(results, list | tuple) or all(map(is_record, results)):
        results = [results]
    sources = {}
    for number, source in enumerate(results, 1):
        if not isinstance(source, str | Path):
            sources[f"results {number}" if len(results) > 1 else "the results"] = source
            continue
        path = Path(source).expanduser()
        files = harnesses.files_in(path) if path.is_dir() else [path]
        sources |= {printable_name(str(file)): file for file in files}
    return sources


def _read(source: Any, path: str, metric: str, options: Options) -> pd.DataFrame:
    suffix = source.suffix.lower() if isinstance(source, Path) else ""
    content = read_json(source) if suffix in (".json", *JSON_LINES) else source
    text = read_text(source) if suffix in (".md", ".txt", ".log", ".out") else content
    if (table := harnesses.read(text, path, options)) is not None:
        return table
    if options.split:
        tell(f"--split was not used for {path}. In a table, --task chooses a split.")
    if isinstance(content, Path):
        grid = read_grid(content, find_headings, sheet=options.sheet, fits=holds_results)
    else:
        grid = as_grid(content)
    if grid is None:
        raise UserError(
            f"{path}: found no table of results. It needs languages and their scores, under "
            "headings such as 'language' and 'accuracy'."
        )
    titled = metric_in(f"{grid.title} {grid.headings[0]}") or metric_in(grid.caption)
    titled = titled or (metric_in(grid.after) if grid.after.startswith("Table") else "")
    # With a name, and not a known one, the metric's direction is asked for.
    if not (titled or metric) and _LOWER.search(f"{grid.title} {grid.caption} {grid.after}"):
        titled = "score ↓"
    hint = "" if options.metric else titled or metric
    table = unfold(grid, path, hint or metric)
    if table["metric"].any():
        return table
    if hint:
        tell(f"The metric was taken from the file's name or title: {hint}.")
    return table.assign(metric=hint or metric)
