"""A comparison as the files for a paper."""

import warnings
from math import nan
from pathlib import Path

import pandas as pd
from matplotlib import rc_context

from langequity import markup
from langequity.analysis.metric import Z95
from langequity.comparison.figure import all_systems
from langequity.comparison.methods import methods
from langequity.comparison.tables import ranking, scripts, wins
from langequity.errors import UpstreamUnavailable
from langequity.export import spreadsheet_csv
from langequity.scoring import Report, formats
from langequity.scoring.report import class_names
from langequity.tables import class_list
from langequity.tables.classes import resource_classes

_MEASURES = {"languages": "langs", "mean": "mean", "m0": "m0", "m1": "m1", "gini_measured": "gini"}
_SYSTEMS = (
    "Each system over its own languages: their number, mean utility, global utility M, and the "
    "Gini coefficient (lower is more equal). The best is in bold, but a mean or a Gini only where "
    "all systems have the same languages."
)
_SCORES = "Scores by ISO 639-3 code, with each language's best in bold."
_CLASSES = "The languages, with resource classes from 0 (fewest resources) to 5."


def write(report: Report, differences: pd.DataFrame, folder: Path, notes: list[str]) -> None:
    """Write the tables, figure, appendix, methods and references into an empty folder."""
    margin = " Margins give 95% intervals." if report.languages["stderr"].notna().any() else ""
    texts = {
        **_systems(report, _SYSTEMS + margin),
        **_scores(report, _SCORES + margin),
        **_languages(report, notes),
        "differences.csv": spreadsheet_csv(differences),
        "wins.csv": spreadsheet_csv(wins(report)),
        "methods.md": methods(report, differences),
        "methods.tex": methods(report, differences, latex=True),
        "references.bib": formats.bibtex(),
    }
    for name, text in texts.items():
        # Without the byte-order mark, Excel garbles every letter outside ASCII.
        (folder / name).write_text(text, encoding="utf-8-sig" if ".csv" in name else "utf-8")
    if "Umathcode" in texts["systems.tex"]:
        notes.append("pdfLaTeX respells some letters of your names. --rename changes a system's.")
    _figure(report, folder, notes)


def _systems(report: Report, caption: str) -> dict[str, str]:
    """Return systems by task and measure. Two tasks fill a page's width."""
    entries = report.summary.set_index(["task", "system"])
    values, margins = entries[list(_MEASURES)].rename(columns=_MEASURES), _margins(entries)
    codes, order, cells = report.record.groupby("task")["code"].nunique(), ranking(report), {}
    for task in values.index.unique("task"):
        here = values.loc[task]
        best = here[["m0", "m1"]].max()
        if (here["langs"] == codes.get(task)).all():  # a mean over easier languages is no better
            best["mean"], best["gini"] = here["mean"].max(), here["gini"].min()
        digits = dict.fromkeys(here, 3) | {"langs": 0, "m0": 5 if here["m0"].min() < 0.1 else 3}
        cells[task] = _marked(here, margins.loc[task], best, digits).reindex(order)
    table = pd.concat(cells, axis="columns").rename(columns=formats.HEADINGS, level=1)
    flat = values.join(margins.add_suffix("_margin")).dropna(axis="columns", how="all")
    flat = flat.unstack("task").sort_index(axis="columns", level="task", sort_remaining=False)
    flat = flat.set_axis([f"{task}: {name}" for name, task in flat], axis="columns").loc[order]
    return {
        "systems.csv": spreadsheet_csv(flat.reset_index()),
        "systems.md": f"{markup.markdown(table)}\n{caption}\n",
        "systems.tex": markup.latex(_as_latex(table, 10), label="tab:systems", caption=caption),
    }


def _margins(entries: pd.DataFrame) -> pd.DataFrame:
    """Return half the width of the 95% intervals. One end may have been held at 0 or 1."""
    tested = entries[entries["languages"] > 0]
    m0, m1 = (
        tested[[f"{m}_low", f"{m}_high"]].sub(tested[m], axis="index").abs().max(axis="columns")
        for m in ("m0", "m1")
    )
    mean = m0 * tested["all_languages"] / tested["languages"]
    return pd.DataFrame({"mean": mean, "m0": m0, "m1": m1}, entries.index)


