import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity import languages
from langequity.analysis.taxonomy import STEP_RESOURCES, Thresholds, classify
from langequity.errors import UpstreamUnavailable, UserError
from langequity.page import world
from langequity.readers import joshi
from langequity.readers.own_counts import own_counts
from langequity.store import own_table
from langequity.studies.taxonomy import class_boundaries
from langequity.studies.taxonomy import tables as taxonomy
from langequity.tables import class_list, classes

AMOUNTS = st.integers(0, 50)
LADDERS = st.builds(
    lambda pages, datasets: Thresholds(pages[0], datasets[0], pages[1], *datasets[1:]),
    st.tuples(AMOUNTS, AMOUNTS).map(sorted),
    st.tuples(AMOUNTS, AMOUNTS, AMOUNTS).map(sorted),
)


def class_of(pages, datasets, *ladder):
    return classify(pd.DataFrame({"pages": [pages], "datasets": [datasets]}), *ladder).item()


@pytest.mark.parametrize(
    ("pages", "datasets", "expected"),
    [
        (999, 10**5, 0),
        (1_000, 199, 1),
        (10**9, 199, 1),
        (999_999, 10**5, 2),
        (10**6, 200, 3),
        (10**6, 1_000, 4),
        (10**6, 2_499, 4),
        (10**6, 2_500, 5),
    ],
)
def test_a_language_stops_at_the_first_step_that_it_fails(pages, datasets, expected):
    assert class_of(pages, datasets) == expected


@given(AMOUNTS, AMOUNTS, AMOUNTS, AMOUNTS, LADDERS)
def test_more_resources_never_lower_a_class(pages, datasets, more_pages, more_datasets, ladder):
    after = class_of(pages + more_pages, datasets + more_datasets, ladder)
    assert 0 <= class_of(pages, datasets, ladder) <= after <= 5


@pytest.mark.parametrize("value", [-1, np.nan])
def test_a_bad_threshold_is_named(value):
    with pytest.raises(UserError, match="class3_pages"):
        class_of(1, 1, Thresholds(class3_pages=value))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"class4_datasets": 5}, r"class4_datasets \(5\) is below class2_datasets"),
        ({"class1_pages": 2_000_000}, "class3_pages .* is below class1_pages"),
        ({"class5_datasets": 999}, "class5_datasets .* is below class4_datasets"),
    ],
)
def test_thresholds_out_of_order_are_refused(given, message):
    with pytest.raises(UserError, match=message):
        class_of(1, 1, Thresholds(**given))


def test_an_unknown_taxonomy_is_refused():
    with pytest.raises(UserError, match="Did you mean 'joshi2020'"):
        classes.resource_classes("joshi")


def test_todays_classes_cover_the_inventory():
    found = classes.resource_classes()
    assert found.index.equals(languages(living_only=False).index)
    assert found.dtype == int
    sizes = languages()["resource_class"].value_counts().sort_index()
    assert sizes.index.tolist() == [0, 1, 2, 3, 4, 5]
    assert sizes[0] > 0.9 * sizes.sum()


def test_neither_bots_nor_long_lists_of_languages_raise_a_class():
    resources, found = classes.resources(), classes.resource_classes()
    assert (resources.loc[["ceb", "war", "arz"], "wikipedia_articles"] > 1e6).all()
    assert (found[["ceb", "war", "arz"]] < 3).all()
    # A hundred more data sets that list every language lift none out of class 0.
    flooded = classify(resources.assign(datasets=resources["datasets"] + 100))
    assert (flooded == 0).equals(found == 0)


def test_the_classes_load_no_heavy_library():
    program = "import sys, langequity; langequity.languages(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "langequity.tables.classes" in loaded
    assert not {"scipy", "sklearn", "matplotlib", "qq"} & set(loaded.split())


