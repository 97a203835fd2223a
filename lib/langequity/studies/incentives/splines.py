"""Thin-plate regression splines of one variable, in the form that a mixed model takes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from langequity.errors import UserError

RANK = 10
#: The columns left once the intercept and the straight line are taken out.
BENDS = RANK - 2
MOST_KNOTS = 200


def thin_plate(observed: ArrayLike, at: ArrayLike) -> np.ndarray:
    """Return the columns of a smooth that is fitted to `observed`, for the values `at`.

    The first column is the standardised value. The others bend, and the roughness of a curve
    is proportional to the sum of their squared coefficients. A common normal prior on those
    coefficients is therefore the thin-plate penalty. At a prior scale of 1, a curve strays from
    its straight line by about 1. The intercept is left to the model.
    """
    observed, at = np.asarray(observed, dtype=float), np.asarray(at, dtype=float)
    distinct = np.unique(observed)
    if len(distinct) < RANK:
        raise UserError(f"a smooth needs {RANK} distinct values, got {len(distinct)}")
    centre, spread = observed.mean(), observed.std()
    knots = np.quantile(distinct, np.linspace(0, 1, min(len(distinct), MOST_KNOTS)))

    def radial(values: np.ndarray) -> np.ndarray:
        return np.abs((values[:, None] - knots) / spread) ** 3

    def line(values: np.ndarray) -> np.ndarray:
        return np.column_stack([np.ones(len(values)), (values - centre) / spread])

    # The leading eigenvectors give the best basis of this rank to the full spline.
    sizes, vectors = linalg.eigh(radial(knots))
    leading = vectors[:, np.argsort(-np.abs(sizes))[:RANK]]
    allowed = leading @ linalg.null_space(line(knots).T @ leading)
    roughness, rotation = linalg.eigh(allowed.T @ radial(knots) @ allowed)
    weights = allowed @ rotation / np.sqrt(roughness)
    # The bends lose their straight part, which the intercept and the first column supply.
    straight = linalg.lstsq(line(observed), radial(observed) @ weights)[0]

    def bends(values: np.ndarray) -> np.ndarray:
        return radial(values) @ weights - line(values) @ straight

    size = np.sqrt((bends(knots) ** 2).sum(axis=1).mean())
    return np.column_stack([line(at)[:, 1], bends(at) / size])
