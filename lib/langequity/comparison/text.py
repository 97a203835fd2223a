"""A comparison in brief, for the terminal and the chapter."""

import numpy as np
import pandas as pd

from langequity.scoring import Report, formats
from langequity.terminal import printable

_MOST_SYSTEMS = 3


def overview(report: Report, differences: pd.DataFrame) -> str:
    """Return the ranking and, by task, the leaders' differences."""
    summary = formats.ranked(report.summary)
    parts = [formats.plain_table(summary)]
    for task, rows in differences.groupby("task"):
        best = summary["system"][summary["task"] == task].head(_MOST_SYSTEMS)
        for (a, b), pair in rows[rows["a"].isin(best) & rows["b"].isin(best)].groupby(["a", "b"]):
            title = f"{task}: {a} less {b}. Shared languages: {pair['languages'].iloc[0]:,}"
            parts.append(f"{printable(title)}\n{formats.plain_table(brief(pair))}")
            parts[-1] += f"\n{printable(coverage_effect(pair))}".rstrip()
    parts.append("--table differences gives every pair, and --table wins who leads where.")
    return "\n\n".join([*parts, "\n".join(formats.signature_lines(report.summary))])


def brief(pair: pd.DataFrame) -> pd.DataFrame:
    """Return one pair's main columns, as text."""
    numbers = pair.select_dtypes("float").round(12) + 0.0
    text = numbers.map(_signed, na_action="ignore").astype("str")
    verdicts = pair["holds"].map({True: "yes", False: "unsure"}).fillna("too few families to test")
    table = {
        "measure": pair["measure"].replace(formats.HEADINGS),
        "difference": text["difference"],
        "95% interval": text["low"] + " to " + text["high"],
        "p, adjusted": pair["p_adjusted"].map("{:.2g}".format, na_action="ignore"),
        "for other families": text["family_low"] + " to " + text["family_high"],
        "holds": verdicts.where(pair["languages"] > 0),
        "coverage adds": text["from_coverage"],
    }
    return pd.DataFrame(table).dropna(axis="columns", how="all")


def coverage_effect(pair: pd.DataFrame) -> str:
    """Say what coverage adds to the overall leader's M at tau 0, or "" if it adds nothing."""
    m0 = pair.set_index("measure").loc["m0"]
    if not abs(m0["lead_all"] - m0["lead"]) > 0.0005:
        return ""
    ratios = m0[["lead_all", "lead"]].astype(float) + 1
    leader, (whole, shared) = (m0["a"], ratios) if m0["lead_all"] >= 0 else (m0["b"], 1 / ratios)
    return (
        f"In M (τ=0), {leader} leads by {whole - 1:.1%} over all their languages, "
        f"and by {shared - 1:.1%} over those that they share."
    )


def _signed(value: float) -> str:
    return np.format_float_positional(value, 3, fractional=False, sign=True, trim="-")
