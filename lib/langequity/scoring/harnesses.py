"""From an evaluation harness's file to one row for each score. See docs/harnesses.md."""

from pathlib import Path
from typing import Any

import pandas as pd

from langequity.errors import UserError
from langequity.readers import lm_eval, mteb
from langequity.readers.user_rows import cell_text
from langequity.readers.user_unused import tell
from langequity.resolver import named
from langequity.scoring.codes import is_language, is_small, mostly
from langequity.scoring.metrics import find_metric, preference
from langequity.scoring.notes import left_out
from langequity.scoring.options import Options
from langequity.scoring.unfold import completed
from langequity.wording import listed

_SPLITS = ("test", "devtest", "validation", "dev", "train")
# Both harnesses take these from sacreBLEU, which reports them out of 100.
_OUT_OF_100 = ("bleu", "chrf", "chrf++", "ter")
_MOST_NAMED = 60


def read(content: Any, path: str, options: Options) -> pd.DataFrame | None:
    """Return the scores in a harness's JSON or printed table, or None if it is neither.

    The table is empty, and a note says why, if no score in it is one language's.
    """
    if lm_eval.is_results(content) and not _is_by_language(content):
        return _from_lm_eval(content, path, options)
    if mteb.is_results(content):
        return _from_mteb(content, path, options)
    if Path(path).name in mteb.DESCRIPTIONS:
        tell(f"Left out, as it holds no scores: {path}.")
        return pd.DataFrame()
    return None


def _is_by_language(content: Any) -> bool:
    """People's own JSON has a key `results` too, but with languages where a harness has names."""
    results = {} if isinstance(content, str) else content["results"]
    inner = [key for each in results.values() for key in each if not find_metric(key)]
    if any(mostly(map(is_language, map(str, keys))) for keys in (results, set(inner))):
        return True
    nested = {key for each in results.values() for key in each if isinstance(each[key], dict)}
    return any(not find_metric(key) and "," not in key for key in nested - {"sample_count"})


def with_runs(table: pd.DataFrame) -> pd.DataFrame:
    """Name a harness's runs of one model on one task after the `settings` in which they differ."""
    known = table.dropna(subset="settings")
    for _, rows in known.groupby(["system", "task"]):
        scores = rows.groupby(["metric", "label", "target", "variety"])
        if scores["settings"].nunique().max() > 1:
            shared = frozenset.intersection(*rows["settings"])
            runs = [", ".join(sorted(each - shared)) for each in rows["settings"]]
            table.loc[rows.index, "run"] = runs
    return table.drop(columns="settings")


def files_in(folder: Path) -> list[Path]:
    """Return the JSON files under a harness's output folder. MTEB's experiments come second."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    results = [p for p in files if p.suffix == ".json" and p.name not in mteb.DESCRIPTIONS]
    chosen = [path for path in results if not mteb.is_experiment(path)] or results
    if not chosen:
        raise UserError(f"{folder}: this folder holds no JSON results. Name the files to score.")
    if others := [path.relative_to(folder) for path in sorted(set(files) - set(chosen))]:
        tell(f"Left out of {folder}, unless named: {listed(others, most=_MOST_NAMED)}.")
    return chosen


def _from_lm_eval(content: Any, path: str, options: Options) -> pd.DataFrame:
    """Return the scores of lm-evaluation-harness or lighteval: a task's main or named metric."""
    table = lm_eval.tidy(content, path, own=options.task)
    parts = table["name"][table["is_part"]]
    table = left_out(table, parts, "as counted in their groups", most=_MOST_NAMED)
    why = "as averages or tasks with no known language"
    table = left_out(table, table["name"][table["label"] == ""], why, most=_MOST_NAMED)
    if table.empty:
        tell(f"If {path} has tasks of your own, named NAME_LANGUAGE, give --task NAME.")
        return pd.DataFrame()
    if not options.metric:
        ranked = sorted(set(table["metric"]), key=preference)
        rank = table["metric"].map(ranked.index)
        is_main = rank == rank.groupby(table["task"]).transform("min")
        why = "as one metric is scored for each task (--metric chooses it)"
        table = left_out(table, table["metric"][~is_main], why)
    # The harness prints a group's scores in two tables.
    table = table.drop_duplicates(["system", "name", "metric", "value", "settings"])
    if (table["is_bootstrapped"] & (table["error"] != "")).any():
        tell(
            "lighteval's standard errors of corpus metrics were not used: some versions divide "
            "them by about 32."
        )
    table["error"] = table["error"].mask(table["is_bootstrapped"], "")
    out_of_100 = table["metric"].str.partition(" [")[0].isin(_OUT_OF_100)
    table["unit"] = out_of_100.map({True: "percent", False: ""})
    return completed(table.rename(columns={"name": "place", "value": "score"}), path, ".")


def _from_mteb(content: Any, path: str, options: Options) -> pd.DataFrame:
    """Return one split's scores from MTEB: the main score, unless a metric is named."""
    table = mteb.tidy(content, path)
    if table.empty:
        tell(f"Left out, having no scores by language: {path}.")
        return pd.DataFrame()
    splits = sorted(set(table["split"]))
    split = options.split or next((split for split in _SPLITS if split in splits), splits[0])
    if splits != [split]:
        tell(f"Only the {split} split counts. --split can choose from: {listed(splits)}.")
    table = table[table["split"] == split]
    filled = table.drop(columns=mteb.KEYS).dropna(axis="columns", how="all")
    metrics = sorted(filled, key=preference)
    asked = options.metric.lower()
    if not metrics or asked not in ("", *metrics):
        has = f" It has {listed(metrics, most=_MOST_NAMED)}." if metrics else ""
        tell(f"Left out, having no {asked or 'scores'} in that split: {path}.{has}")
        return pd.DataFrame()
    subsets = table["subset"].map(str)
    is_code = table["languages"].map(lambda tags: any(str(tag).endswith("-Code") for tag in tags))
    pooled = ~table["languages"].map(lambda tags: len(set(tags))).isin([1, 2])
    why = f"as programming code or several languages in {path}"
    table = table.assign(place="subset " + subsets, variety=subsets)
    table = left_out(table, subsets[is_code | pooled], why, most=_MOST_NAMED)
    if table.empty:
        return pd.DataFrame()
    ends = table["languages"].map(lambda tags: [*dict.fromkeys(map(str, tags)), ""])
    for row, subset in table.loc[ends.map(len) == 2, "variety"].items():
        if meant := mteb.language_by_name(subset, tag := ends[row][0]):
            # Two letters alone may be a country, as `uk` is.
            if len(subset) > 2 or is_small(tag[:3]):
                ends[row][0] = meant
            tell(
                f"The subset {subset!r} suggests {named(meant)}, but is tagged {tag}. "
                f"It was read as {ends[row][0]}."
            )
    main = asked or ("main_score" if "main_score" in metrics else metrics[0])
    # The file doesn't say which metric is the main one, but it repeats that metric's values.
    scored = table.dropna(subset=main)
    same = (name for name in metrics if scored[name].equals(scored[main]))
    table = table[["place", "variety"]].assign(
        task=table["task"].astype("str").fillna(""),
        system=mteb.model_name(Path(path)),
        metric=asked or next(filter(find_metric, same), main),
        label=ends.str[0],
        target=ends.str[1],
        unit="fraction",
        settings=[frozenset([f"revision {mteb.revision(Path(path)).name[:7]}"])] * len(table),
        score=table[main].map(cell_text),
    )
    return completed(table, path, ".")
