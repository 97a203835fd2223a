from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity.analysis.priorities import priorities
from langequity.errors import UserError
from langequity.readers import costs
from langequity.studies.priorities.families import family_named
from langequity.studies.priorities.portfolio import best_portfolio, share_chosen
from langequity.tables.evidence import TECHNOLOGIES

SPEAKERS = pd.Series({"small": 1e5, "large": 8e6, "middling": 1.9e6})
SCORES = pd.DataFrame({"nli": [None, 0.7, 0.2]}, index=SPEAKERS.index)


def test_the_worked_example():
    found = priorities(SCORES["nli"], SPEAKERS, taus=[1, 0.5, 0], length=1)
    assert found["code"].tolist() == ["large", "middling", "small"]
    assert found["gain"][[0, 2]].tolist() == pytest.approx([0.24, 1 / 3])


def test_ties_go_to_the_larger_language_and_the_served_are_not_listed():
    assert priorities(pd.Series({"large": 1.0}), SPEAKERS, taus=[0])["code"].tolist() == [
        "middling",
        "small",
    ]
    assert priorities(SCORES["nli"], SPEAKERS, taus=[1], goal=0).empty


@pytest.mark.parametrize("wrong", [{"length": 0}, {"goal": 1.5}, {"taus": [2]}])
def test_bad_settings_are_refused(wrong):
    with pytest.raises(UserError, match=next(iter(wrong)).rstrip("s")):
        priorities(SCORES["nli"], SPEAKERS, **{"taus": [1]} | wrong)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(1, 10**6)), min_size=1, max_size=8),
    st.floats(0, 1),
    st.integers(1, 9),
)
def test_a_list_holds_the_largest_rises_in_m(rows, tau, length):
    quarters, speakers = map(pd.Series, zip(*rows, strict=True))
    utility = quarters / 4
    scores, weights = utility.to_numpy(), speakers.to_numpy() ** tau
    raised = np.maximum(scores, np.eye(len(rows)))  # in each row, one language is perfect
    rises = pd.Series(np.average(raised - scores, axis=1, weights=weights))
    found = priorities(utility, speakers, taus=[0, tau, 1], length=length)
    found = np.array_split(found.to_records(), 3)[1]
    assert found["gain"] == pytest.approx(rises[utility < 1].nlargest(length).to_numpy())
    assert found["gain"] == pytest.approx(rises[found["code"]].to_numpy())
    assert found["rank"].tolist() == list(range(1, len(found) + 1))


def test_fewer_candidates_keep_gains_as_shares_of_the_whole():
    found = priorities(SCORES["nli"], SPEAKERS, taus=[0], among=pd.Index(["large", "middling"]))
    assert found["gain"].tolist() == pytest.approx([0.8 / 3, 0.1])


def test_a_family_in_any_case_or_the_nearest():
    assert family_named(" afro-asiatic") == "Afro-Asiatic"
    with pytest.raises(UserError, match="Did you mean Austronesian"):
        family_named("Austronesain")


def offers(rows):
    return pd.DataFrame(rows, columns=["code", "cost", "gain"]).assign(task="mt")


@given(
    st.lists(
        st.tuples(st.sampled_from("abcde"), st.integers(0, 9), st.integers(0, 50)),
        min_size=1,
        max_size=7,
    ),
    st.integers(0, 25),
    st.sampled_from([1, 1e-9]),
)
def test_the_portfolio_matches_brute_force(rows, budget, scale):
    projects = offers([(code, cost, gain * scale) for code, cost, gain in rows])
    choices = [[None, *(row for row in rows if row[0] == code)] for code in "abcde"]
    sets = [list(filter(None, each)) for each in product(*choices)]
    best = max(sum(r[2] for r in each) for each in sets if sum(r[1] for r in each) <= budget)
    chosen = best_portfolio(projects, budget=budget)
    assert chosen["cost"].sum() <= budget
    assert chosen["code"].is_unique
    assert chosen["gain"].sum() / scale == pytest.approx(best)


