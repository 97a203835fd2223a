"""A report as terminal text, JSON and LaTeX. A user's text stays text in each."""

import json
import math
import re
from typing import Any

import pandas as pd

from langequity import __version__
from langequity.export import plain_rows
from langequity.paths import PROJECT
from langequity.scoring.report import KEY, Report
from langequity.terminal import aligned, printable

#: The headings that readers see, for the terminal, LaTeX and the chapter.
HEADINGS = {
    "language_coverage": "of languages",
    "speaker_coverage": "of speakers",
    "m0": "M (τ=0)",
    "m1": "M (τ=1)",
    "m": "M",
    "tau": "τ",
    "gini": "Gini",
    "gini_measured": "Gini, measured",
    "resource_class": "class",
    "mean_measured": "mean, measured",
    "mean_all": "mean, all",
    "gain": "gain in M",
    "published_system": "published system",
    "shared_languages": "shared languages",
    "published_mean": "published mean",
    "weighted_mean": "weighted mean",
    "published_weighted_mean": "published, weighted",
}
_SHOWN_ROWS = 12
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "τ": r"$\tau$"},
    # After the \\ that ends a row, LaTeX would read these as part of that command.
    **{"[": "{[}", "]": "{]}", "*": "{*}", "–": "--"},
}


def records(report: Report) -> list[dict[str, Any]]:
    """Return one object for each system and task, with None for what is missing."""
    languages = report.languages
    measured = _by_entry(languages.dropna(subset="utility")[[*KEY, "code", "utility"]])
    intervals = _by_entry(languages.dropna(subset="low")[[*KEY, "code", "low", "high"]])
    unmeasured = _by_entry(languages.loc[languages["utility"].isna(), [*KEY, "code"]])
    tables = {
        name: getattr(report, name) for name in ("curve", "groups", "next_languages", "published")
    }
    others = {
        name: (list(table.columns.drop(KEY)), _by_entry(table)) for name, table in tables.items()
    }
    objects = []
    for row in plain_rows(report.summary):
        entry = dict(zip(report.summary.columns, row, strict=True))
        key = entry["system"], entry["task"]
        entry["utility"] = dict(measured[key])
        entry["intervals"] = {code: ends for code, *ends in intervals.get(key, [])}
        entry["unmeasured"] = [code for (code,) in unmeasured.get(key, [])]
        for name, (columns, rows) in others.items():
            entry[name] = [dict(zip(columns, each, strict=True)) for each in rows.get(key, [])]
        objects.append(entry | {"notes": report.notes})
    return objects


def as_json(report: Report) -> str:
    """Return `records` as JSON, one object to a line."""
    lines = (json.dumps(each, ensure_ascii=False, allow_nan=False) for each in records(report))
    return "[\n" + ",\n".join(lines) + "\n]\n"


def as_text(report: Report) -> str:
    """Return the summary and, for a single system and task, the top of every other table."""
    summary = report.summary.sort_values(["task", "m"], ascending=[True, False], kind="stable")
    parts = [plain_table(brief_summary(summary))]
    if len(summary) > 1:
        parts.append(
            "For one system's details, choose it with --system and --task, or see --table."
        )
    else:
        tau, groups = summary["tau"].iloc[0], report.groups.rename(columns={"group": ""})
        languages = report.languages.sort_values("speakers", ascending=False, kind="stable")
        families = groups[groups["by"] == "family"].sort_values(
            "measured", ascending=False, kind="stable"
        )
        curve = report.curve
        sections = {
            "Languages, the largest first": ("languages", languages.drop(columns="family")),
            "M over τ": ("curve", curve),
            "By class": ("groups", groups[groups["by"] == "class"].drop(columns="by")),
            "By region": ("groups", groups[groups["by"] == "region"].drop(columns="by")),
            "By family": ("groups", families.drop(columns="by")),
            f"Next languages to add, at τ={tau:g}": ("next", report.next_languages),
            "Beside published systems, on shared languages": ("published", report.published),
        }
        for title, (name, table) in sections.items():
            shown = table.drop(columns=KEY).dropna(axis="columns", how="all").head(_SHOWN_ROWS)
            more = len(table) - len(shown)
            rest = f"\n… and {more:,} more: --table {name}" if more else ""
            parts += [f"{title}\n{plain_table(shown)}{rest}"] if len(table) else []
    parts += ["\n".join(f"Signature: {printable(each)}" for each in summary["signature"].unique())]
    return "\n\n".join(parts) + "\n"


