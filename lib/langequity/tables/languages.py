"""The one list of languages that every analysis counts."""

from functools import cache

import pandas as pd

from langequity import inventory
from langequity.tables.classes import resource_classes


def languages(*, living_only: bool = True) -> pd.DataFrame:
    """Return the living individual languages of ISO 639-3, indexed by code.

    Columns include `name`, `speakers`, `resource_class`, `glottocode`, `family`, `region`,
    `subregion`, `countries` and `signed`. Speakers include second-language users, and lie between
    `speakers_low` and `speakers_high`. `speakers_source` and `speakers_year` say where most of a
    count comes from, or that it is the stand-in. `first_language`, from `first_low` to
    `first_high`, counts each person once, and may be 0. A macrolanguage is never a row.

    Args:
        living_only: If false, also list extinct, historical and constructed languages. They
            carry no demand, so their `speakers` is missing.

    >>> languages().loc["som", ["name", "family", "region"]].tolist()
    ['Somali', 'Afro-Asiatic', 'Africa']
    """
    return _table(living_only).copy()


@cache
def _table(living_only: bool) -> pd.DataFrame:
    table = inventory.with_stand_ins()
    # Glottolog's family misses a few sign languages.
    signed = table["family"].eq("Sign Language") | table["name"].str.contains("Sign Language")
    table = table.assign(signed=signed, resource_class=resource_classes())
    return table[table["kind"] == "living"] if living_only else table
