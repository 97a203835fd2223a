"""From several scores for a language to one."""

import numpy as np
import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_unused import tell
from langequity.resolver import named
from langequity.scoring.notes import left_out
from langequity.scoring.options import Options
from langequity.scoring.results import KEY
from langequity.wording import listed

_LANGUAGE = [*KEY, "code"]


def one_per_language(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Return one row for each system, task and language. Utility is missing if it has no score.

    The same label twice is a mistake unless `repeats` says otherwise. Different labels for one
    language, such as its scripts, keep the best. A language's several partners are averaged.
    """
    table = _without_blanks(table) if table["utility"].isna().any() else table
    table = table.assign(pooled=False, merged=False, averaged=False)
    if not table.duplicated(_LANGUAGE).any():
        return table
    table = _without_repeats(table, options.repeats)
    table["merged"] = table.duplicated([*_LANGUAGE, "partner"], keep=False)
    _report_merges(table[table["merged"]])
    table = _best(table, [*_LANGUAGE, "partner"])
    table["averaged"] = table.duplicated(_LANGUAGE, keep=False)
    return _mean(table, _LANGUAGE, same_items=options.item_correlation > 0)


def _without_blanks(table: pd.DataFrame) -> pd.DataFrame:
    """Keep one empty row for a language that has no score, unless its system has none at all."""
    idle = table[table.groupby(KEY)["utility"].transform("count") == 0]
    table = left_out(table, idle["system"] + " on " + idle["task"], "having no score")
    empty = table[table.groupby(_LANGUAGE)["utility"].transform("count") == 0]
    if len(empty := empty.drop_duplicates(_LANGUAGE).assign(error=np.nan, n=np.nan)):
        places = listed(empty["code"].map(named) + " in " + empty["place"])
        tell(f"Empty, and so unmeasured rather than 0: {places}.")
    return pd.concat([table.dropna(subset="utility"), empty])


def _without_repeats(table: pd.DataFrame, rule: str) -> pd.DataFrame:
    spelling = table["label"].str.cat([table["target"], table["variety"]], sep="|").str.lower()
    table, same = table.assign(spelling=spelling), [*_LANGUAGE, "spelling"]
    table["pooled"] = table.duplicated(same, keep=False)
    rows = table[table["pooled"]]
    if rule == "refuse":
        clashes = rows.drop_duplicates([*same, "utility"])
        for _, scores in clashes[clashes.duplicated(same, keep=False)].groupby(same, sort=False):
            first, second = scores.head(2).itertuples()
            other_file = "" if first.file == second.file else f"{second.file}, "
            raise UserError(
                f"{first.file}, {first.place} and {other_file}{second.place}: {first.label!r} has "
                f"two scores, {first.score:g} and {second.score:g}. Delete one, tell them apart "
                "in a column such as 'system' or 'seed', or give --repeats mean or --repeats best."
            )
    rule = "mean" if rule == "mean" else "best"
    if len(rows):
        tell(f"Repeated scores count once, by their {rule}: {listed(rows['label'])}.")
    return _mean(table, same, same_items=True) if rule == "mean" else _best(table, same)


def _report_merges(rows: pd.DataFrame) -> None:
    merges = []
    for code, group in rows.groupby("code"):
        names = sorted(group["label" if group["label"].nunique() > 1 else "variety"].unique())
        if len(names) > 1:
            merges.append(f"{' and '.join(names)} as {named(code)}")
    if merges:
        tell(f"Merged, keeping the best score: {listed(merges, most=None)}.")


def _best(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return table.sort_values(["utility", "spelling"], ascending=[False, True]).drop_duplicates(keys)


def _mean(table: pd.DataFrame, keys: list[str], *, same_items: bool = False) -> pd.DataFrame:
    """Runs on the same test items share their sampling error, so pooling doesn't shrink it."""
    groups = table.assign(variance=table["error"] ** 2).groupby(keys, sort=False)
    variance = groups["variance"].transform("sum", skipna=False)
    error = np.sqrt(variance / groups["utility"].transform("size") ** (1 if same_items else 2))
    means = groups[["utility", "fraction"]].transform("mean").round(12)
    return table.assign(**means, error=error).drop_duplicates(keys)
