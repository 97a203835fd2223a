"""The book's one rule for what to do next. docs/advice.md gives it in words."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from langequity import inventory
from langequity.advice.findings import chosen_tasks, findings
from langequity.advice.ranking import People, drawn_utility, ranked
from langequity.advice.reasons import with_reasons
from langequity.advice.states import WORK, judge
from langequity.errors import UserError, one_of, some_of
from langequity.inventory import ANY, FIRST
from langequity.inventory.by_place import speakers_by_place
from langequity.inventory.counts import Speakers
from langequity.inventory.place_names import Place, countries_in
from langequity.resolver import members, resolve
from langequity.tables.support import with_products

_COLUMNS = [
    *("place", "task", "code", "name", "work", "gain", "rank", "best", "worst", "tied", "why"),
    *("speakers", "through_standard", "demand", "utility", "assumed", "goal", "start_from"),
    *("test", "yours"),
]


def advise(
    place: Place | None = None,
    *,
    tasks: Sequence[str] | None = None,
    tau: float = 1,
    **options: Any,
) -> pd.DataFrame:
    """Say what work each language needs, and rank it by how much demand it would meet.

    There is a row for each `task` and `code` that needs `work`: test, adapt, improve or build.
    Its `gain` is its share of the place's `demand`, times what its `assumed` utility lacks of the
    `goal`. `rank` is its place within the task, and lies between `best` and `worst` in nine
    simulated worlds of ten. `why` gives the reason, `test` names a score's test and models,
    and `yours` marks the reader's evidence.

    Args:
        place: A country, a UN region or subregion, or several. None is the world.
        tasks: Technologies, such as "mt", "asr" and "tts". None is the usual eight.
        tau: 0 weighs languages equally, 1 weighs people equally.
        **options: `goal` is the utility to aim for, in place of what the best-served languages
            reach. `speakers`, `results` and `products` add your own counts, scores and lists.
            `work` and `among` keep some kinds of work or some languages, and `length` the first
            rows of each task. `unmeasured` is "zero", "chance" or "median". `rule="paper"` is
            Blasi et al.'s rule, and `scores="2021"` is that rule on their scores.

    >>> advise("Nigeria", tasks=["asr"], length=1)[["name", "work"]].to_numpy().tolist()
    [['Hausa', 'improve']]
    """
    return advise_places(_menu(place), tasks=tasks, tau=tau, **options).drop(columns="place")


def advise_places(
    menu: pd.DataFrame,
    *,
    length: int | None = None,
    work: Collection[str] = WORK,
    among: Collection[str] | None = None,
    tau: float = 1,
    speakers: Speakers = "today",
    **options: Any,
) -> pd.DataFrame:
    """Return `advise` for every `place` of a `place_menu`, in a fraction of the time."""
    if length is not None and not (isinstance(length, Integral) and length >= 1):
        raise UserError(f"a list needs a whole length of at least 1, got {length!r}")
    work = some_of("work", _several(work), WORK)
    judged, places = _judged(**options), _people(menu, tau, speakers, options)
    wanted = True if among is None else _is_among(among)
    lists = []
    for task, states in judged.items():
        in_need = states["work"].isin(work).to_numpy() & wanted
        served_by = states.index.get_indexer(states["served_by"])
        shortfall = states["shortfall"].to_numpy()
        drawn = (np.float32(states["goal"].iloc[0]) - drawn_utility(task, states)).clip(min=0)
        demands = (people.demand(served_by, in_need) for people in places.values())
        parts = [ranked(demand, shortfall, drawn, length) for demand in demands]
        table = pd.DataFrame({name: np.concatenate([p[name] for p in parts]) for name in parts[0]})
        table["place"] = np.repeat(list(places), [len(part["at"]) for part in parts])
        lists.append(table.join(states.reset_index(), on="at").assign(task=task))
    rows = pd.concat(lists, ignore_index=True)
    # Other counts can't be compared with our totals for the world.
    return with_reasons(rows, our_counts=str(speakers) in ("today", "first"))[_COLUMNS]


def language_states(**options: Any) -> pd.DataFrame:
    """Return the `state` of every living language in each technology, given `advise`'s options."""
    return pd.concat(_judged(**options), names=["task"]).reset_index()


