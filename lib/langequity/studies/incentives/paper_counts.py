"""Papers per language as a zero-inflated negative binomial (Blasi et al. 2022, Appendix C).

A language is overlooked with some probability, and then has no paper. Otherwise its count is
negative binomial. Each part is a smooth of log GDP, a smooth of log speakers, or a constant. A
tenth model, which the paper doesn't have, gives each part both smooths.
"""

from itertools import count, product

import numpy as np
import pandas as pd
from scipy.special import digamma, gammaln, log_expit

from langequity.errors import UserError
from langequity.studies.incentives.posterior import UNGROUPED, Model
from langequity.studies.incentives.splines import BENDS, thin_plate

PREDICTORS = ("gdp", "speakers")
PARTS = {"gdp": ("gdp",), "speakers": ("speakers",), "fixed": (), "both": PREDICTORS}
#: A model's name gives the predictor of its count part, then that of its zero part.
NINE = tuple(map("_".join, product([*PREDICTORS, "fixed"], repeat=2)))
MODELS = (*NINE, "both_both")
#: The models that are also fitted to our own counts.
DECIDING = ("gdp_gdp", "speakers_speakers", "both_both")
#: The width, in powers of ten, of the cells in which languages without a paper are pooled.
CELL = 0.125


def pooled(languages: pd.DataFrame, *, cell: float = CELL) -> pd.DataFrame:
    """Return rows of `papers`, log10 `gdp`, log10 `speakers` and how many `languages` have them.

    Most languages have no paper. Those with nearly the same GDP and speakers share a row at
    their mean, which changes the log-likelihood only in the second order. With `cell=0` only
    identical rows are pooled.
    """
    unusable = languages.index[~languages[list(PREDICTORS)].gt(0).all(axis=1)]
    if len(unusable):
        raise UserError(f"no positive GDP and speaker count for {list(unusable[:5])}")
    logs = np.log10(languages[list(PREDICTORS)].astype(float))
    cells = logs.mask(languages["papers"] == 0, logs // cell * cell, axis=0) if cell else logs
    keys = [languages["papers"], *(cells[name] for name in PREDICTORS)]
    alike = logs.groupby(keys)[list(PREDICTORS)]
    return alike.mean().assign(languages=alike.size()).reset_index("papers").reset_index(drop=True)


def design(rows: pd.DataFrame, part: str, at: pd.DataFrame) -> np.ndarray:
    """Return the columns of one part of a model of `rows`, for the predictors' values `at`."""
    smooths = [thin_plate(rows[each].repeat(rows["languages"]), at[each]) for each in PARTS[part]]
    return np.asfortranarray(np.column_stack([np.ones(len(at)), *smooths]))


def model(rows: pd.DataFrame, name: str) -> Model:
    """Return one of the models of `pooled` rows.

    Its coefficients are the count part's, the zero part's, and the logarithm of the shape.
    """
    count_columns, zero_columns = (design(rows, part, rows) for part in name.split("_"))
    split = count_columns.shape[1]
    papers, repeats = rows[["papers", "languages"]].to_numpy(dtype=float).T.copy()
    is_zero = papers == 0
    zeros, positives, totals = repeats * is_zero, repeats * ~is_zero, repeats * papers
    # The gamma functions are the dearest terms, and depend on a row only through its count.
    distinct, which = np.unique(papers, return_inverse=True)
    frequency = np.bincount(which, repeats)
    constant = frequency @ gammaln(distinct + 1)

    def log_likelihood(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        shape = np.exp(coefficients[-1])
        log_ratio = count_columns @ coefficients[:split] - coefficients[-1]  # of mean to shape
        ratio = np.exp(log_ratio)
        log_growth = np.log1p(ratio)
        odds = np.exp(zero_columns @ coefficients[split:-1])
        chance_zero = np.exp(-shape * log_growth)
        either_zero = odds + chance_zero
        value = (
            zeros @ np.log(either_zero)
            - repeats @ np.log1p(odds)
            + totals @ log_ratio
            - (totals + shape * positives) @ log_growth
            + frequency @ (gammaln(distinct + shape) - gammaln(shape))
            - constant
        )
        overlooked = zeros * odds / either_zero
        counted = shape * (repeats - overlooked)
        by_log_mean = totals - (totals + counted) * ratio / (1 + ratio)
        by_log_shape = (
            shape * frequency @ (digamma(distinct + shape) - digamma(shape))
            - counted @ log_growth
            - by_log_mean.sum()
        )
        by_log_odds = overlooked - repeats * odds / (1 + odds)
        gradient = [by_log_mean @ count_columns, by_log_odds @ zero_columns, [by_log_shape]]
        return value, np.concatenate(gradient)

    def pointwise(draws: np.ndarray, block: slice) -> np.ndarray:
        shape, counts = np.exp(draws[:, -1]), papers[block, None]
        log_ratio = count_columns[block] @ draws[:, :split].T - draws[:, -1]
        log_odds = zero_columns[block] @ draws[:, split:-1].T
        counted = (
            gammaln(counts + shape)
            - gammaln(shape)
            - gammaln(counts + 1)
            + counts * log_ratio
            + (counts + shape) * log_expit(-log_ratio)
        )
        either = np.where(counts == 0, np.logaddexp(counted, log_odds), counted)
        return either + log_expit(-log_odds)

    groups, scales = [], count()
    for part in name.split("_"):
        groups.append(UNGROUPED)
        for _ in PARTS[part]:
            groups += [UNGROUPED] + [next(scales)] * BENDS
    return Model(log_likelihood, pointwise, len(rows), np.array([*groups, UNGROUPED]))
