"""The rule for advice, on cases worked by hand and against the tables that it reads."""

import numpy as np
import pandas as pd
import pytest
from langequity import advise, languages, load_table, speakers_in
from langequity.advice import advise_places, language_states, simulated_worlds
from langequity.advice.findings import Findings, standards
from langequity.advice.ranking import People, ranked
from langequity.advice.results import own_results
from langequity.advice.states import judge
from langequity.errors import UserError
from langequity.store import own_table
from langequity.tables.by_place import place_menu
from scipy.stats import rankdata

# With a goal of 0.8 and a margin of 0.1. The peers' mean, capped at the goal, is 0.6.
TOY = {
    "good": ({"utility": 0.9, "exists": True}, "served", None, 0),
    "at the margin": ({"utility": 0.7, "exists": True}, "served", None, 0),
    "poor": ({"utility": 0.3, "exists": True}, "poor", "improve", 0.5),
    "good elsewhere": ({"utility": 0.3, "at_least": 0.8, "exists": True}, "served", None, 0),
    "listed": ({"exists": True}, "untested", "test", 0.2),
    "hinted": ({"exists": True, "expected": 0.1}, "untested", "test", 0.7),
    "good at kin": ({"exists": True, "expected": 0.8}, "untested", None, 0),
    "cousin": ({"relative": "good"}, "none found", "adapt", 0.5),
    "nothing": ({}, "none found", "build", 0.8),
    "reads poor": ({"utility": 0.1, "standard": "poor"}, "through a standard", None, 0),
    "reads nothing": ({"standard": "nothing"}, "none found", None, 0),
    "beats its standard": ({"utility": 0.8, "standard": "poor"}, "served", None, 0),
    "signed": ({"needed": False}, "not needed", None, 0),
}


def toy_states(goal=None, unmeasured="zero"):
    blank = {"utility": np.nan, "at_least": np.nan, "exists": False, "needed": True}
    blank |= {"expected": np.nan, "error": np.nan, "standard": None, "relative": None}
    rows = pd.DataFrame([blank | case[0] for case in TOY.values()], index=list(TOY))
    return judge(Findings(rows, 0.8, 0.1, pd.Series([0.4, 1.0])), goal=goal, unmeasured=unmeasured)


def test_each_state_and_its_work():
    found = toy_states()
    assert found["state"].tolist() == [case[1] for case in TOY.values()]
    assert found["work"].fillna("").tolist() == [case[2] or "" for case in TOY.values()]
    assert found["shortfall"].tolist() == pytest.approx([case[3] for case in TOY.values()])
    moved = found.loc[found["served_by"] != found.index, "served_by"]
    assert moved.to_dict() == {"reads poor": "poor", "reads nothing": "nothing"}


def test_other_assumptions():
    assert toy_states(goal=1).at["good elsewhere", "shortfall"] == pytest.approx(0.2)
    hopeful = toy_states(unmeasured="median").loc[["nothing", "cousin", "listed"], "shortfall"]
    assert hopeful.tolist() == pytest.approx([0.1] * 3)


@pytest.mark.parametrize(
    ("tau", "order", "gains"), [(1, [0, 2], [0.4, 0.08]), (0, [2, 0], [0.8 / 3, 0.5 / 3])]
)
def test_a_standard_carries_its_readers(tau, order, gains):
    living = pd.Index(["a standard", "b variety", "c other"])
    counts = pd.DataFrame(dict.fromkeys(["speakers", "low", "high"], (30, 50, 10)), living)
    shortfall = np.array([0.45 if tau else 0.5, 0, 0.72 if tau else 0.8])
    demand = People(counts, living, tau).demand(np.array([0, 0, 2]), shortfall > 0)
    certain = np.tile(shortfall[:, None], demand.drawn.shape[1])
    found = ranked(demand, shortfall, certain, None)
    assert found["at"].tolist() == order
    assert found["gain"] == pytest.approx(gains)
    assert found["best"].tolist() == found["worst"].tolist() == [1, 2]
    assert demand.speakers.tolist() == [80, 10]
    assert demand.through_standard.tolist() == [50, 0]


@pytest.fixture(scope="module")
def states():
    return language_states(tasks="mt,asr,tts,qa,nli,dep,inflection").set_index(["task", "code"])


