"""Laying out JSON or a Python object as a table. Each level of nested keys becomes a column."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import pandas as pd
from pandas.api.types import is_dict_like, is_integer_dtype, is_scalar

from langequity.export import plain_rows
from langequity.readers.user_grid import Grid
from langequity.readers.user_numbers import is_number
from langequity.readers.user_rows import cell_text
from langequity.readers.user_unused import tell
from langequity.scoring.codes import are_words, is_language, is_test, mostly
from langequity.scoring.headings import plain_score, role_of
from langequity.scoring.metrics import find_metric, split_metric
from langequity.wording import quoted

_WRAPPER = re.compile(r"(?i)result|score|metric|lang|data$|eval|summary|^runs$")
_SETTINGS = re.compile(r"(?i)(.*_)?(config|args|settings|h(yper)?param(eter)?s|meta(data)?)")
#: The keys that lead to an object, and its plain values.
Record = tuple[tuple[str, ...], dict[str, Any]]


def as_grid(content: Any) -> Grid | None:
    """Lay out a table from Python or JSON: columns, records, or scores under nested keys."""
    if isinstance(content, Mapping) and _is_columns(content):
        content = pd.DataFrame(dict(content), dtype=object)
    elif is_record(content):
        # Keys are languages, or else headings such as "model" and "eval_sw_accuracy".
        keys = list(map(str, content))
        is_row = "system" in map(role_of, keys) or not any(map(is_language, keys))
        scores = pd.Series(content, dtype=object)
        content = scores.to_frame().T if is_row else scores
    elif isinstance(content, list | tuple) and all(map(is_record, content)):
        content = pd.DataFrame(list(map(dict, content)), dtype=object)
    elif isinstance(content, Mapping | list | tuple):
        content = _flattened(content)
    if isinstance(content, pd.Series):
        content = content.to_frame("score" if content.name is None else content.name)
    if not isinstance(content, pd.DataFrame) or content.empty:
        return None
    is_counter = is_integer_dtype(content.index) and not content.index.name
    table = content if is_counter else content.reset_index(allow_duplicates=True)
    rows = {number: list(map(cell_text, row)) for number, row in enumerate(plain_rows(table), 1)}
    levels = table.columns.to_frame().to_numpy()
    return Grid([" ".join(map(cell_text, heading)).strip() for heading in levels], rows)


def _is_columns(content: Mapping[str, Any]) -> bool:
    """Say whether each value is a column: a Series, a list, or pandas' values by row number."""
    columns = list(content.values())
    if all(isinstance(each, list) and all(map(is_scalar, each)) for each in columns):
        return len(set(map(len, columns))) == 1
    if not all(isinstance(each, pd.Series | Mapping) for each in columns):
        return False
    cells = (cell for each in columns if isinstance(each, Mapping) for cell in each.items())
    return all(str(row).isdecimal() and is_scalar(value) for row, value in cells)


def _flattened(content: Any) -> pd.DataFrame:
    """Return a row for each object that holds scores. Of several depths, the fullest counts."""
    records = list(_records(content, (), {}))
    settings = {path for path, _ in records if any(map(_SETTINGS.fullmatch, path))}
    scored = [each for each in records if each[0] not in settings and _is_scored(each)]
    if not scored:
        return pd.DataFrame()
    weights = pd.Series([sum(map(_weight, _figures(values))) for _, values in scored])
    depth = weights.groupby([len(path) for path, _ in scored]).sum().idxmax()
    names = {name for path, values in scored if len(path) == depth for name in _figures(values)}
    names = {name for name in names if _weight(name) > 1} or names
    kept, others = [], []
    for path, values in records:
        if len(path) == depth and path not in settings and names & values.keys():
            kept.append((path, values))
        elif _figures(values):
            others.append(".".join(path) or ", ".join(sorted(_figures(values))))
    if others:
        tell(f"Left out, as no scores by language: {quoted(others)}.")
    table = pd.DataFrame([values for _, values in kept], dtype=object)
    levels = pd.DataFrame([path for path, _ in kept], dtype=object)
    return pd.concat([_headed(levels, table), table], axis="columns")


