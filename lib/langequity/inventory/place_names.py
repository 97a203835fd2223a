"""From the names and codes that people give places to the countries that they mean."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import chain

import pandas as pd

from langequity import inventory
from langequity.errors import UserError
from langequity.store import own_table
from langequity.wording import in_words

Place = str | Iterable[str]
#: By a label's key: each kind of place that has the label, with its name and its countries.
_Index = dict[str, dict[tuple[str, str], list[str]]]
_SHORT_FORMS = {"st": "saint", "rep": "republic", "dem": "democratic", "fed": "federal"}
_SHORT_FORMS |= {"sar": "special administrative region"}
#: The words that official names add to a country's own.
_TITLE = re.compile(
    r"\b(republic|kingdom|state|commonwealth|principality|sultanate|union|grand duchy|independent"
    r"|federal|federative|democratic|socialist|people['’]s|islamic|arab|hashemite|bolivarian|rb"
    r"|plurinational)\b"
)
#: "Taiwan, China" and "Georgia, US" have two readings even when they stand alone.
_ALSO_COUNTRIES = ("TW", "GE")


def countries_in(place: Place) -> list[str]:
    """Return the two-letter codes of the countries in a place, or in several.

    Places are countries (by name or code), UN regions or subregions, as a list or with commas.

    >>> countries_in("drc, NA, Côte d'Ivoire")
    ['CD', 'NA', 'CI']
    """
    found = [code for label in _labels(place) for code in _one(label)[1]]
    return list(dict.fromkeys(found))


def chosen(*, country: Place = (), region: Place = ()) -> dict[str, list[str]]:
    """Return the countries of each place named. A region yields to a named country within it."""
    countries = dict(_one(label, "country") for label in _labels(country))
    named = {code for codes in countries.values() for code in codes}
    regions = dict(_one(label, "region") for label in _labels(region))
    return countries | {name: codes for name, codes in regions.items() if named.isdisjoint(codes)}


def chosen_countries(*, country: Place = (), region: Place = ()) -> list[str]:
    """Return the codes of all the `chosen` countries, each once."""
    return list(dict.fromkeys(chain(*chosen(country=country, region=region).values())))


def place_name(*, country: Place = (), region: Place = ()) -> str:
    """Return the words for a choice of places.

    >>> place_name(country="ng,gh", region="east africa"), place_name()
    ('Nigeria, Ghana and Eastern Africa', 'the world')
    """
    return in_words(chosen(country=country, region=region) or ["the world"])


def _labels(place: Place) -> list[str]:
    """Split at commas, but for those within a name such as "Korea, Republic of"."""
    texts = list(place) if isinstance(place, Iterable) and not isinstance(place, str) else [place]
    for text in texts:
        if not isinstance(text, str):
            raise UserError(f"a place must be text, got {text!r}. Quote the codes NA and NO")
    parts = [part.strip() for part in ",".join(texts).split(",") if part.strip()]
    if not parts and "," in "".join(texts):
        raise UserError("a comma names no place. Name a country or a UN region, or leave it out.")
    labels = parts[:1]
    for part in parts[1:]:
        before, joined = labels[-1], f"{labels[-1]}, {part}"
        # A code stands alone: PE,RU is not Peru.
        if len(before) > 3 and _meanings(joined):
            labels[-1] = joined
        elif not _may_lie_in(before, part):
            labels.append(part)
        # Alone, "Hong Kong, China" is an address. In a list, China may be one more place.
        elif len(texts) > 1 or len(parts) > 2 or _code(before) in _ALSO_COUNTRIES:
            raise UserError(
                f"{joined!r} may be one place or two. "
                f"Write {before!r} alone, or {_code(before)},{_code(part)} for both."
            )
    return labels


def _may_lie_in(name: str, country: str) -> bool:
    """Say whether a name, not a code, is followed by a country that some lists write after it."""
    return len(name) > 3 and _code(name) in _written_before().get(_code(country), [])


@cache
def _written_before() -> pd.Series:
    return own_table("corrections/place_pairs", index_col="country")["after"].str.split()


def _meanings(label: str) -> dict[tuple[str, str], list[str]]:
    """Read a name as it is, turned about ("Virgin Islands, British"), or without its title."""
    name, _, rest = label.replace("(", ",").partition(",")
    plain = _TITLE.sub("", _spelt_out(label))
    for form in (label, f"{rest} {name}", plain if len(_key(plain)) > 3 else ""):
        if _key(form) in _index():
            return _index()[_key(form)]
    return _meanings(name) if label.endswith(")") and rest and _may_lie_in(name, rest) else {}


def _code(label: str) -> str:
    return ",".join(code for codes in _meanings(label).values() for code in codes)


def _one(label: str, prefer: str | None = None) -> tuple[str, list[str]]:
    """Return a place's name and countries. `prefer` decides if Micronesia is a country."""
    meanings = _meanings(label)
    if not meanings:
        near = get_close_matches(_key(label), [key for key in _index() if len(key) > 3], cutoff=0.7)
        names = dict.fromkeys(name for key in near for _, name in _index()[key])
        hint = f"Did you mean {' or '.join(names)}?" if names else "Name a country or a UN region."
        raise UserError(f"unknown place {label.strip()!r}. {hint}")
    meanings = {key: codes for key, codes in meanings.items() if key[0] == prefer} or meanings
    if len(meanings) > 1:
        choices = [f"{name} ({', '.join(codes)})" for (_, name), codes in meanings.items()]
        raise UserError(f"{label.strip()!r} may mean {' or '.join(choices)}. Use the codes.")
    (_, name), codes = next(iter(meanings.items()))
    return name, list(codes)


def _key(label: str) -> str:
    return re.sub(r"\b(the|of)\b|[\W_]", "", _spelt_out(label))


def _spelt_out(label: str) -> str:
    words = unicodedata.normalize("NFKD", label).casefold().replace("&", " and ")
    return re.sub(r"\w+", lambda word: _SHORT_FORMS.get(word[0], word[0]), words)


@cache
def _index() -> _Index:
    places, index = inventory.places(), _Index()

    def add(label: str, kind: str, name: str, codes: Iterable[str]) -> None:
        index.setdefault(_key(label), {})[kind, name] = list(codes)

    places["official"] = inventory.subtags().set_index("subtag")["name"]
    for code, name, *others in places[["name", "alpha3", "official"]].itertuples():
        for label in filter(pd.notna, (code, name, *others)):
            add(label, "country", name, [code])
    add("world", "region", "the world", places.index)
    for column in ("region", "subregion"):
        for name, codes in places.groupby(column).groups.items():
            add(name, "region", name, codes)
    for label, meant in own_table("corrections/place_names")[["label", "places"]].to_numpy():
        if meant in places.index:
            add(label, "country", places.at[meant, "name"], [meant])
        else:
            parts = meant.split(";")
            inside = places.index.isin(parts) | places["subregion"].isin(parts)
            add(label, "region", meant if len(parts) == 1 else label, places.index[inside])
    return index
