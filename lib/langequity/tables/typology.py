"""WALS and Grambank by language code, and what they say of each language."""

from functools import cache

import pandas as pd

from langequity import inventory, resolver
from langequity.analysis import typology
from langequity.analysis.taxonomy import RICH_CLASS
from langequity.errors import UpstreamUnavailable, one_of
from langequity.readers import cldf
from langequity.store import derived
from langequity.tables.classes import resource_classes
from langequity.tables.languages import languages

DATABASES = {"wals": "WALS", "grambank": "Grambank"}
SOURCES = ("wals", "grambank", "grambank-values", "qwanqwa", "fineweb2")
BOTH = [{"database": "grambank"}]


@cache
def entry_codes(database: str) -> pd.Series:
    """Return the ISO 639-3 code of each entry, which is missing where there is none.

    In Grambank a dialect takes its language's code. WALS's own code stands unless the entry's
    name and Glottocode agree on another, as they do for Central Aymara. An entry that spans several
    codes goes to the one that bears its name, or else to the most spoken. One without a current
    code is looked up by Glottocode, then by name.
    """
    if one_of("database", database, DATABASES) == "grambank":
        parents = cldf.grambank_entries()
        found = [_codes(entry) or _codes(parent) for entry, parent in parents.items()]
        return pd.Series([codes[0] if codes else None for codes in found], parents.index)
    speakers = inventory.languages()["speakers"].dropna().to_dict()

    def code_of(name: str, glottocode: str, iso_codes: str) -> str | None:
        listed = [code for label in iso_codes.split() for code in _codes(label)]
        named = [each.code for each in resolver.lookup(name, prefer="name")]
        if len(named) == 1 and named == _codes(glottocode):
            return named[0]
        if listed:
            own = [code for code in named if resolver.individual(code) in listed]
            return max(own or listed, key=lambda code: speakers.get(code, 0))
        found = _codes(glottocode) or named
        return found[0] if len(found) == 1 else None

    entries = cldf.wals_entries()
    return pd.Series([code_of(**row) for row in entries.to_dict("records")], entries.index)


def _codes(label: str) -> list[str]:
    return [each.code for each in resolver.lookup(label, prefer="code")] if label else []


@cache
def attested(database: str) -> pd.DataFrame:
    """Return which inventory code has which category. A language has those of all its dialects."""
    codes, values = entry_codes(database).dropna().map(resolver.individual), cldf.values(database)
    return typology.attestation(values["entry"].map(codes), values["category"])


@cache
def grammars() -> pd.DataFrame:
    """Return which code has which Grambank value. A language has its best-described dialect's."""
    try:
        values, codes = cldf.values("grambank"), entry_codes("grambank").dropna()
    except UpstreamUnavailable as error:
        raise UpstreamUnavailable(f"comparing grammars needs Grambank, but we {error}") from None
    known = values.groupby("entry").size()[codes.index].sort_values(ascending=False, kind="stable")
    best = codes[known.index].map(resolver.individual).drop_duplicates()
    return typology.attestation(values["entry"].map(best), values["category"])


@cache
def classified(database: str, taxonomy: str) -> tuple[pd.DataFrame, pd.Series]:
    """Return `attested` for the languages that have a class, and their classes."""
    table, classes = attested(database), resource_classes(taxonomy)
    table = table[table.index.isin(classes.index)]
    return table.loc[:, table.any()], classes.loc[table.index]


def with_ignored(database: str, taxonomy: str, rich_class: int) -> tuple[pd.DataFrame, pd.Index]:
    """Return `attested` for the languages that have a class, and its ignored categories."""
    table, classes = classified(database, taxonomy)
    counts = typology.coverage(table, classes)
    return table, typology.ignored_categories(counts, rich_class=rich_class)


@derived(*SOURCES, also=BOTH, index="code")
def gaps(
    database: str = "wals", taxonomy: str = "today", rich_class: int = RICH_CLASS
) -> pd.DataFrame:
    """Each language's number of coded features, and of ignored categories among them."""
    table, ignored = with_ignored(database, taxonomy, rich_class)
    features = typology.coded(table).sum(axis=1)
    return pd.DataFrame({"features": features, "ignored": table[ignored].sum(axis=1)})


@derived("wals", "grambank", "grambank-values", index="code", text=["neighbours"])
def neighbours() -> pd.DataFrame:
    """The three living languages whose grammar agrees most with each language's."""
    found, living = [], languages().index
    # Grambank comes first, because it codes far more features for each language.
    for database, least in {"grambank": 50, "wals": 20}.items():
        marks = attested(database)
        nearest = typology.nearest_neighbours(marks, among=living, count=3, least_shared=least)
        found.append(nearest.str.join(" ").to_frame().assign(database=database))
    table = pd.concat(found)
    return table[~table.index.duplicated()].sort_index()
