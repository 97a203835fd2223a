"""The chapter's results, against `advise` itself, brute force, and sums worked by hand."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from langequity import advise, languages, load_table, pivot, speakers_in
from langequity.advice import simulated_worlds
from langequity.analysis.priorities import priorities
from langequity.analysis.routes import pair_utility
from langequity.inventory.counts import speaker_counts
from langequity.paths import PROJECT

KENYA = PROJECT / "tests/reruns/toy_kenya.csv"


def funder_counts(first=False):
    return speaker_counts(KENYA, country="Kenya", first=first)


@pytest.fixture
def lesson(chapter):
    return chapter("priorities", tasks="mt,asr")


@pytest.fixture
def funder(rerun):
    return rerun("priorities.costs")


def test_the_toy_world(lesson):
    assert lesson.toy_gains["Gain at τ = 1"].tolist() == pytest.approx([0.24, 0.152, 0.01])
    assert lesson.toy_gains["Gain at τ = 0"].tolist() == pytest.approx([0.1, 0.8 / 3, 1 / 3])
    assert lesson.toy_gains["Gain at τ = 0.5"].idxmax() == "Middling"
    # The middling language overtakes when (8 / 1.9) ** tau is 0.8 / 0.3.
    assert "Answer: 0.68" in lesson.said


def test_the_lists_are_those_of_advise(lesson):
    leading = lesson.leading
    assert leading.equals(advise(tasks=["mt"], length=10))
    assert not {"cmn", "spa", "hin"} & {*leading["code"]}
    assert f"{leading.at[0, 'work']} it in {leading.at[0, 'name']}" in lesson.said
    stay = [row.code for row in leading.itertuples() if row.worst <= 10]
    assert lesson.safe["code"].tolist() == stay and len(stay) < 10
    shown = lesson.lists.query("place == 'africa' and task == 'asr' and tau == 0.5")
    expected = advise("Africa", tasks=["asr"], tau=0.5, length=10)
    columns = ["code", "best", "worst"]
    assert shown[columns].to_numpy().tolist() == expected[columns].to_numpy().tolist()
    assert set(lesson.regions["kind"]) == {"region", "subregion"}


def test_the_toy_portfolio_is_the_best_of_all_sets_in_each_world(lesson):
    projects = lesson.projects
    assert "toy-portfolio" in lesson.shown and "portfolio" not in lesson.shown
    for project, row in zip(projects.itertuples(), lesson.leading.itertuples(), strict=True):
        cost = (3 if np.isnan(row.utility) else 1) + 4 * row.gain / row.demand
        assert (project.gain, project.cost) == pytest.approx((row.gain, cost))
    sets = np.array([*product([0, 1], repeat=10)])
    sets = sets[sets @ projects["cost"].to_numpy() <= 12]
    assert lesson.chosen["gain"].sum() == pytest.approx(max(sets @ projects["gain"].to_numpy()))
    winners = sets[(sets @ lesson.drawn_gains.to_numpy()[:, :100]).argmax(axis=0)]
    assert projects["chosen_in"].tolist() == pytest.approx(winners.mean(axis=0), abs=0.025)
    assert projects["chosen_in"].between(0.05, 0.95).sum() > 3


def test_figure_3_is_the_paper_s_rule_on_measured_languages(lesson, funder):
    scores = load_table("utility/task_utility").query("task == 'dep'").set_index("code")["utility"]
    for run, counts in [(lesson, speaker_counts()), (funder, funder_counts())]:
        utility = scores.reindex(counts.index).dropna()
        first = priorities(utility, counts, taus=[0, 0.5, 1], length=3, among=utility.index)
        found = run.top.query("task == 'dep'")
        assert found[["tau", "code"]].values.tolist() == first[["tau", "code"]].values.tolist()
    shown = lesson.shown["top-three-measured"]
    assert shown.at["Translation from English", "τ = 1"].startswith("Mandarin Chinese; ")


def test_a_new_system_gains_what_closing_the_graph_again_gives(lesson, funder):
    unfound = advise(tasks=["mt"]).query("work != 'test' and work != 'improve'")["code"].head(10)
    assert set(lesson.systems["newcomer"]) == set(lesson.newcomers) == set(unfound)
    assert not load_table("support/rungs").loc[lesson.newcomers, "translation"].any()
    assert set(funder.newcomers) <= set(funder_counts().index)
    # The funder knows of a system for Maasai, which our lists lack.
    assert (
        "mas" not in set(funder.newcomers)
        and not load_table("support/rungs").at["mas", "translation"]
    )
    assert funder.systems["newcomer"].is_unique
    edges, best = load_table("pivoting/edges"), funder.systems.iloc[0]
    added = pd.DataFrame([{"source": best.source, "target": best.target, "utility": 0.3}])
    before, after = (
        pair_utility(pivot(graph, paths=False), funder_counts(first=True), tau=0.6)
        for graph in (edges, pd.concat([edges, added]))
    )
    assert best.gain == pytest.approx(after - before)
    ends = funder.tried[["source", "target"]].isin([*funder.newcomers]).any(axis="columns")
    assert best.gain == funder.tried.loc[ends, "gain"].max()


def test_a_funder_s_own_projects(funder):
    weights = speakers_in("Kenya", KENYA)["first_language"] ** 0.6
    share = weights / weights.sum()
    utility = load_table("evidence/utility").set_index(["task", "code"])["utility"]
    gains = funder.projects.set_index(["code", "task"])["gain"]
    # A project gains only what it adds to today's utility.
    assert gains["som", "asr"] == pytest.approx(share["som"] * (0.95 - utility["asr", "som"]))
    drawn = simulated_worlds("Kenya", tasks=["asr"], speakers=KENYA, tau=0.6).loc[("asr", "som")]
    row = funder.projects["code"].eq("som").idxmax()
    rises = (0.95 - drawn["utility"]).clip(lower=0)
    assert funder.drawn_gains.loc[row].mean() == pytest.approx(
        (drawn["demand"] * rises).mean(), rel=0.05
    )
    assert funder.drawn_gains.min(axis=None) >= 0
    advice = funder.needs.query("task == 'asr'").set_index("code")
    kalenjin = languages().query("macrolanguage == 'kln'").index.intersection(advice.index)
    assert len(kalenjin) > 3
    assert gains["kln", "asr"] == pytest.approx(advice.loc[kalenjin, "gain"].sum())

    plan = funder.shown["portfolio"].set_index("Language")
    assert plan["Funded"].eq("yes").sum() == 2 and "toy" not in funder.said.split("In short")[1]
    notes = plan.query("Gain == 0")["Note"]
    assert "does not apply" in notes["Mandarin Chinese"]
    assert notes["English"] == "It is already served."
    assert notes["Bavarian"] == "Its speakers read German."
    assert "nobody in the chosen place" in notes["Yoruba"]
    assert not plan.loc[notes.index, "Chosen in"].any()

    leading = funder.leading
    assert leading.loc[0, ["code", "work", "yours"]].tolist() == ["mas", "test", True]
    assert leading["demand"].tolist() == pytest.approx(share[leading["code"]].tolist())
    assert funder.lists["tau"].value_counts().to_dict() == dict.fromkeys([0, 0.5, 0.6, 1], 3)
    assert funder.lists.query("tau == 0.6")["gain"].tolist() == leading["gain"].tolist()
    # A language whose worst rank is the last place on the list is still safe.
    assert funder.safe["worst"].tolist() == [3]


def test_a_reader_s_results_with_ties_and_a_budget_that_buys_nothing(rerun):
    run = rerun("priorities.results")
    states = run.states[run.states["task"] == run.lead].set_index("code")
    assert states["utility"].dropna().to_dict() == {"eng": 0.91, "hau": 0.55, "yor": 0.4}
    assert run.shown["shortlist"]["Rank"].tolist() == ["1="] * 3
    assert "counting every language equally" in run.said and "tie for first place" in run.said
    assert "the cheapest useful project costs 7." in run.said


def test_a_language_that_the_reader_translates_needs_no_new_system(chapter, tmp_path):
    first, second = advise("Kenya", tasks=["mt"], work=["adapt", "build"], length=2)["code"]
    (tmp_path / "mine.csv").write_text(f"code,BLEU\n{first},20\nswh,35\n", encoding="utf-8")
    run = chapter("priorities", country="Kenya", tasks="mt", results=str(tmp_path / "mine.csv"))
    assert first not in set(run.newcomers) and run.newcomers.iloc[0] == second


def test_nothing_to_advise(rerun):
    run = rerun("priorities.other")
    assert "we found no work to advise" in run.said
    assert "No new system of utility 0" in run.said


@pytest.mark.upstream
def test_the_paper_s_scores(rerun):
    run = rerun("priorities")
    listed = [*run.advice["code"], *run.top["code"], *run.newcomers]
    assert set(languages().loc[listed, "family"]) == {"Atlantic-Congo"}
    assert run.leading["assumed"].tolist() == pytest.approx([1 / 3] * 6)
    assert set(run.advice["goal"]) == set(run.top["goal"]) == {0.7}
    assert run.chosen["cost"].sum() <= 250_000 and len(run.chosen)
