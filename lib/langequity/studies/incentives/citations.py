"""Citations against the number of languages in a paper (Blasi et al. 2022, Appendix C)."""

import numpy as np
import pandas as pd
from scipy.special import digamma, expit, gammaln

from langequity.studies.incentives.posterior import UNGROUPED, Model
from langequity.studies.incentives.splines import BENDS, thin_plate

#: Each area has a level and a slope. The first model adds a smooth that all areas share.
MODELS = ("smooth", "slopes")
EVERY_AREA = "All areas"
#: The lower ends of the bands in which papers are averaged.
BANDS = (0, 1, 2, 3, 5, 10, 20)


def percentiles(citations: pd.Series, events: pd.Series) -> pd.Series:
    """Return the share of an event's papers that each paper beats, with ties counting a half.

    A paper ties with itself, so no percentile is 0 or 1, which a beta distribution can't hold.

    >>> percentiles(pd.Series([0, 3, 3, 90, 5]), pd.Series(list("aaaab"))).tolist()
    [0.125, 0.5, 0.5, 0.875, 0.5]
    """
    together = citations.groupby(events)
    return (together.rank() - 0.5) / together.transform("size")


def band_means(papers: pd.DataFrame) -> pd.DataFrame:
    """Average `percentile` and `languages` in bands of languages, by `area` and over all areas."""
    both = pd.concat([papers.assign(area=EVERY_AREA), papers])
    band = np.take(BANDS, np.digitize(both["languages"], BANDS) - 1)
    bands = both.assign(band=band).groupby(["area", "band"], as_index=False)
    return bands.agg(
        papers=("percentile", "size"),
        languages=("languages", "mean"),
        percentile=("percentile", "mean"),
        se=("percentile", "sem"),
    )


def design(papers: pd.DataFrame, name: str, at: pd.DataFrame) -> np.ndarray:
    """Return the columns of a model of `papers`, for the `area` and `languages` of `at`."""
    in_area = at["area"].to_numpy()[:, None] == np.unique(papers["area"])
    curve = thin_plate(papers["languages"], at["languages"])
    lines = np.column_stack([np.ones(len(at)), in_area, in_area * curve[:, :1]])
    return np.column_stack([lines, curve]) if name == "smooth" else lines


def model(papers: pd.DataFrame, name: str) -> Model:
    """Return a beta regression of `percentile` on `languages` and `area`.

    Its coefficients are the intercept, the areas' intercepts, the areas' slopes, the smooth, and
    the logarithm of the precision.
    """
    # Papers with the same area and number of languages enter only through three sums.
    alike = papers.groupby(["area", "languages"])
    which, sizes = alike.ngroup().to_numpy(), alike.size()
    predictors, repeats = design(papers, name, sizes.index.to_frame()), sizes.to_numpy(dtype=float)
    logs = np.log([papers["percentile"], 1 - papers["percentile"]])
    log_sums = np.array([np.bincount(which, each) for each in logs])

    def log_likelihood(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        precision, mean = np.exp(coefficients[-1]), expit(predictors @ coefficients[:-1])
        shapes = precision * np.array([mean, 1 - mean])
        value = ((shapes - 1) * log_sums - repeats * gammaln(shapes)).sum()
        by_shape = log_sums - repeats * digamma(shapes)
        by_log_odds = (by_shape[0] - by_shape[1]) * shapes[0] * (1 - mean)
        by_log_precision = (by_shape * shapes).sum() + len(which) * precision * digamma(precision)
        gradient = np.append(by_log_odds @ predictors, by_log_precision)
        return value + len(which) * gammaln(precision), gradient

    def pointwise(draws: np.ndarray, block: slice) -> np.ndarray:
        precision, mean = np.exp(draws[:, -1]), expit(predictors[which[block]] @ draws[:, :-1].T)
        shapes = precision * np.array([mean, 1 - mean])
        terms = (shapes - 1) * logs[:, block, None] - gammaln(shapes)
        return terms.sum(axis=0) + gammaln(precision)

    groups = [UNGROUPED, *np.repeat([0, 1], papers["area"].nunique())]
    if name == "smooth":
        groups += [UNGROUPED] + [2] * BENDS
    return Model(log_likelihood, pointwise, len(papers), np.array([*groups, UNGROUPED]))


def curves(papers: pd.DataFrame, draws: np.ndarray, languages: np.ndarray) -> dict[str, np.ndarray]:
    """Return each area's curve under "smooth", and their mean, as `languages` by draws."""
    shares = papers["area"].value_counts(normalize=True).sort_index()
    by_area = {}
    for area in shares.index:
        at = pd.DataFrame({"area": area, "languages": languages})
        by_area[area] = expit(design(papers, "smooth", at) @ draws[:, :-1].T)
    return {EVERY_AREA: np.average(list(by_area.values()), axis=0, weights=shares), **by_area}
