import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity import global_utility
from langequity.analysis.metric import gini

SPEAKERS = pd.Series({"large": 9e6, "small": 1e6})
shares = st.floats(0, 1, allow_subnormal=False)
worlds = st.lists(st.tuples(shares, st.floats(1, 2e9)), min_size=1, max_size=30).map(
    lambda rows: tuple(pd.Series(column) for column in zip(*rows, strict=True))
)


@pytest.mark.parametrize(("tau", "expected"), [(1, 0.9), (0.5, 0.75), (0, 0.5)])
def test_the_worked_example(tau, expected):
    assert global_utility(pd.Series({"large": 1.0}), SPEAKERS, tau=tau) == pytest.approx(expected)


def test_a_missing_score_is_the_same_as_no_row():
    utility = pd.Series({"small": np.nan, "large": 0.5, "outside": np.nan})
    assert global_utility(utility, SPEAKERS, tau=1) == pytest.approx(0.45)
    assert global_utility(pd.Series(dtype=float), SPEAKERS, tau=1) == 0


@pytest.mark.parametrize(
    ("utility", "speakers", "tau", "message"),
    [
        ({"large": 1}, SPEAKERS, 1.01, "tau must be between"),
        ({"large": 1}, SPEAKERS, -0.1, "tau must be between"),
        ({"large": 1}, SPEAKERS, np.nan, "tau must be between"),
        ({"large": 85}, SPEAKERS, 1, "between 0 and 1 for large"),
        ({"other": 0}, SPEAKERS, 1, "outside the universe: other"),
        ({"large": 1}, SPEAKERS.replace(1e6, 0), 1, "no positive speaker count for small"),
        ({"large": 1}, SPEAKERS.replace(1e6, np.nan), 0, "no positive speaker count for small"),
        ({"large": 1}, pd.concat([SPEAKERS, SPEAKERS]), 1, "two speaker counts"),
        ({}, SPEAKERS.iloc[:0], 1, "no language"),
    ],
)
def test_bad_input_is_named(utility, speakers, tau, message):
    with pytest.raises(ValueError, match=message):
        global_utility(pd.Series(utility, dtype=float), speakers, tau=tau)


@given(worlds, shares)
def test_m_is_the_definition_and_lies_between_the_worst_and_the_best(world, tau):
    utility, speakers = world
    m = global_utility(utility, speakers, tau=tau)
    assert m == pytest.approx(sum(utility * speakers**tau) / sum(speakers**tau))
    assert 0 <= m <= 1
    assert utility.min() - 1e-12 <= m <= utility.max() + 1e-12


@given(worlds, shares)
def test_m_ignores_order_and_the_unit_of_speakers(world, tau):
    utility, speakers = world
    assert global_utility(utility[::-1], speakers / 1e6, tau=tau) == pytest.approx(
        global_utility(utility, speakers, tau=tau)
    )


@given(st.lists(st.integers(0, 100), min_size=1, max_size=30).filter(any))
def test_gini_is_half_the_relative_mean_difference(values):
    expected = np.abs(np.subtract.outer(values, values)).mean() / (2 * np.mean(values))
    assert gini(pd.Series(values)) == pytest.approx(expected, abs=1e-12)


def test_dicts_serve_as_series_do():
    assert global_utility({"a": 1, "b": None}, {"a": 3, "b": 1}, tau=1) == pytest.approx(0.75)
    assert global_utility({}, pd.Series({"a": 3}), tau=0) == 0


@pytest.mark.parametrize("odd", [None, "high", [0.5], {"x": 1}, 1j, 10**309, pd.Timestamp(0)])
def test_whatever_is_no_number_is_refused_by_name(odd):
    good = {"utility": {"a": 0.5}, "speakers": {"a": 3}, "tau": 1}
    cases = [("tau", odd), ("speakers", {"a": odd}), ("utility", [odd]), ("speakers", [odd])]
    for name, value in cases + [("utility", {"a": odd})] * (odd is not None):
        with pytest.raises(ValueError, match=name.rstrip("s")):
            global_utility(**good | {name: value})
