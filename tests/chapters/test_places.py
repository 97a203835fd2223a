import pandas as pd
import pytest
from langequity import advise, load_table, speakers_in
from langequity.advice.findings import standards
from langequity.paths import PROJECT
from langequity.tables.support import RUNGS, WRITTEN

LISTED = load_table("support/rungs")[list(RUNGS)]
GOALS = load_table("evidence/goals")["goal"]
UTILITY = load_table("evidence/utility").set_index(["task", "code"])["utility"]


@pytest.fixture(scope="module")
def run(chapter):
    return chapter("places")


def assert_reach(reach, here, listed):
    """Count one country's people again, a language at a time."""
    people = here["first_language"].sum()
    for kind in RUNGS:
        own = listed.loc[here.index, kind]
        read = [
            kind in WRITTEN and listed[kind].get(standards().get(code), False) for code in own.index
        ]
        found = here["first_language"][own | pd.Series(read, own.index)].sum() / people
        learners = (here["speakers"] - here["first_language"]).clip(lower=0)[own].sum() / people
        expected = [here["first_language"][own].sum() / people, found, min(found + learners, 1)]
        assert reach.loc[kind, ["own", "found", "at_most"]].tolist() == pytest.approx(expected)


def assert_quality(quality, first, utility, goal):
    tested = first[first.index.isin(utility.index)]
    level = sum(count * min(utility[code] / goal, 1) for code, count in tested.items())
    assert quality["level"] == pytest.approx(level / tested.sum())
    assert quality["tested"] == pytest.approx(tested.sum() / first.sum())


def assert_advice(run, place, **options):
    """The brief has each list's first three, less the tiny languages. The table has 25."""
    whole = advise(run.menu.at[place, "countries"], tasks=["mt", "asr", "tts", "qa"], **options)
    top = whole.groupby("task").head(3).query("speakers >= 100 or demand >= 0.001")
    found = run.advice[run.advice["place"] == place].drop(columns="place")
    assert found.reset_index(drop=True).equals(top.reset_index(drop=True))
    if place == run.place:
        assert run.advice_here.equals(whole.groupby("task").head(25).reset_index(drop=True))
    steps = [step for step in run.briefs[place]["steps"] if step]
    for step, row in zip(steps, top.drop_duplicates("task").itertuples(), strict=True):
        assert step[:2] == [f"{row.work.capitalize()} it for", row.code]
        assert step[2].endswith(row.why)


def test_the_toy_and_the_exercises_by_hand(run):
    assert run.toy["Gain"].tolist() == pytest.approx([0.18, 0.24, 0])
    assert run.toy["Second language"].tolist() == [0, 0, 0.2]
    vanuatu = [LISTED.at[code, "recognition"] for code in speakers_in("VU").index]
    answers = [float(each.split()[0]) for each in run.said.split("Answer: ")[1:]]
    assert answers == pytest.approx([0.15, sum(vanuatu) / len(vanuatu)])


@pytest.mark.parametrize("place", ["EG", "DE", "NG"])
def test_who_has_it(run, place):
    assert_reach(run.reach.loc[place], speakers_in(place), LISTED)
    speech = (
        f"speech recognition for {run.whole_percent(run.reach.at[(place, 'recognition'), 'own'])}"
    )
    assert speech in run.briefs[place]["summary"]


def test_the_text_follows_nigeria_and_the_summary_the_world(run):
    assert run.place == "NG"
    found, most = run.reach.loc[("world", "translation"), ["found", "at_most"]]
    assert f"**{found:.0%}** of the people of the world" in run.said
    assert f"reaches {run.whole_percent(most)} at most" in run.said


@pytest.mark.parametrize("task", ["mt", "asr", "qa"])
@pytest.mark.parametrize(("key", "place"), [("IN", "India"), ("world", "world")])
def test_quality_is_a_mean_over_the_people_tested(run, key, place, task):
    first = speakers_in(place)["first_language"]
    assert_quality(run.quality.loc[(key, task)], first, UTILITY[task], GOALS[task])


@pytest.mark.parametrize("place", ["NG", "HT"])
def test_a_brief_starts_where_advise_does(run, place):
    assert_advice(run, place)


def test_only_a_tiny_language_of_a_larger_place_is_passed_over(run):
    few, slight = run.advice["speakers"] < 100, run.advice["demand"] < 0.001
    assert not (few & slight).any()
    assert run.advice["speakers"][slight].min() < 200 and run.advice["demand"][few].min() < 0.002
    assert run.advice["gain"][few].min() < 0.001


def test_a_brief_names_its_sources_and_what_iso_splits(run):
    assert "Kalenjin (" in run.briefs["KE"]["split"]
    assert run.briefs["FR"]["split"] == ""
    assert run.briefs["CU"]["counts"].startswith("First languages come from our own rule")


@pytest.mark.upstream
def test_a_rerun_holds_one_place_at_its_tau(rerun):
    run = rerun("places")
    assert list(run.briefs) == [run.place]
    assert {"KE", "TZ", "CD"} <= {*run.menu.at[run.place, "countries"]}
    assert_advice(run, run.place, tau=0.5, speakers="ethnologue")


def test_the_readers_counts_lists_and_scores_reach_the_brief(rerun):
    run, census = rerun("places.other"), PROJECT / "tests/reruns/toy_census.csv"
    here, listed = speakers_in("Kenya", census), LISTED.copy()
    listed.loc["kik", "interface"] = listed.loc["guz", "translation"] = True
    assert_reach(run.reach.loc["KE"], here, listed)
    theirs = pd.Series({"kik": 0.95, "mas": 0.3})
    utility = UTILITY["asr"].combine_first(theirs)
    assert_quality(run.quality.loc[("KE", "asr")], here["first_language"], utility, GOALS["asr"])
    results = theirs.rename_axis("code").reset_index(name="utility").assign(task="asr")
    assert_advice(run, "KE", speakers=census, products=listed, results=results)
    assert run.states.query("task == 'mt' and code == 'guz'")["state"].item() == "untested"

    assert "your table toy_census.csv" in run.briefs["KE"]["counts"]
    assert "adds interface for Kikuyu" in run.notes[-1]
    scores = run.shown["your-results"].set_index("Code")
    assert scores["Your utility"].to_dict() == pytest.approx(theirs.to_dict())
    assert scores["Verdict with it"].to_dict() == {"kik": "served", "mas": "poor"}
    assert scores.at["kik", "Without it"] == "untested"
    assert "of the people of Kenya" in run.said
    assert "Nigeria" not in run.said
