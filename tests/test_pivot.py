"""The closure, against hand-worked graphs, networkx and every simple path."""

import math
import subprocess
import sys
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity import pivot
from langequity.analysis.pivoting import MOST_LANGUAGES
from langequity.errors import UserError
from langequity.tables import pivoting

# Unrestricted routes come from SciPy and restricted ones from our own search: test both.
ENGINES = pytest.mark.parametrize("options", [{}, {"most_pivots": 10**6}], ids=["free", "limited"])
FEW = settings(max_examples=30)
NODES = st.integers(0, 6)
UTILITIES = st.sampled_from([0, 1, 0.5, 0.25]) | st.floats(1e-6, 1)
GRAPHS = st.lists(st.tuples(NODES, NODES, UTILITIES), max_size=24)


def frame(rows):
    return pd.DataFrame(rows, columns=["source", "target", "utility"])


def by_pair(routes):
    return {(row.source, row.target): (row.utility, row.path) for row in routes.itertuples()}


def network(edges):
    graph = nx.DiGraph()
    for source, target, utility in edges.sort_values("utility").itertuples(index=False):
        if utility > 0 and source != target:
            graph.add_edge(source, target, utility=utility, weight=-math.log(utility))
    return graph


def along(graph, path):
    return math.prod(graph.edges[leg]["utility"] for leg in pairwise(path))


def assert_matches_networkx(edges, routes):
    graph, found = network(edges), by_pair(routes)
    expected = {
        (source, target): math.exp(-length)
        for source, lengths in nx.all_pairs_dijkstra_path_length(graph)
        for target, length in lengths.items()
        if source != target
    }
    assert len(routes) == len(expected)
    for pair, (utility, path) in found.items():
        assert math.isclose(utility, expected[pair]) and math.isclose(utility, along(graph, path))
        assert (path[0], path[-1]) == pair and len(set(path)) == len(path)


@ENGINES
def test_a_longer_route_of_better_parts_wins(options):
    edges = frame([("ca", "es", 0.9), ("ca", "en", 0.5), ("es", "en", 0.8), ("en", "zh", 0.5)])
    routes = pivot(edges, **options)
    assert list(routes) == ["source", "target", "utility", "path"]
    assert by_pair(routes)["ca", "zh"] == (pytest.approx(0.36), ["ca", "es", "en", "zh"])
    assert "zh" not in set(routes["source"])


@ENGINES
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], {}),
        ([("a", "b", 0)], {}),
        ([("a", "a", 0.5)], {}),
        ([("a", "b", 0.2), ("a", "b", 0.6), ("a", "b", 0)], {("a", "b"): (0.6, ["a", "b"])}),
        (
            [("a", "b", 1), ("b", "a", 1)],
            {("a", "b"): (1, ["a", "b"]), ("b", "a"): (1, ["b", "a"])},
        ),
        ([("a", "b", 1 - 1e-10)], {("a", "b"): (1 - 1e-10, ["a", "b"])}),
        ([("a", "b", 1e-300), ("b", "c", 0)], {("a", "b"): (1e-300, ["a", "b"])}),
    ],
    ids=["empty", "zero", "loop", "repeated", "ones", "nearly one", "tiny"],
)
def test_edge_cases(rows, expected, options):
    routes = pivot(frame(rows), **options)
    assert by_pair(routes) == expected
    assert list(routes) == ["source", "target", "utility", "path"]


@ENGINES
@pytest.mark.parametrize("legs", [(0.5, 0.5, 0.25), (0.1, 0.3, 0.03), (1, 1, 1), (0.1, 0.1, 0.01)])
def test_a_tie_goes_to_the_direct_system(legs, options):
    edges = frame(zip("aba", "bcc", legs, strict=True))
    assert by_pair(pivot(edges, **options))["a", "c"] == (legs[2], ["a", "c"])


@ENGINES
@pytest.mark.parametrize("size", [3, 40])
def test_a_cycle_of_ones_is_gone_round_once(size, options):
    edges = frame((each, (each + 1) % size, 1.0) for each in range(size))
    routes = pivot(edges, **options)
    assert_matches_networkx(edges, routes)
    assert routes["path"].str.len().max() == size


@ENGINES
@pytest.mark.parametrize(
    "labels", [("nan", "NA", ""), (3, 1, 2), ("a", 1, 2.5), (("a", 1), ("b", 2), ("c", 3))]
)
def test_labels_are_kept_as_given(labels, options):
    a, b, c = labels
    routes = pivot(frame([(a, b, 0.5), (b, c, 0.5)]), **options)
    assert by_pair(routes)[a, c] == (0.25, [a, b, c])


