"""The detector's accuracy on a model-labelled sample that played no part in writing its rules."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from ahocorasick_rs import AhoCorasick
from langequity import find_languages, inventory
from langequity.paths import PROJECT
from langequity.readers.anthology_xml import read_collection
from langequity.sources import fetch
from langequity.store import own_table
from langequity.tables.language_papers import papers_by_year

Codes = Sequence[Collection[str]]
_RESAMPLES = 2000
#: A language is rare unless it is among this many that the Anthology names most.
COMMON = 40


def scores() -> pd.DataFrame:
    """Precision, recall and F1 of the detector and of a plain search, on 200 held-out abstracts."""
    codes = inventory.codes()
    broader = codes["macrolanguage"].dropna().to_dict()

    def folded(each: Iterable[str]) -> set[str]:
        return {broader.get(code, code) for code in each}

    mentions = papers_by_year().groupby("code")["abstracts"].sum()
    mentions = mentions.groupby(lambda code: broader.get(code, code)).sum()
    common = set(mentions.sort_index().nlargest(COMMON).index)
    labels = own_table("labels/mentions", index_col="id", dtype=str).fillna("")
    sample = _texts(labels.index)
    methods = {
        "detector": sample.map(find_languages),
        "ISO names as whole words": _plain_search(sample, codes["name"]),
    }
    views = {
        "all, strict": (labels.index, set),
        "all, folded": (labels.index, folded),
        "rare, folded": (labels.index, lambda each: folded(each) - common),
        "random papers, folded": (labels.index[labels["stratum"] == "random"], folded),
    }
    truth = [labels["languages"].str.split(), labels["optional"].str.split()]
    rows = {
        (method, view): micro_scores(*(each[ids].map(seen).tolist() for each in [found, *truth]))
        for method, found in methods.items()
        for view, (ids, seen) in views.items()
    }
    return pd.DataFrame(rows).T.rename_axis(["method", "view"]).reset_index()


def _texts(ids: pd.Index) -> pd.Series:
    """Read only the collections that hold these papers, and each only as far as its last one."""
    texts, wanted = {}, set(ids)
    for name, count in ids.str.rsplit("-", n=1).str[0].value_counts().items():
        papers = read_collection(fetch("anthology", f"data/xml/{name}.xml"))
        for paper in islice((each for each in papers if each["id"] in wanted), count):
            texts[paper["id"]] = f"{paper['title']}\n{paper['abstract']}"
    return pd.Series(texts)[ids]


def _plain_search(texts: pd.Series, names: pd.Series) -> pd.Series:
    """The usual approach, for comparison: each ISO name of four letters or more, as written."""
    codes = {name: code for code, name in names.items() if len(name) > 3}
    automaton = AhoCorasick(list(codes))

    def search(text: str) -> set[str]:
        present = automaton.find_matches_as_strings(text, overlapping=True)
        return {codes[name] for name in present if re.search(rf"\b{re.escape(name)}\b", text)}

    return texts.map(search)


def micro_scores(found: Codes, wanted: Codes, optional: Codes) -> pd.Series:
    """Return precision, recall and F1 over (paper, code) pairs, with a 95% interval for F1.

    An optional code counts neither for nor against. The interval resamples papers.

    >>> scores = micro_scores([{"eng", "lat", "zho"}], [{"eng", "deu"}], [{"zho"}])
    >>> scores[["precision", "recall", "f1"]].tolist()
    [0.5, 0.5, 0.5]
    """
    counts = np.array(
        [
            (len({*got} & {*want}), len({*got} - {*want, *free}), len({*want} - {*got}))
            for got, want, free in zip(found, wanted, optional, strict=True)
        ]
    )
    draws = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    low, high = np.quantile(_f1(counts[draws].sum(axis=1)), [0.025, 0.975])
    right, false, missed = counts.sum(axis=0)
    return pd.Series(
        {
            "right": right,
            "false": false,
            "missed": missed,
            "precision": right / max(right + false, 1),
            "recall": right / max(right + missed, 1),
            "f1": _f1(counts.sum(axis=0)),
            "f1_low": low,
            "f1_high": high,
        },
        dtype=float,
    )


def _f1(counts: np.ndarray) -> np.ndarray:
    right, false, missed = counts.T
    return 2 * right / np.maximum(2 * right + false + missed, 1)


def test_scores_are_counted_over_papers_and_codes():
    found = micro_scores([{"eng", "lat"}, {"zho"}], [{"eng"}, {"deu", "fra"}], [set(), {"zho"}])
    assert found[["right", "false", "missed", "f1"]].tolist() == [1, 1, 2, 0.4]
    assert found["f1_low"] <= 0.4 <= found["f1_high"]


@pytest.mark.upstream
def test_the_documentation_quotes_the_measured_accuracy():
    table = scores().set_index(["method", "view"])
    assert table.loc[("detector", "all, folded"), "f1_low"] >= 0.93
    assert table.loc[("detector", "rare, folded"), "f1_low"] >= 0.90
    page = (PROJECT / "docs/scan.md").read_text(encoding="utf-8")
    plain = table.loc["ISO names as whole words", "f1"]
    for row in table.loc["detector"].itertuples():
        assert (
            f"| {row.right + row.missed:.0f} | {row.precision:.3f} | {row.recall:.3f} "
            f"| {row.f1:.3f} ({row.f1_low:.3f}–{row.f1_high:.3f}) | {plain[row.Index]:.3f} |"
        ) in page
