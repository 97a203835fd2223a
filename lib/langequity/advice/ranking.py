"""Demand times shortfall in one place, at our best guess and in simulated worlds."""

import zlib
from typing import NamedTuple

import numpy as np
import pandas as pd

from langequity.analysis.uncertainty import ENDS, Array, drawn_weights

WORLDS = 200


class Demand(NamedTuple):
    """Languages in need, by their position in the inventory, and their shares of the demand."""

    at: Array
    speakers: Array
    through_standard: Array
    #: The speakers as a share of the place's people, whatever tau is.
    of_place: Array
    demand: Array
    #: The demand again, with a column for each world.
    drawn: Array


class People:
    """The speakers of a place's languages, given in order of code, as counted and in each world."""

    def __init__(self, counts: pd.DataFrame, living: pd.Index, tau: float) -> None:
        self.at, self.tau = living.get_indexer(counts.index), tau
        self.speakers = counts["speakers"].to_numpy(dtype=float)
        self.drawn = drawn_weights(np.maximum(counts, 1), tau=1, draws=WORLDS).T.copy()
        self.total, self.drawn_total = (self.speakers**tau).sum(), (self.drawn**tau).sum(axis=0)

    def demand(self, served_by: Array, in_need: Array) -> Demand:
        """Weigh the languages in need. A standard and the varieties that read it count as one."""
        kept = np.flatnonzero(in_need[served_by[self.at]])
        serving = served_by[self.at[kept]]
        at, first, into = np.unique(serving, return_index=True, return_inverse=True)
        speakers = np.bincount(into, self.speakers[kept], len(at))
        readers = np.bincount(into, self.speakers[kept] * (self.at[kept] != serving), len(at))
        drawn, others = self.drawn[kept[first]], np.delete(np.arange(len(kept)), first)
        np.add.at(drawn, into[others], self.drawn[kept[others]])
        shares = speakers**self.tau / self.total, drawn**self.tau / self.drawn_total
        return Demand(at, speakers, readers, speakers / self.speakers.sum(), *shares)


def drawn_utility(task: str, states: pd.DataFrame) -> Array:
    """Draw every language's utility in each world, as `simulate` does. All places share these."""
    random = np.random.default_rng(zlib.crc32(task.encode()))
    # What we did not find is worth anything from nothing to a typical system.
    unfound = random.uniform(-0.5, 1.5, WORLDS).clip(0, 1) * states["typical"].iloc[0]
    drawn = np.tile(unfound.astype("f4"), (len(states), 1))
    found = states["work"].isin(["improve", "test", "adapt"]).to_numpy()
    # Half of the variance is common to a technology's scores.
    noise = random.standard_normal(WORLDS) + random.standard_normal((found.sum(), WORLDS))
    centre, doubt = (states[name].to_numpy()[found, None] for name in ("assumed", "doubt"))
    drawn[found] = (centre + doubt * noise * 0.5**0.5).clip(0, 1)
    return drawn


def ranked(demand: Demand, shortfall: Array, drawn: Array, length: int | None) -> dict[str, Array]:
    """Rank by demand times shortfall. Equal gains share a rank, and span all their places."""
    gain = demand.demand * shortfall[demand.at]
    shown = np.lexsort((-demand.speakers, -gain))[:length]
    rank, last = (each[0] for each in _places(gain[:, None], shown))
    firsts, lasts = _places(demand.drawn * drawn[demand.at], shown)
    outside = int(ENDS[0] * WORLDS)
    return {
        **{name: getattr(demand, name)[shown] for name in Demand._fields[:-1]},
        "gain": gain[shown],
        "rank": rank,
        "best": np.minimum(np.sort(firsts, axis=0)[outside], rank),
        "worst": np.maximum(np.sort(lasts, axis=0)[-1 - outside], last),
        "tied": last - rank + 1,
    }


def _places(gains: Array, shown: Array) -> tuple[Array, Array]:
    """Return the first and last place that each row `shown` shares, in each column of `gains`.

    >>> _places(np.array([[3, 0], [2, 1], [2, 4]]), np.array([1]))
    (array([[2],
           [2]]), array([[3],
           [2]]))
    """
    by_world = np.ascontiguousarray(gains.T, dtype="f4")
    world = np.arange(len(by_world))[:, None]
    # Gains of 0 or more sort as their bits do, so one search serves all worlds, laid end to end.
    ordered = (np.sort(by_world).view("i4") + (world << 32)).ravel()
    sought = by_world[:, shown].view("i4") + (world << 32)
    end = (world + 1) * len(gains)
    return end - ordered.searchsorted(sought, "right") + 1, end - ordered.searchsorted(sought)