def brief_summary(summary: pd.DataFrame) -> pd.DataFrame:
    """Return the columns of the summary that a paper would print."""
    table = summary[[*KEY, "metric", "languages", "speaker_coverage", "mean", "m0", "m1"]].copy()
    if summary["m1_low"].notna().any():
        table["95% interval"] = [
            None if math.isnan(low) else f"{low:.3f}–{high:.3f}"
            for low, high in summary[["m1_low", "m1_high"]].to_numpy()
        ]
    if (tau := summary["tau"].iloc[0]) not in (0, 1):
        table[f"M (τ={tau:g})"] = summary["m"]
    table["gini"] = summary["gini"]
    return table.drop(columns="metric") if table["metric"].equals(table["task"]) else table


def plain_table(table: pd.DataFrame) -> str:
    """Return a table as aligned text."""
    return aligned(_cells(table))


def as_latex(table: pd.DataFrame, signatures: pd.Series) -> str:
    """Return a table for the booktabs package, with the signatures in comments above it."""
    columns = _cells(table)
    heading, *rows = (
        " & ".join("".join(_LATEX.get(mark, mark) for mark in cell) for cell in row) + r" \\"
        for row in zip(*(cells for cells, _ in columns), strict=True)
    )
    alignment = "".join("r" if is_number else "l" for _, is_number in columns)
    # TeX reads ^^M as a line end, even in a comment.
    comments = [f"% {printable(each).replace('^', ' ')}" for each in signatures.unique()]
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", heading, r"\midrule", *rows]
    return "\n".join([*comments, *lines, r"\bottomrule", r"\end{tabular}", ""])


def bibtex() -> str:
    """Return the entries to cite: the metric, the classes, and this book."""
    entries = (PROJECT / "references.bib").read_text(encoding="utf-8").split("\n\n")
    papers = "\n\n".join(each for each in entries if re.search("{(joshi2020|blasi2022),", each))
    return (
        f"{papers}\n\n@misc{{langequity,\n  author = {{{{The langequity contributors}}}},\n"
        f"  title = {{Whose Language Counts?}},\n  year = {{2027}},\n"
        f"  note = {{Version {__version__}}}\n}}\n"
    )


def with_parameter_names(message: str) -> str:
    """Return a message with the chapter's parameters in place of the command's options.

    >>> with_parameter_names("Give --task or --above-chance.")
    'Give results_task or above_chance.'
    """
    renamed = message.replace("--task", "--results-task")
    return re.sub(r"(?<!\S)--([a-z-]+)", lambda option: option[1].replace("-", "_"), renamed)


def _cells(table: pd.DataFrame) -> list[tuple[list[str], bool]]:
    """Return each column's heading and cells as text, and whether it holds numbers."""
    columns = []
    for name, column in table.items():
        is_number = pd.api.types.is_numeric_dtype(column)
        spec = _number_format(name, column) if is_number else ""
        cells = [
            "–" if pd.isna(cell) else printable(format(cell, spec)) for cell in column.tolist()
        ]
        columns.append(([HEADINGS.get(name, name), *cells], is_number))
    return columns


def _number_format(name: str, column: pd.Series) -> str:
    if name in ("year", "tau"):
        return "g"
    if name in ("speakers", "resource_class") or pd.api.types.is_integer_dtype(column):
        return ",.0f"
    if name.endswith("coverage"):
        return ".1%"
    # Over 7,000 languages, M is often tiny and Gini close to 1.
    is_fine = name in ("m0", "m", "gain", "mean_all") and (column[column > 0] < 0.01).any()
    return ".5f" if is_fine else ".4f" if name == "gini" else ".3f"


def _by_entry(table: pd.DataFrame) -> dict[tuple[str, str], list[Any]]:
    rows = plain_rows(table.drop(columns=KEY))
    places = table.groupby(KEY).indices if rows else {}
    return {key: [rows[place] for place in at.tolist()] for key, at in places.items()}
