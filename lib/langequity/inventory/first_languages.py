"""Each person once, by first language and country. docs/speakers.md has the rule."""

import numpy as np
import pandas as pd

from langequity.inventory import headcount
from langequity.inventory.census_counts import WRITTEN_NORMS
from langequity.readers import cldr
from langequity.store import own_table

# These are learnt at school wherever they aren't the main language.
_SCHOOL_LANGUAGES = ("eng", "fra", "spa", "por", "deu", "ita", "rus", "nld")
#: The share of its speakers for whom a language of each kind is the first, if no table says.
_FIRST_FOR = {"main": 1, "local": 1, "lingua franca": 0.2, "school": 0.01, "written": 0}
# A table is used if it names the first language of at least this share of people.
_COMPLETE = 0.55
# Languages that a table leaves out get at least this share of people: a poll misses more of them.
_MISSED = {"census": 0.01, "corrected": 0.01, "survey": 0.05}
# A census this much older than a survey gives way to it.
_OUTDATED = 25
# The rule is checked on languages that a table or the rule gives this share of a country.
_CHECKED = 0.001


def with_first_languages(rows: pd.DataFrame, errors: pd.DataFrame) -> pd.DataFrame:
    """Add first languages to `headcount.estimates`, raising any `speakers` that are fewer.

    Args:
        rows: Speakers by code and country.
        errors: The result of `rule_errors`, which sets the range where the rule is used.
    """
    known = _known(rows["speakers"])
    # A language that only a table lists is left out where it is a handful of migrants.
    handful = (headcount.population_of(known) / 100).clip(upper=1_000)
    known = known[known.index.isin(rows.index) | (known["count"] >= handful)]
    rows = rows.reindex(rows.index.union(known.index))
    table = _ruled(rows).join(known)
    table = table.assign(first=_by_country(table))
    first, ruled = table["first"], table["count"].isna()

    down, up = headcount.margins(first, table["source"])
    error = errors.reindex(table["kind"], fill_value=0).set_axis(table.index)
    low = (first * error["low"]).where(ruled, np.fmin(first / down, table["least"]))
    high = (first * error["high"]).where(ruled, np.fmax(first * up, table["most"]))
    # A local language's count is as unsure as its speakers, all of whom may have it first.
    is_local = ruled & (table["kind"] == "local")
    low = low.mask(is_local, np.fmin(low, first * rows["low"] / rows["speakers"]))
    high = high.mask(is_local, np.fmax(high, rows["high"]))

    raised = ~(first <= 1.05 * rows["speakers"])
    rows.loc[raised, "source"] = table["source"].fillna("rule")
    rows.loc[raised, ["year", "split"]] = table[["year"]].assign(split="first languages")
    rows["speakers"] = np.fmax(rows["speakers"], first)
    ends = headcount.rounded(pd.DataFrame({"low": low, "high": high}))
    ends = ends.clip(upper=headcount.population_of(rows), axis=0)
    rows["low"] = rows["low"].mask(raised, rows["low"].fillna(ends["low"]).clip(lower=1))
    rows["high"] = np.fmax(rows["high"].mask(raised, np.fmax(rows["high"], ends["high"])), first)
    # Whoever has a language first speaks it, so neither end can pass that of `speakers`.
    return rows.assign(
        first_language=first,
        first_low=ends["low"].clip(upper=np.fmin(first, rows["low"])),
        first_high=ends["high"].clip(first, rows["high"]),
        first_source=table["source"].fillna("rule"),
    )


def rule_errors() -> pd.DataFrame:
    """Hide every census and survey, apply the rule, and compare it with the hidden tables."""
    ruled = _ruled(headcount.estimates(with_tables=False))
    ruled["first"] = _by_country(ruled.assign(count=np.nan))
    counted = _tables()["count"]
    table = ruled.join(counted, how="outer").fillna({"kind": "unknown", "first": 0})
    table = table[table.index.isin(counted.index.unique("country"), level="country")]
    # Otherwise small territories, unlike the countries that need the rule, would set the range.
    table = table[headcount.population_of(table) >= 1_000_000]
    table["count"] = _by_country(table.assign(source="census")).where(table["count"] > 0)
    # Tables seldom name every local language, but one that omits English says that it has few.
    table["count"] = table["count"].fillna(0).where(table["kind"] != "local", table["count"])
    shares = table[["first", "count"]].div(headcount.population_of(table), axis=0)
    countries = len(table.index.unique("country"))
    missed = (shares["count"] - shares["first"]).clip(lower=0).groupby(table["kind"]).sum()
    checked = shares[shares.max(axis="columns") >= _CHECKED].dropna()
    ratios = (
        (checked["count"] / checked["first"]).where(checked["first"] > 0).groupby(table["kind"])
    )
    return (
        pd.DataFrame(
            {
                "countries": countries,
                "checked": ratios.count(),
                "low": ratios.quantile(0.1),
                "median": ratios.median(),
                "high": ratios.quantile(0.9),
                "missed": missed / countries,
            }
        )
        .reindex(["sole", *_FIRST_FOR, "unknown"])
        .drop("written")
    )


