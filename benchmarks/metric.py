"""The priority lists for 101 values of tau, against the same sums in bare NumPy."""

import numpy as np
import pandas as pd
from langequity.analysis.priorities import priorities
from langequity.inventory.counts import speaker_counts
from langequity.tables.utility import task_utility

from benchmarks.timing import Ratio, seconds

TAUS = np.linspace(0, 1, 101)
LENGTH = 10


def measure() -> list[Ratio]:
    speakers = speaker_counts()
    speech = task_utility().query("task == 'tts'").set_index("code")["utility"]
    random = np.random.default_rng(0)
    codes = [f"language {number}" for number in range(10 * len(speakers))]
    many = pd.Series(random.lognormal(9, 3, len(codes)), index=codes)
    scores = pd.Series(random.random(len(codes)), index=codes).sample(frac=0.1, random_state=0)
    return [_compare(speech, speakers), _compare(scores, many)]


def _compare(utility: pd.Series, speakers: pd.Series) -> Ratio:
    counts, served = speakers.to_numpy(), utility.reindex(speakers.index, fill_value=0).to_numpy()

    def ours() -> object:
        return priorities(utility, speakers, taus=TAUS, length=LENGTH)

    def bare() -> object:
        demand = counts ** TAUS[:, None]
        demand /= demand.sum(axis=1, keepdims=True)
        return np.argpartition(demand * (served - 1), LENGTH)[:, :LENGTH]

    return Ratio(
        f"Priorities, 101 values of τ, {len(speakers):,} languages",
        seconds(ours, repeats=15),
        "bare NumPy",
        seconds(bare, repeats=15),
        "at most 2",
    )
