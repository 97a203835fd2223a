"""Speakers of every living language, in the world or in a place, from any source."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from langequity import inventory, resolver
from langequity.errors import UserError, one_of
from langequity.inventory import ANY, FIRST, added_up, own_counts
from langequity.inventory.headcount import STAND_IN_SPEAKERS
from langequity.inventory.place_names import Place, chosen_countries, countries_in
from langequity.readers import populations
from langequity.readers.user_file import printable_name

SOURCES = {
    "today": "censuses, surveys and Unicode’s estimates, 2026",
    "ethnologue": "Ethnologue 2018",
}
#: What `speakers` may be, besides a user's own counts.
CHOICES = SOURCES | {"first": "censuses and estimates of first languages"}
Speakers: TypeAlias = str | Path | pd.Series


def speakers_in(place: Place, speakers: Speakers = "today") -> pd.DataFrame:
    """Return a place's languages, largest first, with both counts of their speakers there.

    `speakers`, from `low` to `high`, counts a bilingual once for each language. `first_language`,
    from `first_low` to `first_high`, counts each person once and adds up to the population.
    `source`, `year` and `first_source` are those of the country with most of each, and `split`
    says how a total was shared out to it.

    Args:
        place: A country's name or code, a UN region or subregion, or several of them, as a list
            or with commas.
        speakers: As for `speaker_counts`.

    >>> speakers_in("Niger").index[0]
    'hau'
    """
    if not (countries := countries_in(place)):
        raise UserError("no place given. Name a country, a region or a subregion")
    table = added_up(by_country(speakers, countries))
    return table.sort_values("speakers", ascending=False, kind="stable")


def speaker_counts(
    speakers: Speakers = "today", *, country: Place = (), region: Place = (), first: bool = False
) -> pd.Series:
    """Return a positive count for every living language by code, or for those of a place.

    Args:
        speakers: "today" for the inventory's counts; "first" for its first languages;
            "ethnologue" for the table that Blasi et al. released, which is read from upstream;
            or your own counts, as a file or a Series by code, which replace ours for the
            languages and countries that they list.
        country: Count only the speakers in these countries, and in `region`. Another source's
            world totals are shared among countries as ours are.
        region: UN regions or subregions. One that holds a named country is narrowed to it.
        first: Count first languages, with your own table applied. A language that is nobody's
            first counts as one person's, so that it may still be scored and counts at tau 0.

    >>> bool(speaker_counts(country="Kenya")["som"] < speaker_counts()["som"])
    True
    """
    return speaker_ranges(speakers, country=country, region=region, first=first)["speakers"]


def speaker_ranges(
    speakers: Speakers = "today", *, country: Place = (), region: Place = (), first: bool = False
) -> pd.DataFrame:
    """Return the `speakers` of `speaker_counts`, with the `low` and `high` of their range.

    Counts from another source have no range, unless the user's table gives one.
    """
    countries = chosen_countries(country=country, region=region)
    rows = by_country(speakers, countries)
    sums = rows[FIRST if first else ANY].groupby("code").sum().set_axis(ANY, axis="columns")
    if not countries:
        # Rounding undoes the sharing out of a world total.
        sums = sums.reindex(inventory.living(), fill_value=1).round(3)
    return sums.clip(lower=1) if first or str(speakers) == "first" else sums


def speaker_table(
    speakers: Speakers = "today", *, country: Place = (), region: Place = ()
) -> pd.DataFrame:
    """Return a place's counts as a table to save, edit and pass back as `speakers`.

    It has a row for each language in each country, with both counts, their ranges and sources.

    >>> speaker_table(country="NA").loc[0, ["language", "code", "country"]].tolist()
    ['Ndonga', 'ndo', 'Namibia']
    """
    rows = both_counts(speakers, chosen_countries(country=country, region=region))
    rows[ANY] = rows[ANY].clip(lower=1)
    rows[ANY + FIRST] = rows[ANY + FIRST].round().astype(int)
    rows = rows.reset_index().join(inventory.languages()["name"].rename("language"), on="code")
    rows["country"] = rows["country"].map(inventory.places()["name"])
    counts = ["speakers", "first_language", *ANY[1:], *FIRST[1:]]
    table = rows[["language", "code", "country", *counts, "source", "first_source"]]
    order = ["country", "first_language", "speakers"]
    table = table.sort_values(order, ascending=[True, False, False], ignore_index=True)
    return table.dropna(subset="country")


def by_country(speakers: Speakers = "today", countries: Sequence[str] = ()) -> pd.DataFrame:
    """Return the inventory's `speakers_by_country`, with the counts that `speakers` chooses."""
    if isinstance(speakers, str) and not _is_file(speakers):
        one_of("speaker source", speakers, [*CHOICES, "a file of your own counts"])
        rows = _from_source(speakers).copy()
    else:
        rows = own_counts.applied(speakers, _from_source("today"), name=source_name(speakers))
    return rows[rows.index.isin(countries, level="country")] if countries else rows


def both_counts(speakers: Speakers, countries: Sequence[str] = ()) -> pd.DataFrame:
    """Return `by_country` for a caller that needs second languages, which "first" leaves out."""
    return by_country("today" if str(speakers) == "first" else speakers, countries)


def source_name(speakers: Speakers = "today") -> str:
    """Return the words that name a source of counts in a caption.

    >>> source_name("ethnologue")
    'Ethnologue 2018'
    """
    if isinstance(speakers, pd.Series):
        return "your own counts"
    return CHOICES.get(str(speakers)) or f"your table {printable_name(Path(speakers).name)}"


def _is_file(text: str) -> bool:
    return text not in CHOICES and bool(Path(text).suffix or Path(text).expanduser().exists())


@cache
def _from_source(source: str) -> pd.DataFrame:
    """Return a source's rows, with one in no country for a language that has only the stand-in."""
    rows = inventory.speakers_by_country()
    placeless = inventory.with_stand_ins().query("kind == 'living'").drop(rows.index.unique("code"))
    placeless = placeless.rename(columns=lambda name: name.removeprefix("speakers_"))
    placeless = placeless.assign(country="").set_index("country", append=True)
    rows = pd.concat([rows, placeless])[rows.columns].astype(dict.fromkeys(ANY + FIRST, float))
    if source == "first":
        rows[ANY], rows["source"] = rows[FIRST], rows["first_source"]
    elif source == "ethnologue":
        # It doesn't say who has which language first, so our first languages stand.
        counts = ethnologue_counts().reindex(inventory.living()).fillna(STAND_IN_SPEAKERS)
        rows[ANY] = own_counts.spread(pd.DataFrame(dict.fromkeys(ANY, counts)), rows)[ANY]
        rows = rows.assign(source=source_name(source), year=2018)
    return rows


def ethnologue_counts() -> pd.Series:
    """Return the positive counts of the authors' full table, by inventory code."""
    table = populations.ethnologue()
    table = table[table > 0]
    found = {label: resolver.lookup(label, prefer="code") for label in table.index}
    current = {label: matches[0].code for label, matches in found.items() if matches}
    # A retired code's speakers join its successor's, but `mao` is only another code for `mri`.
    retired = [label for label in current if found[label][0].method == "retired code"]
    counts = table.drop(retired).groupby(current).max()
    counts = counts.add(table[retired].groupby(current).sum(), fill_value=0)
    # The table mostly counts first languages, and Standard Arabic is nobody's.
    counts["arb"] = counts["ara"]
    is_whole = counts.index != counts.index.map(resolver.individual)
    return counts[~is_whole].combine_first(counts[is_whole].rename(resolver.individual))
