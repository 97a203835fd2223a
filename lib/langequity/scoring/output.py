"""A whole report, as JSON or for the terminal."""

from typing import Any

import pandas as pd

from langequity.export import json_lines, records
from langequity.scoring.formats import SHOWN_ROWS, plain_table, ranked, signature_lines
from langequity.scoring.report import TABLES, Report
from langequity.scoring.results import KEY


def as_json(report: Report) -> str:
    """Return one object for each system and task, with null for what is missing."""
    tables = {name: _by_entry(getattr(report, name)) for name in TABLES[2:]}
    scores = report.languages.set_index("code")[[*KEY, "utility", "low", "high"]]
    places = scores.groupby(KEY).indices
    objects = []
    for key, (summary,) in _by_entry(report.summary).items():
        rows = scores.iloc[places.get(key, []), len(KEY) :]
        entry = dict(zip(KEY, key, strict=True)) | summary
        entry["utility"] = rows["utility"].dropna().to_dict()
        entry["intervals"] = {code: ends for code, _, *ends in rows.dropna().itertuples()}
        entry["unmeasured"] = rows.index[rows["utility"].isna()].tolist()
        entry |= {name: table.get(key, []) for name, table in tables.items()}
        objects.append(entry | {"notes": report.notes})
    return json_lines(objects)


def as_text(report: Report) -> str:
    """Return the summary and, for a single system and task, the top of every other table."""
    parts = [plain_table(ranked(report.summary))]
    if len(report.summary) > 1:
        parts += ["For one system's details, choose it with --system and --task, or see --table."]
    else:
        languages = report.languages.sort_values("speakers", ascending=False, kind="stable")
        groups = report.groups.rename(columns={"group": ""}).set_index("by")
        families = groups[groups.index == "family"].nlargest(len(groups), "measured")
        tau = report.summary["tau"].iloc[0]
        sections = {
            "Languages, the largest first": ("languages", languages.loc[:, :"region"]),
            "M over τ": ("curve", report.curve),
            "By class": ("groups", groups.loc[["class"]]),
            "By region": ("groups", groups.loc[["region"]]),
            "By family": ("groups", families),
            f"Next languages to add, at τ={tau:g}": ("next", report.next_languages),
            "Beside published systems, on shared languages": ("published", report.published),
        }
        for title, (name, table) in sections.items():
            shown = table.drop(columns=KEY).dropna(axis="columns", how="all").head(SHOWN_ROWS)
            more = len(table) - len(shown)
            rest = f"\n… and {more:,} more: --table {name}" if more else ""
            parts += [f"{title}\n{plain_table(shown)}{rest}"] if len(table) else []
    return "\n\n".join([*parts, "\n".join(signature_lines(report.summary))]) + "\n"


def _by_entry(table: pd.DataFrame) -> dict[tuple[str, str], list[dict[str, Any]]]:
    entries: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in records(table):
        entries.setdefault((row.pop("system"), row.pop("task")), []).append(row)
    return entries