def shared_out(total: float, weights: pd.Series, limits: pd.Series) -> pd.Series:
    """Share a total by weight. What would pass a limit goes to those who have room.

    >>> shared_out(12, pd.Series([1, 1, 1]), pd.Series([2, 9, 9])).tolist()
    [2.0, 5.0, 5.0]
    """
    weight, limit = weights.to_numpy(float), limits.to_numpy(float)
    parts, free = np.zeros(len(weight)), weight > 0
    while free.any():
        parts[free] = weight[free] * max(total - parts[~free].sum(), 0) / weight[free].sum()
        if not (over := parts > limit).any():
            break
        parts[over], free = limit[over], free & ~over
    return pd.Series(parts, weights.index)


def _ruled(rows: pd.DataFrame) -> pd.DataFrame:
    """Return each language's `kind` in its country, and the first speakers `expected` of it."""
    speakers = rows["speakers"].fillna(0)
    codes, countries = (speakers.index.get_level_values(level) for level in ("code", "country"))
    is_school = codes.isin(_SCHOOL_LANGUAGES)
    is_written, is_common = (
        codes.isin(WRITTEN_NORMS),
        speakers.index.isin(headcount.lingua_francas()),
    )
    people = headcount.population_of(speakers)
    settled = cldr.territories()["region"][countries].isin(["Europe", "Americas"]).to_numpy()
    foreign = is_school & ~settled & (speakers < 0.9 * people)
    largest = speakers.mask(foreign | is_written | is_common, 0).groupby("country").idxmax()
    is_main = speakers.index.isin(largest) & (speakers > people / 2) & ~is_common & ~is_written
    kinds = {
        "main": is_main,
        "written": is_written,
        "lingua franca": is_common,
        "school": is_school,
    }
    kind = pd.Series(np.select(list(kinds.values()), list(kinds), "local"), speakers.index)
    first = speakers * kind.map(_FIRST_FOR)
    others = first.mask(is_main, 0).groupby("country").transform("sum")
    # Where counts overlap, a main language keeps half its speakers, unless it is a school's.
    least = (speakers / 2).mask(is_school, speakers / 20)
    first = first.mask(is_main, np.fmax(people - others, least))
    # The rule is much surer where hardly anything else is spoken.
    kind = kind.mask(is_main & (first >= 0.95 * people), "sole")
    undated = rows["source"].isin(["qwanqwa", "order of magnitude"])
    return pd.DataFrame({"kind": kind, "speakers": speakers, "expected": first, "undated": undated})


def _fitted(rows: pd.DataFrame, people: float) -> pd.Series:
    """Return one country's first languages: its `count`s, and the rule's for the rest."""
    counted = rows["count"].notna()
    first = rows["count"].fillna(rows["expected"])
    room, main = people - first[counted].sum(), ~counted & rows["kind"].isin(["sole", "main"])
    if room <= (1 - _COMPLETE) * people:
        source = rows["source"].mode()[0]
        limits = first[~counted]
        if source != "corrected":  # a table would have named a larger language
            limits = limits.clip(upper=max(first[counted].min(), people / 100))
        # Small languages are the likeliest to be left out whole, so large ones give way first.
        first[~counted] = shared_out(max(room, people * _MISSED[source]), limits**0.5, limits)
        free = first >= people / 100
        if source == "survey":  # a cited share mends a poll, so it isn't stretched with it
            free &= rows["source"] != "corrected"
    elif main.any():
        first[main] = max(room - first[~counted & ~main].sum(), first[main].sum() / 2)
        free = ~counted
    else:
        # Lingua francas take the rest, up to half their speakers, and then large, undated counts.
        common = ~counted & (rows["kind"] == "lingua franca")
        left = max(room - first[~counted & ~common].sum(), first[common].sum())
        first[common] = shared_out(left, first[common], rows["speakers"][common] / 2)
        free = ~counted & ~common & rows["undated"] & (first >= people / 1000)
        if not free.any() or first.sum() > people:
            free = ~counted
    if free.any():
        first[free] *= (people - first[~free].sum()) / first[free].sum()
    first = headcount.rounded(first, digits=3)
    first[first.idxmax()] += people - first.sum()
    return first


