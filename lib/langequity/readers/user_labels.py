"""A user's language labels, read together: the clear ones settle what the others mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from langequity import resolver
from langequity.resolver import Match, UnknownLanguage, individual, lookup, whole
from langequity.wording import listed

Preference = Literal["code", "name"] | None

_SUMMARY = re.compile(
    r"(.*[ _-])?(avg|average|mean|median|overall|total|std|stdev|stddev|stderr)([ _.(-].*)?"
    r"|all[ _.(-].*|n|count|sum|macro|micro|minimum|maximum"
)
_BRACKETED = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
#: Only a list of more languages than this is likely to hold Allar (`all`) or Sentinel (`std`).
LONG_LIST = 300
#: Looking for a near spelling is slow, and a column of anything but languages needs none.
_MOST_SUGGESTIONS = 200


def preferences(labels: Iterable[str]) -> dict[str, Preference]:
    """Say how to read each label that is both a code and a name, going by the other labels.

    >>> preferences(["Fr", "Ga"]), preferences(["French", "Ga"])
    ({'Ga': 'code'}, {'Ga': 'name'})
    """
    labels = list(dict.fromkeys(labels))
    if all(len(label) <= 3 and label.islower() for label in labels):
        return {}  # codes, so the slow index of names needn't load
    votes: dict[tuple[str, int | None], set[Preference]] = {}
    both = []
    for label in labels:
        as_code, as_name = lookup(label, prefer="code"), lookup(label, prefer="name")
        if as_code == as_name and as_code:
            vote: Preference = "code" if is_code(as_code[0]) else "name"
            for length in (len(label), None):
                votes.setdefault((_case(label), length), set()).add(vote)
        elif [each.code for each in as_code] != [each.code for each in as_name]:
            both.append(label)
    if sum(len(label) == 2 and label.istitle() for label in labels) > 1:  # En and De
        votes.setdefault(("mixed", 2), votes.get(("mixed", None)) or {"code"})
    casts = {
        label: votes.get((_case(label), len(label))) or votes.get((_case(label), None), set())
        for label in both
    }
    return {label: next(iter(cast)) for label, cast in casts.items() if len(cast) == 1}


def match_labels(
    labels: Iterable[str], *, allow_groups: bool = True
) -> dict[str, Match | UnknownLanguage]:
    """Return each label's match, or the error that says why it has none.

    A caller that allows a group, such as Kalenjin, counts all its `members` or shows `stand_ins`.
    """
    labels = list(dict.fromkeys(labels))
    prefer = preferences(labels)
    capitals = all(label.isupper() for label in labels)
    found: dict[str, Match | UnknownLanguage] = {}
    failures = 0
    for label in labels:
        try:
            # R and pandas write a missing label as NA or NaN, which are also Nauru and Min Nan.
            if label in ("", "NaN") or (label == "NA" and not capitals):
                raise UnknownLanguage("no language is given.")
            if failures >= _MOST_SUGGESTIONS and not (lookup(label) or _name_with_code(label)):
                raise UnknownLanguage(f"unknown language {label!r}.")
            meant = _name_with_code(label) or resolver.match(label, prefer=prefer.get(label))
            if not allow_groups and len(codes := resolver.members(meant.code)) > 1:
                choices = listed(map(resolver.named, codes), most=12)
                message = f"{label!r} is a group of languages. Name each that you mean: {choices}."
                raise UnknownLanguage(message, tuple(codes))
            found[label] = meant
        except UnknownLanguage as error:
            found[label], failures = error, failures + 1
    return _kept_apart(found)


def narrowed(labels: Iterable[str], details: Iterable[str]) -> list[str]:
    """Return the code that the script, dialect or country beside each label picks, or the label.

    >>> narrowed(["aze", "Arabic", "Hindi"], ["Arab", "Moroccan", "Latin"])
    ['azb', 'ary', 'Hindi']
    """
    return list(map(cache(_narrowed), labels, details))


def _narrowed(label: str, detail: str) -> str:
    if not detail or len(found := lookup(label)) != 1:
        return label
    code, name = found[0].code, resolver.name_of(found[0].code)
    as_tag = list(filter(is_code, lookup(f"{code}-{detail}")))
    # Read as a name, the code of Irish would be Ga.
    as_name = [] if is_code(found[0]) else lookup(f"{label} ({detail})")
    for picks in (as_tag, lookup(f"{name} ({detail})"), as_name):
        if len(picks) == 1 and individual(picks[0].code) != individual(code):
            return picks[0].code
    # "Swiss German" is a language's own name, while "Jersey French" only happens to be a nickname.
    for each in lookup(f"{detail} {name}"):
        if resolver.name_of(each.code) == f"{detail} {name}":
            return each.code
    others = {each.code for each in lookup(detail) + lookup(f"{detail} {name}")} - {code}
    members = [each for each in others if whole(each) == code]
    return members[0] if len(members) == 1 else label


def stand_ins(found: Iterable[Match | UnknownLanguage]) -> list[str]:
    """Return a sentence for each macrolanguage among the matches, naming what is counted for it."""
    codes = dict.fromkeys(each.code for each in found if isinstance(each, Match))
    return list(filter(None, map(resolver.stand_in, codes)))


def _kept_apart(found: dict[str, Match | UnknownLanguage]) -> dict[str, Match | UnknownLanguage]:
    """A file that also has `zgh` has not inherited FLORES-200's slip, so its tzm_Tfng is `tzm`."""
    standard = [label for label, each in found.items() if getattr(each, "code", "") == "zgh"]
    tagged = [label for label in standard if label.lower().startswith("tzm")]
    return found | dict.fromkeys(tagged if tagged != standard else (), Match("tzm", "tag"))


