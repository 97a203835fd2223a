"""From scores of language pairs to scores of languages."""

import re
from functools import cache

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_unused import tell
from langequity.resolver import collective, individual, lookup, name_of, resolve
from langequity.scoring.headings import role_of
from langequity.scoring.notes import left_out
from langequity.scoring.options import Options

_BETWEEN = re.compile(r"\s*(?:-*>|=>|→|[ _-]to[ _-]|[-–—_/:2])\s*")
_TAGS = re.compile("_[A-Z][a-z]{3}.+_[A-Z][a-z]{3}")
#: With this as the hub, a language's score is its mean over all of its pairs.
NO_HUB = "none"


@cache
def split_pair(label: str) -> tuple[str, str] | None:
    """Return the two languages that a label can be read as, if it can.

    >>> split_pair("eng_Latn-swh_Latn"), split_pair("En→De"), split_pair("swh_Latn")
    (('eng_Latn', 'swh_Latn'), ('En', 'De'), None)
    """
    for gap in _BETWEEN.finditer(label):
        source, target = label[: gap.start()], label[gap.end() :]
        # In "kas_Arab" the second part is a script, though it also names a language.
        is_script = len(source) <= 3 and len(target) == 4
        if not is_script and all(map(_is_known, (source, target))):
            return source, target
    return None


def with_pairs(table: pd.DataFrame, path: str, heading: str) -> pd.DataFrame:
    """Split labels that are pairs. One that is also a locale goes with most of the others."""
    if heading.casefold() == "locale" or table["target"].any():
        return table
    labels = table["label"].unique().tolist()
    pairs = {label: pair for label in labels if (pair := split_pair(label))}
    # No locale has two scripts, and a matrix has too many labels to look up.
    sure = {each: pairs[each] for each in pairs if _TAGS.search(each) or not lookup(each)}
    if role_of(heading) != "pair" and 2 * len(sure) < len(labels):
        # As locales, en-id and en-ms would be one language twice.
        is_one = len(labels) > 1 and len({source for source, _ in pairs.values()}) == 1
        if len(pairs) == len(labels) and (sure or (is_one and all(map(str.islower, labels)))):
            raise UserError(
                f"{path}: {min(pairs.keys() - sure)!r} may be a pair or a locale. Head the column "
                "'pair' or 'locale', or write pairs as en→id and locales as en-ID."
            )
        pairs = sure
    if pairs:
        table[["label", "target"]] = [pairs.get(label, (label, "")) for label in table["label"]]
    return table


def by_language(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Give each score of a pair to one of its languages, in a task named after the direction.

    `code` and `partner` are the pair's source and target. In the result, `code` is the language
    that is scored, and `hub` is the language that all of a task's pairs share.
    """
    table = table.assign(hub="")
    if not table["partner"].any():
        if options.hub:
            tell("--hub was not used, since no score is for a pair of languages.")
        return table
    table = table[(table["partner"] != table["code"]) | table["score"].notna()]  # empty diagonal
    within = table["partner"] == table["code"]
    table = table.assign(partner=table["partner"].mask(within, ""))
    between = within & (table["label"].str.lower() != table["target"].str.lower())
    table = _without(table, between, "as between two forms of one language")
    is_pair = table["partner"] != ""
    is_mixed = is_pair.groupby(table["task"]).transform("nunique") > 1
    why = "by --hub" if options.hub else "as pairs beside single languages (--hub scores them)"
    table = _without(table, is_mixed & (is_pair != bool(options.hub)), why)
    parts = [table[table["partner"] == ""]]
    for task, pairs in table[table["partner"] != ""].groupby("task", sort=False):
        sides = _directions(pairs, _hub(pairs, options.hub))
        parts += [rows.assign(task=f"{task} {way}".strip()) for way, rows in sides.items()]
    return pd.concat(parts, ignore_index=True)


def _directions(pairs: pd.DataFrame, hub: str) -> dict[str, pd.DataFrame]:
    ends = {"code": "partner", "partner": "code", "label": "target", "target": "label"}
    if hub == NO_HUB:
        tell("A language's score is its mean over its pairs. --hub LANGUAGE keeps one.")
        return {"from each language": pairs, "into each language": pairs.rename(columns=ends)}
    name, is_from, is_into = name_of(hub), pairs["code"] == hub, pairs["partner"] == hub
    why = f"as pairs without {name} (--hub takes another language, or {NO_HUB} for means)"
    _without(pairs, ~is_from & ~is_into, why)
    tell(
        f"{name} is the other end of the pairs, so it has no score and counts as 0. "
        "The book's chapters on translation count English as 1."
    )
    pairs = pairs.assign(hub=hub)
    return {f"from {name}": pairs[is_from].rename(columns=ends), f"into {name}": pairs[is_into]}


def _hub(pairs: pd.DataFrame, asked: str) -> str:
    if asked == NO_HUB:
        return asked
    ends = pairs[["code", "partner"]].drop_duplicates()
    links = pd.concat([ends, ends.set_axis(["partner", "code"], axis="columns")])
    partners = links.groupby("code")["partner"].nunique()
    if asked:
        if (hub := individual(resolve(asked))) not in partners:
            raise UserError(f"--hub: no pair includes {name_of(hub)}")
        return hub
    hubs: list[str] = partners.index[partners == len(partners) - 1].tolist()
    return "eng" if "eng" in hubs else hubs[0] if len(hubs) == 1 else NO_HUB


def _without(table: pd.DataFrame, unwanted: pd.Series, why: str) -> pd.DataFrame:
    pairs = (table["label"][unwanted] + "→" + table["target"][unwanted]).str.removesuffix("→")
    return left_out(table, pairs, why, most=20)  # a matrix has too many to name them all


@cache
def _is_known(label: str) -> bool:
    return bool(lookup(label) or collective(label))
