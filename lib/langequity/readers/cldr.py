"""Territories and language tags, from the CLDR and IANA files in language-data and Babel."""

from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

import pandas as pd

# CLDR's own names for these are made for sorted menus, and read badly in a sentence.
_EVERYDAY_NAMES = {
    "CD": "DR Congo",
    "CG": "Republic of the Congo",
    "HK": "Hong Kong",
    "MM": "Myanmar",
    "MO": "Macao",
    "PS": "Palestine",
}


@cache
def subtags() -> pd.DataFrame:
    """Return the script, region and variant parts of language tags, with their English names."""
    from language_data.registry_parser import parse_registry

    rows = [
        (entry["Subtag"], entry["Type"], entry["Description"][0])
        for entry in parse_registry()
        if entry["Type"] in ("script", "region", "variant") and ".." not in entry["Subtag"]
    ]
    return pd.DataFrame(rows, columns=["subtag", "kind", "name"])


def territories() -> pd.DataFrame:
    """Return each territory's population, GDP (at purchasing power parity) and UN regions."""
    names = subtags().set_index("subtag")["name"]
    inside = {
        member: group.attrib["type"]
        for group in _supplement().iterfind("territoryContainment/group")
        if not {"status", "grouping"} & set(group.attrib)
        for member in group.attrib["contains"].split()
    }
    table = pd.DataFrame(
        territory.attrib for territory in _supplement().iterfind("territoryInfo/territory")
    ).set_index("type")
    subregion = table.index.to_series().map(inside)
    return pd.DataFrame(
        {
            "name": names,
            "population": table["population"].astype(float),
            "gdp": table["gdp"].astype(float),
            "subregion": subregion.map(names),
            "region": subregion.map(inside).map(names),
        },
        index=table.index.rename("country"),
    )


def three_letter_codes() -> pd.Series:
    """Return each territory's three-letter code, indexed by its two-letter code."""
    mappings = _supplement().iterfind("codeMappings/territoryCodes")
    return pd.Series({each.attrib["type"]: each.get("alpha3") for each in mappings}).dropna()


def language_shares() -> pd.DataFrame:
    """Return the share of each territory's people who use a language, first or second."""
    rows = [
        (
            territory.attrib["type"],
            use.attrib["type"],
            float(use.attrib["populationPercent"]) / 100,
            use.get("officialStatus"),
        )
        for territory in _supplement().iterfind("territoryInfo/territory")
        for use in territory.iterfind("languagePopulation")
    ]
    return pd.DataFrame(rows, columns=["country", "tag", "share", "official"])


def current_shares() -> pd.DataFrame:
    """Return the rows of `language_shares` from Babel, whose CLDR is newer but has no GDP."""
    from babel.core import get_global

    rows = [
        (country, tag, use["population_percent"] / 100, use["official_status"])
        for country, uses in get_global("territory_languages").items()
        for tag, use in uses.items()
    ]
    return pd.DataFrame(rows, columns=["country", "tag", "share", "official"])


def current_names() -> pd.Series:
    """Return each territory's everyday English name, by its two-letter code."""
    from babel import Locale

    return pd.Series(dict(Locale("en").territories) | _EVERYDAY_NAMES).str.replace("&", "and")


@cache
def _supplement() -> ElementTree.Element:
    return ElementTree.fromstring(
        (files("language_data") / "data" / "supplementalData.xml").read_bytes()
    )
