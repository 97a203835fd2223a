from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from langequity.analysis import typology
from langequity.errors import UserError
from langequity.readers import cldf
from langequity.studies.typology import tables, transfer
from langequity.studies.typology.tables import draw_gaps
from langequity.studies.typology.transfer import slope
from langequity.tables import typology as shared

# c has two dialects that differ on feature 1A, and one value belongs to no known language.
TOY = typology.attestation(
    pd.Series([*"aabcccdd", None]),
    pd.Series(["1A-1", "2A-1", "1A-2", "1A-2", "1A-3", "2A-2", "1A-3", "2A-2", "2A-3"]),
)
CLASSES = pd.Series({"a": 5, "b": 3, "c": 1, "d": 0})
TABLES = arrays(bool, (6, 8)).map(
    lambda marks: pd.DataFrame(marks, list("abcdef"), [f"{n // 2}A-{n % 2}" for n in range(8)])
)


def ignored(table, classes, rich_class=3):
    return typology.ignored_categories(typology.coverage(table, classes), rich_class=rich_class)


def test_a_case_worked_by_hand():
    assert list(ignored(TOY, CLASSES)) == ["1A-3", "2A-2"]
    assert typology.coded(TOY).sum(axis=1).tolist() == [2, 1, 2, 2]


def test_an_unlisted_language_is_not_poor():
    assert list(ignored(TOY, CLASSES[["a", "b"]])) == []


@pytest.mark.parametrize("rich_class", [0, 6])
def test_the_rich_class_must_split_the_classes(rich_class):
    with pytest.raises(UserError, match="rich_class must be from 1 to 5"):
        ignored(TOY, CLASSES, rich_class)


@given(TABLES, arrays(int, 6, elements=st.integers(0, 5)), st.integers(1, 5))
def test_the_gap_is_a_difference_of_sets(table, classes, rich_class):
    rich, poor = table[classes >= rich_class], table[classes < rich_class]
    expected = set(table.columns[poor.any()]) - set(table.columns[rich.any()])
    assert set(ignored(table, pd.Series(classes, table.index), rich_class)) == expected


def test_random_gaps_average_what_all_the_sets_do():
    every = [(~TOY.loc[list(pair)].any()).sum() for pair in combinations(TOY.index, 2)]
    gaps = draw_gaps(TOY, CLASSES >= 3, matched=False)
    assert set(gaps) == set(every)
    assert gaps.mean() == pytest.approx(np.mean(every), abs=0.05)


def test_a_matched_set_swaps_only_equally_described_languages():
    table = pd.DataFrame(False, list("abc"), [f"{number}A-1" for number in range(30)])
    table.iloc[0, :25] = table.iloc[1, 8:] = table.iloc[2, 0] = True
    rich = pd.Series({"a": True, "b": False, "c": False})
    assert set(draw_gaps(table, rich, matched=True)) == {5, 8}
    assert set(draw_gaps(table, rich, matched=False)) == {5, 8, 29}


def test_much_agreement_beats_a_little_that_is_perfect():
    values = {"a": [1] * 40, "close": [1] * 38 + [2] * 2, "thin": [1] * 4, "bare": [1]}
    pairs = [(name, f"{n}A-{each}") for name, row in values.items() for n, each in enumerate(row)]
    table = typology.attestation(*map(pd.Series, zip(*pairs, strict=True)))
    found = typology.nearest_neighbours(table, among=table.index, count=3, least_shared=3)
    assert found["a"] == ["close", "thin"]
    assert "bare" not in found


def test_a_control_removes_a_slope_that_is_only_confounding():
    generator = np.random.default_rng(0)
    poor = pd.Series(generator.integers(2, size=400))
    count = pd.Series(generator.poisson(3 * poor))
    error = 40 * poor + 0.5 * count + generator.normal(size=400)
    options = {"clusters": pd.Series(np.arange(400) // 5)}
    alone = slope(error, count, controls=poor.to_frame()[[]], **options)
    within = slope(error, count, controls=poor.to_frame(), **options)
    assert alone["slope"] == pytest.approx(np.polyfit(count, error, 1)[0])
    assert within["low"] < 0.5 < within["high"] < 1 < alone["low"]
    assert slope(error, 0 * count, controls=poor.to_frame(), **options).isna().all()


def test_copies_within_a_family_add_no_certainty():
    generator = np.random.default_rng(1)
    table = pd.DataFrame(generator.normal(size=(30, 2)), columns=["x", "y"]).reset_index()
    fits = [
        slope(each["y"], each["x"], controls=each[[]], clusters=each["index"])
        for each in (table, pd.concat([table] * 10, ignore_index=True))
    ]
    pd.testing.assert_series_equal(*fits)


@pytest.mark.parametrize("database", ["wals", "grambank"])
def test_the_stored_tables_agree_with_each_other(database):
    counts, gaps = tables.coverage(database), shared.gaps(database)
    gap = typology.ignored_categories(counts, rich_class=3)
    assert len(gap) == tables.overview().loc[database, "ignored"] > 0
    named = tables.ignored_categories(database)
    assert named["languages"].to_dict() == counts.loc[gap].sum(axis=1).to_dict()
    assert named.notna().all(axis=None)
    assert counts.loc[gap].sum(axis=None) == gaps["ignored"].sum()
    assert (tables.random_gaps(database).groupby("baseline")["draws"].sum() == 1000).all()
    assert transfer.mean_errors(database)["languages"].sum() > 400


def test_a_profile_can_tell_uncoded_from_none_ignored():
    assert shared.gaps("wals").loc["deu", "ignored"] == 0
    assert "deu" not in shared.gaps("grambank").index
    assert "nld" in shared.neighbours().loc["deu", "neighbours"].split()


@pytest.mark.upstream
def test_wals_entries_get_codes_and_not_their_own_lookalike_ids():
    codes = shared.entry_codes("wals").rename(cldf.wals_entries()["name"])
    expected = {"Lahu": "lhu", "Aymara (Central)": "ayr", "Albanian": "sqi", "Kott": "zko"}
    assert codes[list(expected)].to_dict() == expected


@pytest.mark.upstream
def test_bible_errors_run_from_english():
    errors = transfer.bible_errors()
    assert len(errors) == 826
    assert errors.between(0, 100).all()
    assert errors["bre"] == pytest.approx(28.1, abs=0.05)