def _by_country(table: pd.DataFrame) -> pd.Series:
    people = headcount.populations()
    return pd.concat(_fitted(rows, people[country]) for country, rows in table.groupby("country"))


def _known(speakers: pd.Series) -> pd.DataFrame:
    """Return the tables' counts and the cited ones, which replace them or add to them."""
    cited = own_table("corrections/first_languages").dropna(subset="percent")
    cited = (
        cited.assign(code=cited["code"].str.split())
        .explode("code")
        .reset_index(names="row")
        .set_index(["code", "country"])
    )
    # A figure for several languages is shared by their speakers there, or else evenly.
    size = speakers.reindex(cited.index)
    size = size.where(size.notna().groupby(cited["row"]).transform("all"), 1)
    part = size / size.groupby(cited["row"]).transform("sum")
    count = part * cited["percent"] / 100 * headcount.population_of(cited)
    years = cited["year"].groupby(["code", "country"]).max()
    count = count.groupby(["code", "country"]).sum()
    cited = pd.DataFrame({"count": count, "source": "corrected", "year": years})
    tables = _tables().drop(cited.index, errors="ignore")
    room = headcount.populations().sub(count.groupby("country").sum(), fill_value=0)
    factor = (room / tables["count"].groupby("country").sum()).clip(0, 1)
    tables["count"] = tables["count"].mul(factor.dropna(), level="country")
    return pd.concat([tables, cited])


def _tables() -> pd.DataFrame:
    """Return each language's `count` in its country's best table of first languages."""
    rows = headcount.tables().copy()
    people = rows["country"].map(headcount.populations())
    # Where a poll allows several mother tongues, some name the English that they learnt.
    is_official = pd.MultiIndex.from_frame(rows[["code", "country"]]).isin(headcount.official())
    rows = rows[~(rows["polled"] & (rows["code"] == "eng") & ~is_official)]
    rows = rows[(~rows["any_use"] | rows["at_home"]) & ~rows["code"].isin(WRITTEN_NORMS)]
    named = (rows["once"] / people[rows.index]).groupby(rows["table"]).transform("sum")
    rows = rows[named >= _COMPLETE]
    # Those who gave two answers are mostly counted again under the largest language.
    by_table = rows.groupby("table")["once"]
    excess = (by_table.transform("sum") - people[rows.index]).clip(lower=0)
    largest = rows.index.isin(by_table.idxmax())
    rows["count"] = rows["once"] - excess.clip(upper=rows["once"] / 2) * largest

    tables = rows.groupby("table")[["country", "year", "source", "polled", "stated_first"]].first()
    tables["rank"] = (
        tables["year"] + _OUTDATED * (tables["source"] == "census") + tables["stated_first"]
    )
    tables["languages"] = by_table.size()
    best = tables.sort_values(["rank", "languages"]).groupby("country").tail(1)
    polls = tables[tables["country"].isin(best.loc[best["polled"], "country"])]
    earliest = polls.query("source == 'survey'").groupby("country")["year"].idxmin()
    rows = rows[rows["table"].isin(best.index.union(earliest))]
    table = rows.groupby(["code", "country"]).agg(
        least=("people", "min"),
        most=("grown", "max"),
        source=("source", "first"),
        year=("year", "max"),
    )
    newest = rows[rows["table"].isin(best.index)].groupby(["code", "country"])["count"].sum()
    oldest = rows[rows["table"].isin(earliest)].groupby(["code", "country"])["count"].sum()
    return table.assign(count=_between_polls(oldest, newest))


def _between_polls(oldest: pd.Series, newest: pd.Series) -> pd.Series:
    """Average a country's oldest survey with its newest poll. Elsewhere the newest table stands.

    Recent polls ask which language is now used at home. For a language that is learnt later in
    life, such as French, that is several times too many, so the mean is geometric.
    """
    oldest, newest = oldest.align(newest, fill_value=0)
    has_both = oldest.groupby("country").transform("sum") > 0
    is_learnt = newest.index.isin(_SCHOOL_LANGUAGES, level="code")
    is_learnt |= newest.index.isin(headcount.lingua_francas())
    # Polls' shares under a hundredth were left out.
    geometric = np.sqrt(newest * oldest.clip(lower=headcount.population_of(oldest) / 100))
    mean = ((oldest + newest) / 2).mask(is_learnt & (newest > oldest), geometric)
    return mean.where(has_both, newest)
