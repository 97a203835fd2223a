"""The chapter's results: networkx against `pivot`, and a small graph worked by hand."""

import pytest
from langequity import load_table
from langequity.inventory.counts import speaker_counts


@pytest.fixture
def graph(tmp_path):
    def saved(*rows):
        path = tmp_path / "edges.csv"
        path.write_text("\n".join(["source,target,utility", *rows]), encoding="utf-8")
        return str(path)

    return saved


def test_the_shortest_path_is_the_best_product(chapter):
    run = chapter("pivoting")
    legs = load_table("pivoting/edges").set_index(["source", "target"])["utility"]
    assert run.shortest == run.chosen["path"].item() == ["som", "eng", "cmn"]
    assert run.left == pytest.approx(legs["som", "eng"] * legs["eng", "cmn"])
    assert "Somali → English → Mandarin Chinese" in run.said
    assert run.toy["utility"].tolist() == [0.9, 0.5, 0.2, 0.8, 0.5]


def test_each_panel_s_area_is_the_library_s_m(chapter):
    run = chapter("pivoting")
    assert set(run.terms) == {"eng", "deu", "cmn", "fra", "ben", "xho", "amh", "mya"}
    for code, steps in run.terms.items():
        assert steps["demand"] @ steps["utility"] == pytest.approx(run.m.loc[code, "from"])
    assert len(run.m) == 100 and run.m["from"].is_monotonic_decreasing
    assert "**40% and 15% too low**" in run.said and "only 0.32 and 0.30" in run.said


def test_the_toy_world_in_real_languages(chapter, graph):
    rows = "cat,spa,0.9", "cat,eng,0.5", "cat,cmn,0.2", "spa,eng,0.8", "eng,cmn,0.5"
    run = chapter("pivoting", graph=graph(*rows), from_language="cat", speakers="first", tau="0.5")
    assert (run.shortest, run.left) == (["cat", "spa", "eng", "cmn"], pytest.approx(0.36))
    assert (run.direct_share, run.routed_share, run.via_english, run.lost) == (5 / 12, 0.5, 2, 1)
    assert run.detours["margin"].tolist() == pytest.approx([0.72 - 0.5, 0.36 - 0.2])
    assert "**66.7%** of the time it goes through English" in run.said
    assert run.drawn == ["eng", "cmn", "spa", "cat"]

    weights = speaker_counts("first") ** 0.5
    cat, spa, eng, cmn = weights[["cat", "spa", "eng", "cmn"]]
    from_catalan = 0.9 * spa + 0.72 * eng + 0.36 * cmn
    expected = pytest.approx(from_catalan / (weights.sum() - cat))
    assert run.m.loc["cat", "from"] == expected
    assert run.terms["cat"].eval("demand * utility").sum() == expected
    best = cat * from_catalan + spa * (0.8 * eng + 0.4 * cmn) + eng * 0.5 * cmn
    avoiding = best - 0.16 * cat * cmn - 0.4 * spa * cmn
    direct = avoiding - 0.22 * cat * eng
    all_pairs = weights.sum() ** 2 - (weights**2).sum()
    met = [all_pairs * run.met[name] for name in ("direct", "best", "avoiding")]
    assert met == pytest.approx([direct, best, avoiding])


def test_a_graph_without_a_living_language(chapter, graph):
    run = chapter("pivoting", graph=graph("lat,epo,0.5"))
    assert "no system for Somali and Mandarin Chinese" in run.said and run.left == 0
    assert "avoiding it costs nothing" in run.said


def test_one_language_at_both_ends_a_banned_pivot_and_a_reader_s_counts(chapter, graph, tmp_path):
    census = tmp_path / "census.csv"
    census.write_text("language,speakers\nWolof,9000000000\n", encoding="utf-8")
    given = {"from_language": "zh", "banned_pivots": "fr", "speakers": str(census)}
    run = chapter(
        "pivoting", graph=graph("cmn,fra,0.25", "fra,wol,0.25"), normaliser="0.5", **given
    )
    assert "Mandarin Chinese is at both ends" in run.said
    assert len(run.routes) == len(run.avoiding) == 2
    others = speaker_counts().drop(["fra", "wol"]).sum()
    assert run.m.loc["fra", "from"] == pytest.approx(0.5 * 9e9 / (9e9 + others))


def test_rerun_on_a_reader_s_graph(rerun):
    run = rerun("pivoting.other")
    assert run.pivoted.empty and run.chosen["utility"].item() == 1
    assert len(run.avoiding) == len(run.edges)
    assert "the most pivots that a route may have is 0" in run.said


@pytest.mark.upstream
def test_rerun(rerun):
    run = rerun("pivoting")
    assert run.edges["utility"].max() == pytest.approx(0.4974)
    assert run.routes["path"].map(len).max() == run.avoiding["path"].map(len).max() == 3
    assert not {"fra", "cmn"} & {path[1] for path in run.pivoted["path"]}
    assert "no system for Min Nan" in run.said
