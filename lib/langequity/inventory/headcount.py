"""Speakers by language and country, from sources that disagree. docs/speakers.md has the rule."""

from functools import cache

import numpy as np
import pandas as pd

from langequity.inventory import census_counts
from langequity.readers import censuses, cldr, glottolog, iso639, qwanqwa
from langequity.resolver import individual
from langequity.store import own_table

#: Speakers assumed for a living language without a count, so that it still counts at every tau.
#: It is about the median of those languages in the table that Blasi et al. released.
STAND_IN_SPEAKERS = 5_000
#: A range reaches at least this factor either way, by source.
MARGINS = {
    "census": 1.15,
    "corrected": 1.2,
    "survey": 1.3,
    "CLDR": 1.3,
    "qwanqwa": 1.35,
    "order of magnitude": 3.3,
    "stand-in": 10,
}
# Outside counts of a minority language are further off than that, and mostly lower. With these
# factors down and up, the ranges hold four fifths of them.
_MINORITY_MARGINS = (2.2, 1.5)
# Sources also disagree on who speaks a larger language, unless most of its country does.
_REGIONAL_MARGINS = (1.5, 1.3)
_KEY = ["code", "country"]
_COUNTED, _PART, _UNCOUNTED = "counted here", "share of a group", "no count here"
# Sources further apart than this factor are taken to count different things.
_RIVAL = 3
# A table's count this many times a language's total is that of a namesake or of a group.
_MISLABELLED = 20
# A smaller community outside a language's home countries is left out.
_ABROAD = 1_000
# Countries of this size get equal shares of a total: a border language is not larger in India.
_LARGE_COUNTRY = 10_000_000
# Below this, neighbours often have the same round count by coincidence.
_LARGE = 50_000


def estimates(*, with_tables: bool = True) -> pd.DataFrame:
    """Return `speakers`, `low`, `high`, `source`, `year` and `split` by code and country."""
    totals = _totals()
    shared = _split(totals)
    stated = _plausible(_cldr_counts(shared["speakers"]), totals)
    if with_tables:
        stated = pd.concat([_unless_overlooked(stated), _newest(tables())], ignore_index=True)
    counted = _winners(stated)
    rows = pd.concat([counted, _left_over(shared, counted["speakers"], totals["speakers"])])
    rows = rows[rows.index.isin(homes()) | (rows["speakers"] >= _ABROAD)]
    cited = own_table("corrections/speakers").dropna(subset="speakers")
    rows = _top_up(rows, totals.drop(cited["code"]).query("source == 'qwanqwa'")["speakers"])
    rows = _correct(rows, cited)
    most = population_of(rows).where(rows["source"] == "stand-in") / 100
    rows["speakers"] = np.fmin(rows["speakers"], most)
    down, up = margins(rows["speakers"], rows["source"])
    rows["low"] = rows["speakers"] * np.fmin(rows["low"], 1 / down)
    rows["high"] = rows["speakers"] * np.fmax(rows["high"], up)
    counts = rounded(rows[["speakers", "low", "high"]].clip(lower=1))
    counts = counts.clip(upper=population_of(rows), axis=0)
    return counts.join(rows[["source", "year", "split"]]).sort_index()


