"""Utility on the benchmarks published since the papers, and the price of a language in tokens.

One system's scores are not ours to ship, so they are read from upstream. Reductions are stored.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from langequity import inventory, resolver, sources
from langequity.analysis.progress import above_chance, completed_runs
from langequity.errors import one_of
from langequity.paths import DATA
from langequity.readers import (
    emma500,
    glotlid,
    gpt_mt,
    lm_eval,
    mteb,
    omnilingual,
    proficiency_monitor,
    tokenization,
    translation,
    udpipe,
)
from langequity.readers.user_file import read_json
from langequity.store import derived, own_table


class Benchmark(NamedTuple):
    """`system` and `metric` stand for the benchmark wherever one score is shown."""

    task: str
    metric: str
    system: str
    chance: float = 0.0
    #: Each score is for a language paired with English, so English has none of its own.
    paired: bool = False


class Run(NamedTuple):
    """One system on one benchmark. `read` gives its scores by label, from `files` of `source`."""

    benchmark: str
    system: str
    year: int
    read: Callable[[], pd.Series]
    source: str
    files: str = "*"
    metric: str | None = None


FACTS = tomllib.loads((DATA / "benchmarks.toml").read_text(encoding="utf-8"))
BENCHMARKS = {name: Benchmark(**about) for name, about in FACTS["benchmarks"].items()}
#: The benchmarks whose scores a profile gives.
MAIN = tuple(BENCHMARKS)[:8]
SOURCES = (
    *("emma500", "globalutility", "glotlid", "gpt-mt", "lm-eval", "mteb", "nllb", "omnilingual"),
    *("proficiency-monitor", "udpipe"),
)
TOKENIZERS: dict[str, str] = FACTS["tokenizers"]


def published_utility(
    benchmark: str | None = None, system: str | None = None, *, patient: bool = True
) -> pd.DataFrame:
    """Return the `utility` of selected systems on later benchmarks, for each living language.

    It is not corrected for chance. A language has its best script, and the mean of its treebanks
    or directions. Two decimals is all that test sets of a few hundred items can support.
    Naming a benchmark or a system reads only its files. If one can't be had, this raises
    `UpstreamUnavailable`: at once, if `patient` is false.
    """
    runs = list(_runs())
    if benchmark:
        one_of("benchmark", benchmark, BENCHMARKS)
        runs = [run for run in runs if run.benchmark == benchmark]
    if system:
        one_of("system", system, dict.fromkeys(run.system for run in runs))
        runs = [run for run in runs if run.system == system]
    for source, files in dict.fromkeys((run.source, run.files) for run in runs):
        _fetch(source, files, patient)
    order = ["benchmark", "metric", "year", "system", "code"]
    return pd.concat(map(_utility, runs)).sort_values(order, ignore_index=True)


def system_utility(
    benchmark: str,
    system: str | None = None,
    *,
    metric: str | None = None,
    correct_chance: bool = True,
    patient: bool = True,
) -> pd.Series:
    """Return one system's utility by code. By default, that which stands for the benchmark.

    English has utility 1 in a benchmark that pairs each language with English.
    """
    about = BENCHMARKS[one_of("benchmark", benchmark, BENCHMARKS)]
    rows = published_utility(benchmark, system or about.system, patient=patient)
    metric = one_of("metric", metric or about.metric, rows["metric"].unique())
    utility = rows[rows["metric"] == metric].set_index("code")["utility"]
    if about.paired:
        utility["eng"] = 1.0
    return above_chance(utility, about.chance) if correct_chance else utility


def by_code(scores: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    """Turn scores by label into scores by living language, which keeps its best script."""
    best = scores.dropna(how="all").groupby(_row_of).max().rename_axis("code")
    return best[inventory.among(best.index, _living())]


@derived(*SOURCES)
def left_out() -> pd.DataFrame:
    """The labels of the later benchmarks that name no living language, with the reason."""
    rows = {
        (run.benchmark, label, "not a living language" if _row_of(label) else "no ISO 639-3 code")
        for run in _runs()
        for label in run.read().dropna().index
        if _row_of(label) not in _living()
    }
    return pd.DataFrame(sorted(rows), columns=["benchmark", "label", "left_out"])


@derived("emma500", index="code", digits=2)
def belebele() -> pd.DataFrame:
    """The best, median and worst accuracy of 32 open models on Belebele's reading questions."""
    accuracy = by_code(emma500.scores("Belebele")).T
    return pd.DataFrame(
        {"best": accuracy.max(), "median": accuracy.median(), "worst": accuracy.min()}
    )


def token_prices(*, patient: bool = True) -> pd.DataFrame:
    """Return each language's script, and by tokenizer its tokens for each token of English."""
    _fetch("tokenization", "*", patient)
    # A language has its cheaper script, but Arabic is not written in Latin letters to save money.
    counts = tokenization.token_counts().drop("arb_Latn")[list(TOKENIZERS.values())]
    prices = (counts / counts.loc["eng_Latn"]).set_axis(list(TOKENIZERS), axis="columns")
    tags = prices.mean(axis="columns").groupby(_row_of).idxmin().rename_axis("code")
    tags = tags[inventory.among(tags.index, _living())]
    return prices.loc[tags].set_axis(tags.index).round(2).assign(script=tags.str[-4:])


