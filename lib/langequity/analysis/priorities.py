"""Which languages would raise M most (Blasi et al. 2022, §3.2)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from langequity.analysis.metric import Floats, demand_weights, over_universe
from langequity.errors import UserError


def priorities(
    utility: pd.Series,
    speakers: pd.Series,
    *,
    taus: Sequence[float] | Floats,
    length: int = 10,
    goal: float = 1.0,
    among: pd.Index | None = None,
) -> pd.DataFrame:
    """Return, for each tau, the languages whose rise to `goal` would add most to M.

    The columns are `tau`, `rank`, `code` and `gain`. Of equal gains the language with more
    speakers comes first. A language with nothing to gain is not listed.

    Args:
        utility: Utility by code. A language without one counts as 0.
        speakers: The universe, by code.
        taus: 0 weighs languages equally, 1 weighs people equally.
        length: The most languages on each list.
        goal: The utility that a language would reach.
        among: The only candidates, if not all. Their gains stay shares of the whole universe.

    >>> speakers = pd.Series({"large": 9e6, "small": 1e6})
    >>> priorities(pd.Series({"large": 0.8}), speakers, taus=[1, 0], length=1).round(2)
       tau  rank   code  gain
    0  1.0     1  large  0.18
    1  0.0     1  small  0.50
    """
    if length < 1:
        raise UserError(f"a priority list needs a length of at least 1, got {length}")
    if not 0 <= goal <= 1:
        raise UserError(f"goal must be between 0 and 1, got {goal}")
    shortfall = (goal - over_universe(utility, speakers)).clip(min=0)
    if among is not None:
        shortfall *= among.unique().get_indexer(speakers.index) >= 0
    gains = demand_weights(speakers, taus)
    totals = gains.sum(axis=1)
    gains *= shortfall
    last = max(len(speakers) - length, 0)
    least = np.partition(gains, last, axis=1)[:, [last]].clip(min=np.finfo(float).tiny)
    lists, places = np.divmod(np.flatnonzero(gains >= least), len(speakers))
    order = np.lexsort((-speakers.to_numpy(dtype=float)[places], -gains[lists, places], lists))
    ranks = np.arange(1, len(lists) + 1) - np.searchsorted(lists, lists)
    kept = ranks <= length
    lists, places = lists[kept], places[order][kept]
    return pd.DataFrame(
        {
            "tau": np.asarray(taus, dtype=float)[lists],
            "rank": ranks[kept],
            "code": speakers.index[places],
            "gain": gains[lists, places] / totals[lists],
        }
    )
