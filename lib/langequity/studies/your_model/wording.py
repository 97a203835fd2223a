"""A report in the chapter's words."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from langequity.comparison.text import coverage_effect
from langequity.scoring.formats import HEADINGS
from langequity.scoring.options import Options

_NOT_PARAMETERS = ("task", "rename", "keep_apart")


def options_in(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Return the chapter's parameters as the options of `score`."""
    names = [name for name in Options._fields if name not in _NOT_PARAMETERS]
    given = {name: parameters[name] for name in names if parameters[name] not in ("", [])}
    return given | {"task": parameters["results_task"]}


def with_parameter_names(message: str) -> str:
    """Return a message with the chapter's parameters in place of the command's options.

    >>> with_parameter_names("Give --task or --above-chance.")
    'Give results_task or above_chance.'
    """
    renamed = message.replace("--task", "--results-task")
    return re.sub(r"(?<!\S)--([a-z-]+)", lambda option: option[1].replace("-", "_"), renamed)


def percent(share: float) -> str:
    """Return two digits of a share, however small.

    >>> percent(0.536), percent(0.0000081)
    ('54%', '0.00081%')
    """
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def verdict(pair: pd.DataFrame) -> str:
    """Say what one pair's rows of `compare` show."""
    mean = pair.iloc[0]
    if mean["languages"] == 0:
        return f"{mean['a']} and {mean['b']} have no language in common."
    leader = mean["a"] if mean["difference"] > 0 else mean["b"]
    lead = f"{leader} leads by {abs(mean['difference']):.3f}" if mean["difference"] else "they tie"
    sentences = [f"On the mean of the languages that both have, {lead}."]
    if pd.isna(mean["p"]):
        sentences.append("Without test sizes or standard errors, we can't say if that is luck.")
    elif mean["p_adjusted"] < 0.05:
        sentences.append("That is more than the luck of the test items explains.")
    else:
        sentences.append("That may be the luck of the test items.")
    if pd.isna(mean["holds"]):
        sentences.append("There are too few language families here to test it for others.")
    elif mean["holds"]:
        sentences.append(
            "The lead is steady across language families, so it should hold in others."
        )
    return " ".join([*sentences, coverage_effect(pair)]).strip()


def headed(table: pd.DataFrame, *first: str) -> pd.DataFrame:
    """Return a table with headings for readers, no empty columns, and `first` in a phone's view."""
    table = table[sorted(table, key=lambda name: (*first, name).index(name))]
    headings = {name: HEADINGS.get(name, name) for name in table}
    capitalised = {name: text[0].upper() + text[1:] for name, text in headings.items()}
    return table.dropna(axis="columns", how="all").rename(columns=capitalised)
