"""From a report to the tables of a comparison."""

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from langequity import inventory
from langequity.analysis.differences import MEASURES, pairwise
from langequity.errors import UserError
from langequity.readers.language_names import usual_script
from langequity.scoring.report import Report, class_names
from langequity.wording import listed

MOST_PAIRS = 50_000
#: A lead that fails the test over fewer families of equal weight was hardly tested.
_FEWEST_EFFECTIVE = 3


def differences(report: Report) -> pd.DataFrame:
    """Return the table of `compare`."""
    summary, notes = report.summary, list(report.notes)
    if not (is_spoken := summary.groupby("task")["languages"].transform("any")).all():
        tasks = listed(summary["task"][~is_spoken], most=None)
        notes.append(f"Not compared, having no language of {summary['place'].iloc[0]}: {tasks}.")
        if (summary := summary[is_spoken]).empty:
            raise UserError(" ".join(notes[-2:]))
    rivals = summary.groupby("task")["system"].transform("size") - 1
    alone = listed((summary["system"] + " on " + summary["task"])[rivals == 0], most=None)
    if not rivals.any():
        raise UserError(
            f"no task has two systems to compare: found {alone}. Give a file for each system, "
            "or a column headed 'system'. --task and --metric name what a file doesn't."
        )
    if (pairs := rivals.sum() // 2) > MOST_PAIRS:
        raise UserError(f"{pairs:,} pairs are over {MOST_PAIRS:,}. Choose with --system or --task.")
    if alone:
        notes.append(f"Not compared, as alone on their tasks: {alone}.")
    scored = report.languages.dropna(subset="utility")
    scored = scored.assign(family=scored["code"].map(inventory.lineages()))
    contested = summary[rivals > 0].groupby("task")
    correlation = report.options.item_correlation
    parts = [_pairs(scored[scored["task"] == task], rows, correlation) for task, rows in contested]
    table = pd.concat(parts, ignore_index=True)
    for name in ("p", "family_p"):
        tested = table[name].dropna().groupby(table["measure"])
        allowed = tested.transform(false_discovery_control, method="by")  # Benjamini and Yekutieli
        table.insert(table.columns.get_loc(name) + 1, f"{name}_adjusted", allowed)
    table["holds"] = _holds(table)
    if len(apart := table[table["languages"] == 0]):
        notes.append(f"No language in common: {listed(apart['a'] + ' and ' + apart['b'])}.")
    if table.query("languages > 0 and measure == 'mean'")["low"].isna().any():
        notes.append("An interval needs `stderr` or, for an accuracy, `n` or --test-size.")
    table.attrs = {"notes": notes, "signatures": summary["signature"].unique().tolist()}
    return table


def _holds(table: pd.DataFrame) -> pd.Series:
    """A lead is unsure if it may be luck, and untested if only the families are lacking."""
    holds = (table["family_p_adjusted"] < 0.05) & ~(table["p_adjusted"] >= 0.05)
    is_tested = table["family_p"].notna() & (table["effective_families"] >= _FEWEST_EFFECTIVE)
    return holds.astype("boolean").where(holds | is_tested | (table["p"] >= 0.05))


def ranking(report: Report) -> pd.Index:
    """Return the systems, the highest M over all tasks first."""
    totals = report.summary.groupby("system")["m"].sum()
    return totals.sort_values(ascending=False, kind="stable").index


def _pairs(rows: pd.DataFrame, entries: pd.DataFrame, correlation: float) -> pd.DataFrame:
    systems, entry = entries["system"].to_numpy(), entries.iloc[0]
    facts = rows.drop_duplicates("code").set_index("code")
    utility, error = (
        rows.pivot(index="system", columns="code", values=name).reindex(systems)[facts.index]
        for name in ("utility", "stderr")
    )
    shares = [1 / entry["all_languages"], facts["speakers"] / entry["all_speakers"]]
    found = pairwise(
        utility.to_numpy(float),
        error.to_numpy(float),
        demand=np.array(np.broadcast_arrays(*shares), dtype=float),
        family=pd.get_dummies(facts["family"]).to_numpy(float),
        correlation=correlation,
    )
    a, b = (systems[places, None] for places in np.triu_indices(len(systems), 1))
    keys = {"task": entry["task"], "a": a, "b": b, "languages": 0, "measure": MEASURES}
    shape = found["difference"].shape
    return pd.DataFrame({k: np.broadcast_to(v, shape).ravel() for k, v in (keys | found).items()})


def wins(report: Report) -> pd.DataFrame:
    """Return where each system wins: a row for each task, class, region or script, and system.

    Only `languages` that a rival has too count. `wins` is how many of them the system alone is
    best in, and `lead` is its mean lead over the rivals' mean. The best of a group comes first.

    >>> from langequity import score
    >>> table = wins(score({"A": {"en": 0.9, "hi": 0.4}, "B": {"en": 0.8, "hi": 0.5}}))
    >>> table.query("by == 'script' and wins > 0")[["group", "system"]].to_numpy().tolist()
    [['Devanagari', 'B'], ['Latin', 'A']]
    """
    rows = report.languages.dropna(subset="utility")
    rows = rows[rows.duplicated(["task", "code"], keep=False)]
    field = rows.groupby(["task", "code"])["utility"]
    others = (field.transform("sum") - rows["utility"]) / (field.transform("size") - 1)
    rows = rows.assign(
        wins=field.rank(method="max", ascending=False) == 1,
        lead=(rows["utility"] - others).round(12) + 0.0,
        script=scripts(rows),
        **{"class": class_names(rows)},
    )
    kept = ["task", "system", "wins", "lead", "utility"]
    long = rows.melt(kept, ["class", "region", "script"], var_name="by", value_name="group")
    groups = long.fillna({"group": "unknown"}).groupby(["task", "by", "group", "system"])
    table = groups.agg(
        languages=("wins", "size"),
        wins=("wins", "sum"),
        lead=("lead", "mean"),
        mean=("utility", "mean"),
    )
    order = ["task", "by", "group", "lead"]
    return table.sort_values(order, ascending=[True, True, True, False]).reset_index()


def scripts(rows: pd.DataFrame) -> pd.Series:
    """Name the script that a score's label gives, or else the language's usual one in CLDR."""
    subtags = inventory.subtags().query("kind == 'script'")
    names = subtags["name"].str.partition(" (")[0].set_axis(subtags["subtag"].str.title())
    names["Hang"] = names["Kore"]
    return rows["script"].map(names).fillna(rows["code"].map(usual_script).map(names))
