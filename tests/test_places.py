"""The menu of places, who is reached in each, and the parts of a brief."""

from types import SimpleNamespace

import pandas as pd
import pytest
from langequity.advice import reach
from langequity.errors import UserError
from langequity.inventory.by_place import place_menu, speakers_by_place
from langequity.inventory.counts import speaker_ranges
from langequity.page import glance
from langequity.studies.places import wording
from langequity.tables.support import with_products


def test_every_place_has_its_own_address():
    menu = place_menu()
    assert menu.index.str.lower().is_unique
    assert menu.loc[["NA", "world"], "name"].tolist() == ["Namibia", "the world"]
    assert place_menu(country="Kenya, TZ")["countries"].tolist() == [["KE", "TZ"]]
    with pytest.raises(UserError, match="Did you mean Nigeria"):
        place_menu(country="Nigerai")


@pytest.mark.parametrize("speakers", ["today", pd.Series({"hau": 1e6})], ids=["ours", "own"])
def test_many_places_at_once_agree_with_one_at_a_time(speakers):
    menu = place_menu().loc[["NE", "NA", "western-africa"]]
    for place, rows in speakers_by_place(menu, speakers).groupby("place"):
        expected = speaker_ranges(speakers, country=menu.at[place, "countries"])
        found = rows.set_index("code")[expected.columns].sort_index()
        assert found.index.tolist() == expected.index.tolist()
        assert found.to_numpy() == pytest.approx(expected.to_numpy())


def test_people_reached_by_hand(monkeypatch):
    counts = [
        ("deu", "DE", 50, 100),
        ("bar", "DE", 30, 30),
        ("tur", "DE", 20, 20),
        ("deu", "TR", 0, 10),
        ("tur", "TR", 300, 300),
    ]
    rows = pd.DataFrame(counts, columns=["code", "country", "first_language", "speakers"])
    monkeypatch.setattr(reach, "both_counts", lambda _: rows.set_index(["code", "country"]))
    listed = with_products()[0][["voice", "interface"]] & False
    listed.loc["deu"] = True
    menu = pd.DataFrame({"place": ["DE", "both"], "countries": [["DE"], ["DE", "TR"]]})
    found = reach.people_reached(menu.set_index("place"), listed)
    # Bavarians read German menus, which leaves 20 people for its 50 learners to add.
    assert found.loc[("DE", "interface")].tolist() == [0.5, 0.3, 0.2]
    assert found.loc[("DE", "voice")].tolist() == [0.5, 0, 0.5]
    # Germany's spare learners can't reach anybody in Turkey.
    assert found.loc[("both", "interface")].tolist() == [50 / 400, 30 / 400, 30 / 400]


def test_a_score_is_a_share_of_the_goal_with_its_doubt():
    states = pd.DataFrame(
        [
            ("mt", "yor", "poor", 0.4, None, False),
            ("mt", "swh", "served", 0.6, 0.8, True),
            ("mt", "eng", "served", 1, None, False),
            ("mt", "bar", "through a standard", None, None, False),
            ("asr", "cmn", "served", None, 0.8, False),
        ],
        columns=["task", "code", "state", "utility", "at_least", "yours"],
    ).assign(goal=0.8, error=0.16 / 1.645, served_by="deu")
    assert glance.scores(states, pd.Series({"deu": "German"})).tolist() == [
        ["50%", False, 0.5, 0.3, 0.7],
        ["75%†*", True, 0.75, 0.55, 0.95],
        "not needed",
        "see German",
        "good†",
    ]


@pytest.mark.parametrize(
    ("tied", "worst", "words"),
    [(1, 1, "firm"), (1, 3, "Fairly sure"), (1, 4, "number 4"), (9, 9, "ties with 8 more")],
)
def test_advice_says_how_sure_it_is(tied, worst, words):
    row = SimpleNamespace(work="build", code="guz", speakers=3e6, why="", tied=tied, worst=worst)
    assert words in wording.first_step([row] * 3)[3]
