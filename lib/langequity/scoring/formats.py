"""A report's tables as terminal text and LaTeX. A user's text stays text in each."""

import re

import pandas as pd

from langequity import __version__, markup
from langequity.paths import PROJECT
from langequity.scoring.results import KEY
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
SHOWN_ROWS = 12


def ranked(summary: pd.DataFrame) -> pd.DataFrame:
    """Return the brief summary, with the highest M first in each task."""
    return brief_summary(summary.sort_values(["task", "m"], ascending=[True, False], kind="stable"))


def signature_lines(summary: pd.DataFrame) -> list[str]:
    return [f"Signature: {printable(each)}" for each in summary["signature"].unique()]


def brief_summary(summary: pd.DataFrame) -> pd.DataFrame:
    """Return the columns of the summary that a paper would print."""
    table = summary[[*KEY, "metric", "languages", "speaker_coverage", "mean", "m0", "m1"]].copy()
    if len(ends := summary[["m1_low", "m1_high"]].dropna()):
        table["95% interval"] = ends.map("{:.3f}".format).agg("–".join, axis="columns")
    if (tau := summary["tau"].iloc[0]) not in (0, 1):
        table[f"M (τ={tau:g})"] = summary["m"]
    table["gini_measured"] = summary["gini_measured"]
    return table.drop(columns="metric") if table["metric"].equals(table["task"]) else table


def plain_table(table: pd.DataFrame) -> str:
    """Return a table as aligned text."""
    return aligned(_text_columns(table))


def as_latex(table: pd.DataFrame, signatures: pd.Series) -> str:
    """Return a booktabs table under its signatures."""
    columns = _text_columns(table)
    lines = zip(*(cells for cells, _ in columns), strict=True)
    head, *rows = (" & ".join(map(markup.latex_text, line)) for line in lines)
    sides = "".join("r" if is_number else "l" for _, is_number in columns)
    # TeX reads ^^M as a line end, even in a comment.
    comments = [f"% {printable(each).replace('^', ' ')}" for each in signatures.unique()]
    return "\n".join([*comments, markup.tabular(head, rows, sides), ""])


def bibtex() -> str:
    """Return the entries to cite: the metric, the classes, and this book."""
    entries = (PROJECT / "references.bib").read_text(encoding="utf-8").split("\n\n")
    papers = "\n\n".join(each for each in entries if re.search("{(joshi2020|blasi2022),", each))
    return (
        f"{papers}\n\n@misc{{langequity,\n  author = {{{{The langequity contributors}}}},\n"
        f"  title = {{Whose Language Counts?}},\n  year = {{2027}},\n"
        f"  note = {{Version {__version__}}}\n}}\n"
    )


def _text_columns(table: pd.DataFrame) -> list[tuple[list[str], bool]]:
    """Return each column's heading and cells as text, and whether it holds numbers."""
    columns = []
    for name, column in table.items():
        is_number = pd.api.types.is_numeric_dtype(column)
        spec = _number_format(name, column) if is_number else ""
        cells = ["–" if pd.isna(cell) else printable(format(cell, spec)) for cell in column]
        columns.append(([HEADINGS.get(name, name), *cells], is_number))
    return columns


def _number_format(name: str, column: pd.Series) -> str:
    if name in ("year", "tau"):
        return "g"
    if name in ("speakers", "resource_class", "n") or pd.api.types.is_integer_dtype(column):
        return ",.0f"
    if name.endswith("coverage"):
        return ".1%"
    # Over 7,000 languages, M is often tiny.
    is_fine = name in ("m0", "m", "gain", "mean_all") and (column[column > 0] < 0.01).any()
    return ".5f" if is_fine else ".3f"