def test_the_cases_that_a_linguist_would_check(states):
    for variety, standard in {"bar": "deu", "aln": "als", "wuu": "cmn", "aec": "arb"}.items():
        assert states.at[("mt", variety), "served_by"] == standard
        assert states.at[("asr", variety), "served_by"] == variety
    for own in ("bho", "ryu", "sro", "pnb", "mfa"):
        assert states.at[("mt", own), "served_by"] == own
    assert set(states.loc["mt"].loc[["eng", "cmn", "spa", "hin"], "state"]) == {"served"}
    assert states.at[("asr", "cmn"), "state"] == "served"
    assert states.at[("asr", "wuu"), "work"] == "test"
    assert states.at[("inflection", "cmn"), "state"] == "not needed"
    signs = states.xs("ase", level="code")["state"]
    assert set(signs.drop("mt")) == {"not needed"}
    assert set(states.loc["tts", "work"].dropna()) == {"adapt", "build"}


def test_every_source_is_heard(states):
    early = load_table("utility/task_utility").set_index(["task", "code"])["utility"]
    assert states.loc[early.index, "exists"].all()
    assert states.loc[("dep", "yor"), ["work", "assumed"]].tolist() == ["test", early["dep", "yor"]]
    assert set(states.loc[[("dep", "cmn"), ("qa", "hin"), ("qa", "ben")], "state"]) == {"served"}
    # Twenty questions must not pass a language that strong models fail on a full test.
    said = load_table("second_opinions/verdicts").query("task == 'qa' and test == 'Belebele'")
    assert set(states.loc["qa"].loc[said.query("verdict == 'short'")["code"], "state"]) <= {
        "poor",
        "through a standard",
    }
    assert states.loc["nli"].loc[["por", "wol"], "work"].fillna("").tolist() == ["", "test"]


def test_a_reason_says_what_a_funder_would_ask():
    why = advise("Germany", tasks=["mt"]).set_index("code")["why"]
    assert "under 1% of people here" in why["hsb"] and "elsewhere" not in why["hsb"]
    assert "most of its speakers live elsewhere" in why["kmr"]
    assert "hardly cover sign languages" in why["gsg"] and "gather" not in why["gsg"]
    assert why.str.endswith("start by gathering text.").any()


def test_the_table_of_standards():
    related = standards(read_by_them=False)
    assert related.index.is_unique
    assert {*related.index, *related} - {*languages().index} == set()
    assert not related.isin(standards().index).any()
    rows = own_table("corrections/written_standards")
    assert rows.notna().all(axis=None)
    assert not (rows.loc[rows["read_by_them"] == "yes", "source"] == "our judgement").any()


def test_speech_in_a_country_from_the_stored_tables():
    found = advise("Nigeria", tasks=["asr"]).set_index("code")
    people = speakers_in("Nigeria")["first_language"]
    goal, margin = load_table("evidence/goals").loc["asr", ["goal", "tests_differ"]]
    scores = load_table("evidence/utility").query("task == 'asr'").set_index("code")["utility"]
    served = load_table("second_opinions/verdicts").query("task == 'asr' and verdict == 'served'")
    short = (goal - scores).round(2).loc[lambda each: each > margin]
    expected = (people / people.sum() * short.drop(served["code"], errors="ignore")).dropna()
    improve = found.query("work == 'improve'")["gain"]
    assert improve.to_dict() == pytest.approx(expected[expected > 0].to_dict())
    assert found["gain"].is_monotonic_decreasing
    assert (found["best"] <= found["rank"]).all() and (found["rank"] <= found["worst"]).all()
    hausa = f"{scores['hau'] / goal:.0%} of the goal on FLEURS ({scores['hau']:.2f} against {goal})"
    assert hausa in found.at["hau", "why"] and "hours of speech" in found.at["hau", "why"]
    assert found.query("work == 'build'")["why"].str.startswith("None found").all()


def test_the_ranges_are_those_of_the_simulated_worlds():
    found = advise("Kenya", tasks=["mt"]).set_index("code")
    worlds = simulated_worlds("Kenya", tasks=["mt"]).loc["mt"].loc[found.index]
    gains = worlds["demand"] * (np.float32(found["goal"].iloc[0]) - worlds["utility"]).clip(lower=0)
    best = np.sort(rankdata(-gains, "min", axis=0))[:, 10]
    worst = np.sort(rankdata(-gains, "max", axis=0))[:, -11]
    assert found["best"].tolist() == np.minimum(best, found["rank"]).tolist()
    assert found["worst"].tolist() == np.maximum(worst, found["rank"] + found["tied"] - 1).tolist()
    assert (found["worst"] > found["best"]).head(10).all()


