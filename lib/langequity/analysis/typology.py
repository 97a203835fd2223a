"""Which grammatical categories the well-resourced languages lack.

Everything starts from `attested`: a table of booleans with a row for each language and a column
for each category, such as "81A-2". A category's feature is the part before the hyphen.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from langequity.analysis.taxonomy import CLASSES
from langequity.errors import UserError


def attestation(languages: pd.Series, categories: pd.Series) -> pd.DataFrame:
    """Turn pairs of a language and a category into `attested`. Pairs without a language go."""
    known = languages.notna()
    rows, index = pd.factorize(languages[known], sort=True)
    columns, header = pd.factorize(categories[known], sort=True)
    marks = np.zeros((len(index), len(header)), dtype=bool)
    marks[rows, columns] = True
    return pd.DataFrame(marks, index.rename("code"), header.rename("category"))


def coverage(attested: pd.DataFrame, classes: pd.Series) -> pd.DataFrame:
    """Count the languages of each class that have each category. Unclassified ones are left out."""
    counts = attested.groupby(classes).sum().reindex(CLASSES, fill_value=0).T
    return counts[counts.any(axis=1)].rename(columns="class_{}".format).rename_axis(columns=None)


def ignored_categories(counts: pd.DataFrame, *, rich_class: int) -> pd.Index:
    """Return the categories of a `coverage` table that no language of a rich class has.

    >>> attested = attestation(pd.Series(["a", "b"]), pd.Series(["1A-1", "1A-2"]))
    >>> list(ignored_categories(coverage(attested, pd.Series({"a": 5, "b": 0})), rich_class=3))
    ['1A-2']
    """
    if rich_class not in CLASSES[1:]:
        raise UserError(f"rich_class must be from 1 to 5, got {rich_class}")
    return counts.index[counts.iloc[:, rich_class:].sum(axis=1) == 0]


def feature_of(categories: pd.Index) -> pd.Index:
    return categories.str.replace(r"-\d+$", "", regex=True).rename("feature")


def coded(attested: pd.DataFrame) -> pd.DataFrame:
    """Return whether each language has any category of each feature."""
    one_hot = pd.get_dummies(feature_of(attested.columns), dtype="float32")
    marks = attested.to_numpy("float32") @ one_hot.to_numpy() > 0
    return pd.DataFrame(marks, attested.index, one_hot.columns.rename("feature"))


def nearest_neighbours(
    attested: pd.DataFrame, *, among: Collection[str], count: int, least_shared: int
) -> pd.Series:
    """Return, as lists, the languages that most surely agree with each language.

    Two languages are compared on the features coded for both, which must be `least_shared` or
    more. Pairs rank by the lower end of Wilson's interval for their agreement, so that 19 of
    20 doesn't beat 170 of 180.
    """
    marks, features = attested.to_numpy("float32"), coded(attested).to_numpy("float32")
    others = attested.index.isin(among)
    shared = (features @ features[others].T).astype(float)
    # A language with two dialects in the database may agree twice on a feature.
    agreeing = np.minimum(marks @ marks[others].T, shared)
    spread = np.sqrt(agreeing * (shared - agreeing) / np.maximum(shared, 1) + 1)
    surely = (agreeing + 2 - 2 * spread) / (shared + 4)
    names = attested.index[others].to_numpy()
    itself = np.arange(len(marks))[:, None] == np.flatnonzero(others)
    surely[(shared < least_shared) | itself] = -1
    best = np.argsort(-surely.round(9), axis=1, kind="stable")[:, :count]
    found = [list(names[row[scores[row] >= 0]]) for row, scores in zip(best, surely, strict=True)]
    lists = pd.Series(found, index=attested.index, name="neighbours")
    return lists[lists.map(len) > 0]
