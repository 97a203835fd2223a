"""Citations and papers per language, and summaries of the Bayesian models of both.

A table that takes `sampling` is stored for `None`. A dict of `draws` and `seed` samples afresh.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from langequity import resolver
from langequity.errors import one_of
from langequity.readers import anthology, bibliometrics
from langequity.store import derived
from langequity.studies.incentives import citations, loo, paper_counts, research_areas
from langequity.studies.incentives.posterior import Model, Sampling
from langequity.tables import mentions
from langequity.tables.economy import SOURCES as GDP_SOURCES
from langequity.tables.economy import language_gdp
from langequity.tables.language_papers import scanned_papers
from langequity.tables.languages import languages

#: Ways to count papers. "paper" goes with the authors' GDP and speakers, the others with ours.
EVIDENCE = ("paper", "filtered", "full_texts", "abstracts")
#: Citations are known only for the papers that the first two count.
CITED = ("paper", "filtered")
PAPERS = ("globalutility", "ranathunga", "anthology")
#: The numbers of languages at which the curves are stored.
GRID = np.array([0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 40])

Settings = Mapping[str, int] | None


@derived("globalutility", "anthology", digits=3)
def area_classifier() -> pd.DataFrame:
    """How many research areas the classifier assigns, and its accuracy on held-out papers."""
    areas, accuracy = _areas()
    return pd.DataFrame([{"areas": areas.nunique(), "accuracy": accuracy}])


@derived(*PAPERS, index="evidence", digits=4)
def citation_bands() -> pd.DataFrame:
    """Mean citation percentile by research area and by band of languages named."""
    bands = [citations.band_means(_cited(each)).assign(evidence=each) for each in CITED]
    return pd.concat(bands).set_index("evidence")


@derived(*PAPERS, also=[{"evidence": "filtered"}], index="model", digits=5, slow=True)
def citation_models(evidence: str = "paper", sampling: Settings = None) -> pd.DataFrame:
    """Beta regressions of citation percentile, compared by PSIS-LOO, with their diagnostics."""
    return loo.compare(_citation_fits(evidence, Sampling(**sampling or {})), against="slopes")


@derived(*PAPERS, also=[{"evidence": "filtered"}], digits=3, slow=True)
def citation_curves(evidence: str = "paper", sampling: Settings = None) -> pd.DataFrame:
    """Expected citation percentile by area and languages named, and its gain over naming one."""
    draws = _citation_fits(evidence, Sampling(**sampling or {}))["smooth"].posterior.coefficients
    tables = []
    for area, curve in citations.curves(_cited(evidence), draws, GRID).items():
        levels, gains = _interval("percentile", curve), _interval("gain", curve - curve[GRID == 1])
        tables.append(pd.DataFrame({"area": area, "languages": GRID, **levels, **gains}))
    return pd.concat(tables)


@derived(*PAPERS, index="code")
def papers_per_language() -> pd.DataFrame:
    """Papers that mention each language, counted in four ways."""
    full_texts = mentions.full_text_mentions().set_index("id")["code"]
    named = {
        "paper": bibliometrics.cited_papers()["codes"].explode(),
        "filtered": full_texts[full_texts.index.isin(_cited("filtered").index)],
        "full_texts": full_texts,
        "abstracts": scanned_papers().set_index("id")["languages"].explode(),
    }
    table = pd.DataFrame({evidence: _count(codes) for evidence, codes in named.items()})
    return table.fillna(0).astype(int).sort_index()


def language_table(evidence: str = "filtered") -> pd.DataFrame:
    """Return `papers`, `speakers` and `gdp` in dollars, for each language that has all three.

    With "paper" these are the authors' figures by their own codes, read from upstream. Otherwise
    they are ours, without the languages whose speaker count, and so GDP, is only a stand-in.

    >>> language_table("full_texts")["papers"].idxmax()
    'eng'
    """
    if one_of("evidence", evidence, EVIDENCE) == "paper":
        table = bibliometrics.language_economies().eval("gdp = gdp * 1e6")
        papers = bibliometrics.cited_papers()["codes"].explode().value_counts()
    else:
        counted = languages().query("speakers_source != 'stand-in'")
        table = counted[["speakers"]].join(language_gdp())
        papers = papers_per_language()[evidence]
    return table.assign(papers=papers.reindex(table.index, fill_value=0)).query("gdp > 0")


_OURS = [{"evidence": each} for each in EVIDENCE if each != "paper"]


@derived(*PAPERS, *GDP_SOURCES, also=_OURS, index="model", digits=5, slow=True)
def count_models(evidence: str = "paper", sampling: Settings = None) -> pd.DataFrame:
    """Models of papers per language, compared by PSIS-LOO, with their diagnostics."""
    settings, rows = Sampling(**sampling or {}), paper_counts.pooled(language_table(evidence))
    names = paper_counts.MODELS if evidence == "paper" else paper_counts.DECIDING
    fits = _fit_each(names, paper_counts.model, rows, settings)
    return loo.compare(fits, against="gdp_gdp", repeats=rows["languages"])


@cache
def _citation_fits(evidence: str, sampling: Sampling) -> dict[str, loo.Fit]:
    return _fit_each(citations.MODELS, citations.model, _cited(evidence), sampling)


def _fit_each(
    names: Iterable[str], model: Callable[..., Model], rows: pd.DataFrame, sampling: Sampling
) -> dict[str, loo.Fit]:
    progress = tqdm(names, desc="sampling", unit="model", leave=False, disable=None)
    with threadpool_limits(1):  # threads change the last bit of a sum, and so every later draw
        return {name: loo.fit(model(rows, name), sampling) for name in progress}


def _interval(name: str, draws: np.ndarray) -> dict[str, np.ndarray]:
    low, middle, high = np.quantile(draws, [0.025, 0.5, 0.975], axis=1)
    return {name: middle, f"{name}_low": low, f"{name}_high": high}


def _count(codes: pd.Series) -> pd.Series:
    """Count the distinct papers, given as the index, behind each inventory code."""
    labels = codes.dropna().unique()
    current = {label: resolver.row_of(label, prefer="code") or label for label in labels}
    pairs = codes.map(current).rename("code").reset_index().drop_duplicates()
    return pairs["code"].value_counts()


def _cited(evidence: str) -> pd.DataFrame:
    one_of("evidence for citations", evidence, CITED)
    papers = bibliometrics.cited_papers()
    papers["percentile"] = citations.percentiles(papers["citations"], papers["event"])
    papers["area"], _ = _areas()
    if evidence == "paper":
        return papers.assign(languages=papers["codes"].map(len))
    papers = papers[papers.index.isin(mentions.searched_papers())]
    named = mentions.full_text_mentions()["id"].value_counts()
    return papers.assign(languages=named.reindex(papers.index, fill_value=0))


@cache
def _areas() -> tuple[pd.Series, float]:
    """The area of each paper whose citations are known, and the classifier's accuracy."""
    papers = anthology.papers().set_index("id")
    texts = papers["title"] + " " + papers["abstract"]
    known = papers["volume"].map(bibliometrics.area_volumes()).dropna()
    cited = bibliometrics.cited_papers().index
    return research_areas.classify(texts[known.index], known, texts[cited])