def test_many_places_agree_with_one():
    menu = place_menu().loc[["KE", "CH", "western-africa"]]
    many = advise_places(menu, tasks=["mt", "tts"], length=5)
    for key, name in menu["name"].items():
        alone = advise(name, tasks=["mt", "tts"]).groupby("task").head(5)
        here = many[many["place"] == key].drop(columns="place")
        assert here.reset_index(drop=True).equals(alone.reset_index(drop=True))


def test_ties_share_a_rank_and_a_filter_keeps_the_gains():
    tied = advise("Nigeria", tasks=["mt"], tau=0, length=3)
    assert set(tied["rank"]) == {1}
    assert (tied["worst"] >= tied["tied"]).all() and tied["tied"].min() > 100
    everyone = advise("Kenya", tasks=["mt"]).set_index("code")
    some = advise("Kenya", tasks=["mt"], among=["Kikuyu", "mer"], work="improve")
    assert some[["code", "rank", "gain"]].to_numpy().tolist() == [
        ["kik", 1, everyone.at["kik", "gain"]]
    ]


def test_the_paper_s_rule():
    found = advise(tasks=["mt"], rule="paper", length=3).set_index("code")
    assert set(found.index) == {"cmn", "spa", "hin"}
    score = load_table("evidence/utility").set_index(["task", "code"]).at[("mt", "spa"), "score"]
    speakers = languages()["speakers"]
    share = speakers["spa"] / speakers.sum()
    assert found.at["spa", "gain"] == pytest.approx(share * (1 - score / 0.7), rel=1e-3)


def test_a_reader_s_evidence(tmp_path):
    results, products = tmp_path / "mine.csv", tmp_path / "products.csv"
    results.write_text("language,wer\nHausa,5\nTiv,60\nEnglish,90\n")
    products.write_text("language,kind\nEfik,recognition\n")
    found = advise("NG", tasks=["asr"], results=results, products=products).set_index("code")
    assert not {"hau", "eng"} & {*found.index}
    assert found.loc["tiv", ["work", "utility"]].tolist() == ["improve", pytest.approx(0.4)]
    assert found.at["efi", "work"] == "test"
    assert set(found.index[found["yours"]]) == {"tiv", "efi"}
    assert found.loc[["tiv", "efi"], "why"].str.contains("your").all()


def test_a_reader_s_speakers_decide_the_list(tmp_path):
    path = tmp_path / "speakers.csv"
    path.write_text("language,country,first_language\nAimele,Papua New Guinea,5000000\n")
    assert advise("PG", tasks=["mt"], speakers=path).at[0, "name"] == "Aimele"


def test_a_list_may_be_empty():
    assert advise("IS", tasks=["mt"], goal=0).empty and advise("IS", tasks=["mt"], among=[]).empty


def test_a_place_that_a_task_never_measured():
    assert advise("WS", tasks=["nli"]).loc[0, ["name", "work"]].tolist() == ["Samoan", "test"]


def test_a_reader_s_new_task_sets_its_own_goal():
    mine = pd.DataFrame({"task": "riddles", "code": ["eng", "yor"], "utility": [0.9, 0.5]})
    found = advise("NG", tasks=["riddles"], results=mine).set_index("code")
    assert found.loc["yor", ["work", "goal"]].tolist() == ["improve", 0.9]
    assert found.loc["hau", ["work", "assumed"]].tolist() == ["test", pytest.approx(0.7)]
    with pytest.raises(UserError, match="riddles"):
        advise("NG", tasks=["mt"], results=mine)


def test_results_of_two_systems_ask_which(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("system,source,target,bleu\na,eng,hau,14\na,eng,yor,7\nb,eng,hau,21\n")
    with pytest.raises(UserError, match="system: a, b"):
        own_results(path)
    found = own_results(path, system="a").set_index(["task", "code"]).loc["mt", "utility"]
    assert found.to_dict() == pytest.approx({"hau": 0.2, "yor": 0.1, "eng": 1})
    path.write_text("source,target,bleu\nhau,eng,14\nyor,eng,7\n")
    assert set(own_results(path)["task"]) == {"mt_into"}


@pytest.mark.parametrize(
    "wrong", [{"length": 0}, {"goal": 1.5}, {"tau": "2"}, {"tasks": ["x"]}, {"work": ["x"]}]
)
def test_bad_settings_are_refused(wrong):
    with pytest.raises(UserError, match=next(iter(wrong)).rstrip("s")):
        advise("IS", **{"tasks": ["mt"]} | wrong)
