"""Finding a result table's headings, and what each of them stands for."""

import re
from functools import cache
from itertools import zip_longest

from langequity.readers.user_numbers import is_missing, is_number
from langequity.readers.user_rows import Rows
from langequity.readers.user_table import LANGUAGE_HEADINGS, heading_key
from langequity.resolver import lookup
from langequity.scoring.metrics import find_metric

_HEADINGS = {
    "label": [*LANGUAGE_HEADINGS, "lang id", "language id", "lang name", "language tag"],
    "source": ["source", "src", "from", "source language", "src lang", "source lang"],
    "target": ["target", "tgt", "trg", "to", "into", "target language", "tgt lang", "target lang"],
    "pair": ["pair", "direction", "language pair", "lang pair", "lp"],
    "system": ["system", "model", "model name", "system name", "method", "checkpoint"],
    "task": ["task", "task name", "benchmark", "dataset", "test set", "split", "test", "tasks"],
    "metric": ["metric", "measure", "metric name"],
    "variety": ["script", "variety", "dialect", "treebank", "country"],
    "score": ["score", "value", "result", "performance", "scores"],
    "error": ["stderr", "standard error", "std err", "std error", "sem", "se"],
    "n": ["n", "samples", "n samples", "num samples", "sample size", "items", "n items",
          "examples", "n examples", "num examples", "test size", "support"],
    "choices": ["choices", "n choices", "num choices"],
    # Numbers that describe a language or a system, and are nobody's score.
    "other": ["", "unnamed 0", "index", "rank", "year", "size", "params", "parameters",
              "speakers", "population", "class", "resource class", "count",
              "std", "stdev", "std dev", "sd", "var", "variance", "gap", "Δ", "id", "no",
              "delta", "diff", "difference", "gain", "drop", "change", "reduction", "improvement",
              "ci", "ci low", "ci high", "low", "high", "lower", "upper"],
}  # fmt: skip
_ROLES = {heading_key(heading): role for role, names in _HEADINGS.items() for heading in names}
_LANGUAGE_ROLES = ("label", "pair", "target")
#: The standard error of another column, whose heading is the first group.
ERROR_OF = re.compile(r"(.+?)[\s_\-(]+(stderr|std[ _]?err(or)?|standard error)\)?$", re.IGNORECASE)
_RUN = re.compile(
    r"(n|k|num|random|nfew|numfew)?"
    r"(run|prompt|template|seed|shot|fold|trial|step|epoch|temperature|setting"
    r"|lr|learningrate|batchsize|dropout|weightdecay|revision|section)s?(id|idx|no|num|number|name|type)?"
)
# A score as a paper prints it: in bold, starred, or with its spread or its gain.
_PRINTED = re.compile(
    r"\**([-+−]?[\d.,]+ ?%?)[*†‡]*(?:(?: ?\(?(?:±|\+/-)| ?\([-+−↑↓]) ?[\d.,]+ ?%?\)?\**)?"
)
#: F1 and exact match are often printed together, as 80.2 / 67.4.
TWO_SCORES = re.compile(r"\**[\d.]+%?\** ?/ ?\**[\d.]+%?\**")
AVERAGES = {"avg", "average", "mean", "median", "overall", "total"}


@cache
def role_of(heading: str) -> str:
    """Return the role that a heading usually has, if any.

    >>> [role_of(heading) for heading in ("Model", "num_fewshot", "target / source", "XLM-R")]
    ['system', 'run', 'target', '']
    """
    key = heading_key(heading)
    rows = _ROLES.get(heading_key(re.split(r"[\\/↓]", heading)[0]))
    if rows in ("source", "target"):  # the corner of a matrix names its rows first
        return rows
    if ERROR_OF.fullmatch(heading):
        return "error"
    if _ROLES.get(heading_key(re.sub(r"(?<=\w) ?[(\[].*", "", heading))) == "other":  # Size (B)
        return "other"
    return "run" if _RUN.fullmatch(key) else _ROLES.get(key, "")


def plain_score(cell: str) -> str:
    found = _PRINTED.fullmatch(cell)
    return found[1].rstrip(" %") + "%" * ("%" in cell) if found else cell


def find_headings(top: Rows) -> tuple[list[str], int] | None:
    """Return the headings among a table's top rows, and the number of the first row under them."""
    numbers, rows = list(top), list(top.values())
    place = _heading_row(rows)
    if place is None:
        scores = [at for at, row in top.items() if len(_filled(row)) == 2 and is_number(row[1])]
        is_list = any(lookup(top[at][0]) for at in scores)
        return (["language", "score"], scores[0]) if is_list else None
    for upper, lower in ((place, place + 1), (place - 1, place)):
        is_pair = upper >= 0 and lower < len(rows) and len(_filled(rows[upper])) > 1
        if is_pair and _is_subheading(rows[lower]) and (lower == place or not rows[lower][0]):
            return _joined(rows[upper], rows[lower]), numbers[lower] + 1
    return rows[place], numbers[place] + 1


def _heading_row(rows: list[list[str]]) -> int | None:
    """Return the row that heads a column of languages, or else the widest row of words.

    Only rows above the first scores count. Of two that are as good, the upper one is a title.
    """
    # Short headings, such as `to` and `iso`, may be the codes in a row of scores.
    keyed = [any(len(c) > 3 and role_of(c) in _LANGUAGE_ROLES for c in row) for row in rows]
    widths = [len(_filled(row)) for row in rows]
    start = next((at for at, width in enumerate(widths) if keyed[at] and width > 1), 0)
    best, widest = None, 1
    for place, row in enumerate(rows[start:], start):
        if keyed[place] or not any(map(_is_score, row)):
            is_lesser = best is not None and keyed[best] and not keyed[place]
            if widths[place] >= max(widest + is_lesser, 1 + bool(row[0])):
                best, widest = place, widths[place]
        # A row such as "Seed, 3" may be a note above the real headings.
        elif best is not None and (keyed[best] or widths[place] > 2 or lookup(row[0])):
            break
    return best


def _is_score(cell: str) -> bool:
    return is_number(plain_score(cell)) or TWO_SCORES.fullmatch(cell) is not None


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell == "nan" or not is_missing(cell)]


def _is_subheading(row: list[str]) -> bool:
    filled = _filled(row)
    is_metrics = len(filled) > 1 and all(map(find_metric, filled))
    return is_metrics or (len(set(filled)) < len(filled) and not any(map(is_number, row)))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Join two rows of headings. A merged cell in the upper one covers the blanks after it."""
    joined, group = [], ""
    for own, cell in zip_longest(upper, lower, fillvalue=""):
        group = own or group
        is_key = role_of(cell) not in ("", "error", "n", "score")
        joined.append((cell if is_key else f"{group} {cell}".strip()) if cell else own)
    return joined