def _scores(report: Report, caption: str) -> dict[str, str]:
    """Return the scores on their own scale, systems by language, in a table for each task."""
    order, texts, parts, tables = ranking(report), [], [], {}
    for task, rows in report.record.groupby("task"):
        metric, stretch = rows[["metric", "stretch"]].iloc[0]
        scale = rows["scale"].max()
        rows = rows.assign(margin=Z95 * rows["error"] * rows["stretch"].abs())
        wide = scale * rows.pivot(index="system", columns="code", values=["fraction", "margin"])
        wide = wide.loc[order[order.isin(wide.index)]].round(10)
        values, margins = wide["fraction"], wide["margin"]
        tables[task], span = values, scale * abs(stretch)
        digits = dict.fromkeys(values, 1 if span > 20 else 2 if span > 2 else 3)
        cells = _marked(values, margins, values.max() if stretch > 0 else values.min(), digits)
        title = task if metric in task else f"{task} ({metric})"
        title += "" if stretch > 0 else ", lower is better"
        texts.append(f"{markup.markdown_text(title)}\n\n{markup.markdown(cells)}")
        across = 8 if margins.notna().any(axis=None) else 16
        parts += _as_latex(pd.concat({title: cells}, axis="columns"), across)
    return {
        "scores.csv": spreadsheet_csv(pd.concat(tables, names=["task"]).reset_index()),
        "scores.md": "\n".join([*texts, markup.markdown_text(caption) + "\n"]),
        "scores.tex": markup.latex(parts, label="tab:scores", caption=caption),
    }


def _marked(
    values: pd.DataFrame, margins: pd.DataFrame, best: pd.Series, digits: dict[str, int]
) -> pd.DataFrame:
    """Return numbers in Markdown, with their margins. All that print as the best does are bold."""
    columns: dict[str, list[str]] = {name: [] for name in values}
    for name, cells in columns.items():
        spelt = f"{{:.{digits[name]}f}}".format
        top = spelt(best[name]) if name in best and len(values) > 1 else None
        for value, error in zip(values[name], margins.get(name, values[name] * nan), strict=True):
            text = f"**{top}**" if spelt(value) == top else spelt(value)
            cells.append(text if pd.isna(error) else f"{text} ±{spelt(error)}")
    return pd.DataFrame(columns, values.index).where(values.notna())


def _as_latex(cells: pd.DataFrame, across: int) -> list[pd.DataFrame]:
    """Return `_marked` numbers in LaTeX, in tables of at most so many columns."""
    cells = cells.replace(r"\*\*(.+)\*\*", r"\\textbf{\1}", regex=True)
    cells = cells.replace(" ±(.+)", r"$_{\\pm\1}$", regex=True)
    return [cells.iloc[:, start : start + across] for start in range(0, cells.shape[1], across)]


def _languages(report: Report, notes: list[str]) -> dict[str, str]:
    rows = report.languages.dropna(subset="utility").drop_duplicates("code").sort_values("name")
    table = rows[["name", "code", "family", "speakers"]].assign(script=scripts(rows))
    table["class today"] = rows["code"].map(resource_classes()).astype("str")
    try:
        classes = class_list.classes_2020(patient=False)
        table["class 2020"] = class_names(rows[["code"]].join(classes, on="code"))
    except UpstreamUnavailable as error:
        notes.append(f"The appendix lacks the classes of 2020: {error}")
    text = table.assign(speakers=table["speakers"].map("{:,.0f}".format)).set_index("name")
    md = text.map(markup.markdown_text, na_action="ignore")
    tex = text.map(markup.latex_text, na_action="ignore")
    sides = "llrlrr"[: text.shape[1]]
    return {
        "languages.csv": spreadsheet_csv(table),
        "languages.md": markup.markdown(md, sides=sides),
        "languages.tex": markup.latex([tex], label="tab:languages", caption=_CLASSES, sides=sides),
    }


def _figure(report: Report, folder: Path, notes: list[str]) -> None:
    figure = all_systems(report)
    # Publishers refuse Matplotlib's usual Type 3 fonts.
    settings = rc_context({"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "systems"})
    with settings, warnings.catch_warnings(record=True) as caught:
        figure.savefig(folder / "systems.pdf", metadata={"CreationDate": None})
        figure.savefig(folder / "systems.svg", metadata={"Date": None})
    if any("Glyph" in str(each.message) for each in caught):
        notes.append("The font of systems.pdf lacks letters of some names. systems.svg has them.")
