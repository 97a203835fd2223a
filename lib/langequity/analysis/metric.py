"""Demand, global utility and inequality (Blasi et al. 2022, §2.1)."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from langequity.errors import UserError
from langequity.wording import listed

Floats = NDArray[np.float64]
ByCode: TypeAlias = pd.Series | Mapping[Any, float]
#: Standard errors on either side of a 95% interval.
Z95 = 1.959964


def demand_shares(speakers: pd.Series, *, tau: float) -> pd.Series:
    """Return each language's share of demand.

    Pass every language under study, including those without scores: leaving them out
    inflates the other shares. A tau of 0 weighs languages equally; 1 weighs people equally.

    >>> demand_shares(pd.Series({"large": 9e6, "small": 1e6}), tau=0.5).round(2).to_dict()
    {'large': 0.75, 'small': 0.25}
    """
    weights = demand_weights(speakers, [tau])[0]
    return pd.Series(weights / weights.sum(), index=speakers.index, name="demand")


def global_utility(utility: ByCode, speakers: ByCode, *, tau: float) -> float:
    """Return M, the share of the world's demand that a technology meets.

    Args:
        utility: A Series or dict, from 0 to 1, by language code. A language without one has 0.
        speakers: Speakers by language code. This is the universe, so it must hold every
            scored language.
        tau: 0 weighs languages equally, 1 weighs people equally.

    >>> round(global_utility({"large": 1.0}, {"large": 9e6, "small": 1e6}, tau=1), 2)
    0.9
    """
    utility, speakers = _series(utility, "utility"), _series(speakers, "speakers")
    weights = demand_weights(speakers, [tau])[0]
    # The two sums round differently, so perfect scores can exceed 1 in the last bit.
    return min(float(weights @ over_universe(utility, speakers) / weights.sum()), 1.0)


def gini(values: pd.Series | Floats) -> float:
    """Return the unweighted Gini coefficient: 0 if all are equal, near 1 if one has it all.

    >>> gini(pd.Series([1.0, 0.0, 0.0, 0.0]))
    0.75
    """
    ordered = np.sort(np.asarray(values, dtype=float))
    count, total = len(ordered), ordered.sum()
    if total == 0:
        return 0.0
    return max(0.0, float((2 * np.arange(1, count + 1) - count - 1) @ ordered / (count * total)))


def sum_variance(terms: Floats, correlation: float) -> Floats:
    """Return the variance of a weighted sum, from each term's weight times its standard error.

    Translations of one test share their items, so a system's luck may be the same in all of them.
    A `correlation` of 1 gives the most that any sharing can: terms of one sign err together.

    >>> [float(sum_variance(np.array([3, 4]), correlation)) for correlation in (0, 1)]
    [25.0, 49.0]
    """
    together = terms.clip(min=0).sum(axis=-1) ** 2 + terms.clip(max=0).sum(axis=-1) ** 2
    variance: Floats = correlation * together + (1 - correlation) * (terms**2).sum(axis=-1)
    return variance


def demand_weights(speakers: pd.Series, taus: Sequence[float] | Floats) -> Floats:
    """Return speakers to the power of tau: a row for each tau, a column for each language."""
    for tau in taus:
        if not (isinstance(tau, int | float | np.integer | np.floating) and 0 <= tau <= 1):
            raise UserError(f"tau must be between 0 and 1, got {tau!r}")
    if speakers.empty:
        raise UserError("the universe holds no language")
    counts = numbers(speakers, "speakers")
    _refuse(speakers.index, ~(np.isfinite(counts) & (counts > 0)), "no positive speaker count for")
    _refuse_repeats(speakers, "two speaker counts for")
    weights = np.multiply.outer(np.asarray(taus, dtype=float), np.log(counts))
    return np.exp(weights, out=weights)


def over_universe(utility: pd.Series, speakers: pd.Series) -> Floats:
    """Return utility in the order of `speakers`, with 0 for a language without a score."""
    _refuse_repeats(utility, "two utilities for")
    _refuse_repeats(speakers, "two speaker counts for")
    values = numbers(utility, "utility")
    scored = ~np.isnan(values)
    _refuse(utility.index, (values < 0) | (values > 1), "utility must be between 0 and 1 for")
    places = speakers.index.get_indexer(utility.index)
    _refuse(utility.index, scored & (places < 0), "scored, but outside the universe:")
    spread = np.zeros(len(speakers))
    spread[places[scored]] = values[scored]
    return spread


def numbers(values: pd.Series, name: str) -> Floats:
    """Return values as floats, with NaN for the missing."""
    # Left as they are, dates and complex numbers would be converted without complaint.
    plain = values if values.dtype.kind in "biuf" else values.astype(object)
    try:
        return plain.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError, OverflowError) as error:
        raise UserError(f"{name} must hold numbers: {error}") from None


def _series(values: ByCode, name: str) -> pd.Series:
    if isinstance(values, Mapping):
        values = pd.Series(dict(values), dtype=object)
    if not isinstance(values, pd.Series):
        raise UserError(f"{name} must be a Series or dict by language, not {type(values).__name__}")
    return values.set_axis(values.index.to_flat_index()) if values.index.nlevels > 1 else values


def _refuse_repeats(series: pd.Series, message: str) -> None:
    if not series.index.is_unique:
        _refuse(series.index, series.index.duplicated(), message)


def _refuse(codes: pd.Index, wrong: NDArray[np.bool_], message: str) -> None:
    if wrong.any():
        raise UserError(f"{message} {listed(codes[wrong], most=10)}")