def test_the_tree_recovers_a_known_ladder():
    grid = pd.MultiIndex.from_product([range(20)] * 2, names=["pages", "datasets"])
    counts = grid.to_frame(index=False)
    known = classify(counts, Thresholds(6, 5, 12, 10, 15))
    rule = class_boundaries.recover_rule(counts, known)
    least = rule.groupby("resource_class").min()
    assert least["pages"].tolist() == [0, 6, 6, 12, 12, 12]
    assert least["datasets"].tolist() == [0, 0, 5, 5, 10, 15]


def test_held_out_agreement_is_at_chance_for_random_classes():
    generator = np.random.default_rng(0)
    counts = pd.DataFrame(generator.integers(1000, size=(300, 2)))
    known = pd.Series(generator.integers(3, size=300))
    agreement = class_boundaries.held_out_agreement(counts, known).mean()
    assert agreement == pytest.approx(1 / 3, abs=0.08)


def test_the_recovered_tree_is_the_ladder_that_the_chapter_draws():
    rule = taxonomy.recovered_rule()
    least = rule.groupby("resource_class").min()
    ladder = [least.loc[step, each] for step, each in enumerate(STEP_RESOURCES, start=1)]
    assert classify(rule, ladder).tolist() == rule["resource_class"].tolist()
    assert taxonomy.agreement()["agreement"].item() == pytest.approx(0.93, abs=0.01)


def test_the_map_holds_every_language():
    places = world.places()
    assert all(places[axis].between(*ends).all() for axis, ends in world.EXTENT.items())
    assert places.loc["fij", "x"] < places.loc["smo", "x"]


def test_own_counts_leave_blank_what_they_do_not_give(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("Language;Data sets;Pages\nSomali;900;\nnan;;5\nzh;0;0\n", encoding="utf-8")
    found = own_counts(path).fillna(-1).T.to_dict("list")
    assert found == {"som": [900, -1], "nan": [-1, 5], "cmn": [0, 0]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("language,pages\nsom,-1\n", "row 2: pages must be a whole number"),
        ("language,datasets\nsom,1\nwol,0.5\n", "row 3: datasets must be a whole number"),
        ("language,pages\nsom,1\nSomali,2\n", r"rows 2 and 3: both are Somali \[som\]"),
        ("language,speakers\nsom,1\n", "has no counts"),
        ("language,pages\nSomalli,1\n", "row 2: unknown language"),
    ],
)
def test_bad_own_counts_name_the_cause(tmp_path, text, message):
    path = tmp_path / "counts.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=rf"counts\.csv.*{message}"):
        own_counts(path)


def test_the_2020_list_is_never_replaced_silently(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path))
    with pytest.raises(UpstreamUnavailable, match=r"lang2tax\.txt.*LANGEQUITY_MIRROR"):
        classes.resource_classes("joshi2020")


@pytest.mark.upstream
def test_nearly_every_name_and_all_above_class_0_have_codes():
    lines = class_list.matches()
    assert len(lines) == 2485
    assert lines["code"].notna().mean() >= 0.95
    assert lines.loc[lines["resource_class"] > 0, "code"].notna().all()
    assert lines["code"].dropna().isin(languages(living_only=False).index).all()
    assert lines["method"].str.startswith("unmatched").equals(lines["code"].isna())


@pytest.mark.upstream
def test_names_that_mislead_get_the_right_code_or_none():
    codes = class_list.matches().groupby("name")["code"].first()
    expected = {"tat": "ttt", "dong": "kmc", "pashto": "pbu", "arabic": "arb", "waray": "war"}
    assert codes[list(expected)].to_dict() == expected
    assert codes[["karen", "mongol", "apache"]].isna().all()


@pytest.mark.upstream
def test_the_highest_synonym_wins_and_unlisted_is_not_class_0():
    found = classes.resource_classes("joshi2020")
    assert found[["slv", "bel", "sin", "eng", "cmn"]].tolist() == [3, 3, 1, 5, 5]
    assert class_list.classes_2020().loc["slv", "listed_as"] == "slovenian"
    assert "aab" not in found


@pytest.mark.upstream
def test_every_correction_is_for_a_listed_name():
    corrections = own_table("corrections/class_list")
    assert corrections["name"].isin(joshi.class_list()["name"]).all()
    assert corrections["reason"].notna().all()
