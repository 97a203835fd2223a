"""The classes and the ignored categories, against the plain way to compute them."""

import numpy as np
import pandas as pd
from langequity.analysis.taxonomy import classify
from langequity.studies.typology.tables import draw_gaps

from benchmarks.timing import Ratio, seconds


def measure() -> list[Ratio]:
    generator = np.random.default_rng(0)
    small, large = (
        pd.DataFrame(generator.lognormal(6, 4, (size, 2)), columns=["pages", "datasets"])
        for size in (70_000, 700_000)
    )
    columns = [f"{number // 6}A-{number % 6}" for number in range(1_200)]
    attested = pd.DataFrame(generator.random((2_500, 1_200)) < 0.03, columns=columns)
    rich = pd.Series(attested.index < 70)

    def by_sampling() -> list[int]:
        return [(~attested.sample(70, random_state=generator).any()).sum() for _ in range(1_000)]

    return [
        Ratio(
            "classes of 700,000 rows",
            seconds(lambda: classify(large)),
            "70,000 rows",
            seconds(lambda: classify(small)),
            "about 10",
        ),
        Ratio(
            "gaps of 1,000 random sets of languages",
            seconds(lambda: draw_gaps(attested, rich, matched=True), repeats=3),
            "DataFrame.sample",
            seconds(by_sampling, repeats=3),
        ),
    ]
