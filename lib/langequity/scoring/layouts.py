"""Which of a table's columns hold languages, which hold scores, and what the others say."""

import re
from itertools import takewhile

from langequity.errors import UserError
from langequity.readers.user_labels import LONG_LIST, summaries
from langequity.readers.user_table import heading_key
from langequity.readers.user_unused import tell
from langequity.scoring.cells import Column
from langequity.scoring.codes import (
    EXPENSE,
    are_words,
    is_language,
    is_small,
    mostly,
    names_a_run,
    not_languages,
)
from langequity.scoring.headings import AVERAGES, role_of
from langequity.scoring.metrics import split_metric
from langequity.scoring.task_labels import tasks_and_labels
from langequity.wording import quoted

_MEAN = re.compile(rf"(^|[ _(-]+)({'|'.join(AVERAGES)})([ _).-]+$|[ _.-]+|$)", re.IGNORECASE)
#: The roles of numbers that stand beside a score.
_BESIDE = ("other", "error", "n")
#: Each column of scores, and what its heading says: a label, a metric, a system…
Scores = dict[Column, dict[str, str]]
#: By role, the columns that say something about every score in their row.
Keys = dict[str, list[Column]]


def find_layout(columns: list[Column], path: str, metric: str) -> tuple[Scores, Keys]:
    """Return a table's scores and keys. `metric` is the one that is known from elsewhere."""
    across = _language_headings(columns)
    down = _language_column(columns, fall_back=len(across) < 2)
    if down and not _outweighs(across, down):
        keys = _keys(columns, {}, down)
        return _score_headings(columns, keys, metric), keys
    if not across:
        raise UserError(
            f"{path}: found no languages, either in a column or among the headings "
            f"({quoted(c.heading for c in columns)}). Head the column of languages 'language'."
        )
    if down and _holds_sources(down, across):
        tell("Rows were read as sources. If they are targets, head their column 'target'.")
        targets = {column: says | {"target": says["label"]} for column, says in across.items()}
        return targets, _keys(columns, across, down)
    return across, _keys(columns, across, None)


def _language_headings(columns: list[Column]) -> Scores:
    """Return the columns of numbers that are not summaries, if languages head most of them."""
    headings = [column.heading for column in columns if not column.is_text]
    said, in_two_letters = _said(headings), mostly(len(heading) == 2 for heading in headings)
    candidates = [each for each in columns if not each.is_text and each.heading in said]
    found: Scores = {}
    for column in candidates:
        task, label = (says := said[column.heading])["task"], says["label"]
        if is_language(label):
            # Among en, sw and de, `run` or the code of a tiny language is more likely a word.
            is_odd = in_two_letters and len(label) == 3 and not task
            is_word = is_odd and (bool(column.role) or is_small(label, under=1e4))
            is_odd = is_odd and is_small(label)
            # Settings stand before the scores or after them.
            is_outer = not found or column is candidates[-1]
            is_setting = is_outer and _is_setting(column, candidates, is_odd=is_odd)
            is_beside = bool(task) and (role_of(task) in _BESIDE or bool(EXPENSE.fullmatch(task)))
            is_figure = is_word or is_setting or is_beside or column.counts_rows
        else:  # kept if it may be a misspelt language
            is_figure = bool(column.role) or (column.is_whole and not found)
        if not is_figure:
            found[column] = says
    labels = [says["label"] for says in found.values()]
    are_runs = len(labels) > 1 and all(map(names_a_run, labels))
    return found if mostly(map(is_language, labels)) and not are_runs else {}


def _said(headings: list[str]) -> dict[str, dict[str, str]]:
    """Return the metric, task and label in each heading that is more than a metric or summary."""
    # Mossi, and in a long list a few small languages, are spelt like metrics.
    codes = {"mos"} if sum("mos" in heading for heading in headings) <= 2 else set()
    codes |= set(headings) if sum(len(each) == 3 for each in headings) > LONG_LIST else set()
    parts = {}
    for heading in set(headings) - not_languages(headings):
        rest, metric = split_metric(heading)
        if (metric in codes or (rest and not is_language(rest))) and is_language(heading):
            rest, metric = heading, ""
        if rest and not (metric and summaries([rest])):
            parts[heading] = rest, metric
    cuts = tasks_and_labels(rest for rest, _ in parts.values())
    return {
        heading: {"metric": metric, "task": cuts[rest][0], "label": cuts[rest][1]}
        for heading, (rest, metric) in parts.items()
    }


def _is_setting(column: Column, others: list[Column], *, is_odd: bool) -> bool:
    """Whole numbers far from every score are a setting, even if a code such as `bs` heads them."""
    if not column.is_whole or not (values := {int(cell) for cell in column.sample} - {0}):
        return False
    if column.heading.lower() == "bs" and all(value.bit_count() == 1 for value in values):
        return True  # batch sizes
    cells = [cell for other in others if other != column for cell in other.sample]
    if not is_odd and (len(column.sample) < 2 or mostly(map(str.isdecimal, cells))):
        return False
    score = r"\d+(\.\d+)?" if is_odd else r"\d+\.\d+"
    scores = [float(cell) for cell in cells if re.fullmatch(score, cell)]
    return bool(scores) and (max(values) < min(scores) / 2 or min(values) > 3 * max(scores))


