"""Utility by task and language, from the best scores published by 2021."""

import pandas as pd

from langequity import inventory, resolver
from langequity.analysis.pivoting import pivot
from langequity.analysis.utility import between_worst_and_best, share_of_best
from langequity.readers import task_results
from langequity.store import derived, own_table
from langequity.tables import pivoting

#: The voices are one system's, so their scores are not ours to ship. A language has the mean of
#: its band. The edges are those of five-means clustering, rounded.
VOICE_BANDS = (0, 0.35, 0.5, 0.65, 0.75, 1)


@derived("globalutility", digits=4)
def task_utility(exact: bool = False) -> pd.DataFrame:
    """Utility in each of six tasks for every living language that had a score by 2021.

    Args:
        exact: Read the voices' own scores from upstream, in place of their bands.
    """
    table = _all_utility(exact)
    return table[table["code"].isin(inventory.living())]


@derived("globalutility", digits=4)
def without_demand() -> pd.DataFrame:
    """Utility of the scored languages that are not living, and so carry no demand."""
    table = _all_utility(exact=False)
    return table[~table["code"].isin(inventory.living())]


def from_english(edges: pd.DataFrame) -> pd.Series:
    """Return the best route from English into each language. English needs none, and gets 1."""
    routes = pivot(edges).query("source == 'eng'").set_index("target")["utility"]
    return pd.concat([routes, pd.Series({"eng": 1.0})]).sort_index()


def inflection_until(year: int) -> pd.Series:
    """Return each language's best accuracy in the shared tasks up to a year."""
    years = range(task_results.INFLECTION_YEARS.start, year + 1)
    return _best(pd.concat(map(task_results.inflection, years)))


def _all_utility(exact: bool) -> pd.DataFrame:
    voices = between_worst_and_best(_least_distortion())
    bands = voices.groupby(pd.cut(voices, VOICE_BANDS, include_lowest=True))
    tasks = {
        "mt": from_english(pivoting.edges()),
        "tts": voices if exact else bands.transform("mean"),
        "inflection": inflection_until(task_results.INFLECTION_YEARS[-1]),
        "dep": share_of_best(_best(task_results.parsing().max(axis="columns"))),
        "nli": _best(task_results.inference()),
        "qa": _best(task_results.question_answering()),
    }
    return pd.concat(tasks, names=["task", "code"]).rename("utility").reset_index()


def _least_distortion() -> pd.Series:
    voices = task_results.voices()
    corrected = own_table("corrections/voices", index_col="voice")["code"]
    labels = voices["voice"].map(corrected).fillna(voices["label"])
    return voices["distortion"].groupby(labels.map(_row)).min()


def _best(scores: pd.Series) -> pd.Series:
    return scores.groupby(_row).max()


def _row(label: str) -> str:
    return resolver.individual(resolver.match(label, prefer="code").code)
