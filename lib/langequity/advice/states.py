"""How well each language is served in one technology, and so what work it needs."""

import numpy as np
import pandas as pd

from langequity.advice.findings import Findings

WORK = ("improve", "test", "adapt", "build")
#: What a relative's system is assumed to be worth, as a share of a typical tested one.
_FROM_A_RELATIVE = 0.5


def judge(findings: Findings, goal: float | None, unmeasured: str) -> pd.DataFrame:
    """Add each language's `state` and `work` to the findings, with the utility behind them.

    That is `assumed`, give or take `doubt`, and has a `shortfall` from the `goal`. The demand for
    a language goes to the one that it is `served_by`. `typical` is an untested system's utility.
    """
    rows, goal = findings.languages.copy(), findings.goal if goal is None else goal
    # Any source may show that a language is served, but none lifts it above that level.
    known = np.fmax(rows["utility"], rows["at_least"])
    # The first state that holds is the language's.
    holds = {
        "not needed": ~rows["needed"],
        "served": (goal - known).round(9) <= findings.margin,
        "through a standard": rows["standard"].map(rows["exists"]).eq(True),
        "poor": rows["utility"].notna(),
        "untested": rows["exists"],
    }
    rows["state"] = np.select(list(holds.values()), list(holds), "none found")
    # People who read a standard add to the demand for it, even if it has nothing yet.
    reads = rows["standard"].notna() & rows["state"].isin(["through a standard", "none found"])
    rows["served_by"] = rows["standard"].where(reads, rows.index)

    to_do = {"poor": "improve", "none found": "build"}
    if findings.testable:
        to_do["untested"] = "test"
    work = rows["state"].map(to_do).mask(reads)
    work = work.mask((work == "build") & rows["relative"].notna(), "adapt")
    typical = findings.peers.clip(upper=goal).mean()
    nothing = {"zero": 0, "chance": findings.chance, "median": findings.peers.median()}[unmeasured]
    adapted = max(typical * _FROM_A_RELATIVE, nothing)
    guesses = {"test": max(typical, nothing), "adapt": adapted, "build": nothing}
    expected = rows["expected"].where(work == "test")
    rows["assumed"] = known.fillna(expected).fillna(work.map(guesses).astype(float))
    error = rows["error"].fillna(findings.margin)
    rows["doubt"] = error.mask(rows["utility"].isna(), findings.peers.std(ddof=0))
    rows["shortfall"] = (goal - rows["assumed"]).round(9).clip(lower=0).where(work.notna(), 0)
    return rows.assign(work=work.where(rows["shortfall"] > 0), goal=goal, typical=typical)
