"""Recovering unpublished class boundaries from the classes that they produced."""

from typing import Any

import numpy as np
import pandas as pd

from langequity.analysis.taxonomy import CLASSES

FOLDS, REPEATS = 5, 10


def recover_rule(counts: pd.DataFrame, classes: pd.Series) -> pd.DataFrame:
    """Fit a decision tree with a leaf for each class, and return the grid that its cuts make.

    A row is a cell, with the least that it holds of each of the whole-number `counts`.

    >>> recover_rule(pd.DataFrame({"pages": [0, 2, 10, 30]}), pd.Series([0, 0, 1, 1]))
       pages  resource_class
    0    0.0               0
    1    7.0               1
    """
    fitted = _tree().fit(counts, classes)
    column, least = fitted.tree_.feature, np.floor(fitted.tree_.threshold) + 1
    cuts = [np.unique([0, *least[column == place]]) for place in range(counts.shape[1])]
    cells = pd.MultiIndex.from_product(cuts, names=counts.columns).to_frame(index=False)
    return cells.assign(resource_class=fitted.predict(cells))


def held_out_agreement(counts: pd.DataFrame, classes: pd.Series) -> pd.Series:
    """Return how often a tree fitted without each language gives it its class, from 0 to 1."""
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    table, truth = counts.to_numpy(), classes.to_numpy()
    folds = [StratifiedKFold(FOLDS, shuffle=True, random_state=seed) for seed in range(REPEATS)]
    right = [cross_val_predict(_tree(), table, truth, cv=each) == truth for each in folds]
    return pd.Series(np.mean(right, axis=0), index=classes.index, name="agreement")


def _tree() -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_leaf_nodes=len(CLASSES), random_state=0)
