"""Blasi et al.'s Table 1 and Figures 1 and 2, under the conventions of their released scripts."""

from collections.abc import Iterator

import pandas as pd

from langequity.analysis.metric import global_utility
from langequity.inventory.counts import speaker_counts
from langequity.readers import task_results
from langequity.studies.utility.tables import by_country, history
from langequity.tables import released_scores
from langequity.tables.findings import Finding
from langequity.tables.released_scores import WORLD_LANGUAGES, WORLD_POPULATION
from langequity.tables.utility import task_utility


def findings() -> list[Finding]:
    utility = released_scores.utilities()
    return [*_metrics(utility), *_coverage(utility), *_progress(), *_dialects()]


def _m1(task: str, utility: pd.Series) -> float:
    speakers = released_scores.speakers(task, utility)
    scored = utility[speakers.index]
    speakers["everyone else"] = WORLD_POPULATION - speakers.sum()
    return global_utility(scored, speakers, tau=1)


def _m0(utility: pd.Series) -> float:
    universe = pd.Series(1, index=range(WORLD_LANGUAGES))
    return global_utility(utility.reset_index(drop=True), universe, tau=0)


def _metrics(utility: dict[str, pd.Series]) -> Iterator[Finding]:
    without = released_scores.utilities(isolating=False)
    for task, scores in utility.items():
        yield Finding(f"blasi.m1.{task}", _m1(task, scores), without=_m1(task, without[task]))
    for task in ("tts", "inflection"):
        yield Finding(f"blasi.m0.{task}", _m0(utility[task]), without=_m0(without[task]))
    better = sum(_m1(task, scores) > _m0(scores) for task, scores in utility.items())
    yield Finding("blasi.figure1.demographic", better)
    yield Finding("blasi.tts.half", utility["tts"].median())


def _coverage(utility: dict[str, pd.Series]) -> Iterator[Finding]:
    yield Finding("blasi.table1.tasks", task_utility()["task"].nunique())
    cited = pd.concat(map(task_results.inflection, range(2016, 2021)))
    for task, scores in (utility | {"inflection": cited}).items():
        yield Finding(f"blasi.languages.{task}", scores.index.nunique())


def _progress() -> Iterator[Finding]:
    for task, rows in history().groupby("task"):
        years = rows.pivot(index="code", columns="year", values="utility")
        start, end = years.columns[[0, -1]]
        m = [years.apply(global_utility, speakers=speaker_counts(), tau=tau) for tau in (0, 1)]
        first, last = years[[start, end]].count()
        ours = last - first if task == "mt" else sum(each[end] > each[start] for each in m)
        yield Finding(f"blasi.figure1.{task}", ours, start=start, end=end, first=first, last=last)


def _dialects() -> Iterator[Finding]:
    scores = by_country().dropna().set_index(["language", "country"])["utility"]
    arabic, swahili = scores["Arabic"], scores["Swahili"]
    yield Finding("blasi.dialects.arabic", arabic.max() - arabic.min())
    gap = 1 - swahili["United Republic of Tanzania"] / swahili["Kenya"]
    yield Finding("blasi.dialects.swahili", 100 * gap)
