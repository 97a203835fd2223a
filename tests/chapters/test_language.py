import pytest
from langequity import languages, load_table
from langequity.tables.evidence import CURRENT


@pytest.fixture(scope="module")
def small(rerun):
    return rerun("language")


def test_the_summary_counts_living_languages_by_their_scores(small):
    scores = load_table("evidence/utility")
    tested = [set(scores.loc[scores["task"] == task, "code"]) for task in CURRENT]
    living = set(languages().index)
    assert small.unscored == len(living.difference(*tested))
    assert small.fully_scored == len(living.intersection(*tested))
    assert f"**{small.unscored / len(living):.0%}** are in none" in small.said
    assert small.current == list(CURRENT)


def test_the_profile_is_the_chosen_languages_and_the_search_has_them_all(small):
    assert small.profile["name"] == "Wolof" and "class_2020" not in small.profile
    assert list(small.known) == list(languages(living_only=False).index)
    assert small.profile["status_later"] == "not fetched"


def test_the_exercises(small):
    classes = languages()["resource_class"][
        ["eng", "deu", "cmn", "swh", "yor", "tpi", "wol", "gug"]
    ]
    arabic = (languages()["macrolanguage"] == "ara").sum()
    answers = [int(each.split()[0]) for each in small.said.split("Answer: ")[1:]]
    assert answers == [classes.isin([0, 1, 2]).sum(), arabic - 1]


def test_the_labels_are_joined_as_the_prose_says(small):
    assert small.joined["code"][:7].tolist() == ["pes", "cmn", "swh", "deu", "nan", "gaa", "gle"]
    assert small.joined["code"].isna().tolist() == [False] * 7 + [True]


@pytest.mark.upstream
def test_a_readers_labels_keep_their_rows_and_get_the_2020_class(rerun):
    run = rerun("language.other")
    assert run.profile["code"] == "lat" and run.profile["class_2020"] == 3
    assert run.yours["code"][:3].tolist() == ["pes", "nan", "nob"]
    assert "has 8 labels. We matched 6 to a code. Unmatched: Tonga and <b>Elvish</b>." in run.said