def test_the_budget_holds_to_the_unit():
    projects = offers([("a", 50_000_000, 0.3), ("b", 50_000_001, 0.2), ("c", 0.1, 0.01)])
    assert best_portfolio(projects, budget=1e8)["code"].tolist() == ["a", "c"]
    assert len(best_portfolio(offers([("a", 0.1, 1), ("b", 0.2, 1)]), budget=0.3)) == 2
    with pytest.raises(UserError, match="budget"):
        best_portfolio(projects, budget=-1)


def test_a_group_and_one_of_its_members_are_alternatives():
    projects = offers([("kln", 1, 0.3), ("sgc", 1, 0.2), ("yor", 1, 0.1)])
    projects["members"] = [["sgc", "niq"], ["sgc"], ["yor"]]
    assert best_portfolio(projects, budget=3)["code"].tolist() == ["kln", "yor"]


def test_the_share_of_worlds_that_choose_each_project():
    projects = offers([("a", 2, 0), ("b", 1, 0), ("c", 1, 0)])
    gains = pd.DataFrame([[5, 5, 1, 1], [1, 1, 1, 2], [1, 5, 1, 0]])
    assert share_chosen(projects, gains, budget=2).tolist() == [0.25, 0.75, 0.5]


def test_a_cost_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "costs.csv"
    text = "Our plan\r\nLanguage;Task;Goal;Cost\r\nSwahili;Speech synthesis;60%;12,5\r\nnan;;;3\r\n"
    path.write_text(text, encoding="utf-8-sig")
    assert costs.read_projects(
        path, names=TECHNOLOGIES, task="mt", goal=0.9
    ).to_numpy().tolist() == [
        ["swh", 12.5, "tts", 0.6],
        ["nan", 3, "mt", 0.9],
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("yor,-1,1,mt", "the cost must"),
        ("yor,,1,mt", "the cost must"),
        ("yor,1,1,dancing", "the task must"),
        ("yor,1,60,mt", "the goal must"),
        ("yor,€5,1,mt", "one currency"),
        ("yor,$120k,1,mt", "in digits"),
        ("yor,5%,1,mt", "in digits"),
        ("yor,5.000,1,mt", "or 5000"),
        ("yor,$120,000", "put quotes"),
        ("yor,$120,000,1,mt", "put quotes"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    path = tmp_path / "costs.csv"
    path.write_text(f"language,cost,goal,task\nhau,$1,1,mt\n{row}\n", encoding="utf-8")
    with pytest.raises(UserError, match=f"row 3: .*{message}"):
        costs.read_projects(path, names=TECHNOLOGIES, task="mt", goal=1)


@pytest.mark.parametrize(
    ("written", "cost"),
    [
        ("$120,000", 120_000),
        ("€ 5.000", 5_000),
        ("5.000,50\u00a0€", 5_000.5),
        ("US$1,200,000.00", 1_200_000),
        ("₹12,50,000", 1_250_000),
        ("120 000 CHF", 120_000),
        ("£7.50", 7.5),
    ],
)
def test_a_cost_as_a_funder_writes_it(tmp_path, written, cost):
    path = tmp_path / "costs.csv"
    path.write_text(f'language,cost\nhau,3\nyor,"{written}"\n', encoding="utf-8")
    assert costs.read_projects(path, names=TECHNOLOGIES, task="mt", goal=1)["cost"].tolist() == [
        3,
        cost,
    ]


def test_a_spreadsheet_s_number_is_not_read_as_thousands(tmp_path):
    path = tmp_path / "costs.xlsx"
    pd.DataFrame({"Language": ["hau", "yor"], "Cost": [1.234, 3]}).to_excel(path, index=False)
    assert costs.read_projects(path, names=TECHNOLOGIES, task="mt", goal=1)["cost"].tolist() == [
        1.234,
        3,
    ]


def test_a_cost_file_names_a_technology_by_id_or_in_words(tmp_path):
    path = tmp_path / "costs.csv"
    written = ["asr", "Speech Recognition", "speech-to-text", "translation", "inflection"]
    path.write_text("language,cost,technology\n" + "".join(f"hau,1,{each}\n" for each in written))
    found = costs.read_projects(path, names=TECHNOLOGIES, task="qa", goal=1)["task"]
    assert found.tolist() == ["asr", "asr", "asr", "mt", "inflection"]
