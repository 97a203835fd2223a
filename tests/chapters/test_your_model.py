import re

import numpy as np
import pandas as pd
import pytest
from langequity import global_utility, languages, load_table, speakers_in
from langequity.book import chapters
from langequity.studies.your_model.wording import percent
from langequity.tables.benchmarks import system_utility

#: The leader's scores on the first task of tests/reruns/your-model.systems.csv.
LEADER = pd.Series({"eng": 0.9, "hin": 0.7, "tam": 0.6, "sat": 0.35, "mni": 0.3})


@pytest.fixture(scope="module")
def lesson(chapter):
    return chapter("your-model")


@pytest.fixture(scope="module")
def belebele():
    return load_table("benchmarks/belebele")


def m(utility, tau=1):
    return global_utility(utility, languages()["speakers"], tau=tau)


def test_the_average_prefers_the_system_that_serves_fewer(lesson):
    table = lesson.shown["toy"]
    assert table["Average"].to_dict() == pytest.approx({"A": 0.9, "B": 0.7})
    assert table["Everyone"].tolist() == pytest.approx(
        [m({"eng": 0.9}), m({"eng": 0.9, "swh": 0.5})]
    )


def test_the_summary_is_the_metric_on_belebele(lesson, belebele):
    median = belebele["median"]
    m0, m1, reached = m(median, 0), m(median), m(median * 0 + 1)
    assert [lesson.m1, lesson.reached, lesson.served] == pytest.approx([m1, reached, m1 / reached])
    assert [lesson.from_poor_scores, lesson.from_no_test] == pytest.approx(
        [reached - m1, 1 - reached]
    )
    assert [lesson.top["code"], lesson.bottom["code"]] == [median.idxmax(), median.idxmin()]
    assert set(lesson.measured["n"]) == {900} and lesson.best["metric"] == "accuracy"
    summary = lesson.said.partition("In short.")[2].split("**")[2:7:2]
    assert summary == [percent(median.mean()), percent(m1), percent(m0)]
    assert lesson.largest_gaps.index.tolist() == lesson.report.next_languages["code"][:5].tolist()
    assert not {"leaders", "wins", "differences", "published"} & set(lesson.shown)


def test_the_invented_lead_is_real_only_if_the_questions_differ(lesson):
    shares = (np.array([[86, 83, 74, 66, 61], [81, 78, 70, 64, 58]]) * 9 + 2) / 904
    errors = np.sqrt(shares * (1 - shares) / 904)
    together, apart = np.hypot(*errors.mean(axis=1)), np.sqrt((errors**2).sum()) / 5
    assert lesson.translated["low"] == pytest.approx(0.038 - 1.959964 * together)
    assert lesson.separate["low"] == pytest.approx(0.038 - 1.959964 * apart)
    assert lesson.translated["low"] < 0 < lesson.separate["low"]


def test_the_exercises_have_these_answers(lesson, belebele):
    above_chance = ((belebele["median"] - 0.25) / 0.75).clip(lower=0)
    expected = [m(belebele["best"] - belebele["worst"]), m(above_chance) / m(belebele["median"])]
    assert [*map(float, re.findall(r"Answer: (\S+)", lesson.said))] == pytest.approx(expected)


def test_the_report_takes_nothing_from_the_toy_cases():
    cells = chapters.code_cells(chapters.notebook("your-model"))
    kept = [cell.source for cell in cells if "report" in cell.metadata.get("tags", [])]
    assert kept and not any(word in "".join(kept) for word in ("toy", "invented", "belebele"))


def test_the_leader_of_the_first_task_is_followed_in_the_readers_places(rerun):
    run = rerun("your-model.systems")
    there = speakers_in(["India", "Eastern Asia"])["first_language"].clip(lower=1)
    assert run.best[["system", "task"]].tolist() == ["<b>Toy</b> $x$", "reading"]
    assert run.utility.to_dict() == LEADER.to_dict()
    assert run.m1 == pytest.approx(global_utility(LEADER, there, tau=1))
    assert run.reached == pytest.approx(there[LEADER.index].sum() / there.sum())
    for tau in (0, 0.5, 1):
        earned, tested = (global_utility(each, there, tau=tau) for each in (LEADER, LEADER**0))
        assert run.parts.loc[tau].tolist() == pytest.approx([earned, tested - earned, 1 - tested])
    assert [run.from_poor_scores, run.from_no_test] == pytest.approx(list(run.parts.loc[0.5])[1:])
    gaps = there**0.5 * (1 - LEADER).reindex(there.index, fill_value=1) / (there**0.5).sum()
    assert run.largest_gaps.to_dict() == pytest.approx(gaps.nlargest(5).to_dict())
    for by, column in (("class", "resource_class"), ("region", "region")):
        table, groups = run.shown[by].dropna(), LEADER.groupby(languages()[column])
        assert table["Utility"].tolist() == pytest.approx(groups.mean().tolist())
        assert table["Tested"].tolist() == groups.size().tolist()


def test_the_two_leaders_of_the_first_contest_are_compared(rerun):
    run = rerun("your-model.systems")
    assert (run.contest, run.a, run.b) == ("reading", "<b>Toy</b> $x$", "Other")
    assert run.pair["measure"].tolist() == ["mean", "m0", "m1", "gini"]
    assert run.pair["difference"].iloc[0] == pytest.approx((5 - 2 + 10 + 5) / 400)
    assert "$x$ leads by 0.045. That is more than the luck" in run.said
    assert "too few language families" in run.said
    assert {"leaders", "wins"} <= set(run.shown) and "published" not in run.shown


def test_ratings_without_errors_are_not_called_luck_or_real(rerun):
    run = rerun("your-model.other")
    assert "we can't say if that is luck" in run.said
    assert "normaliser:1..5" in run.best["signature"]
    # At τ = 0 every language holds the same share, and the larger comes first.
    assert run.from_no_test == pytest.approx(1 - len(run.utility) / len(languages()))
    untested = languages()["speakers"].drop(run.utility.index)
    assert run.largest_gaps.index.tolist() == untested.nlargest(5).index.tolist()


@pytest.mark.upstream
def test_pairs_are_pooled_and_scored_above_chance(rerun):
    run = rerun("your-model")
    assert run.utility.to_dict() == pytest.approx({"deu": (64 - 25) / 75, "yor": (30 - 25) / 75})
    assert "fra" not in run.gaps.index
    assert run.best["m"] + run.from_poor_scores + run.from_no_test == pytest.approx(1)
    theirs = run.rivals["published_mean"]
    assert len(theirs) and run.rivals["lead"].tolist() == pytest.approx(list(22 / 75 - theirs))


@pytest.mark.upstream
def test_a_published_model_is_set_beside_the_others_and_not_itself(chapter):
    run = chapter("your-model", system="Llama 2 7B")
    ours, theirs = (
        system_utility("Belebele", name, correct_chance=False)
        for name in ("Llama 2 7B", "Gemma 2 9B")
    )
    leads = run.rivals.set_index("published_system")["lead"]
    assert "Llama 2 7B" not in leads and leads["Gemma 2 9B"] == pytest.approx(
        (ours - theirs).mean()
    )
