"""The chapter's results, recomputed row by row from the stored tables."""

import pytest
from langequity import languages, load_table, pivot


def test_the_toy_countries(chapter):
    assert chapter("trade").toy_split.to_numpy().tolist() == [[60, 40], [0, 300]]


def test_the_fewest_languages_that_hold_half(chapter):
    run, gdp = chapter("trade"), load_table("economy/language_gdp")["gdp"]
    richest = gdp.nlargest(len(run.half))
    assert richest.index.equals(run.half)
    assert richest.iloc[:-1].sum() < gdp.sum() / 2 <= richest.sum()
    speakers = languages()["speakers"]
    english = [gdp["eng"] / gdp.sum(), speakers["eng"] / speakers.sum()]
    assert run.weights.loc["eng"].tolist() == pytest.approx(english)


def test_the_bars_are_the_ten_largest_by_either_weight(chapter):
    run = chapter("trade")
    (axes,) = run.shown["gdp-and-speakers"].axes
    largest = {code for _, shares in run.weights.items() for code in shares.nlargest(10).index}
    expected = run.weights.loc[list(largest)].sort_values("GDP", ascending=False)
    assert [label.get_text() for label in axes.get_yticklabels()] == [*run.names[expected.index]]
    for bars, (_, shares) in zip(axes.containers, expected.items(), strict=True):
        assert bars.datavalues == pytest.approx(100 * shares.to_numpy())


def test_imports_are_translated_into_the_community_s_language(chapter):
    run = chapter("trade")
    assert "**North Azerbaijani** speakers were Russian (" in run.said
    pairs = load_table("trade/pairs").set_index(["community", "partner"])
    assert run.leaning.loc["Russian → North Azerbaijani", "share"] == pairs["share"]["azj", "rus"]
    # Iran doesn't report, so the trade of Persian's few speakers elsewhere is left out.
    assert "pes" in pairs.index and "pes" not in {*run.leaning["target"], *run.partners.community}
    studied = set(load_table("trade/attention").set_index(["source", "target"]).index)
    top = run.leaning.nlargest(15, "share")
    assert run.unstudied.sum() == len(set(zip(top.source, top.target, strict=True)) - studied)
    assert run.unstudied.index.equals(top.index)
    coverage = load_table("trade/coverage")["coverage"].to_dict()
    assert set(run.covered) == {code for code, share in coverage.items() if 2 * share >= 1}
    assert len(run.leaning) == sum(community in run.covered for community, _ in pairs.index)


def test_english_in_research_and_in_trade(chapter):
    run = chapter("trade")
    others = load_table("trade/attention").query("source != 'eng' and target != 'eng'")
    assert run.english_attention == pytest.approx(1 - others["attention"].sum(), abs=1e-3)
    # The stored pairs leave out small languages, so they hold most of English's trade but not all.
    seen = run.both.query("source == 'eng' or target == 'eng'")["trade"].sum()
    assert 0.75 * run.english_trade < seen <= run.english_trade
    world = load_table("trade/world")
    assert run.english_trade == pytest.approx(world.eval("with_english / foreign").item())
    traded = load_table("trade/pairs")["millions"].sum()
    assert run.both["trade"].sum() == pytest.approx(traded / world["foreign"].item())
    assert "is more centred on English" in run.said and "says little" not in run.said
    studies = load_table("trade/attention").query("source == 'deu' or target == 'deu'")
    with_english = studies.query("source == 'eng' or target == 'eng'")["results"].sum()
    assert run.results["German"] == with_english
    assert run.gap.index[run.rank_by_need - 1] == run.most_studied == "German"


def test_the_three_weights(chapter):
    run = chapter("trade")
    routes = pivot(load_table("pivoting/edges")).set_index(["source", "target"])["utility"]
    routes, pairs = routes.to_dict(), load_table("trade/pairs").itertuples()
    dollars = sum(row.millions * routes.get((row.partner, row.community), 0) for row in pairs)
    assert run.met["trade"] == pytest.approx(dollars / load_table("trade/world")["foreign"].item())
    gdp = load_table("economy/language_gdp")["gdp"]
    for name, amounts in {"speakers": languages()["speakers"], "gdp": gdp}.items():
        share = (amounts / amounts.sum()).to_dict()
        met = sum(share.get(a, 0) * share.get(b, 0) * u for (a, b), u in routes.items())
        assert run.met[name] == pytest.approx(met / (1 - sum(s**2 for s in share.values())))


@pytest.mark.upstream
def test_rerun(rerun):
    run = rerun("trade")
    assert (
        "In 1995, the largest partners in the exports of **Eastern Huasteca Nahuatl**" in run.said
    )
    assert "speakers were English (" in run.said
    sold = load_table("trade/pairs", flow="exports", year=1995).set_index(["community", "partner"])
    assert run.both.loc["Japanese → English", "share"] == sold["share"]["jpn", "eng"]
    assert run.gdp["jpn"] == load_table("economy/language_gdp", year=1995).at["jpn", "gdp"]
    assert run.coverage.equals(load_table("trade/coverage", flow="exports", year=1995)["coverage"])
    assert run.world.equals(load_table("trade/world", flow="exports", year=1995).iloc[0])


@pytest.mark.upstream
def test_a_year_with_few_reports_says_so(chapter):
    said = chapter("trade", year="1988").said
    assert "Only 11 countries reported" in said
    assert "too little of the imports of **North Azerbaijani**" in said