def _language_column(columns: list[Column], *, fall_back: bool) -> Column | None:
    """Return the likeliest column that holds languages, or else one that is headed so."""
    texts = [column for column in columns if column.is_text]
    ends = ["source"] if {"source", "target"} <= {column.role for column in texts} else []
    order = [*ends, "pair", "label", "source", "target", "", "other", "variety"]

    def rank(column: Column) -> tuple[int, bool, bool, bool]:
        """A column of codes is surer than one of names."""
        words = column.heading.casefold()
        is_code = re.search("code|iso|bcp|id|tag", words) and column.role == "label"
        return order.index(column.role), not is_code, "name" in words, "lang" not in words

    ranked = sorted((column for column in texts if column.role in order), key=rank)
    holding = (column for column in ranked if mostly(map(is_language, column.sample)))
    headed = (column for column in ranked if fall_back and column.role in ("label", "pair"))
    return next(holding, None) or next(headed, None)


def _outweighs(across: Scores, down: Column) -> bool:
    """Beside a column of languages, headings such as `ner`, `sd` and Aya are no languages."""
    labels = {says["label"] for says in across.values() if not role_of(says["label"])}
    if len(labels) < 2 or not all(map(is_language, labels)):
        return False
    is_matrix = down.role == "source" or not labels.isdisjoint(down.sample)
    return is_matrix or not are_words(labels)


def _holds_sources(down: Column, across: Scores) -> bool:
    """A matrix has sources in its rows, unless they are targets, or systems such as Aya."""
    is_shared = any(says["label"] in down.sample for says in across.values())
    return down.role in ("label", "source") or (is_shared and down.role != "target")


def _keys(columns: list[Column], scores: Scores, down: Column | None) -> Keys:
    keys: Keys = {"label": [down]} if down else {}
    leading = [] if down else list(takewhile(lambda each: each not in scores, columns))
    names = []
    for column in (each for each in columns if each.sample and each not in scores):
        role, key = "task" if column.role == "pair" else column.role, heading_key(column.heading)
        if column is down:
            continue
        if role in ("system", "task", "metric", "variety"):
            keys.setdefault(role, []).append(column)
        elif role in (("target",) if column.is_text else ("n", "choices")):
            keys.setdefault(role, [column])
        elif not column.is_text:
            continue
        elif down and (role == "label" or (key == "name" and _names_languages(column, down))):
            keys.setdefault("name", [column])
        elif key in ("name", "run") or (column in leading and role != "run"):
            names.append(column)
    # Failing a column of systems, the rows' own names serve.
    return {"system": names[:1]} | keys if names else keys


def _names_languages(names: Column, labels: Column) -> bool:
    """A system's name stands beside many labels, and a label beside many systems' names."""
    pairs = set(zip(names.cells, labels.cells, strict=True))
    is_one_to_one = len(pairs) == len(set(names.cells)) == len(set(labels.cells))
    return is_one_to_one or mostly(map(is_language, names.sample))


def _score_headings(columns: list[Column], keys: Keys, known_metric: str) -> Scores:
    """With languages down the rows, a heading names a metric, a system or both."""
    owner = "task" if "system" in keys else "system"
    columns = [each for each in columns if not any(each in some for some in keys.values())]
    totals = summaries([column.heading for column in columns])
    named: Scores = {}
    unnamed: Scores = {}
    for column in columns:
        rest, metric = split_metric(heading := column.heading)
        if column.role == "score":
            # An arrow says that the metric is not the usual kind, so its direction is asked for.
            named[column] = {"metric": heading} if "↓" in heading else {}
        elif heading and (not rest or heading_key(heading) == heading_key(known_metric)):
            named[column] = {"metric": heading}
        elif not (column.role or column.is_text or heading in totals or role_of(rest) in _BESIDE):
            (named if metric else unnamed)[column] = {"metric": metric, owner: rest}
    systems = {each: says for each, says in unnamed.items() if not EXPENSE.fullmatch(says[owner])}
    unnamed = systems if systems or named else unnamed
    if not named and not unnamed:  # means over runs may be the only scores
        means = [each for each in columns if not each.is_text and _MEAN.search(each.heading)]
        parts = {each: split_metric(_MEAN.sub(" ", each.heading).strip()) for each in means}
        return {each: {owner: rest, "metric": metric} for each, (rest, metric) in parts.items()}
    if len(unnamed) == 1 and not (named or known_metric or "metric" in keys):
        return {each: {"metric": says[owner]} for each, says in unnamed.items()}
    # Beside a plain "accuracy", an unknown heading is some other figure and not a system.
    is_plain = any(owner not in says for says in named.values())
    return named if is_plain or len(named) > len(unnamed) else named | unnamed
