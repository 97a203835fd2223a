"""Results of lm-evaluation-harness and of lighteval: their JSON, and the tables that they print."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from langequity.errors import UserError
from langequity.readers.harness_tasks import Task, read_name
from langequity.readers.user_rows import cell_text

_NOT_METRICS = ("alias", "name", "sample_len", "sample_count", "samples", "")
_MODEL = re.compile(r"\b(?:pretrained|model|engine)'?[=:] ?'?([^,'})]+)")
_HEADING = re.compile(r"^ *\| *(Tasks?|Groups) *\| *Version *\|.*Metric.*Value", re.MULTILINE)
# lighteval writes SUITE|TASK:SUBSET|SHOTS, lately without the suite, and prints colons for bars.
_LIGHTEVAL = re.compile(r"(?:\w+\||(?:lighteval|community|custom):)?([^|]+)[|:](\d+)")
_ARGUMENT = re.compile(r"(\w+)'?[=:] ?'?([^,'{}()]+)")
# lighteval bootstraps these metrics' errors. The others are means over items.
_OF_A_CORPUS = re.compile(
    r"bleu|chrf.*|ter|mcc|(loglikelihood_|m)?f1(_m[ai]cro)?|.*perplexity|bits.*"
)


class _Score(NamedTuple):
    system: str
    name: str
    groups: tuple[str, ...]
    metric: str
    value: Any
    error: Any
    #: The model's arguments and the number of shots, which may tell two runs apart.
    settings: frozenset[str]
    n: Any = None


def is_results(content: Any) -> bool:
    """Say whether parsed JSON has the harnesses' layout, or a text holds one of their tables."""
    if isinstance(content, str):
        return _HEADING.search(content) is not None
    results = content.get("results") if isinstance(content, dict) else None
    return isinstance(results, dict) and all(isinstance(each, dict) for each in results.values())


def tidy(content: Any, path: str | Path, own: Iterable[str] = ()) -> pd.DataFrame:
    """Return a row for each score, with the fields of `_Score` and `Task`, and two flags.

    Numbers are text. `label` is empty if the name holds no language. A part, such as
    global_mmlu_de_stem, is in a group that has a language and a score. `own` is for `read_name`.
    """
    try:
        scores = list(_printed(content) if isinstance(content, str) else _saved(content))
    except (AttributeError, TypeError) as error:
        raise UserError(f"{path}: not laid out as the harness writes it ({error})") from error
    names = {score.name: _LIGHTEVAL.fullmatch(score.name) for score in scores}
    shots = {found[2] for found in names.values() if found}
    tasks = {}
    for name, found in names.items():
        task = read_name(found[1].removesuffix(":_average") if found else name, own)
        suffix = f" {found[2]}-shot" if found and len(shots) > 1 else ""
        tasks[name] = task._replace(task=task.task + suffix)
    scored = {name for name, task in tasks.items() if task.label}
    rows = []
    for score in scores:
        metric, _, kind = score.metric.partition(",")
        row = score._asdict() | tasks[score.name]._asdict() | {"metric": _metric(metric, kind)}
        row["is_part"] = not scored.isdisjoint({*score.groups, _average(score.name)})
        row["is_bootstrapped"] = bool(names[score.name] and _OF_A_CORPUS.fullmatch(metric))
        rows.append(row | {name: cell_text(row[name]) for name in ("value", "error", "n")})
    return pd.DataFrame(
        rows, columns=[*_Score._fields, *Task._fields, "is_part", "is_bootstrapped"]
    )


def _average(name: str) -> str:
    """Return the name under which lighteval averages a subset with its siblings, or ""."""
    found = _LIGHTEVAL.fullmatch(name)
    if not found or ":" not in found[1] or found[1].endswith(":_average"):
        return ""
    return f"{name[: found.start(1)]}{found[1].partition(':')[0]}:_average{name[found.end(1) :]}"


def _saved(content: dict[str, Any]) -> Iterator[_Score]:
    config, shots = content.get("config") or {}, content.get("n-shot") or {}
    arguments = str(config.get("model_args"))
    named = _MODEL.search(arguments)
    if sha := content.get("config_general", {}).get("model_sha"):
        arguments = f"revision={sha[:7]}"
    usual = max(shots.values()) if len(set(shots.values())) == 1 else config.get("num_fewshot")
    model = content.get("config_general", content).get("model_name") or (named[1] if named else "")
    members, sizes = content.get("group_subtasks") or {}, content.get("n-samples") or {}
    for name, entry in content["results"].items():
        groups = tuple(group for group in members if name in members[group])
        size = sizes.get(name, {}).get("effective")
        settings = _settings(arguments, shots.get(name, usual))
        for key, value in entry.items():
            # Since 0.4 a key holds the metric and a filter, as in "acc,none".
            metric, comma, kind = key.partition(",")
            if metric.strip() not in _NOT_METRICS and not metric.endswith("_stderr"):
                error = entry.get(f"{metric}_stderr{comma}{kind}")
                yield _Score(str(model), name, groups, key, value, error, settings, size)


def _printed(text: str) -> Iterator[_Score]:
    model = name = arguments = shots = ""
    headings: list[str] = []
    above: dict[int, str] = {}
    for line in text.splitlines():
        cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip())[1:]]
        row = dict(zip(headings, map(str.strip, cells), strict=False))
        if _HEADING.match(line):
            headings = [cell.strip() for cell in cells]
        elif not line.lstrip().startswith("|"):
            # The line above a table gives the model's arguments.
            if "limit:" in line and (named := _MODEL.search(line)):
                model, arguments = named[1], re.split(", gen_kwargs|, limit", line)[0]
                shots = "".join(re.findall(r"num_fewshot: (\d+)", line))
            headings = []
        elif "Value" in row and not set(line) <= set("|:- "):
            if shown := cells[0].strip(" -"):
                # A task is indented under its groups, and may show an alias such as "Arabic".
                depth = cells[0].index(shown) if cells[0].lstrip().startswith("-") else 0
                above = {at: group for at, group in above.items() if at < depth}
                is_alias = above and shown.istitle()
                above[depth] = name = f"{above[max(above)]}_{shown}" if is_alias else shown
            if row["Metric"]:
                metric = f"{row['Metric']},{row.get('Filter', '')}"
                settings = _settings(arguments, row.get("n-shot") or shots)
                groups = tuple(above.values())[:-1]
                yield _Score(model, name, groups, metric, row["Value"], row.get("Stderr"), settings)


def _settings(arguments: str, shots: object) -> frozenset[str]:
    given = {f"{name} {value.strip()}" for name, value in _ARGUMENT.findall(arguments)}
    return frozenset(given | ({f"{shots}-shot"} if str(shots).isdecimal() else set()))


def _metric(name: str, kind: str) -> str:
    """Put a filter or variant in brackets. lighteval's f1_fra is F1, and acc_norm_pmi a variant."""
    variant = r"(f1|exact_match|acc_norm)(?:_(pmi|token)|_[a-z]{3}(?:_(prefix|suffix|full))?)"
    if found := re.fullmatch(variant, name):
        name, kind = found[1], found[2] or found[3] or kind
    return name if kind in ("", "none") else f"{name} [{kind}]"
