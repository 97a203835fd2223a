"""Speakers in many places at once, for pages on which the reader chooses the place."""

import pandas as pd

from langequity import inventory
from langequity.inventory import added_up
from langequity.inventory.counts import Speakers, by_country
from langequity.inventory.place_names import Place, chosen_countries, place_name


def place_menu(*, country: Place = (), region: Place = ()) -> pd.DataFrame:
    """Return the `name`, `kind` and `countries` of the place named, or else of every place.

    The index is a country's code, or any other place's name in lower case with hyphens.

    >>> place_menu(country="Namibia").index[0], place_menu().at["western-africa", "kind"]
    ('NA', 'subregion')
    """
    known = inventory.places()
    rows = [("the world", "region", list(known.index))]
    for kind in ("region", "subregion"):
        rows += [(name, kind, list(codes)) for name, codes in known.groupby(kind).groups.items()]
    names = known["name"].sort_values(key=lambda name: name.str.normalize("NFKD").str.lower())
    rows += [(name, "country", [code]) for code, name in names.items()]
    if codes := chosen_countries(country=country, region=region):
        kind = "country" if len(codes) == 1 else "region"
        rows = [(place_name(country=country, region=region), kind, codes)]
    menu = pd.DataFrame(rows, columns=["name", "kind", "countries"])
    words = menu["name"].str.lower().str.removeprefix("the ").str.replace(r"\W+", "-", regex=True)
    keys = words.mask(menu["kind"] == "country", menu["countries"].str[0])
    return menu.set_index(keys.rename("place"))


def speakers_by_place(menu: pd.DataFrame, speakers: Speakers = "today") -> pd.DataFrame:
    """Return a row for each language of each place in a `place_menu`, the largest first.

    It holds both counts, with your own table applied: `speakers`, `low` and `high`, and
    `first_language`, `first_low` and `first_high`. `source` and `first_source` are those of the
    country with most of each, and `yours` is true where your table changed either. `by_census` is
    how many of the speakers a census counted, and `census_year` the newest such census.

    >>> speakers_by_place(place_menu(country="Niger")).loc[0, ["place", "code"]].tolist()
    ['NE', 'hau']
    """
    countries = menu["countries"].explode().rename("country").reset_index()
    rows = countries.merge(by_country(speakers).reset_index())
    rows = rows.set_index(["place", "code", "country"])
    census = rows[rows["source"] == "census"].groupby(["place", "code"])
    yours = rows["source"].str.startswith("your") | rows["first_source"].str.startswith("your")
    table = added_up(rows).assign(
        by_census=census["speakers"].sum(),
        census_year=census["year"].max(),
        yours=yours.groupby(["place", "code"]).any(),
    )
    table = table.drop(columns=["year", "split"]).fillna({"by_census": 0}).reset_index()
    return table.sort_values("speakers", ascending=False, kind="stable", ignore_index=True)
