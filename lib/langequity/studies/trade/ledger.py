"""Blasi et al.'s Appendix A and Tables 2 and 3, on their own populations and country tables."""

from collections.abc import Iterator

import pandas as pd

from langequity.analysis import economy
from langequity.analysis.routes import PAIR
from langequity.readers import bibliometrics, populations, wits, world_bank
from langequity.store import derived, own_table
from langequity.studies.trade import analysis as trade
from langequity.studies.trade.tables import reports
from langequity.tables.economy import YEAR, country_gdp
from langequity.tables.findings import Finding
from langequity.tables.released_scores import EARLY_ROWS, translation_scores

NAHUATL_SPEAKERS = 1.7e6
#: The last year whose figures were out when the paper was written, and the year of its GDP table.
POPULATION_YEAR, GDP_YEAR = 2020, 2019
AZERBAIJAN_PARTNERS = {"rus": "RU", "tur": "TR", "chn": "CN", "usa": "US", "ukr": "UA"}
RARELY_STUDIED = [("bel", "rus"), ("mon", "cmn"), ("sqi", "ita"), ("rus", "hye")]


@derived("globalutility")
def table3() -> pd.DataFrame:
    """The pairs of the paper's Table 3, with the rank that its released country table gives."""
    shares, ranked = wits.released_shares(), []
    for flow, rows in wits.trade().groupby("flow"):
        latest = trade.latest_reports(rows, YEAR)
        found = trade.between_communities(latest, shares, shares.index.levels[1])
        rank = found["share"].round(9).rank(ascending=False, method="first")
        pairs = found.rename(columns=trade.DIRECTIONS[flow])[PAIR]
        ranked.append(pairs.assign(flow=flow, our_rank=rank))
    return own_table("published/trade_table3").merge(pd.concat(ranked), how="left")


def findings() -> list[Finding]:
    return [*_gdp(), *_azerbaijan(), _table2(), *_table3()]


def _gdp() -> Iterator[Finding]:
    people = pd.Series({("MX", "nah"): NAHUATL_SPEAKERS}).rename_axis(["country", "code"])
    share = economy.country_shares(people, world_bank.population()[POPULATION_YEAR]).item()
    yield Finding("blasi.gdp.nahuatl", 100 * share, year=POPULATION_YEAR)
    released = bibliometrics.language_economies()["gdp"].sum() / 1e6
    world = country_gdp(GDP_YEAR).sum() / 1e12
    yield Finding("blasi.gdp.shares", released, world=world, year=GDP_YEAR)


def _azerbaijan() -> Iterator[Finding]:
    imports = reports("imports", YEAR).query("reporter == 'AZ'").set_index("partner")["millions"]
    for name, country in AZERBAIJAN_PARTNERS.items():
        yield Finding(f"blasi.aze.imports.{name}", 100 * imports[country] / imports[trade.WORLD])


def _table2() -> Finding:
    counts, printed = populations.with_english_share(), own_table("published/trade_table2")
    millions = (counts["speakers"] * (1 - counts["english_share"]) / 1e6).round(1)
    ours = trade.english_gap(millions, trade.attention(translation_scores(early=True)))
    same = (ours.head(len(printed)).reset_index().to_numpy() == printed.to_numpy()).all(axis=1)
    return Finding("blasi.table2.rows_exact", same.sum(), rows=EARLY_ROWS)


def _table3() -> Iterator[Finding]:
    yield Finding("blasi.table3.pairs_in_top15", (table3()["our_rank"] <= 15).sum(), year=YEAR)
    studied = translation_scores().set_index(PAIR).index.isin(RARELY_STUDIED)
    yield Finding("blasi.table3.unstudied", studied.sum(), results=len(studied))
