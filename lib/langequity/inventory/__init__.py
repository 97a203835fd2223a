"""The inventory of languages and places, built from the packages, censuses and our corrections."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from langequity.inventory import census_counts, first_languages, headcount
from langequity.readers import cldr, iso639, qwanqwa
from langequity.resolver import individual
from langequity.store import derived, own_table

#: The two counts, each with the ends of its range.
ANY = ["speakers", "low", "high"]
FIRST = ["first_language", "first_low", "first_high"]
_SOURCES = ("iso639", "qwanqwa", "cldr", "babel", "glottolog", "lang-nav")
# Qualifiers that tell apart two entries of the standard, not two languages.
_CLERICAL = r" \((?:individual language|macrolanguage|1453-|post 1500)\)"
#: How a macrolanguage's resources join those of its standard member.
_RESOURCES = {"wikipedia_articles": "max", "wikipedia_editors": "max", "datasets": "sum"}
# A country with this share of a language's speakers is listed even if it isn't a home.
_SETTLED = 0.1
# Glottolog files languages under these headings without claiming that they are related.
_NOT_FAMILIES = (
    *("Isolate", "Unclassified", "Unclassifiable", "Unattested", "Bookkeeping", "Pidgin"),
    *("Sign Language", "Artificial Language", "Mixed Language", "Speech Register"),
)


@derived(*_SOURCES, index=["code", "country"])
def speakers_by_country() -> pd.DataFrame:
    """Speakers of each living language in each country, of any use and as a first language."""
    return first_languages.with_first_languages(headcount.estimates(), first_language_errors())


@derived(*_SOURCES, index="kind", digits=3)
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


@derived(*_SOURCES, index="country", digits=3)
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


@derived(*_SOURCES, index="code", digits=5)
def languages() -> pd.DataFrame:
    """Every individual language of ISO 639-3, with family, place, speakers and resources."""
    facts = qwanqwa.languoids().reindex(iso639.codes().index)
    table = census_counts.individuals()[["name", "kind", "macrolanguage"]]
    table["name"] = _shown_names()
    table = table.join(facts[["glottocode", "family", "latitude", "longitude"]])
    # Glottolog files an isolate under no family.
    table["family"] = table["family"].fillna(
        table["glottocode"].notna().map({True: "Isolate", False: "Unclassified"})
    )
    rows = speakers_by_country()
    renamed = {name: f"speakers_{name}" for name in ("low", "high", "source", "year")}
    table = table.join(_places(rows["speakers"], table[["latitude", "longitude"]].dropna()))
    table = table.join(added_up(rows).drop(columns="split").rename(columns=renamed))
    resources = facts[list(_RESOURCES)].astype(float).fillna(0)
    return table.join(resources.groupby(individual).agg(_RESOURCES))


@cache
def living() -> pd.Index:
    return languages().query("kind == 'living'").index


def among(codes: Iterable[str], wanted: Iterable[str]) -> np.ndarray:
    """Do what `isin` does, which is a hundred times slower on thousands of Arrow strings."""
    return pd.Index(wanted, dtype="str").unique().get_indexer(codes) >= 0


def with_stand_ins() -> pd.DataFrame:
    """Return `languages`, in which a living language that nobody counted has the stand-in."""
    table = languages()
    uncounted = (table["kind"] == "living") & table["speakers"].isna()
    count, margin = headcount.STAND_IN_SPEAKERS, headcount.MARGINS["stand-in"]
    for columns in (["speakers", "speakers_low", "speakers_high"], FIRST):
        table.loc[uncounted, columns] = [count, count / margin, count * margin]
    table.loc[uncounted, ["speakers_source", "first_source"]] = "stand-in"
    return table


def lineages() -> pd.Series:
    """Return each code's family, or the code itself where it has no known relative."""
    family = languages()["family"]
    return family.mask(family.isin(_NOT_FAMILIES), family.index.to_series())


