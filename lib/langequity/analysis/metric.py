"""Demand, global utility and inequality (Blasi et al. 2022, §2.1)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from langequity.errors import UserError

Floats = NDArray[np.float64]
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


def global_utility(utility: pd.Series, speakers: pd.Series, *, tau: float) -> float:
    """Return M, the share of the world's demand that a technology meets.

    Args:
        utility: Utility from 0 to 1 by language code. A language without one counts as 0.
        speakers: Speakers by language code. This is the universe, so it must hold every
            scored language.
        tau: 0 weighs languages equally, 1 weighs people equally.

    >>> speakers = pd.Series({"large": 9e6, "small": 1e6})
    >>> round(global_utility(pd.Series({"large": 1.0}), speakers, tau=1), 2)
    0.9
    """
    return float(utility_curve(utility, speakers, taus=[tau]).iloc[0])


def utility_curve(
    utility: pd.Series, speakers: pd.Series, *, taus: Sequence[float] | Floats
) -> pd.Series:
    """Return M for each tau, indexed by tau."""
    weights = demand_weights(speakers, taus)
    met = weights @ over_universe(utility, speakers) / weights.sum(axis=1)
    # The two sums round differently, so perfect scores can exceed 1 in the last bit.
    return pd.Series(met.clip(max=1), index=pd.Index(taus, name="tau", dtype=float), name="m")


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


def demand_weights(speakers: pd.Series, taus: Sequence[float] | Floats) -> Floats:
    """Return speakers to the power of tau: a row for each tau, a column for each language."""
    exponents = np.asarray(taus, dtype=float)
    outside = exponents[~((exponents >= 0) & (exponents <= 1))]
    if len(outside):
        raise UserError(f"tau must be between 0 and 1, got {outside[0]:g}")
    if speakers.empty:
        raise UserError("the universe holds no language")
    counts = speakers.to_numpy(dtype=float, na_value=np.nan)
    _refuse(speakers.index, ~(np.isfinite(counts) & (counts > 0)), "no positive speaker count for")
    _refuse_repeats(speakers, "two speaker counts for")
    weights = np.multiply.outer(exponents, np.log(counts))
    return np.exp(weights, out=weights)


def over_universe(utility: pd.Series, speakers: pd.Series) -> Floats:
    """Return utility in the order of `speakers`, with 0 for a language without a score."""
    _refuse_repeats(utility, "two utilities for")
    _refuse_repeats(speakers, "two speaker counts for")
    values = utility.to_numpy(dtype=float, na_value=np.nan)
    scored = ~np.isnan(values)
    _refuse(utility.index, (values < 0) | (values > 1), "utility must be between 0 and 1 for")
    places = speakers.index.get_indexer(utility.index)
    _refuse(utility.index, scored & (places < 0), "scored, but outside the universe:")
    spread = np.zeros(len(speakers))
    spread[places[scored]] = values[scored]
    return spread


def _refuse_repeats(series: pd.Series, message: str) -> None:
    if not series.index.is_unique:
        _refuse(series.index, series.index.duplicated(), message)


def _refuse(codes: pd.Index, wrong: NDArray[np.bool_], message: str) -> None:
    if wrong.any():
        more = f" and {wrong.sum() - 10} more" if wrong.sum() > 10 else ""
        raise UserError(f"{message} {', '.join(map(str, codes[wrong][:10]))}{more}")
