"""The 2020 class list, joined to codes. It is read from upstream each time and never stored."""

from functools import cache

import pandas as pd

from langequity import inventory, resolver
from langequity.readers import cldf, joshi
from langequity.sources import fetch
from langequity.store import own_table
from langequity.tables.typology import entry_codes

AMBIGUOUS = "unmatched: names several languages"
UNKNOWN = "unmatched: no code found"


def classes_2020(*, patient: bool = True) -> pd.DataFrame:
    """Return `resource_class`, `listed_as` and `method` for each inventory code on the list.

    Where synonyms disagree (slovene 0, slovenian 3) the highest class wins: resources were
    found under one name, and the other's 0 only records that nothing was found under it.
    Raises `UpstreamUnavailable` if the list can't be had; at once, if `patient` is false.
    """
    for file in (joshi.FILE, cldf.WALS_ENTRIES):
        fetch(*file, patient=patient)
    lines = matches().dropna(subset="code").rename(columns={"name": "listed_as"})
    ranked = lines.sort_values(["resource_class", "listed_as"], ascending=[False, True])
    return ranked.drop_duplicates("code").set_index("code").sort_index()


def matches() -> pd.DataFrame:
    """Return each line's `name` and `resource_class`, its inventory `code` and match `method`."""
    return _matches().copy()


@cache
def _matches() -> pd.DataFrame:
    lines = joshi.class_list()
    corrected = own_table("corrections/class_list", index_col="name")["code"].to_dict()
    names = cldf.wals_entries()["name"].str.lower()
    exact = entry_codes("wals").rename(names).dropna().to_dict()
    varieties: dict[str, set[str]] = {}
    for name in names:
        codes = varieties.setdefault(name.partition(" (")[0], set())
        codes.update([exact[name]] if name in exact else [])
    macrolanguages = set(inventory.codes()["macrolanguage"].dropna())

    def match(name: str) -> tuple[str | None, str]:
        if name in corrected:
            return corrected[name], "correction"
        # A name is never read as a code: "tat" is not Tatar.
        found = resolver.lookup(name, prefer="name")
        named = [each for each in found if each.method in resolver.NAME_KINDS]
        official = [each for each in named if each.method == "ISO name"]
        # WALS files "Pashto" under one variety, but the resources are the whole language's.
        if whole := [each for each in official if each.code in macrolanguages]:
            return whole[0]
        if name in exact:
            return exact[name], "WALS name"
        # The list cuts "Karen (Sgaw)" to "karen", which elsewhere names an unrelated language.
        if name in varieties:
            if len(varieties[name]) == 1:
                return min(varieties[name]), "WALS name without its qualifier"
            named = [each for each in official if each.code in varieties[name]]
        if len(named) == 1:
            return named[0]
        return None, AMBIGUOUS if named or varieties.get(name) else UNKNOWN

    table = lines.join(pd.DataFrame(map(match, lines["name"]), columns=["code", "method"]))
    return table.assign(code=table["code"].map(resolver.individual, na_action="ignore"))
