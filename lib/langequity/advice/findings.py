"""What our tests and lists, and the reader's, say of every language in one technology."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from langequity import inventory
from langequity.analysis.utility import TASKS
from langequity.errors import UserError, some_of
from langequity.store import own_table
from langequity.tables import evidence, pivoting, support
from langequity.tables.languages import languages
from langequity.tables.second_opinions import verdicts, with_results
from langequity.tables.utility import task_utility

_USUAL = ("mt", "asr", "tts", "qa", "nli", "topic", "dep", "lid")
SPEECH = ("asr", "tts")
#: One language model does all of these, so a test of any shows that there is a system for the rest.
_READING = ("qa", "nli", "topic", "exam")
#: The column of `support.rungs` that lists a technology. What can be translated can be read.
_PRODUCTS = {"asr": "recognition", "tts": "voice", "lid": "identification"}
_PRODUCTS |= dict.fromkeys(["mt", "mt_into", *_READING], "translation")
_PAPER_BEST_BLEU = 0.7
_our_tests = cache(with_results)


@dataclass(frozen=True)
class Findings:
    """One technology's evidence, before any judgement."""

    #: By code: `utility` and `error` in a `test` that compares; what another source shows it to
    #: reach `at_least`, or leads us to have `expected`; whether any system `exists`, a `test_set`
    #: does, and it is `needed`; the `standard` that its speakers read; a `relative` with a system;
    #: and if any of it is `yours`.
    languages: pd.DataFrame
    goal: float
    #: A shortfall up to this size may be an accident of the test.
    margin: float
    #: The scores that show what to expect of a system that nobody has tested.
    peers: pd.Series
    #: Whether any test compares languages, so that "test it" is advice that can be followed.
    testable: bool = True
    chance: float = 0


@cache
def standards(*, read_by_them: bool = True) -> pd.Series:
    """Return each variety's standard: only one that its speakers read, or else any related one.

    >>> standards()["bar"], "ryu" in standards(), standards(read_by_them=False)["ryu"]
    ('deu', False, 'jpn')
    """
    table = own_table("corrections/written_standards")
    table = table.assign(code=table["varieties"].str.split()).explode("code").set_index("code")
    return table.loc[table["read_by_them"] == "yes" if read_by_them else table.index, "standard"]


def chosen_tasks(tasks: Sequence[str], rule: str, results: pd.DataFrame | None) -> list[str]:
    """Check the tasks named. Without any, take the reader's and the usual ones."""
    theirs = [] if results is None else list(results["task"].unique())
    known, usual = (TASKS, TASKS) if rule == "paper, 2021" else (evidence.TECHNOLOGIES, _USUAL)
    chosen = some_of("task", tasks or [*theirs, *usual], dict.fromkeys([*known, *theirs]))
    if theirs and not {*theirs} & {*chosen}:
        raise UserError(f"your results test {', '.join(theirs)}, which `tasks` leaves out")
    return chosen


def findings(task: str, rule: str, results: pd.DataFrame | None, listed: pd.DataFrame) -> Findings:
    """Gather every test, second opinion and list of products, the reader's included.

    That is the rule "ours". "paper", and "paper, 2021" with the paper's scores, hear less.
    """
    if rule != "ours":
        return _scores_alone(task, results, of_2021=rule == "paper, 2021")
    scores, opinions = _our_tests() if results is None else with_results(results)
    # Any score, however old, shows that there is a system and a test set.
    tested = pd.concat(each[["task", "code", "yours"]] for each in (scores, opinions, _early()))
    # Our only scores of voices are one old system's distortion, which says nothing of today's.
    scores = scores[scores["task"] != "tts"]
    rows, said, goals = _scored(scores, task), opinions[opinions["task"] == task], evidence.goals()
    # A voice borrows recognition's goal, and a reader's new task sets its own.
    like = "asr" if task == "tts" else task
    goal = goals["goal"].get(like) or _own_goal(rows["utility"].dropna())
    theirs = said[said["yours"] & (said["verdict"] != "unclear")].set_index("code")
    theirs = theirs.reindex(index=rows.index, columns=["utility"])["utility"]
    rows["utility"] = rows["utility"].fillna(theirs)
    served = _named_in(said[(said["verdict"] == "served") & ~said["yours"]])
    rows["at_least"] = np.where(served | (theirs.round(9) >= goal), goal, np.nan)
    rows["expected"] = _expected(task)

    here = tested[tested["task"] == task]
    rows["test_set"], rows["yours"] = _named_in(here), _named_in(here[here["yours"]])
    # We hold no lists for a reader's new task, so their system is the one to try.
    rows["exists"] = rows["test_set"] | (task not in evidence.TECHNOLOGIES)
    if task in _READING:
        rows["exists"] |= _named_in(tested[tested["task"].isin(_READING)])
    if kind := _PRODUCTS.get(task):
        rows["exists"] |= listed[kind]
        rows["yours"] |= listed[kind] != support.rungs()[kind]
    if task not in SPEECH:
        rows["standard"] = standards()
    rows["relative"] = _relatives(rows["exists"])
    margin = goals["tests_differ"].get(task, goals["tests_differ"].median())
    peers = scores.loc[scores["task"] == like, "utility"]
    return Findings(rows, goal, margin, peers, testable=task != "tts")