def simulated_worlds(
    place: Place | None = None, *, tau: float = 1, speakers: Speakers = "today", **options: Any
) -> pd.DataFrame:
    """Return the `demand` and `utility` behind `advise`'s ranges, by task, code and `world`."""
    (people,) = _people(_menu(place), tau, speakers, options).values()
    parts = {}
    for task, states in _judged(**options).items():
        served_by = states.index.get_indexer(states["served_by"])
        needy = people.demand(served_by, states["work"].notna().to_numpy())
        drawn = {"demand": needy.drawn, "utility": drawn_utility(task, states)[needy.at]}
        frames = {name: pd.DataFrame(each, states.index[needy.at]) for name, each in drawn.items()}
        parts[task] = pd.concat(frames, axis="columns", names=[None, "world"])
    return pd.concat(parts, names=["task"])


def _menu(place: Place | None) -> pd.DataFrame:
    if not (countries := countries_in("world" if place is None else place)):
        raise UserError("no place given. Name a country or region, or pass None for the world")
    return pd.DataFrame({"place": ["here"], "countries": [countries]}).set_index("place")


def _people(
    menu: pd.DataFrame, tau: float, speakers: Speakers, options: dict[str, Any]
) -> dict[str, People]:
    _check_share("tau", tau)
    spoken = speakers_by_place(menu, speakers).set_index("code").sort_index()
    papers = options.get("rule") == "paper" or str(options.get("scores")) == "2021"
    # The paper counts every speaker. Ethnologue's one count is mostly of first languages.
    if not papers and str(speakers) != "ethnologue":
        spoken[ANY] = spoken[FIRST].to_numpy()
    if not spoken["speakers"].any():
        raise UserError("no speakers are counted in that place, so it has no demand")
    by_place = spoken.loc[spoken["speakers"] > 0, ["place", *ANY]].groupby("place")[ANY]
    return {place: People(counts, inventory.living(), tau) for place, counts in by_place}


def _judged(
    *,
    tasks: Sequence[str] | None = None,
    goal: float | None = None,
    results: Any = None,
    products: Any = "",
    rule: str = "ours",
    scores: str = "current",
    unmeasured: str = "zero",
) -> dict[str, pd.DataFrame]:
    one_of("unmeasured", unmeasured, ["zero", "chance", "median"])
    if goal is not None:
        _check_share("goal", goal)
    tasks = _several(() if tasks is None else tasks)
    results = _read(results, tasks)
    one_of("rule", rule, ["ours", "paper"])
    if one_of("scores", str(scores), ["current", "2021"]) == "2021":
        rule = "paper, 2021"
    if rule != "ours" and (isinstance(products, pd.DataFrame) or products):
        raise UserError("the paper's rule uses no lists of products, so leave out `products`")
    listed = products if isinstance(products, pd.DataFrame) else with_products(products)[0]
    tasks = chosen_tasks(tasks, rule, results)
    if results is None and listed.equals(with_products()[0]):
        return {task: _without_reader(task, rule, goal, unmeasured) for task in tasks}
    return {task: judge(findings(task, rule, results, listed), goal, unmeasured) for task in tasks}


@lru_cache(maxsize=64)
def _without_reader(task: str, rule: str, goal: float | None, unmeasured: str) -> pd.DataFrame:
    return judge(findings(task, rule, None, with_products()[0]), goal, unmeasured)


def _read(results: Any, tasks: Sequence[str]) -> pd.DataFrame | None:
    if results is None or (isinstance(results, str) and not results):
        return None
    if isinstance(results, pd.DataFrame) and {"task", "code", "utility"} <= {*results}:
        return results
    # Reading results brings in all of `score`, which most calls don't need.
    from langequity.advice.results import own_results

    return own_results(results, tasks=tasks)


def _check_share(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise UserError(f"{name} must be between 0 and 1, got {value!r}")


def _several(given: Collection[str]) -> list[str]:
    return [each.strip() for each in given.split(",")] if isinstance(given, str) else list(given)


def _is_among(labels: Collection[str]) -> np.ndarray:
    """Mark the living languages that the labels name. A group names all its members."""
    codes = [code for label in _several(labels) for code in members(resolve(label))]
    return inventory.among(inventory.living(), codes)