@derived("tokenization", index="code", digits=3)
def price_in_tokens(tokenizer: str = "median") -> pd.DataFrame:
    """Each language's tokens for a token of English: the median of seven tokenizers, or one's."""
    prices = token_prices()
    prices["median"] = prices[list(TOKENIZERS)].median(axis="columns")
    prices["price"] = prices[one_of("tokenizer", tokenizer, ["median", *TOKENIZERS])]
    return prices[["price", "script"]].dropna()


_row_of = cache(resolver.row_of)
_living = cache(inventory.living)
_nllb200 = cache(translation.nllb200)


def _fetch(source: str, files: str, patient: bool) -> None:
    for path in sources.listing(source, files):
        sources.fetch(source, path, patient=patient)


def _utility(run: Run) -> pd.DataFrame:
    metric = run.metric or BENCHMARKS[run.benchmark].metric
    utility = (by_code(run.read()) / FACTS["ceilings"].get(metric, 1)).clip(0, 1).round(2)
    about = {"benchmark": run.benchmark, "metric": metric, "system": run.system, "year": run.year}
    return pd.DataFrame(about | {"code": utility.index, "utility": utility.to_numpy()})


def _runs() -> Iterator[Run]:
    """List every run without reading a file."""
    year = sources.year("omnilingual")
    yield Run("Speech recognition", "Omnilingual ASR", year, _characters_right, "omnilingual")
    yield Run("GlotLID", "GlotLID 3", sources.year("glotlid"), glotlid.f1, "glotlid")
    yield Run("MMLU", "Median of models", 2025, _median_exam, "proficiency-monitor", "results.json")
    for release, year in udpipe.RELEASES.items():
        yield Run("UD parsing", f"UDPipe {release}", year, partial(_parsing, release), "udpipe")
    for way in ("from", "into"):
        flores = partial(Run, f"FLORES {way} English")
        read = partial(_with_english, translation.flores101, way, "bleu")
        yield flores("FLORES-101 baseline", 2021, read, "globalutility", "*/flores_*", "spBLEU-101")
        for column, metric in {"bleu": "spBLEU", "chrf": "chrF++"}.items():
            read = partial(_with_english, _nllb200, way, column)
            yield flores("NLLB-200", 2022, read, "nllb", metric=metric)
    for system, metric in gpt_mt.RUNS:
        read = partial(gpt_mt.from_english, system, metric)
        yield Run("FLORES from English", system, 2023, read, "gpt-mt", metric=metric)
    for path in sources.listing("mteb"):
        benchmark = FACTS["mteb_tasks"][PurePosixPath(path).stem]
        read = partial(_embedding, path, BENCHMARKS[benchmark].paired)
        system, year = FACTS["mteb_models"][mteb.model_of(path)]
        yield Run(benchmark, system, year, read, "mteb", path)
    for files, (system, year) in FACTS["harness_models"].items():
        yield Run("XNLI", system, year, partial(_harness_inference, files), "lm-eval", files)
    for benchmark, (files, *_) in emma500.FILES.items():
        for system, model in FACTS["open_models"].items():
            name = model.get("early" if benchmark in ("Belebele", "XNLI") else "later")
            # The harness's own file has this model's XNLI.
            if name and (benchmark, system) != ("XNLI", "Qwen 2.5 7B"):
                chrf = "chrF" if BENCHMARKS[benchmark].paired else None
                read = partial(_open_model, benchmark, name)
                yield Run(benchmark, system, model["year"], read, "emma500", files, chrf)


def _characters_right() -> pd.Series:
    return 1 - omnilingual.results()["cer"] / 100


def _median_exam() -> pd.Series:
    runs = completed_runs(proficiency_monitor.accuracy("mmlu"), chance=BENCHMARKS["MMLU"].chance)
    return runs.median(axis="columns")


def _parsing(release: str) -> pd.Series:
    releases = {each: udpipe.attachment_scores(each) for each in udpipe.RELEASES}
    table = pd.concat(releases, names=["release", "row"]).reset_index()
    corrected = own_table("corrections/treebanks", index_col="treebank")["code"]
    named = table["language"].str.title()
    table["label"] = (table["language"] + " " + table["treebank"]).map(corrected).fillna(named)
    # A new treebank is a new test, so a language keeps to those that most of its releases share.
    table["shared"] = table.groupby(["label", "treebank"])["release"].transform("size")
    table = table[table["release"] == release]
    steady = table["shared"] == table.groupby("label")["shared"].transform("max")
    return table[steady].groupby("label")["las"].mean()


def _with_english(read: Callable[[], pd.DataFrame], way: str, column: str) -> pd.Series:
    english, other = ("source", "target") if way == "from" else ("target", "source")
    pairs = read()
    return pairs[pairs[english] == "eng"].set_index(other)[column]


def _embedding(path: str, paired: bool) -> pd.Series:
    rows = mteb.read_results(sources.fetch("mteb", path))
    if (rows["split"] == "test").any():
        rows = rows[rows["split"] == "test"]
    tags = rows["languages"].map(lambda each: set(each) - ({"eng-Latn"} if paired else set()))
    return rows["main_score"].groupby(tags[tags.map(len) == 1].map(min)).mean()


def _harness_inference(files: str) -> pd.Series:
    (path,) = sources.listing("lm-eval", files)
    rows = lm_eval.tidy(read_json(sources.fetch("lm-eval", path)), path)
    rows = rows.query("task == 'xnli' and metric == 'acc' and label != ''")
    return rows.set_index("label")["value"].astype(float)


def _open_model(benchmark: str, name: str) -> pd.Series:
    return emma500.scores(benchmark)[name]
