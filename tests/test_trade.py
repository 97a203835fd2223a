"""GDP and trade by language."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity import languages
from langequity.analysis import economy
from langequity.errors import UserError
from langequity.readers import wits
from langequity.studies.trade import analysis as trade
from langequity.studies.trade import tables as trade_tables
from langequity.tables import economy as economy_tables

COUNTRIES = st.sampled_from("ABC")
AMOUNTS = st.integers(1, 200)
PEOPLE = st.dictionaries(st.tuples(COUNTRIES, st.sampled_from("wxyz")), AMOUNTS, min_size=1)
FLOWS = st.dictionaries(st.tuples(COUNTRIES, st.sampled_from("ABC?")), AMOUNTS, min_size=1)
WORLD_GDP = 81.4e12
POPULATION = pd.Series(100, index=list("ABC"))


def by_country(values):
    return pd.Series(values).rename_axis(["country", "code"])


def reports_of(flows):
    totals = {(reporter, trade.WORLD): 1000 for reporter, _ in flows}
    rows = [(*pair, millions) for pair, millions in (flows | totals).items()]
    return pd.DataFrame(rows, columns=["reporter", "partner", "millions"])


def test_bilinguals_are_not_counted_twice_and_a_minority_keeps_its_share():
    people = by_country({("A", "x"): 90, ("A", "y"): 60, ("B", "y"): 1.3})
    shares = economy.country_shares(people, POPULATION)
    gdp = economy.share_out(pd.Series({"A": 100, "B": 1000}), shares)
    assert gdp.to_dict() == pytest.approx({"x": 60, "y": 40 + 13})


def test_minorities_are_at_home_and_learners_are_not():
    home, everywhere = economy_tables.residents(), economy_tables.residents(abroad=True)
    for pair in [("NE", "hau"), ("KE", "som"), ("IN", "eng"), ("AT", "deu")]:
        assert home[pair] == everywhere[pair]
    for pair in [("NL", "deu"), ("DE", "eng"), ("BR", "eng")]:
        assert pair in everywhere and pair not in home


def test_missing_gdp_takes_the_neighbours_price_level():
    territories = pd.DataFrame({"gdp": [200, 60, 10], "subregion": ["east", "east", "west"]})
    assert economy.complete_gdp(pd.Series({0: 100, 2: 30}), territories).tolist() == [100, 30, 30]


@settings(max_examples=30)
@given(people=PEOPLE, flows=FLOWS)
def test_trade_between_languages_is_the_sum_over_countries(people, flows):
    shares, expected = economy.country_shares(by_country(people), POPULATION), {}
    assert (shares > 0).all() and (shares.groupby("country").sum() <= 1 + 1e-12).all()
    for (home, community), own in shares.items():
        for (abroad, partner), theirs in shares.items():
            if home != abroad and community != partner and (home, abroad) in flows:
                part = own * flows[home, abroad] * theirs
                expected[community, partner] = expected.get((community, partner), 0) + part
    pairs = trade.between_communities(reports_of(flows), shares, list("wxyz"))
    found = pairs.set_index(["community", "partner"])["millions"]
    assert found.to_dict() == pytest.approx(expected)
    assert (pairs.groupby("community")["share"].sum() <= 1).all()
    foreign = trade.totals(reports_of(flows), shares)["foreign"]
    assert foreign == pytest.approx(found.sum(), abs=1e-9)


def test_a_report_is_the_latest_that_is_neither_stale_nor_in_the_future():
    rows = [("A", "B", 2009), ("A", "B", 2010), ("A", "B", 2012), ("B", "A", 2006)]
    rows += [("A", trade.WORLD, 2010), ("A", trade.WORLD, 2011)]
    kept = trade.latest_reports(pd.DataFrame(rows, columns=["reporter", "partner", "year"]), 2011)
    assert kept.to_numpy().tolist() == [["A", "B", 2010], ["A", trade.WORLD, 2010]]


def test_gdp_covers_every_language_that_has_a_country_and_fits_in_the_worlds():
    gdp, inventory = economy_tables.language_gdp()["gdp"], languages()
    assert set(gdp.index) <= set(inventory.index) and (gdp > 0).all()
    assert set(inventory.dropna(subset="countries").index) <= set(gdp.index)
    assert 0.95 < gdp.sum() / WORLD_GDP <= 1.005


def test_azerbaijani_imports_follow_the_papers_example():
    partners = trade_tables.partners().query("community == 'azj'")
    assert partners["partner"].head(3).tolist() == ["rus", "tur", "cmn"]


@pytest.mark.parametrize("flow", ["imports", "exports"])
def test_every_community_has_a_coverage(flow):
    coverage = trade_tables.coverage(flow)
    assert set(trade_tables.partners(flow)["community"]) <= set(coverage.index)
    assert coverage["coverage"].between(0, 1).all()
    # Afghanistan reports, and Turkmenistan, Uzbekistan and Iran don't.
    assert (coverage.loc[["tuk", "uzn", "pes"], "coverage"] < 0.5).all()


def test_attention_adds_up_to_one():
    assert trade_tables.attention()["attention"].sum() == pytest.approx(1, abs=1e-3)


@pytest.mark.upstream
def test_the_languages_of_a_real_country_never_get_more_than_its_gdp():
    gdp = economy_tables.country_gdp()
    parts = economy_tables.language_shares().mul(gdp, level="country").dropna()
    given_out = parts.groupby("country").sum()
    assert len(given_out) > 230 and (given_out <= gdp[given_out.index] * (1 + 1e-12)).all()
    # The World Bank's aggregates would multiply this, and leaving out Taiwan would shrink it.
    assert gdp.sum() == pytest.approx(WORLD_GDP, rel=0.005) and gdp["TW"] > 3e11


@pytest.mark.upstream
def test_every_present_country_in_the_trade_files_is_placed():
    names = {*wits.trade()["reporter"], *wits.trade()["partner"]}
    assert names - set(wits.country_codes().index) == {
        *("World", "European Union", "Bunkers", "Free Zones", "Special Categories", "Unspecified"),
        *("Czechoslovakia", "German Democratic Republic", "Netherlands Antilles", "Soviet Union"),
        "Heard Island and McDonald Isla",
    }


@pytest.mark.upstream
@pytest.mark.parametrize(
    ("options", "message"),
    [({"year": 2018}, "from 1988 to 2017"), ({"flow": "import"}, "Did you mean 'imports'")],
)
def test_a_bad_year_or_flow_is_refused(options, message):
    with pytest.raises(UserError, match=message):
        trade_tables.pairs(**options)


@pytest.mark.upstream
def test_a_small_community_is_added_on_request_and_one_without_trade_is_not():
    assert trade_tables.partners(extra="cym").query("community == 'cym'")["share"].gt(0).any()
    assert "lat" not in set(trade_tables.partners(extra="lat")["community"])