def _scores_alone(task: str, results: pd.DataFrame | None, *, of_2021: bool) -> Findings:
    """Take scores alone, as Blasi et al. do: no margin, second opinion, product or standard."""
    # Without a goal to judge by, two tests can't be joined, so the reader's stands alone.
    if yours := results is not None and task in {*results["task"]}:
        scores = results
    elif of_2021:
        scores = task_utility().assign(benchmark="the paper’s data", systems="the best by 2021")
    else:
        scores = evidence.utility()
        if task == "mt":
            scores["utility"] = (scores["score"] / _PAPER_BEST_BLEU).clip(upper=1).fillna(1)
            scores["error"] *= evidence.goals().at["mt", "ceiling"] / _PAPER_BEST_BLEU
            scores["benchmark"] = "FLORES-200, spBLEU as a share of 70"
    rows = _scored(scores, task).assign(yours=yours)
    rows["exists"] = rows["test_set"] = rows["utility"].notna()
    chance = evidence.CHANCE.get(task, 0) if of_2021 else 0
    return Findings(rows, goal=1, margin=0, peers=rows["utility"].dropna(), chance=chance)


def _scored(scores: pd.DataFrame, task: str) -> pd.DataFrame:
    """Give every living language its score, and say whether it needs the technology."""
    living, rows = languages(), scores[scores["task"] == task].set_index("code")
    rows = rows.reindex(living.index, columns=["utility", "error", "benchmark", "systems"])
    rows["test"] = (rows.pop("benchmark").astype("str") + "; ") + rows.pop("systems").astype("str")
    # A sign language is translated, but neither spoken nor written. And a language with no test of
    # inflection may have no inflection, as Mandarin has none.
    applies = (~living["signed"] | (task in ("mt", "mt_into"))) & (task != "inflection")
    rows["needed"] = applies | rows["utility"].notna()
    return rows.assign(at_least=np.nan, expected=np.nan, standard=None, relative=None)


@cache
def _early() -> pd.DataFrame:
    """Return the languages that had a score in each task by 2021, in any pair for translation."""
    pairs = pivoting.edges().melt(value_vars=["source", "target"], value_name="code")
    return pd.concat([task_utility(), pairs.assign(task="mt")]).assign(yours=False)


def _named_in(rows: pd.DataFrame) -> np.ndarray:
    return inventory.among(inventory.living(), rows["code"])


def _expected(task: str) -> pd.Series:
    """Guess an untested system's utility from the language's own score on a kindred test."""
    if task == "dep":
        return task_utility().query("task == 'dep'").set_index("code")["utility"]
    if task not in ("nli", "exam"):
        return pd.Series(dtype=float)
    goals, said = evidence.goals(), verdicts().set_index("code")
    goal, margin = goals.loc["qa", ["goal", "tests_differ"]]
    answers = evidence.utility().query("task == 'qa'").set_index("code")["utility"]
    share = (answers / goal).mask((goal - answers).round(9) <= margin, 1)
    served = said.query("task == 'qa' and verdict == 'served'").index.unique()
    share = pd.Series(1.0, served).combine_first(share)
    # Good answers don't overrule a test of the task itself.
    doubted = share.index.isin(said[(said["task"] == task) & (said["verdict"] == "short")].index)
    return share.mask(doubted & (share == 1)) * goals.at[task, "goal"]


def _own_goal(utility: pd.Series) -> float:
    reached = evidence.reached(utility)
    return reached if reached > 0 else utility.max()


def _relatives(exists: pd.Series) -> pd.Series:
    """Name a language with a system: the largest of its macrolanguage, or else its standard."""
    living, standard = languages(), standards(read_by_them=False)
    largest = living["first_language"][exists].groupby(living["macrolanguage"]).idxmax()
    return living["macrolanguage"].map(largest).fillna(standard[standard.map(exists)])