def _places(speakers: pd.Series, points: pd.DataFrame) -> pd.DataFrame:
    """Give each language its countries, and the region of the one that is most likely its home."""

    def joined(pairs: pd.MultiIndex) -> pd.Series:
        return pairs.to_frame(index=False).groupby("code")["country"].agg(" ".join)

    homes, total = headcount.homes(), speakers.groupby("code").transform("sum")
    room = pd.Series(headcount.populations()[homes.get_level_values("country")].to_numpy(), homes)
    overflows = total > room.groupby("code").sum().reindex(speakers.index, level="code")
    settled = speakers.index[speakers >= _SETTLED * total]
    main = headcount.homes(main_only=True)
    countries = joined(homes.union(settled).union(speakers.index[overflows]))

    # Without a majority in a main country, it goes with the nearest one-country language.
    from scipy.spatial import KDTree

    anchors = countries[(countries.str.len() == 2) & countries.index.isin(points.index)]
    _, nearest = KDTree(points.loc[anchors.index]).query(points, k=40)
    home = dict(speakers.reindex(main, fill_value=0).groupby("code").idxmax().tolist())
    choices = joined(homes)
    for code, neighbours in zip(points.index, anchors.to_numpy()[nearest], strict=True):
        own = choices.get(code, neighbours[0]).split()
        home[code] = next((each for each in neighbours if each in own), home.get(code))
    home |= dict(main.intersection(speakers.index[speakers > total / 2]).tolist())
    home |= own_table("corrections/countries", index_col="code")["home"].dropna().to_dict()
    regions = cldr.territories().loc[list(home.values()), ["region", "subregion"]]
    return regions.set_axis(list(home)).assign(countries=countries, main_countries=joined(main))


@derived("iso639", "qwanqwa", index="code")
def relatives() -> pd.DataFrame:
    """The three living languages that Glottolog puts closest to each, ties going to the nearest."""
    table = languages().join(qwanqwa.languoids()["lineage"])
    found = {}
    for _, members in table[~table["family"].isin(_NOT_FAMILIES)].groupby("family"):
        branches = members["lineage"].str.get_dummies(" ").to_numpy(float)
        north, east = np.radians(members[["latitude", "longitude"]].to_numpy().T)
        points = np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
        # Of two points on a globe, the nearer has the larger dot product.
        nearness = np.nan_to_num(points @ points.T, nan=-1).round(12)
        ranks = np.lexsort([-nearness, -branches @ branches.T])
        is_living, codes = (members["kind"] == "living").to_numpy(), members.index.to_numpy()
        for own, order in enumerate(ranks):
            found[codes[own]] = " ".join(codes[order[is_living[order] & (order != own)][:3]])
    listed = pd.Series(found).rename_axis("code").sort_index()
    return listed[listed != ""].to_frame("relatives")


@derived("iso639", index="code")
def codes() -> pd.DataFrame:
    """Every active ISO 639-3 code, macrolanguages included, with the name that the book shows."""
    return iso639.codes()[["macrolanguage"]].assign(name=_shown_names())


def _shown_names() -> pd.Series:
    """Drop clerical qualifiers, unless the bare name would lead to another language.

    An outsiders' name gives way to the one in corrections/names.csv.
    """
    table, standard = iso639.codes(), own_table("corrections/standard_members")["member"]
    other_member = table["macrolanguage"].notna() & ~table.index.isin(standard)
    names = table["name"].where(other_member, table["name"].str.replace(_CLERICAL, "", regex=True))
    names.update(own_table("corrections/names", index_col="code")["name"])
    return names


@derived("iso639", index="label")
def withdrawn() -> pd.DataFrame:
    """Retired codes that have no single successor, with the registrar's remedy."""
    retired = iso639.retirements()
    retired = retired[retired["code"].isna() & ~retired["label"].isin(iso639.codes().index)]
    return retired.set_index("label")[["name", "remedy"]].sort_index()


@derived("cldr", text=["subtag"])
def subtags() -> pd.DataFrame:
    """The scripts, regions and variants that may follow a language in a tag, with their names."""
    return cldr.subtags()
