"""From a task's scores to utility, and tasks side by side (Blasi et al. 2022, §2.1 and §3.1)."""

from collections.abc import Mapping

import pandas as pd

from langequity.errors import one_of

TASKS = {
    "mt": "Translation from English",
    "tts": "Speech synthesis",
    "inflection": "Inflection",
    "dep": "Parsing",
    "nli": "Inference",
    "qa": "Question answering",
}
#: For narrow columns.
BRIEF_NAMES = TASKS | {"mt": "Translation", "tts": "Speech", "qa": "Answering"}
#: What guessing earns. Only inference has a fixed set of answers to guess from.
CHANCE = {"nli": 1 / 3}
UNMEASURED = {"zero": "nothing", "chance": "what guessing earns", "median": "the median score"}


def share_of_best(scores: pd.Series) -> pd.Series:
    """Divide by the best score, for a task in which nobody can reach the top of the scale.

    >>> share_of_best(pd.Series({"a": 80, "b": 20})).to_dict()
    {'a': 1.0, 'b': 0.25}
    """
    return scores / scores.max()


def between_worst_and_best(errors: pd.Series) -> pd.Series:
    """Give the largest error 0 and the smallest 1, for a measure without a natural scale.

    >>> between_worst_and_best(pd.Series({"a": 4, "b": 5, "c": 8})).to_dict()
    {'a': 1.0, 'b': 0.75, 'c': 0.0}
    """
    return (errors.max() - errors) / (errors.max() - errors.min())


def with_unmeasured(scores: pd.DataFrame, rule: str) -> pd.DataFrame:
    """Fill the gaps in each task's column with "zero", "chance" or the task's "median" score.

    >>> scores = pd.DataFrame({"nli": [0.8, None], "qa": [0.6, None]})
    >>> with_unmeasured(scores, "chance").round(2).values.tolist()
    [[0.8, 0.6], [0.33, 0.0]]
    """
    one_of("rule for the unmeasured", rule, UNMEASURED)
    assumed: Mapping[str, float] = {"chance": CHANCE, "median": scores.median()}.get(rule, {})
    return scores.fillna(assumed).fillna(0.0)
