"""A user's corrections to the lists of products: what a language has, or hasn't after all."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_table import LANGUAGE_HEADINGS, heading_key, read_table, refuse_rows
from langequity.readers.user_unused import ask_about, tell

_OTHER_NAMES = {
    "keyboard": ("keyboards",),
    "identification": ("lid", "language id"),
    "recognition": ("asr", "stt", "speech to text", "automatic speech recognition", "dictation"),
    "voice": ("tts", "voices", "text to speech", "speech synthesis"),
    "translation": ("mt", "machine translation"),
    "interface": ("menus", "ui", "user interface"),
}
_COLUMNS = {
    "code": [*LANGUAGE_HEADINGS, "name"],
    "kind": ["kind", "technology", "kind of support", "rung", "task", "support", "type"],
    "listed": [
        "listed",
        "available",
        "availability",
        "supported",
        "exists",
        "has",
        "status",
        "value",
    ],
    "country": ["country"],
}
_ANSWERS = dict.fromkeys(["yes", "y", "true", "1", "listed", "available", "supported", "add"], True)
_ANSWERS |= dict.fromkeys(
    ["no", "n", "false", "0", "nonefound", "none", "notlisted", "remove"], False
)
_DENIAL = r"\b(missing|lack\w*|absent|gaps|remove|delete|un(supported|available))\b"


def own_products(path: str | Path, *, names: Mapping[str, str], living: pd.Index) -> pd.DataFrame:
    """Return `code`, `kind` and `listed`. `names` has each kind's name.

    The file has a row for each language and kind, or a column of yes and no for each kind.
    """
    headings = {kind: [name, kind, *_OTHER_NAMES.get(kind, ())] for kind, name in names.items()}
    kinds = {heading_key(each): kind for kind in headings for each in headings[kind]}
    table = read_table(
        path,
        columns=_COLUMNS | headings,
        optional=["kind", "listed", "country", *names],
        languages=["code"],
        ignored=["language", "name", "product", "source"],
        values={"kind": kinds, "listed": _ANSWERS},
    )
    if "country" in table:
        tell(f"In {Path(path).name}, what is said of a language holds in every country.")
    if "kind" in table and "listed" not in table:
        advice = "Each row would count as a yes. Give yes or no in a column 'listed'."
        ask_about(path, table, _DENIAL, advice)
    rows = _by_kind(path, table, names)
    rows["listed"] = rows["answer"].map(heading_key).map(_ANSWERS)
    rows["kind"] = rows["kind"].map(heading_key).map(kinds)
    faults = {
        "is not a living language": ~rows["code"].isin(living),
        f"needs one of these kinds: {', '.join(names)}": rows["kind"].isna(),
        "needs a yes or a no": rows["listed"].isna(),
        "has both a yes and a no for one kind": rows.duplicated(["code", "kind"])
        & ~rows.duplicated(["code", "kind", "listed"]),
    }
    refuse_rows(path, faults, rows["code"])
    return rows[["code", "kind", "listed"]].astype({"listed": bool}).drop_duplicates()


def _by_kind(path: str | Path, table: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """Return `code`, `kind` and `answer` as written. In a kind's own column, a blank keeps ours."""
    columns = [kind for kind in names if kind in table]
    if columns and not {"kind", "listed"} & {*table}:
        rows = table.melt("code", columns, "kind", "answer", ignore_index=False)
        return rows[rows["answer"].fillna("") != ""].copy()
    if columns or "kind" not in table:
        raise UserError(
            f"{path}: give either a column headed 'kind' (and 'listed', to say no), or a column of "
            f"yes and no for each kind to correct. The kinds are: {', '.join(names)}"
        )
    return table.assign(answer=table.get("listed", "yes"))
