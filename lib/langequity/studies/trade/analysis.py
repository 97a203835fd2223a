"""Trade between language communities, as demand for translation (Blasi et al. 2022, App. A).

`reports` have the columns `reporter`, `partner` and `millions`, with each reporter's total under
the partner "World". `shares` is each language's share of each country, by country and code. A
*community* is one language's speakers in all the reporting countries.
"""

from collections.abc import Sequence

import pandas as pd

from langequity.analysis.routes import PAIR

WORLD = "World"
#: Text travels with the goods, so each flow calls for translation in one direction.
DIRECTIONS = {
    "imports": {"partner": "source", "community": "target"},
    "exports": {"community": "source", "partner": "target"},
}
#: A country that has not reported for a year is taken at a report at most this much older.
OLDEST_YEARS = 4


def latest_reports(reports: pd.DataFrame, year: int) -> pd.DataFrame:
    """Keep each reporter's latest `year` that names partners, up to the given one."""
    recent = reports[reports["year"].between(year - OLDEST_YEARS, year)]
    latest = recent[recent["partner"] != WORLD].groupby("reporter")["year"].max()
    return recent[recent["year"] == recent["reporter"].map(latest)]


def between_communities(
    reports: pd.DataFrame, shares: pd.Series, communities: Sequence[str]
) -> pd.DataFrame:
    """Return the `millions` that each `community` trades with each other language, its `partner`.

    Every flow between two countries is split by both countries' shares. `share` is a part of the
    community's whole trade, which includes that with countries that are not named.

    >>> reports = pd.DataFrame({"reporter": "A", "partner": ["B", WORLD], "millions": [60, 100]})
    >>> shares = pd.Series({("A", "x"): 0.5, ("A", "y"): 0.5, ("B", "y"): 1.0})
    >>> between_communities(reports, shares, ["x", "y"])
      community partner  millions  share
    0         x       y      30.0    0.6
    """
    spoken, bought, total = _matrices(reports, shares)
    own = spoken.loc[:, spoken.columns.isin(communities)]
    traded = (own.T @ bought).to_numpy()
    near, far = traded.nonzero()
    pairs = pd.DataFrame({"community": own.columns[near], "partner": bought.columns[far]})
    pairs["millions"] = traded[near, far]
    pairs["share"] = pairs["millions"] / (total @ own).to_numpy()[near]
    return pairs.query("community != partner").reset_index(drop=True)


def totals(reports: pd.DataFrame, shares: pd.Series) -> dict[str, float]:
    """Return the trade with a `named` language at both ends, and the `foreign` part of it.

    Foreign trade is with speakers of another language: the demand for translation.
    """
    spoken, bought, _ = _matrices(reports, shares)
    named = bought.sum(axis="columns") @ spoken.sum(axis="columns")
    return {"named": named, "foreign": named - (spoken * bought).sum(axis=None)}


def attention(results: pd.DataFrame) -> pd.DataFrame:
    """Return each pair's number of `results`, and its share of all `attention`.

    Every study has one vote, divided among its results, so that one paper with a thousand pairs
    does not stand for the field.

    >>> results = pd.DataFrame({"study": [1, 2, 2], "source": "a", "target": ["b", "b", "c"]})
    >>> attention(results)["attention"].tolist()
    [0.75, 0.25]
    """
    votes = 1 / results.groupby("study")["study"].transform("size") / results["study"].nunique()
    by_pair = results.assign(vote=votes).groupby(PAIR, as_index=False)
    return by_pair.agg(results=("vote", "size"), attention=("vote", "sum"))


def english_gap(without_english: pd.Series, results: pd.DataFrame) -> pd.DataFrame:
    """Rank languages by speakers without English, beside their results with English (Table 2)."""
    counts = {
        name: results[results[end] == "eng"].set_index(other)["results"]
        for name, (other, end) in {"into_english": PAIR, "from_english": PAIR[::-1]}.items()
    }
    table = without_english.sort_values(ascending=False, kind="stable").to_frame("people")
    return table.assign(**counts).fillna(0).rename_axis("code")


def _matrices(
    reports: pd.DataFrame, shares: pd.Series
) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """Return, for each reporter: its languages, its partners' languages in millions, its total."""
    spoken = shares.unstack(fill_value=0)
    # A country's goods that come back to it are listed as trade with itself.
    abroad = reports[reports["reporter"] != reports["partner"]]
    flows = abroad.groupby(["reporter", "partner"])["millions"].sum().unstack(fill_value=0)
    bought = flows.reindex(columns=spoken.index, fill_value=0) @ spoken
    return spoken.reindex(flows.index, fill_value=0), bought, flows[WORLD]
