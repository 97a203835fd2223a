"""The translation graphs, what is computed from their routes, and the test of the product rule."""

from itertools import permutations, product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity import languages, pivot
from langequity.analysis.new_system import MOST_LANGUAGES, new_system_gains
from langequity.analysis.routes import m_by_language, normalise, pair_utility
from langequity.errors import UserError
from langequity.readers import translation
from langequity.sources import fetch
from langequity.store import read_csv
from langequity.studies.pivoting.tables import accuracy, errors, through_hub
from langequity.tables import pivoting
from langequity.tables.released_scores import translation_scores

NODES = st.sampled_from("abcde")
UTILITIES = st.sampled_from([0, 1, 0.5]) | st.floats(1e-3, 1)
GRAPHS = st.lists(st.tuples(NODES, NODES, UTILITIES), max_size=12)
# The universe lacks "e", which is then a pivot without demand, and adds a language without edges.
SPEAKERS = pd.Series({"a": 50, "b": 20, "c": 9, "d": 1, "z": 20})


def frame(rows, score="utility"):
    return pd.DataFrame(rows, columns=["source", "target", score])


def saved(tmp_path, text):
    path = tmp_path / "my systems.csv"
    path.write_text(text, encoding="utf-8")
    return str(path)


def test_the_literatures_best_edge_is_exactly_one():
    edges = pivoting.edges().set_index(["source", "target"])["utility"]
    assert edges.index.is_unique and edges.gt(0).all()
    assert edges[edges >= 1].to_dict() == {("srp", "hrv"): 1}
    assert set(edges.index.levels[0]) - set(languages().index) == {"epo"}


@pytest.mark.parametrize("normaliser", [70, 0, -1, float("nan")])
def test_a_normaliser_below_the_best_score_is_refused(normaliser):
    with pytest.raises(UserError, match=r"outside 0\.\.1: srp → hrv scores 70\.09"):
        normalise(frame([("srp", "hrv", 70.09)], "bleu"), normaliser)


def test_an_unknown_graph_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean 'nllb200'"):
        pivoting.edges("nllb")


@pytest.mark.parametrize(
    ("text", "normaliser", "expected"),
    [
        ("source,target,bleu\nzh,no,40\nnan,zh,10\nnan,zho_Hant,20\n", None, [1, 0.5]),
        ("From;To;BLEU\nChinese;no;40,0\nnan;zh;20,0\nzho_Hans;zho_Hant;90\n", None, [1, 0.5]),
        ("source,target,bleu\nzh,no,40\nnan,zh,20\n", 100, [0.4, 0.2]),
        ("source,target,utility\nzh,no,0.4\nnan,zh,0.2\nno,zh,0\n", None, [0.4, 0.2]),
        ("source,target,utility\nzh,no,40%\nnan,zh,20%\n", None, [0.4, 0.2]),
        ("source,target,bleu\nzh,no,40%\nnan,zh,20%\n", None, [1, 0.5]),
    ],
)
def test_a_users_graph(tmp_path, text, normaliser, expected):
    edges = pivoting.edges(saved(tmp_path, text), normaliser)
    assert edges.to_numpy().tolist() == [["cmn", "nob", expected[0]], ["nan", "cmn", expected[1]]]


@pytest.mark.parametrize(
    ("text", "normaliser", "message"),
    [
        ("source,target,utility\nde,en,0.5\nen,de,1.2\n", None, "row 3: utility must be between"),
        ("source,target,bleu\nde,en,-3\n", None, "row 2: bleu must be between 0 and 100"),
        ("source,target,bleu\nde,en,\n", None, "row 2: .* it is empty"),
        ("source,target,bleu\nde,Elvish,3\n", None, "row 2: unknown language"),
        ("source,target,bleu\nde,en,3\nde,,3\n", None, "row 3"),
        ("source,target,wer\nde,en,3\n", None, "no column headed 'utility'"),
        ("source,target,bleu\nde,de,3\nde,en,0\n", None, "no row has a score above 0"),
        ("source,target,bleu\nde,en,40%\n", 100, "every score is 1 or less"),
    ],
)
def test_a_bad_graph_is_refused_by_file_and_row(tmp_path, text, normaliser, message):
    with pytest.raises(UserError, match=f"my systems.csv.*{message}"):
        pivoting.edges(saved(tmp_path, text), normaliser)


def test_a_graph_past_the_limit_is_refused(tmp_path):
    rows = "".join(f"{code},eng,10\n" for code in languages().index[-300:])
    with pytest.raises(UserError, match="301 languages is over the limit of 300"):
        pivoting.edges(saved(tmp_path, f"source,target,bleu\n{rows}"))


