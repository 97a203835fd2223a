"""Result files of MTEB, the Massive Text Embedding Benchmark."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_file import read_json
from langequity.resolver import individual, lookup, whole

#: The columns that describe a row. All the others are metrics.
KEYS = ["task", "split", "subset", "languages"]
#: Files beside the results that hold no scores.
DESCRIPTIONS = ("model_meta.json", "run_settings.jsonl")
_SIMILARITIES = ("cos_sim", "dot", "euclidean", "manhattan", "max")
_EARLY_PAIR = re.compile(r"([a-z]{2,3}(?:_\w{4})?)-([a-z]{2,3}(?:_\w{4})?)")


def read_results(path: str | Path) -> pd.DataFrame:
    """Return one row for each split and subset of a result file.

    The columns are `task`, `split`, `subset`, `languages`, `main_score` and the other metrics.
    `languages` is a tuple of tags as written, such as ("eng-Latn", "aai-Latn"), with two for a
    pair. The only split may be `train`, and `main_score` is not always accuracy.
    """
    return tidy(read_json(path), path)


def model_of(path: str) -> str:
    """Return the model's name from a path in MTEB's results/OWNER__MODEL/REVISION/TASK.json."""
    return path.split("/")[1].partition("__")[2]


def is_experiment(path: Path) -> bool:
    """Say whether a result is in REVISION/experiments/NAME/, where runs with other settings go."""
    return path.absolute().parent.parent.name == "experiments"


def revision(path: Path) -> Path:
    """Return the folder that is named after the revision of a result's model."""
    return path.absolute().parents[2] if is_experiment(path) else path.absolute().parent


def language_by_name(subset: str, tag: str) -> str:
    """Return the language of a subset's name, if its tag means another. Otherwise return "".

    A name such as `dev` may be a code by chance, so only a locale or a two-letter code counts.

    >>> language_by_name("zh-CN", "cmo-Hans"), language_by_name("ar", "ary-Arab")
    ('cmn', '')
    """
    is_locale = re.fullmatch(r"[a-z]{2}([_-][A-Z]{2})?|[a-z]{2,3}[_-][A-Z][a-z]{3}", subset)
    named, tagged = lookup(subset, prefer="code") if is_locale else [], lookup(tag, prefer="code")
    if len(named) != 1 or any(whole(each.code) == whole(named[0].code) for each in tagged):
        return ""
    return individual(named[0].code)


def model_name(path: Path) -> str:
    """Return the model of a result in OWNER__MODEL/REVISION/, or "" if it is kept elsewhere.

    An experiment adds its name if another run has the same task, since they are two systems.
    """
    path = path.absolute()
    folder = revision(path)
    described = folder / DESCRIPTIONS[0]
    meta = read_json(described) if described.is_file() else None
    folders = (each.name for each in (folder.parent, folder) if "__" in each.name)
    name = meta.get("name") if isinstance(meta, dict) else None
    name = str(name or next(folders, "").replace("__", "/"))
    if name and is_experiment(path):
        runs = [folder, *(folder / "experiments").iterdir()]
        if sum((run / path.name).is_file() for run in runs) > 1:
            return f"{name} ({path.parent.name})"
    return name


def is_results(content: Any) -> bool:
    """Say whether parsed JSON is an MTEB result, in today's layout or that before version 1.11."""
    return isinstance(content, dict) and (
        "mteb_dataset_name" in content or ("task_name" in content and "scores" in content)
    )


def tidy(content: Any, path: str | Path) -> pd.DataFrame:
    """Return the table of `read_results` from parsed JSON."""
    try:
        rows = list(_rows(content) if "scores" in content else _early_rows(content))
    except (AttributeError, KeyError, TypeError) as error:
        raise UserError(
            f"{path}: an MTEB result needs a list of scores for each split, each with its "
            f"hf_subset and languages ({error})"
        ) from error
    return pd.DataFrame(rows, columns=None if rows else KEYS)


def _rows(content: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for split, entries in content["scores"].items():
        for entry in entries:
            keys = (content["task_name"], split, entry["hf_subset"], tuple(entry["languages"]))
            yield dict(zip(KEYS, keys, strict=True)) | _metrics(entry)


def _early_rows(content: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Early files list no languages: a subset is named after its own."""
    for split, subsets in content.items():
        for subset, entry in subsets.items() if isinstance(subsets, dict) else ():
            if isinstance(entry, dict) and subset not in _SIMILARITIES:
                tag = subset.removesuffix("-ext")  # en-ext is more English, not a pair
                languages = pair.groups() if (pair := _EARLY_PAIR.fullmatch(tag)) else (tag,)
                keys = (content["mteb_dataset_name"], split, subset, languages)
                # Tasks on similarity have scores for each measure, and the cosine's are the main.
                cosine = {f"cosine_{name}": each for name, each in entry.get("cos_sim", {}).items()}
                if (main := cosine.get("cosine_spearman", cosine.get("cosine_ap"))) is not None:
                    cosine["main_score"] = main
                yield dict(zip(KEYS, keys, strict=True)) | _metrics(cosine | entry)


def _metrics(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in entry.items()
        if name == "main_score" or (isinstance(value, int | float) and name not in KEYS)
    }
