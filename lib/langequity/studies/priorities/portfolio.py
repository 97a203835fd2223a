"""The set of projects that raises M most within a budget."""

import time
import warnings
from typing import Any

import numpy as np
import pandas as pd

from langequity.analysis.uncertainty import Array
from langequity.errors import UserError
from langequity.resolver import individual, members
from langequity.tables.languages import languages

MOST_SECONDS = 30
#: A long list of projects is tried in fewer worlds, so that it takes seconds.
_MOST_WORLDS, _MOST_PROJECTS_TIMES_WORLDS = 100, 40_000
# The solver stops within 1e-6 of the optimum, and one small language's gain is less than that.
_LARGEST_GAIN = 1e6
# Lets 0.1 and 0.2 fit a budget of 0.3.
_ROUNDING = 1 + 1e-12
# These two steps find nothing in a knapsack, and would take most of the time.
_SKIPPED = {"presolve": False, "mip_heuristic_run_feasibility_jump": False}


def best_portfolio(projects: pd.DataFrame, *, budget: float) -> pd.DataFrame:
    """Return the rows with the largest total `gain` whose `cost` fits the budget.

    Rows for the same `task` and `code` are alternatives, of which at most one is chosen. So
    are rows that share one of their `members`, if that column lists each project's languages.

    >>> projects = pd.DataFrame({"code": [*"abc"], "cost": [6, 5, 5], "gain": [0.3, 0.2, 0.2]})
    >>> best_portfolio(projects.assign(task="mt"), budget=10)["code"].tolist()
    ['b', 'c']
    """
    cost, gain = projects[["cost", "gain"]].to_numpy(dtype=float).T
    return projects.iloc[_best(cost, gain, _helped(projects), budget, within=0)]


def _helped(projects: pd.DataFrame) -> Any:
    """Return a sparse table with a row for each language and task, and a column for a project."""
    from scipy.sparse import csc_array

    parts = projects.assign(code=projects.get("members", projects["code"]))
    parts = parts.reset_index(drop=True).explode("code").dropna(subset="code")
    language = parts.groupby(["task", "code"]).ngroup()
    shape = language.nunique(), len(projects)
    return csc_array((np.ones(len(parts)), (language, parts.index)), shape)


def _best(cost: Array, gain: Array, helped: Any, budget: float, *, within: float) -> Array:
    """Return the positions of the best projects, or of some `within` this share of their gain."""
    from scipy.optimize import LinearConstraint, milp

    if not 0 <= budget < np.inf:
        raise UserError(f"budget must be a number of 0 or more, got {budget:g}")
    useful = np.flatnonzero((gain > 0) & (cost <= budget))
    if not len(useful):
        return useful
    cost, gain, alternatives = cost[useful], gain[useful], helped[:, useful]
    unit = cost[cost > 0].min(initial=budget or 1)
    limits = [LinearConstraint(cost / unit, ub=budget / unit), LinearConstraint(alternatives, ub=1)]
    loss, deadline = -gain / gain.max() * _LARGEST_GAIN, time.monotonic() + MOST_SECONDS
    while True:
        options = _SKIPPED | {
            "mip_rel_gap": within,
            "time_limit": max(deadline - time.monotonic(), 0),
        }
        # SciPy warns of each option that it hands on to the solver unread.
        with warnings.catch_warnings(action="ignore"):
            result = milp(loss, integrality=1, bounds=(0, 1), constraints=limits, options=options)
        if not result.success:
            raise UserError(
                f"no portfolio was proved best within {MOST_SECONDS} seconds. "
                "List fewer projects, or round their costs."
            )
        chosen = result.x > 0.5
        if cost[chosen].sum() <= budget * _ROUNDING:
            return useful[chosen]
        # The solver's tolerance let this set overspend slightly, so rule it out.
        limits.append(LinearConstraint(chosen.astype(float), ub=chosen.sum() - 1))


def share_chosen(projects: pd.DataFrame, gains: pd.DataFrame, *, budget: float) -> pd.Series:
    """Return how often each project is in the best portfolio. `gains` has a column for a world."""
    worlds = gains.columns[: min(_MOST_WORLDS, _MOST_PROJECTS_TIMES_WORLDS // (len(projects) or 1))]
    cost, helped = projects["cost"].to_numpy(dtype=float), _helped(projects)
    times = np.zeros(len(projects))
    for gain in gains[worlds].reindex(projects.index).to_numpy(dtype=float).T:
        times[_best(cost, gain, helped, budget, within=0.001)] += 1
    return pd.Series(times / len(worlds), projects.index)


def languages_of(projects: pd.DataFrame, states: pd.DataFrame) -> pd.Series:
    """List the languages that each project would serve: all of a group, or else one."""
    whole = languages()["macrolanguage"].dropna()
    # "Pashto" means Northern Pashto, but its text is filed under Southern Pashto.
    usual = states[states["code"].isin(whole.map(individual))]
    usual = usual[usual["served_by"].map(whole) == usual["code"].map(whole)]
    filed_under = usual.set_index(["task", "code"])["served_by"].to_dict()
    found = [
        [filed_under.get((task, each), each) for each in members(code)]
        for task, code in zip(projects["task"], projects["code"], strict=True)
    ]
    return pd.Series(found, projects.index, dtype=object)


def why_no_gain(projects: pd.DataFrame, states: pd.DataFrame, needs: pd.DataFrame) -> pd.Series:
    """Say why a project would gain nothing, going by its largest language."""
    keys = pd.DataFrame({"task": projects["task"], "code": projects["members"].map(lambda m: m[0])})
    rows = keys.join(states.set_index(["task", "code"]), on=["task", "code"])
    reads = rows["served_by"].map(languages()["name"]).where(rows["served_by"] != rows["code"])
    reasons = {
        "It is not a living language.": rows["state"].isna(),
        "The technology does not apply, as far as we know.": rows["state"] == "not needed",
        "It is already served.": rows["state"] == "served",
        "It already has a system, or is assumed to reach the goal.": rows["work"].isna(),
        "The project’s goal is no higher than its utility now.": pd.MultiIndex.from_frame(
            keys
        ).isin(pd.MultiIndex.from_frame(needs[["task", "code"]])),
    }
    elsewhere = "We count nobody in the chosen place and family who has it as a first language."
    why = pd.Series(np.select(list(reasons.values()), list(reasons), elsewhere), projects.index)
    return ("Its speakers read " + reads.astype("str") + ".").fillna(why)
