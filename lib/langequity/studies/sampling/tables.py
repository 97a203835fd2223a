"""How diverse the benchmarks are, and whether a diverse sample tells more about the rest."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from langequity.sampling import language_pool, pick_languages
from langequity.sampling.audit import against_random, random_samples
from langequity.sampling.choice import WELL_DESCRIBED, codes_of
from langequity.store import derived
from langequity.tables import benchmarks
from langequity.tables.languages import languages
from langequity.tables.typology import grammars

_GRAMMAR = ("grambank", "grambank-values", "qwanqwa")
_WIDE = ["Belebele", "FLORES from English", "SIB-200", "Bible bitext", "Taxi-1500"]
_WIDE += ["Speech recognition", "GlotLID"]
_EXAMPLE = ("en", "de", "fr", "es", "ru", "zh", "ar", "hi", "ja", "sw")


@derived(*_GRAMMAR, index="measure", digits=4)
def spread(labels: Sequence[str] = _EXAMPLE) -> pd.DataFrame:
    """The diversity of one sample of languages, against random samples of its size."""
    return against_random(codes_of(labels))


@derived(*_GRAMMAR, index="code")
def described(labels: Sequence[str] = _EXAMPLE) -> pd.DataFrame:
    """How many of Grambank's features are known for each language of a sample."""
    return _known().reindex(codes_of(labels), fill_value=0).to_frame("features")


@derived(*_GRAMMAR, *benchmarks.SOURCES, digits=4)
def audit() -> pd.DataFrame:
    """The diversity of each benchmark's living languages, against random samples of as many."""
    tables = {}
    for name in ("TyDi QA", "XNLI", "MMLU", "UD parsing", *_WIDE):
        codes = language_pool(benchmark=name)
        tables[name] = against_random(codes).assign(languages=len(codes))
    return pd.concat(tables, names=["benchmark"]).reset_index()


@derived(*_GRAMMAR, index="code")
def picked(n: int = 20) -> pd.DataFrame:
    """The sample that `pick_languages` chooses from all living languages."""
    return _known()[pick_languages(n)].to_frame("features")


@derived(*_GRAMMAR, *benchmarks.SOURCES, digits=3)
def errors() -> pd.DataFrame:
    """How far the mean score of a convenient, random or diverse sample is from a benchmark's."""
    rows, datasets = [], languages()["datasets"].sort_values(ascending=False, kind="stable")
    for name, size in product(_WIDE, (5, 10, 15, 20, 25, 30)):
        about = benchmarks.BENCHMARKS[name]
        scores = benchmarks.system_utility(name, correct_chance=False)
        if about.paired:
            scores = scores.drop("eng")
        gaps = scores - scores.mean()
        pool = gaps.index[_known().reindex(gaps.index) >= WELL_DESCRIBED]
        means = {
            "convenient": gaps[datasets.index.intersection(gaps.index)[:size]].mean(),
            "diverse": gaps[pick_languages(size, among=pool)].mean(),
            "random": random_samples(size, len(gaps)) @ gaps.to_numpy() / size,
        }
        for rule, gap in means.items():
            bias, error = np.mean(gap), np.abs(gap).mean()
            rows.append((name, about.system, len(gaps), size, rule, bias, error))
    columns = ["benchmark", "system", "languages", "size", "rule", "bias", "error"]
    return pd.DataFrame(rows, columns=columns)


def _known() -> pd.Series:
    return grammars().sum(axis="columns")
