"""Recognising a benchmark, and comparing with the systems published on it."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from langequity.analysis.progress import above_chance
from langequity.errors import UpstreamUnavailable, UserError, one_of
from langequity.readers.user_table import heading_key
from langequity.readers.user_unused import tell
from langequity.scoring.metrics import find_metric
from langequity.scoring.notes import ask
from langequity.scoring.options import Options
from langequity.tables.benchmarks import BENCHMARKS, published_utility
from langequity.wording import listed, quoted

COLUMNS = [
    *("system", "task", "benchmark", "published_system", "year", "shared_languages"),
    *("mean", "published_mean", "weighted_mean", "published_weighted_mean"),
]
# How a task or file is named after each benchmark. The first match counts.
_NAMES = {
    "Bible bitext": r"bible.*bitext",
    "Belebele retrieval": r"belebele.?retrieval",
    "SIB-200 embeddings": r"sib200classification",
    "SIB-FLEURS": r"sib.?fleurs",
    "Belebele": r"belebele",
    "SIB-200": r"sib.?200",
    "XNLI": r"(?<![a-z])xnli(?![a-z])",
    "FLORES from English": r"flores.*from english",
    "FLORES into English": r"flores.*into english",
    "UD parsing": r"(?<![a-z])ud(?![a-z])|universal.?dependencies",
}
# Tasks with two choices, for which we hold no published scores.
_TWO_CHOICES = re.compile("(?i)xcopa|xstorycloze|xwinograd|paws")
_DIRECTION = re.compile(r"\b(from|into) .*")


def with_benchmark(rows: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Add the `benchmark` ("" if unknown) of one task and metric, and what guessing earns."""
    file, task, metric = (rows[key].iloc[0] for key in ("file", "task", "metric"))
    name = (
        _declared(task, options.benchmark) if options.benchmark else _recognised(file, task, metric)
    )
    if (few := rows["choices"] < 2).any():
        raise ask(rows[few], "there must be 2 choices or more")
    about = BENCHMARKS.get(name)
    usual = 1 / 2 if _TWO_CHOICES.search(task) else (about and about.chance) or np.nan
    return rows.assign(
        benchmark=name,
        task=task or name,
        hub=rows["hub"].replace("", "eng") if about and about.paired else rows["hub"],
        chance=1 / options.choices if options.choices else (1 / rows["choices"]).fillna(usual),
    )


def check_one_task(tasks: Iterable[str]) -> None:
    """Refuse --benchmark for tasks that differ in more than their direction."""
    if len(names := dict.fromkeys(_DIRECTION.sub("", task).strip() for task in tasks)) > 1:
        raise UserError(f"--benchmark fits one task. Choose among {quoted(names)} with --task.")


def beside_published(scored: pd.DataFrame, speakers: pd.Series, options: Options) -> pd.DataFrame:
    """Return each system beside each published one, over the languages that both have.

    Only scores of the same metric are compared. `weighted_mean` weighs languages by demand.
    """
    known = scored[(scored["benchmark"] != "") & (options.bounds is None)]
    parts = []
    for (benchmark, metric), ours in known.groupby(["benchmark", "metric"]):
        try:
            theirs = published_utility(benchmark, patient=False)
        except UpstreamUnavailable as error:
            tell(f"No comparison with the systems published on {benchmark}: {error}")
            break
        metrics = theirs["metric"].unique()
        # A file that names no metric is compared only if the benchmark has just one.
        only = list(metrics) if len(metrics) == 1 else []
        alike = [each for each in metrics if _alike(each, metric)] if metric else only
        theirs = theirs[theirs["metric"].isin(alike)].drop(columns=["benchmark", "metric"])
        theirs = theirs.rename(columns={"system": "published_system", "utility": "published_mean"})
        both = ours[[*COLUMNS[:3], "code", "utility", "chance"]].merge(theirs, on="code")
        if both.empty:
            why = "are in other languages" if alike else f"are {listed(metrics)}"
            tell(
                f"No comparison on {metric or 'an unnamed metric'}: "
                f"the published scores on {benchmark} {why}."
            )
            continue
        if benchmark == "Bible bitext":
            tell("The published scores on Bible bitext are means of the two directions.")
        if options.above_chance:
            both["published_mean"] = above_chance(both["published_mean"], both["chance"])
        parts.append(_means(both.rename(columns={"utility": "mean"}), speakers**options.tau))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=COLUMNS)


def _means(both: pd.DataFrame, demand: pd.Series) -> pd.DataFrame:
    keys = [both[column] for column in COLUMNS[:5]]
    utility, weight = both[COLUMNS[6:8]], both["code"].map(demand)
    shares = weight / weight.groupby(keys).transform("sum")
    table = utility.groupby(keys).mean().assign(shared_languages=utility.groupby(keys).size())
    table[COLUMNS[8:]] = utility.mul(shares, axis="index").groupby(keys).sum()
    order = ["task", "system", "published_mean"]
    return table.reset_index()[COLUMNS].sort_values(order, ascending=[True, True, False])


def _alike(first: str, second: str) -> bool:
    def cutoff(name: str) -> list[str]:
        return re.findall(r"(?:at|@)_?(\d+)", name)

    return find_metric(first) == find_metric(second) and cutoff(first) == cutoff(second)


def _recognised(file: str, task: str, metric: str) -> str:
    """A file's name counts only where the file names no task, apart from a direction."""
    text = (task if _DIRECTION.sub("", task) else f"{Path(file).stem} {task}").casefold()
    name = next((name for name, pattern in _NAMES.items() if re.search(pattern, text)), "")
    return "XNLI pairs" if name == "XNLI" and _alike(metric, "AP") else name


def _declared(task: str, asked: str) -> str:
    """FLORES in one direction is no benchmark for a task in another."""
    spelt = {heading_key(name): name for name in BENCHMARKS}.get(heading_key(asked), asked)
    name, direction = one_of("benchmark", spelt, BENCHMARKS), _DIRECTION.search(task)
    return "" if name.startswith("FLORES") and direction and direction[0] not in name else name