@settings(max_examples=25)
@given(rows=GRAPHS, tau=st.floats(0, 1))
def test_m_from_and_to_a_language_is_global_utility_over_the_others(rows, tau):
    routes = pivot(frame(rows))
    best = {(row.source, row.target): row.utility for row in routes.itertuples()}
    for code, m in m_by_language(routes, SPEAKERS, tau=tau).iterrows():
        weights = {other: count**tau for other, count in SPEAKERS.items() if other != code}
        for side, order in (("from", 1), ("to", -1)):
            met = sum(w * best.get((code, other)[::order], 0) for other, w in weights.items())
            assert m[side] == pytest.approx(met / sum(weights.values()))


def test_perfect_systems_for_all_pairs_meet_all_demand():
    perfect = frame([(*pair, 1) for pair in permutations(SPEAKERS.index, 2)])
    assert pair_utility(perfect, SPEAKERS, tau=0.3) == pytest.approx(1)


def met_after_closing(rows, tau):
    """Floyd and Warshall's method, in plain Python."""
    best = dict.fromkeys(product("abcdez", repeat=2), 0)
    for source, target, utility in rows:
        best[source, target] = max(best[source, target], utility)
    for via, source, target in product("abcde", repeat=3):
        best[source, target] = max(best[source, target], best[source, via] * best[via, target])
    counts = SPEAKERS.to_dict()
    weights = {(s, t): (counts[s] * counts[t]) ** tau for s, t in permutations(counts, 2)}
    return sum(weight * best[pair] for pair, weight in weights.items()) / sum(weights.values())


@settings(max_examples=25)
@given(rows=GRAPHS, quality=UTILITIES, tau=st.floats(0, 1))
def test_a_new_systems_gain_is_that_of_closing_the_graph_again(rows, quality, tau):
    before = pair_utility(pivot(frame(rows)), SPEAKERS, tau=tau)
    assert before == pytest.approx(met_after_closing(rows, tau))
    gains = new_system_gains(frame(rows), SPEAKERS, quality=quality, tau=tau)
    count = len({code for row in rows for code in row[:2]})
    assert len(gains) == count * (count - 1) and gains["gain"].is_monotonic_decreasing
    for row in gains.itertuples():
        after = met_after_closing([*rows, (row.source, row.target, quality)], tau)
        assert before + row.gain == pytest.approx(after)
        assert 0 <= row.direct_gain <= row.gain + 1e-12


def test_a_new_system_by_hand():
    edges = frame([("a", "b", 0.8), ("b", "c", 0.8)])
    gains = new_system_gains(edges, pd.Series(1, list("abc")), quality=0.5, tau=1)
    # c → a gains 0.5, and b → a and c → b 0.4 each, over six pairs.
    assert gains.iloc[0].tolist() == ["c", "a", 0, *map(pytest.approx, (1.3 / 6, 0.5 / 6)), 3]


@pytest.mark.parametrize(("size", "quality"), [(2, 1.5), (MOST_LANGUAGES + 1, 0.5)])
def test_a_new_system_search_refuses_bad_input(size, quality):
    edges = frame([(each, 0, 0.5) for each in range(size)])
    with pytest.raises(UserError, match=r"quality must be|at most 300"):
        new_system_gains(edges, SPEAKERS, quality=quality, tau=1)


def test_the_product_rules_bias_is_recovered_where_it_is_known():
    skill = {"eng": 1.0, "a": 0.9, "b": 0.7, "c": 0.5, "d": 0.2}
    scores = pd.Series({(s, t): 50 * skill[s] * skill[t] for s, t in permutations(skill, 2)})
    for normaliser, bias in ((50, 0), (100, -0.5)):
        found = errors(through_hub(scores, "eng") / normaliser, scores)
        assert (found["pairs"], found["bias"]) == pytest.approx((12, bias))


def test_the_stored_test_of_the_rule_supports_the_chapters_prose():
    english = accuracy().xs("english", level="test")
    assert english["pairs"].to_dict() == {"flores101": 100 * 99, "nllb200": 201 * 200}
    assert (english["too_low"] > 0.8).all() and (english["spearman"] > 0.9).all()
    assert (accuracy().xs("literature", level="test")["spearman"] < 0.4).all()


@pytest.mark.upstream
def test_the_readers_give_every_row():
    literature = translation.literature()
    assert (len(literature), literature["year"].min(), literature["year"].max()) == (
        1853,
        2013,
        2020,
    )
    assert literature["study"].notna().all()
    assert len(translation.flores101()) == 101 * 100
    assert len(translation.nllb200()) == 202 * 201


@pytest.mark.upstream
def test_the_closure_is_the_authors_own():
    path = fetch("globalutility", "task_results/triangulated_BLEUS.tsv")
    theirs = read_csv(path, sep="\t", names=["source", "target", "theirs"])
    both = theirs.merge(pivot(normalise(translation_scores()), paths=False))
    both = both[both["source"] != "tgk"]  # Their file has its routes under a misspelt code.
    assert len(both) > 9_000
    assert (both["theirs"] - both["utility"]).abs().max() < 1e-9
