"""What has changed since the papers. Each table sums over scores that are read from upstream."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from langequity.analysis.metric import demand_shares
from langequity.inventory.counts import speaker_counts
from langequity.store import derived
from langequity.tables import evidence
from langequity.tables.benchmarks import BENCHMARKS, FACTS, SOURCES, system_utility
from langequity.tables.classes import resource_classes


class Comparison(NamedTuple):
    """An earlier and a later system on one test, chosen by date or lineage and never by score."""

    task: str
    systems: tuple[str, str]
    metric: str
    test: str


TAUS = tuple(step / 10 for step in range(11))
_LLAMAS = ("Llama 2 7B", "Llama 3.1 8B")
COMPARISONS = {
    "Parsing (2020–25)": Comparison(
        "dep", ("UDPipe 2.6", "UDPipe 2.17"), "LAS", "Universal Dependencies: grammar links right"
    ),
    "Translation (2021–23)": Comparison(
        "mt", ("FLORES-101 baseline", "Google Translate"), "spBLEU-101", "FLORES-101: BLEU ÷ 70"
    ),
    "Chatbot translation (2022–23)": Comparison(
        "mt", ("NLLB-200", "GPT-3.5"), "spBLEU", "FLORES-200: BLEU ÷ 70"
    ),
    "Sentence matching (2020–26)": Comparison(
        "verse_match", ("LaBSE", "Harrier 27B"), "F1", "Bible verses matched with English"
    ),
    "Reading (2023–24)": Comparison("qa", _LLAMAS, "accuracy", "Belebele: questions right"),
    "Topics (2023–24)": Comparison("topic", _LLAMAS, "accuracy", "SIB-200: topics right"),
}
_UNCORRECTED = {"correct_chance": False}


@derived(*SOURCES, index=["tau", "comparison"], also=[_UNCORRECTED, {"speakers": "first"}])
def gains(
    taus: Sequence[float] = TAUS,
    correct_chance: bool = True,
    speakers: str = "today",
    country: Sequence[str] = (),
    region: Sequence[str] = (),
) -> pd.DataFrame:
    """The change in global utility between two systems on one test, and its three parts."""
    population = speaker_counts(speakers, country=country, region=region)
    demand = pd.DataFrame({tau: demand_shares(population, tau=tau) for tau in taus})
    parts = {}
    for name, each in COMPARISONS.items():
        pair = _pair(each, correct_chance).reindex(population.index)
        about = {"systems": " → ".join(each.systems), "languages": pair.notna().any(axis=1).sum()}
        parts[name] = (demand.T @ split_gain(pair["before"], pair["after"])).assign(**about)
    return pd.concat(parts, names=["comparison", "tau"]).swaplevel()


def split_gain(before: pd.Series, after: pd.Series) -> pd.DataFrame:
    """Give each language's change as `added` or `lost` if only one system has a score for it."""
    parts = {
        "added": after.where(before.isna()),
        "lost": -before.where(after.isna()),
        "scores": after - before,
    }
    return pd.DataFrame({"before": before, **parts, "after": after}).fillna(0)


@derived(*evidence.SOURCES, also=[_UNCORRECTED])
def class_means(correct_chance: bool = True) -> pd.DataFrame:
    """Two systems' mean utility by resource class, in the languages that both were tested on."""
    parts, classes = [], resource_classes().rename("resource_class")
    for each in COMPARISONS.values():
        pair = _pair(each, correct_chance).dropna()
        if BENCHMARKS[_benchmark(each)].paired:
            pair = pair.drop("eng")
        by_class = pair.groupby(classes)
        about = {"test": each.test, "tests_differ": _tests_differ(each, correct_chance)}
        parts.append(by_class.mean().assign(languages=by_class.size(), **about))
    return pd.concat(parts, keys=COMPARISONS, names=["comparison"]).reset_index()


def _benchmark(comparison: Comparison) -> str:
    return FACTS["technologies"][comparison.task]["benchmark"]


def _pair(comparison: Comparison, correct_chance: bool) -> pd.DataFrame:
    benchmark, metric = _benchmark(comparison), comparison.metric
    scores = (
        system_utility(benchmark, system, metric=metric, correct_chance=correct_chance)
        for system in comparison.systems
    )
    return pd.concat(scores, axis="columns", keys=["before", "after"])


def _tests_differ(comparison: Comparison, correct_chance: bool) -> float:
    """Return how far a language's utility varies between tests, on this comparison's scale."""
    goals = evidence.goals().loc[comparison.task]
    ceiling = FACTS["ceilings"].get(comparison.metric, 100) / 100
    margin = goals["tests_differ"] * goals["ceiling"] / ceiling
    return margin if correct_chance else margin * (1 - evidence.CHANCE[comparison.task])