def margins(counts: pd.Series, sources: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Return the least factors by which each count's range reaches down and up."""
    is_small = counts.groupby("code").transform("sum") < 10_000_000
    is_minority = is_small & (counts < population_of(counts) / 10)
    sizes = [is_minority, counts < population_of(counts) / 2]
    down, up = (
        sources.map(MARGINS).clip(lower=np.select(sizes, least, 1))
        for least in zip(_MINORITY_MARGINS, _REGIONAL_MARGINS, strict=True)
    )
    return down, up


def rounded(counts: pd.DataFrame | pd.Series, digits: int = 2) -> pd.DataFrame | pd.Series:
    """Round counts of people to significant digits, or to 100,000."""
    size = np.floor(np.log10(np.maximum(counts.to_numpy(), 1)))
    step = (10 ** (size + 1 - digits)).clip(1, 100_000)
    return (counts / step).round() * step


@cache
def tables() -> pd.DataFrame:
    """Return the rows of `census_counts.counts` that may be believed."""
    totals = _totals()
    return _plausible(census_counts.counts(_split(totals)["speakers"], populations()), totals)


@cache
def official() -> pd.MultiIndex:
    """Return each language with the countries where it is official, in whole or in part."""
    rows = _cldr().dropna(subset="official")
    return pd.MultiIndex.from_arrays([rows["label"].map(individual), rows["country"]]).unique()


@cache
def lingua_francas() -> pd.MultiIndex:
    """Return each language with the countries where most of its speakers have another first."""
    listed = own_table("corrections/lingua_francas", index_col="code")["countries"]
    countries = listed.str.split().explode()
    return pd.MultiIndex.from_arrays([countries.index, countries], names=_KEY)


@cache
def homes(*, main_only: bool = False) -> pd.MultiIndex:
    """Return each language with its main and official countries, and then Glottolog's others."""
    standard = _standard()["member"]
    stated = _cldr().dropna(subset="official").set_index("label")["country"]
    listed = pd.concat([_main_countries(), stated.rename(_wholes())])
    inherited = listed[listed.index.isin(standard.index)].rename(standard)
    for more, always in ((glottolog.countries(), not main_only), (inherited, False)):
        listed = pd.concat([listed, more[always | ~more.index.isin(listed.index)]])
    known = listed.index.isin(census_counts.individuals().index)
    listed = listed[known & listed.isin(populations().index)]
    return pd.MultiIndex.from_arrays([listed.index, listed], names=_KEY).unique().sort_values()


@cache
def populations() -> pd.Series:
    """Return today's population of each inhabited territory that has a UN region."""
    people = censuses.populations().reindex(cldr.territories().dropna(subset="region").index)
    return people[people > 0]


def _main_countries() -> pd.Series:
    """Return qwanqwa's short list of countries for each language, or ours in its place."""
    stated = own_table("corrections/countries", index_col="code")["countries"].dropna().str.split()
    listed = stated.combine_first(qwanqwa.languoids()["countries"]).explode()
    return listed[listed.isin(populations().index)]  # a few are regions, such as West Africa


@cache
def _totals() -> pd.DataFrame:
    """Return each living language's total before any census, and its source."""
    facts, codes, standard = qwanqwa.languoids(), iso639.codes(), _standard()
    cited = own_table("corrections/speakers").query("country.isna()").set_index("code")["speakers"]
    counts = facts["speakers"].astype(float).reindex(codes.index)
    unchecked = facts.drop([*_cldr()["label"], *standard.index], errors="ignore")
    counts.update(_shares_of_copied_totals(unchecked.drop(cited.index, errors="ignore")))
    counts[cited.index] = cited
    for code, row in standard.query("count != 'own' and member not in @cited.index").iterrows():
        others = counts[codes["macrolanguage"] == code].drop(row["member"], errors="ignore").sum()
        counts[row["member"]] = counts[code] - (others if row["count"] == "remainder" else 0)
    counts = counts[(codes["kind"] == "living") & ~codes.index.isin(standard.index)]
    rough = _rough_counts().reindex(homes()).dropna().groupby("code").sum()
    bands = (3 * 10 ** np.floor(np.log10(rough))).clip(30, 300_000).reindex(counts.index)
    source = np.select([counts > 0, bands > 0], ["qwanqwa", "order of magnitude"], "stand-in")
    speakers = counts.where(counts > 0, bands).fillna(STAND_IN_SPEAKERS)
    return pd.DataFrame({"speakers": speakers, "source": source})


def _shares_of_copied_totals(facts: pd.DataFrame) -> pd.Series:
    """Split a large count evenly among the related neighbours that all carry it."""
    columns = ["family", "speakers", "latitude", "longitude"]
    large = facts.loc[facts["speakers"] > _LARGE, columns].dropna().reset_index()
    pairs = large.merge(large, on=["family", "speakers"], suffixes=("", "_other"))
    near = pairs.query("(latitude - latitude_other)**2 + (longitude - longitude_other)**2 <= 1")
    sharing = near["code"].value_counts()
    return (facts["speakers"].astype(float) / sharing[sharing > 1]).dropna()


def _split(totals: pd.DataFrame) -> pd.DataFrame:
    """Share each total among the language's home countries, by their rough counts."""
    rows = pd.DataFrame(index=homes()).join(totals, how="inner")
    total, rough = rows["speakers"], _rough_counts().reindex(rows.index)
    known = rough.groupby("code").transform("sum")
    # If the rough counts leave most of it, that goes to the main countries without one.
    is_open = rows.index.isin(homes(main_only=True)) & rough.isna() & (known < total / 2)
    size = population_of(rows).clip(upper=_LARGE_COUNTRY).where(is_open)
    left = (total - known) * size / size.groupby("code").transform("sum")
    weight = rough.fillna(left)
    rows["speakers"] *= weight / weight.groupby("code").transform("sum")
    rows["split"] = np.select(
        [total.groupby("code").transform("size") == 1, weight.isna(), known > 0],
        ["only country", _UNCOUNTED, "by rough counts"],
        "by population",
    )
    rows = rows[weight.notna() | (rows["source"] != "stand-in")]
    rows.loc[weight.isna(), "source"] = "stand-in"
    return rows.fillna({"speakers": (total / 100).clip(upper=STAND_IN_SPEAKERS)})


def _newest(rows: pd.DataFrame) -> pd.DataFrame:
    """Return what the newest table of each kind says of each language in each country."""
    # A poll asks in clusters, so a smaller share may be one or two villages.
    rows = rows[~rows["polled"] | (rows["grown"] >= 0.03 * rows["country"].map(populations()))]
    named = rows.groupby([*_KEY, "source"])["whole"].transform("any")
    rows = rows.assign(split=np.where(rows["whole"], _COUNTED, _PART))[rows["whole"] | ~named]
    newest = rows.sort_values(["year", "speakers"], kind="stable")
    return newest.drop_duplicates([*_KEY, "source", "any_use"], keep="last")


def _unless_overlooked(rows: pd.DataFrame) -> pd.DataFrame:
    """Drop CLDR's large foreign languages, English apart, where a full census finds none."""
    census = tables().query("source == 'census'")
    named = census.groupby(["country", "table"])["once"].sum().groupby("country").max()
    full = named.index[named >= 0.95 * populations()[named.index]]
    foreign = ~pd.MultiIndex.from_frame(rows[_KEY]).isin(homes().union(lingua_francas()))
    return rows[
        ~(foreign & rows["country"].isin(full) & (rows["share"] >= 0.03) & (rows["code"] != "eng"))
    ]


def _cldr_counts(shared: pd.Series) -> pd.DataFrame:
    """Return what CLDR says of each language in each country."""
    rows = _cldr().assign(source="CLDR", any_use=True, year=np.nan)
    rows = rows[rows["country"].isin(populations().index) & (rows["share"] > 0)]
    rows = rows.assign(label=rows["label"].replace(_wholes()))
    rows["speakers"] = rows["share"] * rows["country"].map(populations())
    # A large share for English here is often the literacy rate, so it is only the top of the range.
    schooled = rows["country"].map(cldr.territories()["region"]).isin(["Africa", "Asia"])
    guessed = schooled & (rows["label"] == "eng") & rows["share"].between(1 / 3, 0.9)
    rows["grown"] = rows["speakers"].where(guessed)
    rows["people"] = rows["grown"] / 5
    rows.loc[guessed, "speakers"] /= 2
    # A macrolanguage's count is shared among the members at home in that country.
    members = shared.rename("part").reset_index()
    members["label"] = members["code"].map(iso639.codes()["macrolanguage"])
    members["part"] /= members.groupby(["label", "country"])["part"].transform("sum")
    rows = rows.merge(members.dropna(), on=["label", "country"], how="left")
    rows["code"] = rows["code"].fillna(rows["label"].map(individual))
    rows["speakers"] *= rows["part"].fillna(1)
    rows["split"] = np.where(rows["part"] < 1, _PART, _COUNTED)
    ranked = rows.assign(whole=rows["split"] == _COUNTED).sort_values(["whole", "speakers"])
    return ranked.drop_duplicates(_KEY, keep="last")


def _plausible(rows: pd.DataFrame, totals: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows of languages that aren't living, and those that seem mislabelled."""
    known = totals["speakers"].where(totals["source"] == "qwanqwa", np.inf)
    ceiling = rows["code"].map((_MISLABELLED * known).clip(lower=_LARGE))
    return rows[ceiling.notna() & ((rows["speakers"] <= ceiling) | (rows["source"] == "CLDR"))]


def _winners(rows: pd.DataFrame) -> pd.DataFrame:
    """Choose one candidate for each pair. `low` and `high` are its rivals, as factors of it."""
    shared = pd.MultiIndex.from_frame(rows[_KEY]).isin(official().union(lingua_francas()))
    counts_all = rows["any_use"] & (rows["split"] == _COUNTED)
    # A census of first languages misses those who learn a language, and a poll of any use doesn't.
    census = (rows["source"] == "census") & (counts_all | ~shared)
    rows = rows.assign(first=census | ((rows["source"] == "survey") & counts_all))
    ranked = rows.sort_values(["first", "speakers"], kind="stable")
    best = ranked.drop_duplicates(_KEY, keep="last").set_index(_KEY)
    # A count is a rival both as made and as grown with its country.
    rivals = rows.melt(_KEY, rows.columns.intersection(["speakers", "people", "grown"]))
    rivals = rivals.join(best["speakers"], on=_KEY)
    factor = (rivals["value"] / rivals["speakers"]).where(lambda f: f.between(1 / _RIVAL, _RIVAL))
    bounds = factor.groupby([rivals["code"], rivals["country"]]).agg(low="min", high="max")
    return best[["speakers", "source", "year", "split"]].join(bounds)


def _left_over(shared: pd.DataFrame, counted: pd.Series, totals: pd.Series) -> pd.DataFrame:
    """Return the uncounted home countries, cut to what the counted ones leave of the total."""
    rows = shared.drop(counted.index, errors="ignore")
    room = totals.sub(counted.groupby("code").sum(), fill_value=0)
    factor = (room / rows["speakers"].groupby("code").sum()).clip(0, 1)
    least = _rough_counts().reindex(rows.index)
    cut = rows["speakers"].mul(factor.dropna(), level="code")
    spent = least.isna() & (cut < rows["speakers"].clip(upper=STAND_IN_SPEAKERS) / 2)
    rows.loc[spent, ["source", "split"]] = ["stand-in", _UNCOUNTED]
    return rows.assign(speakers=least.fillna(STAND_IN_SPEAKERS).clip(cut, rows["speakers"]))


def _top_up(rows: pd.DataFrame, totals: pd.Series) -> pd.DataFrame:
    """Raise a language to a larger total, unless a census counts it in its main country."""
    census = (rows["source"] == "census") & (rows["split"] == _COUNTED)
    settled = census[rows["speakers"].groupby("code").idxmax()].droplevel("country")
    summed = rows["speakers"].groupby("code").sum().reindex(totals.index)
    short = totals[(totals > 1.1 * summed) & ~settled.reindex(totals.index, fill_value=True)]
    rows = _scaled(rows, short, free=~census, source="qwanqwa")
    codes = rows.index.get_level_values("code")
    now = rows["speakers"].groupby("code").sum()
    for rival in (totals, summed):
        factor = (rival / now).where(lambda f: f.between(1 / _RIVAL, _RIVAL)).reindex(codes)
        rows["low"] = np.fmin(rows["low"], factor.to_numpy())
        rows["high"] = np.fmax(rows["high"], factor.to_numpy())
    return rows


def _correct(rows: pd.DataFrame, cited: pd.DataFrame) -> pd.DataFrame:
    """Apply the cited counts: those for one country, then the totals."""
    cited = cited.assign(
        low=cited["low"] / cited["speakers"], high=cited["high"] / cited["speakers"]
    )
    local = cited.dropna(subset="country").set_index(_KEY)[["speakers", "low", "high", "year"]]
    local = local.assign(source="corrected", split=_COUNTED)
    rows = pd.concat([rows.drop(local.index, errors="ignore"), local])
    totals = cited[cited["country"].isna()].set_index("code")
    rows = _scaled(rows, totals["speakers"], free=~rows.index.isin(local.index), source="corrected")
    changed = rows.index[rows["source"] == "corrected"].difference(local.index)
    columns = ["low", "high", "year"]
    rows.loc[changed, columns] = totals.loc[changed.get_level_values("code"), columns].to_numpy()
    return rows


def _scaled(rows: pd.DataFrame, totals: pd.Series, *, free: pd.Series, source: str) -> pd.DataFrame:
    """Move the free rows until each language adds up to its total.

    A language rises in its main countries only, and falls wherever it is at home. Each country's
    share of non-speakers is raised to one power, so that small shares move in proportion and
    none passes the whole population.
    """
    gap = totals.sub(rows["speakers"].groupby("code").sum()).dropna()
    gap = gap.reindex(rows.index, level="code")
    largest = rows["speakers"] == rows["speakers"].groupby("code").transform("max")
    rises = (gap >= 0) & (rows.index.isin(homes(main_only=True)) | largest)
    falls = (gap < 0) & rows.index.isin(homes())
    free = free & (rises | falls) & (rows["split"] != _UNCOUNTED)
    moved = rows[free]
    codes, population = moved.index.get_level_values("code"), population_of(moved)
    wanted = totals.sub(rows["speakers"].mask(free, 0).groupby("code").sum()).reindex(codes)
    others = np.log1p(-(moved["speakers"] / population).clip(upper=0.99))
    # Once the largest is full, what is missing must not land on a small minority elsewhere.
    limit = (_RIVAL * others).mask(largest[free], np.log(0.01))
    for _ in range(200):
        speakers = -np.expm1(others) * population
        factor = wanted.to_numpy() / speakers.groupby("code").transform("sum")
        others = (others * factor).clip(limit, -1e-12)
    split = moved["split"].replace([_COUNTED, _PART], "by local counts")
    moved = moved.assign(speakers=speakers, source=source, year=np.nan, split=split)
    return pd.concat([rows[~free], moved]).reindex(rows.index)


def population_of(rows: pd.DataFrame | pd.Series) -> pd.Series:
    """Return the population of each row's country."""
    return populations()[rows.index.get_level_values("country")].set_axis(rows.index)


@cache
def _cldr() -> pd.DataFrame:
    """Return CLDR's shares with ISO 639-3 labels. `resolve` is built on this, so can't help."""
    uses, short = cldr.current_shares(), iso639.codes()["two_letter"].dropna()
    language = uses["tag"].str.partition("_")[0]
    labels = language.map(pd.Series(short.index, index=short)).fillna(language)
    return census_counts.mended(uses.assign(label=labels, table=""))


@cache
def _rough_counts() -> pd.Series:
    rows = census_counts.mended(censuses.rough_counts().assign(table=""))
    return rows.rename(columns={"label": "code"}).groupby(_KEY)["people"].max()


def _standard() -> pd.DataFrame:
    return own_table("corrections/standard_members", index_col="code")


def _wholes() -> dict[str, str]:
    """Return the macrolanguages whose counts are those of their standard member."""
    return _standard().query("count == 'whole' or code == 'zho'")["member"].to_dict()
