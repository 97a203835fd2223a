"""From a file's labels to inventory codes, reporting whatever doesn't carry over."""

import re
from collections.abc import Iterable
from functools import cache

import pandas as pd

from langequity import inventory, resolver
from langequity.errors import UserError
from langequity.readers.user_labels import LONG_LIST, match_labels, stand_ins, summaries
from langequity.readers.user_unused import tell
from langequity.resolver import Match, UnknownLanguage, individual, lookup, name_of, named
from langequity.scoring.notes import without
from langequity.scoring.options import Options
from langequity.scoring.pairs import split_pair
from langequity.wording import listed, quoted

# Codes of small languages that, in a table of results, nearly always head some other figure.
_FIGURE = re.compile(
    "gap|dev|var|err|abs|rel|pct|top|low|mid|med|[hml]rl|len|num|tok|sec|[cg]pu|win|ood|mem|ram|fps"
    "|age"
)
#: What a run takes, as in "train_time" or "Latency (ms)".
EXPENSE = re.compile(
    r"(.*[ _])?((run)?time|duration|latency|speed|throughput|cost|price|memory|vram|flops"
    r"|params|tokens|hours|minutes|seconds)( ?[(/].*|[ _](m?s|secs?|min|h|[gm]b|usd))?",
    re.IGNORECASE,
)
_TEST = re.compile(
    r"flores|nli|mmlu|belebele|squad|fleurs|wmt|tatoeba|ntrex|gsm|copa"
    r"|(?<![a-z])((dev)?test|valid(ation)?|train|sib|ner|pos|dev|arc|asr|lid|sts)(?![a-z])|qa(?![a-z])",
    re.IGNORECASE,
)


def mostly(answers: Iterable[bool]) -> bool:
    votes = list(answers)
    return any(votes) and 2 * sum(votes) >= len(votes)


def is_test(name: str) -> bool:
    """Say whether a name is that of a well-known test, task or split."""
    return _TEST.search(name) is not None


def names_a_run(label: str) -> bool:
    """Say whether a label is a usual name of a task or a system, though it may be a code too."""
    return bool(_TEST.fullmatch(label)) or label.lower() in ("old", "new", "big", "aya", "phi")


def is_language(label: str) -> bool:
    """Say whether a label names a language, a group of them or a pair."""
    return bool(lookup(label) or resolver.collective(label) or split_pair(label))


def is_small(label: str, *, under: float = 1e6) -> bool:
    """Say whether a label is the bare code of a small language, as many a short word is."""
    return _speakers().get(label.lower(), under) < under


def are_words(names: Iterable[str]) -> bool:
    """Say whether names spell languages only by chance, as old, ner, Aya and Phi do."""
    return mostly(is_small(name) or bool(resolver.collective(name)) for name in names)


@cache
def _speakers() -> dict[str, float]:
    return dict(inventory.languages()["speakers"].fillna(0).items())


def not_languages(labels: list[str]) -> set[str]:
    """Return the labels that head a summary or another figure among the languages beside them.

    >>> sorted(not_languages(["en", "sw", "yue", "gap", "Avg"]))
    ['Avg', 'gap']
    """
    ends = labels if len(labels) <= LONG_LIST else [labels[0], labels[-1]]
    figures = {label for label in ends if _FIGURE.fullmatch(label.lower())}
    return summaries(labels) | figures | set(filter(EXPENSE.fullmatch, labels))


def with_codes(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Add `code`, and `partner` for a pair's target, to the rows whose labels are languages."""
    for role in ("label", "target"):
        groups = filter(resolver.collective, table[role].unique())
        table = without(table, role, groups, "as groups of languages")
    # Words with no score beside them are a footnote or a subheading, not a misspelt language.
    unscored = set(table["label"].unique()) - set(table["label"][table["score"].notna()].unique())
    remarks = [label for label in unscored if " " in label and not lookup(label)]
    table = without(table, "label", remarks, "as remarks with no score")
    parts = [_coded(rows, options) for _, rows in table.groupby("file", sort=False)]
    return pd.concat(parts, ignore_index=True) if parts else table.assign(code="", partner="")


def _coded(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    found = match_labels([*table["label"].unique(), *filter(None, table["target"].unique())])
    found |= _without_remarks(found)
    matches = {label: each.code for label, each in found.items() if isinstance(each, Match)}
    codes = {label: individual(code) for label, code in matches.items()}
    table = table.assign(
        code=table["label"].map(codes).astype("str"),
        partner=table["target"].map(codes | {"": ""}).astype("str"),
    )
    if len(rows := table[table["code"].isna() | table["partner"].isna()]):
        labels = rows["label"].where(rows["code"].isna(), rows["target"])
        places = rows["place"].groupby(labels, sort=False).first()
        if not options.skip_unknown:
            problems = [f"{place}: {found[label]}" for label, place in places.head(5).items()]
            more = f" Also unknown: {quoted(places.index[5:])}." if len(places) > 5 else ""
            raise UserError(
                f"{rows['file'].iloc[0]}, {' And '.join(problems)}{more} "
                "--skip-unknown leaves such labels out and lists them."
            )
        skipped = (f"{label!r} ({place})" for label, place in places.items())
        tell(f"Skipped as unknown: {listed(skipped, most=None)}.")
        table = table.dropna(subset=["code", "partner"])
    if moved := sorted(stand_ins(found.values())):
        tell(" ".join(moved))
    if table["name"].any():
        _report_clashes(table[table["name"] != ""].drop_duplicates(["label", "name"]))
    return table


def _without_remarks(found: dict[str, Match | UnknownLanguage]) -> dict[str, Match]:
    """Read "English (not translated)", unless it has another row or the remark is a variety."""
    known = {each.code for each in found.values() if isinstance(each, Match)}
    read = {}
    for label, each in found.items():
        parts = re.fullmatch(r"(.+?) ?(?:\(([a-z0-9 -]+)\)|[*†‡]+)", label)
        if parts and isinstance(each, UnknownLanguage) and len(meant := lookup(parts[1])) == 1:
            code, remark = meant[0].code, parts[2] or ""
            is_variety = remark and (
                individual(code) != code or lookup(f"{remark} {parts[1]}") or lookup(remark)
            )
            if code not in known and not is_variety:
                read[label] = meant[0]
                tell(f"{label!r} was read as {named(code)}.")
    return read


def _report_clashes(rows: pd.DataFrame) -> None:
    """A name beside a code is a check on it. Arabic beside `arz` is only less specific."""
    wholes = inventory.languages()["macrolanguage"].dropna().to_dict()
    for label, name, code, place in rows[["label", "name", "code", "place"]].to_numpy():
        meant = set(map(individual, _meanings(name)))
        related = {wholes.get(each, each) for each in meant}
        if meant and wholes.get(code, code) not in related and name not in name_of(code):
            tell(
                f"Clash in {place}: {label!r} is {name_of(code)}, but {name!r} beside it suggests "
                f"{' or '.join(map(named, sorted(meant)))}. The score went to {name_of(code)}."
            )


def _meanings(name: str) -> list[str]:
    """Return the codes that a name may stand for, even if it is spelt in an unusual way."""
    if found := lookup(name, prefer="name") + lookup(name, prefer="code"):
        return [each.code for each in found]
    (near,) = match_labels([re.sub(r"\s*\(.*", "", name)]).values()
    return list(near.candidates) if isinstance(near, UnknownLanguage) else [near.code]