def test_column_types_and_order_do_not_matter_and_the_input_is_untouched():
    edges = frame([("a", "b", 0.5), ("b", "c", 0.5)])
    odd = edges.astype({"source": "category", "target": "category", "utility": "Float64"})
    odd = odd.assign(note="x").iloc[:, ::-1].set_axis([7, 7])
    before = odd.copy()
    assert by_pair(pivot(odd)) == by_pair(pivot(edges))
    pd.testing.assert_frame_equal(odd, before)


@pytest.mark.parametrize("utility", [1.001, -0.1, math.nan, math.inf, None, "high"])
def test_an_edge_outside_the_range_is_named(utility):
    with pytest.raises(UserError, match="between 0 and 1, but row 1 gives b → c"):
        pivot(frame([("a", "b", 0.5), ("b", "c", utility)]))


@pytest.mark.parametrize(
    ("edges", "options", "message"),
    [
        (frame([("a", None, 0.5)]), {}, "a language is missing, but row 0"),
        (pd.DataFrame({"source": ["a"], "target": ["b"]}), {}, "no column named utility"),
        (frame([]), {"most_pivots": -1}, "most_pivots"),
        (frame([]), {"most_pivots": 1.5}, "most_pivots"),
        (frame([]), {"banned": "eng"}, "list of languages"),
        (frame((each, -1, 0.5) for each in range(MOST_LANGUAGES)), {}, "the most is 5,000"),
    ],
)
def test_other_bad_input_is_refused(edges, options, message):
    with pytest.raises(UserError, match=message):
        pivot(edges, **options)


@ENGINES
@FEW
@given(rows=GRAPHS)
def test_small_graphs_match_networkx(rows, options):
    assert_matches_networkx(frame(rows), pivot(frame(rows), **options))


@pytest.mark.parametrize("density", [0.03, 0.2, 1])
def test_larger_graphs_match_networkx(density):
    random = np.random.default_rng(0)
    pairs = np.argwhere(random.random((60, 60)) < density)
    edges = frame(zip(*pairs.T, random.random(len(pairs)).round(1), strict=True))
    assert_matches_networkx(edges, pivot(edges))


def test_the_literature_matches_networkx():
    assert_matches_networkx(pivoting.edges(), pivot(pivoting.edges()))


@FEW
@given(rows=GRAPHS, most=st.none() | st.integers(0, 3), banned=st.sets(NODES, max_size=3))
def test_restricted_routes_are_the_best_of_all_simple_paths(rows, most, banned):
    graph, expected = network(frame(rows)), {}
    for source in graph:
        others = set(graph) - {source}
        for path in nx.all_simple_paths(graph, source, others, None if most is None else most + 1):
            if not banned & set(path[1:-1]):
                pair = source, path[-1]
                expected[pair] = max(expected.get(pair, 0), along(graph, path))
    found = by_pair(pivot(frame(rows), most_pivots=most, banned=banned))
    assert {pair: utility for pair, (utility, _) in found.items()} == pytest.approx(expected)
    for utility, path in found.values():
        assert math.isclose(utility, along(graph, path)) and not banned & set(path[1:-1])
        assert most is None or len(path) <= most + 2


@FEW
@given(rows=GRAPHS)
def test_closing_twice_changes_nothing(rows):
    once = pivot(frame(rows), paths=False)
    assert list(once) == ["source", "target", "utility"]
    twice = by_pair(pivot(once))
    assert len(twice) == len(once)
    for source, target, utility in once.itertuples(index=False):
        assert twice[source, target] == (utility, [source, target])


def test_one_languages_routes_are_its_rows_of_the_closure():
    expected = pivot(pivoting.edges()).query("source == 'deu' or target == 'deu'")
    assert by_pair(pivoting.language_routes("deu")) == by_pair(expected)
    assert pivoting.language_routes("lat").empty


def test_one_languages_routes_load_no_heavy_library():
    program = (
        "import sys; from langequity.tables.pivoting import language_routes;"
        "assert len(language_routes('som')); assert not {'scipy', 'networkx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("edges", "options", "message"),
    [
        (None, {}, "must be a DataFrame"),
        (frame([("a", "b", 1)]).iloc[:, [0, 1, 2, 2]], {}, "a second column named utility"),
        (frame([(["a"], "b", 1)]), {}, "one language or number"),
        (frame([("a", "b", [1])]), {}, "row 0"),
        (frame([("a", "b", 1j)]), {}, "utility must hold numbers"),
        (frame([("a", "b", 1)]), {"banned": None}, "banned must be a list"),
    ],
)
def test_input_of_the_wrong_kind_is_refused(edges, options, message):
    with pytest.raises(UserError, match=message):
        pivot(edges, **options)
