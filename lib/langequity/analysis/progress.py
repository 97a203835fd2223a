"""Taking luck out of scores: guessing, failed runs, and the choice of the best systems."""

import numpy as np
import pandas as pd

from langequity.errors import UserError


def above_chance(utility: pd.Series, chance: float | pd.Series) -> pd.Series:
    """Rescale so that guessing earns 0 and a perfect score still earns 1.

    >>> above_chance(pd.Series([0.2, 0.25, 0.625, 1.0]), 0.25).tolist()
    [0.0, 0.0, 0.5, 1.0]
    """
    if not pd.Series(chance).between(0, 1, inclusive="left").all():
        raise UserError("a chance level must be at least 0 and below 1")
    return ((utility - chance) / (1 - chance)).clip(lower=0)


def completed_runs(accuracy: pd.DataFrame, *, chance: float) -> pd.DataFrame:
    """Drop the failed runs from a table of languages by models, where a failure scores 0.

    A language failed if every model scores 0 in it, and a model if its mean is under half of
    what guessing earns.
    """
    answered = accuracy[accuracy.max(axis="columns") > 0]
    return answered.loc[:, answered.mean() >= chance / 2]


def chosen_elsewhere(scores: pd.DataFrame, count: int = 3) -> pd.Series:
    """Return each language's mean over the `count` systems that do best in the other languages.

    The best of many noisy scores is partly luck, which a choice made elsewhere can't pick up.
    `scores` has a row for each language and a column for each system, with no gaps.

    >>> scores = pd.DataFrame({"steady": [0.6, 0.6, 0.6], "lucky": [0.9, 0.4, 0.4]})
    >>> chosen_elsewhere(scores, count=1).tolist()
    [0.6, 0.4, 0.4]
    """
    values = scores.to_numpy()
    elsewhere = (values.sum(axis=0) - values).round(9)
    chosen = np.argsort(-elsewhere, axis=1, kind="stable")[:, :count]
    return pd.Series(np.take_along_axis(values, chosen, axis=1).mean(axis=1), index=scores.index)
