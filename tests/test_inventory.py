import subprocess
import sys
from functools import partial

import pytest
from langequity import languages
from langequity.advice import language_states
from langequity.inventory.counts import by_country
from langequity.resolver import individual


def test_the_universe_is_the_living_individual_languages():
    table = languages()
    assert 6_900 < len(table) < 7_200
    assert table.index.is_unique
    assert "nan" in table.index
    assert not {"zho", "ara", "swa", "lat", "epo"} & set(table.index)
    assert (table["speakers"] > 0).all()
    assert table["resource_class"].between(0, 5).all()


@pytest.mark.parametrize(
    ("macrolanguage", "member", "at_least"),
    [
        ("zho", "cmn", 9e8),
        ("ara", "arb", 2e8),
        ("swa", "swh", 5e7),
        ("fas", "pes", 5e7),
        ("msa", "zsm", 2e7),
    ],
)
def test_a_standard_member_takes_speakers_and_resources(macrolanguage, member, at_least):
    assert individual(macrolanguage) == member
    row = languages().loc[member]
    assert row["speakers"] > at_least
    assert row["wikipedia_articles"] > 100_000


def test_a_small_namesake_does_not_take_a_large_language_s_speakers():
    assert languages().loc["jvn", "speakers"] < 1e6


def test_other_languages_are_listed_without_demand():
    listed = languages(living_only=False).loc[["lat", "epo"]]
    assert listed["kind"].tolist() == ["historical", "constructed"]
    assert listed["speakers"].isna().all()


@pytest.mark.parametrize("read", [languages, by_country, partial(language_states, tasks=["mt"])])
def test_a_caller_s_change_does_not_reach_the_next_caller(read):
    mine, before = read(), read().copy()
    mine.iloc[0] = mine.iloc[1]
    assert read().equals(before) and not mine.equals(before)


def test_importing_and_resolving_load_no_heavy_library():
    script = "import sys, langequity.cli; langequity.resolve('so'); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
