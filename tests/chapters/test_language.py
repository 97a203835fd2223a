import pytest
from langequity import languages, load_table
from langequity.paths import PROJECT
from langequity.studies.language import cards
from langequity.tables.evidence import CURRENT


@pytest.fixture(scope="module", autouse=True)
def without_the_search():
    """It binds nothing, and the browser's tests use the real one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cards, "show_search", lambda **_: None)
        yield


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
    counts = {code: sum(code in each for each in tested) for code in living}
    assert small.tasks_scored.to_dict() == counts


def test_the_profile_is_the_chosen_languages_and_nothing_is_fetched(small):
    assert small.profile["name"] == "Wolof"
    assert small.profile["status_2020"] == small.profile["status_later"] == "not fetched"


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
    assert run.shown["example-join"]["Class in 2020"][3] == "5"
    assert run.yours["code"][:3].tolist() == ["pes", "nan", "nob"]
    assert "has 8 labels. We matched 6 to a code. Unmatched: Tonga and <b>Elvish</b>." in run.said


@pytest.mark.upstream
def test_a_file_of_labels_fetches_the_list_and_a_missing_glottocode_is_not_shown(chapter):
    run = chapter("language", language="axm", label_file=str(PROJECT / "tests/reruns/labels.txt"))
    assert run.profile["status_2020"] != "not fetched"
    assert run.profile["glottocode"] is None