def is_record(item: object) -> bool:
    """Say whether an item is an object of plain values."""
    return isinstance(item, Mapping) and not any(map(_is_nested, item.values()))


def _is_nested(value: object) -> bool:
    """Say whether a value is an object, or a list that holds one."""
    return is_dict_like(value) or (isinstance(value, list) and any(map(is_dict_like, value)))


def _records(content: Any, path: tuple[str, ...], above: dict[str, Any]) -> Iterator[Record]:
    """Yield every object. A value such as the model's name holds for the objects inside too."""
    if isinstance(content, list | tuple):
        for each in content:
            yield from _records(each, path, above)
    elif isinstance(content, Mapping):
        values = above | {str(key): each for key, each in content.items() if not _is_nested(each)}
        yield path, values
        roles = ("label", "source", "target", "pair", "system", "task", "metric", "run")
        shared = {key: each for key, each in values.items() if role_of(key) in roles}
        for key, each in content.items():
            yield from _records(each, (*path, str(key)), shared)


def _figures(values: dict[str, Any]) -> set[str]:
    return {
        key
        for key, each in values.items()
        if type(each) in (int, float) or is_number(plain_score(cell_text(each)))
    }


@cache
def _is_label(key: str) -> bool:
    return not find_metric(key) and is_language(split_metric(key)[0])


def _is_scored(record: Record) -> bool:
    """Say whether an object has numbers, and a language in its path, its values or its keys."""
    path, values = record
    texts = [each for each in values.values() if isinstance(each, str)]
    if not (figures := _figures(values)):
        return False
    return any(map(_is_label, [*path, *texts])) or mostly(map(_is_label, figures))


@cache
def _weight(name: str) -> int:
    """Scores outweigh the settings and counts that are kept beside them."""
    return 100 if split_metric(name)[1] or role_of(name) == "score" or _is_label(name) else 1


def _headed(levels: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """Head each level by what its keys are. A key that only wraps the others is dropped."""
    # Innermost keys that say nothing else, as in {"sw": {"A": 0.6, "B": 0.5}}, name the systems.
    names_systems = not any(_weight(name) > 1 or is_test(name) for name in table)
    has_system = names_systems or "system" in map(role_of, table)
    headings, distinct = {}, [keys.unique().tolist() for _, keys in levels.items()]
    for level, names in enumerate(distinct):
        is_tests = 2 * sum(map(is_test, names)) > len(names)
        if all(map(find_metric, names)):
            headings[level] = "metric"
        elif _are_languages(names, list(table), distinct):
            headings[level] = "target" if "language" in headings.values() else "language"
        elif len(names) == 1 and _WRAPPER.search(names[0]):
            continue
        else:
            headings[level] = "task" if has_system or is_tests else "system"
            has_system |= headings[level] == "system"
            if levels.shape[1] > 1:
                tell(f"Keys read as {headings[level]}s: {quoted(names, most=3)}.")
    return levels[list(headings)].rename(columns=headings)


def _are_languages(names: list[str], inner: list[str], levels: list[list[str]]) -> bool:
    """Beside surer languages, `old` and `Aya` are systems, unless they recur among those."""
    if not mostly(map(_is_label, names)) or mostly(map(is_test, names)):
        return False
    is_code = mostly(len(name) == 2 or "_" in name or "-" in name for name in names)
    rivals = [] if is_code and not are_words(names) else [inner]
    if are_words(names):  # but many small languages may be paired with a few large ones
        rivals += [keys for keys in levels if len(keys) >= max(2, len(names))]
    surer = [keys for keys in rivals if mostly(map(_is_label, keys)) and not are_words(keys)]
    return not surer or any(set(keys) & set(names) for keys in surer)