def _name_with_code(label: str) -> Match | None:
    """Read "Swahili (sw)" or "sw [Swahili]", if the two halves agree."""
    if not (halves := _BRACKETED.fullmatch(label)) or lookup(label):
        return None
    for code, name in (halves.groups(), halves.groups()[::-1]):
        wholes = {each.code for each in lookup(name, prefer="name")}
        meant = set(map(individual, wholes))
        for each in lookup(code, prefer="code"):
            # "Kurdish (ckb)" agrees too: the code says which member.
            if is_code(each) and meant & {individual(each.code), individual(whole(each.code))}:
                return each
            if whole(each.code) != each.code and whole(each.code) in wholes:  # Kurdish (Kurmanji)
                return each
    return None


def is_code(found: Match) -> bool:
    """Say whether a label matched as a code or tag, and not as a name."""
    return found.method == "tag" or found.method.endswith("code")


def summaries(labels: Sequence[str]) -> set[str]:
    """Return the labels, such as Avg or All, that head a summary of the languages beside them.

    Several are also codes. `min` is Minangkabau unless `max` is there too, and `sd` is Sindhi
    unless it follows a mean.

    >>> sorted(summaries(["ind", "min", "avg", "sd"]))
    ['avg', 'sd']
    """
    labels = list(dict.fromkeys(labels))
    words = [unicodedata.normalize("NFKC", label).casefold().rstrip(".:") for label in labels]
    found: set[str] = set()
    for place, (label, word) in enumerate(zip(labels, words, strict=True)):
        follows_summary = place > 1 and labels[place - 1] in found
        if word in ("all", "std"):
            shape = (_case(label), len(label))
            alike = sum((_case(other), len(other)) == shape for other in labels)
            summary = alike <= LONG_LIST or place in (0, len(labels) - 1) or follows_summary
        elif word in ("min", "max"):
            summary = len(labels) <= LONG_LIST and {"min", "max"} <= set(words)
        elif word in ("sd", "se", "med", "var"):
            summary = follows_summary
        else:
            summary = _SUMMARY.fullmatch(word) is not None and not lookup(label)
        if summary:
            found.add(label)
    return found


def _case(label: str) -> str:
    return "lower" if label.islower() else "upper" if label.isupper() else "mixed"
