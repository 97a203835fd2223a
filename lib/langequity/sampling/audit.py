"""A sample's spread, against that of random samples."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd

from langequity.analysis.diversity import distances
from langequity.errors import UserError
from langequity.readers.language_names import usual_script
from langequity.sampling.choice import WELL_DESCRIBED, Labels, codes_of
from langequity.tables.languages import languages
from langequity.tables.typology import grammars

DRAWS = 1_000
MEASURES = {
    "families": "Families",
    "regions": "Regions",
    "scripts": "Scripts",
    "classes": "Resource classes",
    "speaker_share": "Share of speakers",
    "distance": "Grammatical distance",
    "values_shown": "Feature values shown",
}


def diversity(labels: Labels) -> pd.Series:
    """Return measures of a sample's spread, by name. Each language counts once.

    `families`, `regions`, `scripts` and `classes` are counts, and `speaker_share` is of the
    world's speakers. In Grambank, `distance` is the mean share of features on which two of the
    languages differ, and `values_shown` counts the feature values that they have, of `values`.

    `NAME_random` is a measure's mean in random samples of as many living languages, and
    `NAME_random_low` and `NAME_random_high` bound 95% of them. `not_in_grambank` lists the codes
    that the two measures of grammar leave out, and `thinly_described` those with under three
    quarters of their features known.
    """
    codes = codes_of(labels)
    table, known = against_random(codes), grammars().sum(axis="columns")
    comparisons = table.drop(columns="sample").stack()
    return pd.Series(
        {
            "languages": len(codes),
            **{name: int(x) if x.is_integer() else x for name, x in table["sample"].items()},
            "values": grammars().shape[1],
            "not_in_grambank": [code for code in codes if code not in known],
            "thinly_described": [code for code in codes if 0 < known.get(code, 0) < WELL_DESCRIBED],
            **{"_".join(key): value for key, value in comparisons.items()},
        },
        name="diversity",
    )


def against_random(codes: list[str]) -> pd.DataFrame:
    """Return each measure for the `sample`, with its mean and range in `random` samples."""
    if not codes:
        raise UserError("no languages given")
    described = [code for code in codes if code in grammars().index]
    ours = _counts(codes, np.ones((1, len(codes))))
    ours |= _grammar(described, np.ones((1, len(described))))
    random = _random(len(codes), len(described))
    low, high = random.quantile([0.025, 0.975], interpolation="nearest").to_numpy()
    table = pd.DataFrame({"sample": pd.DataFrame(ours).iloc[0], "random": random.mean()})
    return table.assign(random_low=low, random_high=high).rename_axis("measure")


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table of `against_random` as text, under plain headings."""
    rows = {}
    for measure, row in table.iterrows():
        spec = {"speaker_share": ".2%", "distance": ".3f"}.get(str(measure), ".3g")
        sample, mean, low, high = (format(value, spec).replace("nan", "–") for value in row)
        rows[MEASURES[str(measure)]] = [sample, mean, f"{low} to {high}"]
    return pd.DataFrame(rows, index=["Sample", "Random", "95% of random"]).T


def random_samples(size: int, pool: int) -> np.ndarray:
    """Return seeded samples as rows of ones and zeros, with a column for each language."""
    first = (np.arange(pool) < size).astype(np.float32)
    return np.random.default_rng(0).permuted(np.tile(first, (DRAWS, 1)), axis=1)


@lru_cache(maxsize=64)
def _random(size: int, described: int) -> pd.DataFrame:
    living = list(languages().index)
    coded = list(grammars().index.intersection(living))
    counts = _counts(living, random_samples(size, len(living)))
    return pd.DataFrame(counts | _grammar(coded, random_samples(described, len(coded))))


def _counts(codes: list[str], samples: np.ndarray) -> dict[str, np.ndarray]:
    facts = _facts().loc[codes]
    counts = {
        name: (samples @ pd.get_dummies(column).to_numpy(np.float32) > 0).sum(axis=1)
        for name, column in facts.drop(columns="share").items()
    }
    return counts | {"speaker_share": samples @ facts["share"].to_numpy()}


def _grammar(codes: list[str], samples: np.ndarray) -> dict[str, np.ndarray]:
    from scipy import sparse  # slow to load, and choosing a sample doesn't need it

    shown = grammars().loc[codes]
    apart = distances(shown)
    np.fill_diagonal(apart, np.nan)
    # A small sample touches few rows, so a sparse product is many times quicker.
    rows = sparse.csr_array(samples) if samples.sum() < samples.size / 30 else samples
    summed = (rows @ np.nan_to_num(apart) * samples).sum(axis=1)
    pairs = (rows @ (apart >= 0) * samples).sum(axis=1)
    values = (rows @ shown.to_numpy(np.float32) > 0).sum(axis=1)
    return {"distance": summed / np.where(pairs, pairs, np.nan), "values_shown": values}


@cache
def _facts() -> pd.DataFrame:
    table = languages(living_only=False)
    unplaced = ["Bookkeeping", "Unattested", "Unclassifiable", "Unclassified"]
    family = table["family"].mask(table["family"] == "Isolate", table.index.to_series())
    script = table.index.to_series().map(usual_script)
    facts = {
        "families": family.mask(family.isin(unplaced)),
        "regions": table["region"],
        "scripts": script.replace("Hant", "Hans").mask(script.isin(["Zxxx", "Zyyy", "Zzzz"])),
        "classes": table["resource_class"],
        "share": (table["speakers"] / table["speakers"].sum()).fillna(0).astype(float),
    }
    return pd.DataFrame(facts)
