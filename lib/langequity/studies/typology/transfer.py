"""Do sentence encoders make more errors on Bible verses in languages with ignored categories?"""

from functools import cache

import numpy as np
import pandas as pd

from langequity import inventory, resolver, sources
from langequity.analysis.taxonomy import RICH_CLASS
from langequity.readers import mteb
from langequity.store import derived
from langequity.tables import classes
from langequity.tables.typology import BOTH, SOURCES, gaps

DRAWS = 1000
_BINS = {"0": 0, "1": 1, "2–3": 3, "4 or more": np.inf}


@cache
def bible_errors() -> pd.Series:
    """Return the % of English verses matched to a wrong verse, by language, over all models."""
    errors = []
    for path in sources.listing("mteb", "*/BibleNLPBitextMining.json"):
        results = mteb.read_results(sources.fetch("mteb", path))
        results = results[results["subset"].str.startswith("eng_")]
        codes = [resolver.individual(resolver.resolve(tags[1])) for tags in results["languages"]]
        errors.append(100 * (1 - results["accuracy"].groupby(np.array(codes)).max()))
    return pd.concat(errors, axis=1, sort=True).mean(axis=1).rename("error").rename_axis("code")


def slope(
    outcome: pd.Series, predictor: pd.Series, *, controls: pd.DataFrame, clusters: pd.Series
) -> pd.Series:
    """Return the least-squares `slope` of `outcome` on `predictor`, from `low` to `high` at 95%.

    The interval resamples whole `clusters`: related languages share both their grammar and their
    errors, so they are not independent evidence. A predictor that never varies has no slope.
    """
    if predictor.nunique() < 2:
        return pd.Series(np.nan, index=["slope", "low", "high"])
    design = np.column_stack([predictor, np.ones(len(outcome)), controls]).astype(float)
    members = pd.get_dummies(clusters, dtype=float).to_numpy()
    size = members.shape[1]
    resampled = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), DRAWS)
    weights = np.vstack([np.ones(size), resampled])
    # Sums within clusters turn each of the fits into one small matrix product.
    squares = np.einsum("nc,ni,nj->cij", members, design, design, optimize=True)
    products = members.T @ (design * outcome.to_numpy()[:, None])
    inverses = np.linalg.pinv(np.tensordot(weights, squares, 1), rcond=1e-12, hermitian=True)
    slopes = (inverses[:, 0] * (weights @ products)).sum(axis=1)
    low, high = np.quantile(slopes[1:], [0.025, 0.975])
    return pd.Series({"slope": slopes[0], "low": low, "high": high})


def _tested(database: str, taxonomy: str, rich_class: int) -> pd.DataFrame:
    table = bible_errors().to_frame().join(gaps(database, taxonomy, rich_class), how="inner")
    return table.join(classes.resource_classes(taxonomy))


@derived("mteb", *SOURCES, also=BOTH, index="controls", digits=3)
def slopes(
    database: str = "wals", taxonomy: str = "today", rich_class: int = RICH_CLASS
) -> pd.DataFrame:
    """Points of error that go with one more ignored category, overall and within a class."""
    table = _tested(database, taxonomy, rich_class)
    family = inventory.lineages()[table.index]
    by_class = pd.get_dummies(table["resource_class"], drop_first=True)
    fits = {
        name: slope(table["error"], table["ignored"], controls=controls, clusters=family)
        for name, controls in {"nothing": table[[]], "class": by_class}.items()
    }
    return pd.DataFrame(fits).T.rename_axis("controls").assign(languages=len(table))


@derived("mteb", *SOURCES, also=BOTH, text=["ignored"], digits=3)
def mean_errors(
    database: str = "wals", taxonomy: str = "today", rich_class: int = RICH_CLASS
) -> pd.DataFrame:
    """The six models' mean error, by a language's class and its number of ignored categories."""
    table = _tested(database, taxonomy, rich_class)
    bins = pd.cut(table["ignored"], [-1, *_BINS.values()], labels=list(_BINS))
    groups = table.groupby(["resource_class", bins], observed=True)["error"]
    return groups.agg(error="mean", languages="size").reset_index()
