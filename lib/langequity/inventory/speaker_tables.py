"""The stored tables of speakers by country, and of the countries themselves."""

import pandas as pd

from langequity.inventory import first_languages, headcount
from langequity.readers import cldr
from langequity.store import derived

#: The two counts, each with the ends of its range.
ANY = ["speakers", "low", "high"]
FIRST = ["first_language", "first_low", "first_high"]
_SOURCES = ("iso639", "qwanqwa", "cldr", "babel", "glottolog", "lang-nav")


@derived(*_SOURCES, name="inventory/speakers_by_country", index=["code", "country"])
def speakers_by_country() -> pd.DataFrame:
    """Speakers of each living language in each country, of any use and as a first language."""
    return first_languages.with_first_languages(headcount.estimates(), first_language_errors())


@derived(*_SOURCES, name="inventory/first_language_errors", index="kind", digits=3)
def first_language_errors() -> pd.DataFrame:
    """How far the rule for first languages is off, in countries whose tables are hidden from it."""
    return first_languages.rule_errors()


def added_up(rows: pd.DataFrame) -> pd.DataFrame:
    """Add up rows of `speakers_by_country` over countries. The largest gives the other columns."""
    others = rows.index.names.difference(["country"])

    def largest(count: str, *columns: str) -> pd.DataFrame:
        ranked = rows.sort_values(count, kind="stable")[list(columns)]
        return ranked.groupby(others).last(skipna=False)

    sums = rows[[*ANY, *FIRST]].astype(float).groupby(others).sum()
    # With `speakers=first`, a language that is nobody's first counts as one person's.
    table = sums[ANY].replace(0, 1).join(largest("speakers", "source", "year", "split"))
    return table.join(sums[FIRST]).join(largest("first_language", "first_source"))


@derived(*_SOURCES, name="inventory/places", index="country", digits=3)
def places() -> pd.DataFrame:
    """Countries and territories: UN regions, population, and how thin their speaker counts are."""
    rows = speakers_by_country()
    census = rows[rows["source"] == "census"].groupby("country")
    guessed = rows["source"].isin(["order of magnitude", "stand-in"])
    names = pd.DataFrame({"name": cldr.current_names(), "alpha3": cldr.three_letter_codes()})
    table = names.join(cldr.territories()[["region", "subregion"]], how="right").assign(
        population=headcount.populations(),
        languages=rows.groupby("country").size(),
        guessed=guessed.groupby("country").sum(),
        census_share=census["speakers"].sum() / rows["speakers"].groupby("country").sum(),
        census_year=census["year"].max(),
    )
    return table.dropna(subset="languages").fillna({"census_share": 0})
