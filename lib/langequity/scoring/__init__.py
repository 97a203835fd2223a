"""Turning a user's results into utility, M and the rest of a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from langequity import inventory
from langequity.errors import UserError
from langequity.inventory.counts import speaker_counts
from langequity.inventory.place_names import place_name
from langequity.readers.user_unused import collected
from langequity.resolver import named
from langequity.scoring.choosing import chosen
from langequity.scoring.codes import with_codes
from langequity.scoring.merge import one_per_language
from langequity.scoring.normalise import with_utility
from langequity.scoring.notes import left_out
from langequity.scoring.options import checked
from langequity.scoring.pairs import by_language
from langequity.scoring.report import Report
from langequity.scoring.results import Source, read_all
from langequity.tables.classes import resource_classes
from langequity.wording import listed

__all__ = ["Report", "score"]


def score(
    results: Source | Sequence[Source],
    *,
    speakers: str | Path | pd.Series = "today",
    **options: Any,
) -> Report:
    """Score a system's results: utility by language, M, coverage, Gini and what to add next.

    The report's `summary` has a row for each system and task. Its `notes` say what was merged,
    assumed or left out. Anything that can't be told raises `ValueError`, naming the option.

    Args:
        results: A CSV, TSV, xlsx or JSON file, a DataFrame laid out like one, scores by
            language, a list of records, or a list of any of these.
        speakers: "today", "first", "ethnologue", or your own counts: a path or a Series.
        **options: Those of `langequity score`, with `_` for `-`. `system`, `task` and `metric`
            choose among those that the results name, or name the one that they don't; the first
            two also take lists. `scale` (what a score is out of) and `direction` ("higher" or
            "lower"), or `bounds` (the worst and the best score), describe an unusual metric.
            `choices` and `above_chance` remove what guessing earns. `test_size` is the number of
            items in each language, and `item_correlation` is 0 if those aren't translations of
            one test. `rename` maps systems' names to others. `country` and `region` make demand
            the speakers in those places, given as a list or with commas. The others are
            `tau`, `taxonomy`, `benchmark`, `hub`, `split`, `sheet`, `repeats`,
            `skip_unknown`, `errors_from` and `keep_apart`.

    >>> report = score({"English": 90, "sw": 60}, metric="accuracy")
    >>> report.languages.set_index("code")["utility"].to_dict()
    {'eng': 0.9, 'swh': 0.6}
    """
    settings, notes = checked(options | {"speakers": speakers}), list[str]()
    place = place_name(country=settings.country, region=settings.region)
    with collected(notes):
        counts = speaker_counts(settings.speakers, country=settings.country, region=settings.region)
        if counts.empty:
            raise UserError(f"no speakers are counted in {place}, so it has no demand")
        table = chosen(read_all(results, settings, notes), settings)
        files = listed(table["file"].unique())
        facts = inventory.languages()[["kind", "name", "region", "family"]]
        facts["resource_class"] = resource_classes(settings.taxonomy)
        table = by_language(with_codes(table, settings), settings)
        if table["score"].isna().all():
            raise UserError(" ".join([f"{files}: no language has a score.", *notes]))
        table = with_utility(table, facts["resource_class"], settings)
        why = "since only living languages carry demand"
        living = facts.index[facts["kind"] == "living"]
        table = left_out(_with_task_names(table), _outside(table, living), why)
        if table["utility"].isna().all():
            raise UserError(f"{files}: no living language has a score, and only those carry demand")
        table = one_per_language(table, settings)
        # Their rows stay, so that a system with no other language gets an M of 0.
        left_out(table, _outside(table, counts.index), f"having no speakers counted in {place}")
    return Report(table, facts.loc[counts.index].assign(speakers=counts), settings, notes)


def _outside(table: pd.DataFrame, codes: pd.Index) -> pd.Series:
    """Name the rows' languages that are not among `codes`. `isin` is slow with so many texts."""
    return table["code"][codes.get_indexer(table["code"]) < 0].map(named)


def _with_task_names(table: pd.DataFrame) -> pd.DataFrame:
    """A task with several metrics becomes one task for each, so system and task are a key."""
    several = table.groupby("task")["metric"].transform("nunique") > 1
    metrics = table["metric"].replace("", "score")
    tasks = table["task"].mask(several, table["task"] + " (" + metrics + ")")
    return table.assign(task=tasks.mask(table["task"] == "", metrics))
