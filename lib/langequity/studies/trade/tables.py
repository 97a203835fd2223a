"""Demand for translation measured by trade, and the research that it has drawn."""

import pandas as pd

from langequity import inventory
from langequity.analysis import economy
from langequity.analysis.routes import PAIR
from langequity.errors import UserError, one_of
from langequity.readers import translation, wits
from langequity.store import derived
from langequity.studies.trade import analysis as trade
from langequity.tables.economy import YEAR, country_gdp, language_shares, residents
from langequity.tables.languages import languages
from langequity.tables.pivoting import edges

SOURCES = ("globalutility", *inventory.speakers_by_country.sources)
EXPORTS = [{"flow": "exports"}]
#: Partners are stored for the communities with at least this many speakers.
LARGE = 1_000_000
PARTNERS = 3


@derived(*SOURCES, also=EXPORTS, digits=4)
def pairs(flow: str = "imports", year: int = YEAR) -> pd.DataFrame:
    """Trade between languages with a published translation result, in millions of dollars."""
    known = edges()[PAIR].stack().unique().tolist()
    found = trade.between_communities(reports(flow, year), language_shares(), known)
    return found[found["partner"].isin(known) & (found["millions"] >= 1)]


@derived(*SOURCES, also=EXPORTS, digits=3)
def partners(flow: str = "imports", year: int = YEAR, extra: str | None = None) -> pd.DataFrame:
    """The largest partner languages of each community of a million speakers, and of `extra`."""
    chosen = [*languages().query(f"speakers >= {LARGE}").index, extra or ""]
    found = trade.between_communities(reports(flow, year), language_shares(), chosen)
    ordered = found.sort_values(["community", "millions", "partner"], ascending=[True, False, True])
    return ordered.groupby("community").head(PARTNERS)


@derived(*SOURCES, "world-bank-gdp", also=EXPORTS, index="code", digits=3)
def coverage(flow: str = "imports", year: int = YEAR) -> pd.DataFrame:
    """The share of each language's GDP in countries that report their trade."""
    gdp = language_shares().mul(country_gdp(year), level="country").dropna()
    silent = gdp.drop(reports(flow, year)["reporter"], level="country", errors="ignore")
    unreported = silent.groupby("code").sum().div(gdp.groupby("code").sum(), fill_value=0)
    return (1 - unreported).to_frame("coverage")


@derived(*SOURCES, also=EXPORTS, digits=5)
def world(flow: str = "imports", year: int = YEAR) -> pd.DataFrame:
    """All reported trade, and how much of it is between named speakers of different languages."""
    reported = reports(flow, year)
    whole = reported.loc[reported["partner"] == trade.WORLD, "millions"]
    totals = trade.totals(reported, language_shares())
    others = trade.totals(reported, language_shares().drop("eng", level="code"))
    row = {"countries": len(whole), "total": whole.sum(), **totals}
    return pd.DataFrame([row]).assign(with_english=totals["foreign"] - others["foreign"])


@derived("globalutility", digits=4)
def attention() -> pd.DataFrame:
    """Published translation results for each pair of languages, and its share of all studies."""
    return trade.attention(translation.literature().query("source != target"))


@derived(*SOURCES, index="code", digits=3)
def english_gap() -> pd.DataFrame:
    """The 100 languages with most speakers who lack English, and their results with English."""
    people = residents()
    english = residents(abroad=True).xs("eng", level="code") / inventory.places()["population"]
    # English is counted by country, so each of a country's languages is taken to have as much.
    knowing = economy.share_out(english, people) / people.groupby("code").sum()
    speakers = languages()["speakers"].drop("eng")
    lacking = speakers * (1 - knowing.reindex(speakers.index).fillna(0))
    return trade.english_gap(lacking.round(-4), attention()).head(100)


def reports(flow: str, year: int) -> pd.DataFrame:
    """Return each country's latest report by territory code. Other partners keep their names."""
    rows, codes = wits.trade(), wits.country_codes()
    first, last = rows["year"].min(), rows["year"].max()
    if not first <= year <= last:
        raise UserError(f"year must be from {first} to {last}, which the trade files cover: {year}")
    rows = rows[rows["flow"] == one_of("flow", flow, trade.DIRECTIONS)]
    # The European Union and the world also report, and would count their members twice.
    rows = rows.assign(
        reporter=rows["reporter"].map(codes),
        partner=rows["partner"].map(codes).fillna(rows["partner"]),
    ).dropna(subset="reporter")
    return trade.latest_reports(rows, year)
