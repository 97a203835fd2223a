"""The chapter's results, recomputed with plain sums over dictionaries."""

from functools import cache
from statistics import median

import numpy as np
import pytest
from langequity import languages, load_table
from langequity.errors import UserError
from langequity.inventory.counts import speaker_counts


@cache
def scores_of(task):
    rows = load_table("utility/task_utility").query("task == @task")
    return dict(zip(rows["code"], rows["utility"], strict=True))


def average(scores, counts, tau=1, otherwise=0):
    total = sum(count**tau * scores.get(code, otherwise) for code, count in counts.items())
    return pytest.approx(total / sum(count**tau for count in counts.values()))


def gini(values, zeros=0):
    gaps = np.abs(np.subtract.outer(values, values)).sum() / 2 + zeros * sum(values)
    return pytest.approx(gaps / (len(values) + zeros) / sum(values))


@pytest.fixture(params=["the world", "Nigeria", "North Korea"])
def case(request, chapter):
    """A run, its universe, and what it gives an untested language, from a task's scores."""
    if request.param == "the world":
        return chapter("utility"), speaker_counts().to_dict(), lambda task: 0
    if request.param == "North Korea":
        given = {"country": "KP", "tasks": "nli", "universe": "million", "unmeasured": "chance"}
        counts = {"kor": speaker_counts(country="KP")["kor"]}
        return chapter("utility", **given), counts, lambda task: 1 / 3
    given = {"country": "NG", "speakers": "first", "unmeasured": "median", "universe": "measured"}
    scored = set(load_table("utility/task_utility")["code"])
    counts = speaker_counts("first", country="NG").to_dict()
    counts = {code: count for code, count in counts.items() if code in scored}
    run = chapter("utility", tasks="mt,tts", tau="0.5", **given)
    return run, counts, lambda task: median(scores_of(task).values())


def test_the_toy_world(chapter):
    run = chapter("utility")
    assert run.toy_met == pytest.approx([0.9, 0.75, 0.5])
    assert run.toy["τ = 0.5"].tolist() == [0.75, 0.25]


def test_the_universe_of_a_million_speakers(chapter):
    large = languages().query("speakers >= 1_000_000").index
    assert set(chapter("utility").universes["million"].index) == set(large)


def test_demand_met_and_its_parts(case):
    run, counts, untested = case
    assert run.counts.to_dict() == counts and run.met.is_monotonic_decreasing
    assert run.best == run.met.index[0]
    for task in run.tasks[:3]:
        scores, tau, rest = scores_of(task), run.tau, untested(task)
        assert run.met[task] == average(scores, counts, tau, rest)
        assert run.m0[task] == run.curves.loc[0, task] == average(scores, counts, 0, rest)
        assert run.m1[task] == run.curves.loc[1, task] == average(scores, counts, 1, rest)
        assert run.curves.loc[0.37, task] == average(scores, counts, 0.37, rest)
        assert run.harsh[task] == average(scores, counts, tau)
        assert run.generous[task] == average(scores, counts, tau, median(scores.values()))
        assert run.coverage[task] == average(dict.fromkeys(scores, 1), counts, tau)
        if tested := {code: counts[code] for code in counts if code in scores}:
            assert run.quality[task] == average(scores, tested, tau)
        bars = run.terms[task]
        assert bars["utility"].count() == len(tested)
        assert (bars["demand"] * bars["utility"]).sum() == pytest.approx(run.harsh[task])
        assert bars["demand"] @ bars["assumed"] == pytest.approx(run.met[task] - run.harsh[task])
    scored = {code for task in run.tasks for code in scores_of(task)}
    assert run.never_measured == pytest.approx(len(counts.keys() - scored) / len(counts))


def test_serving_the_largest_first(case):
    run, counts, _ = case
    sizes = sorted(counts.values(), reverse=True)
    served = np.cumsum([0, *sizes]) / sum(sizes)
    assert served[run.to_match_best - 1] < run.m1.max() <= served[run.to_match_best]
    (axes,) = run.shown["people-languages"].axes
    curve = np.column_stack([served[1:], np.arange(1, len(sizes) + 1) / len(sizes)])
    assert np.allclose(axes.lines[0].get_xydata(), curve)
    assert np.allclose(axes.collections[0].get_offsets(), np.column_stack([run.m1, run.m0]))


def test_each_year_counts_what_was_published_by_then(case):
    run, counts, _ = case
    rows = load_table("utility/history").query("task == 'mt' and year == 2018")
    scores = dict(zip(rows["code"], rows["utility"], strict=True))
    for axes, tau in ((run.left, 1), (run.right, 0)):
        drawn = [dict(line.get_xydata()) for line in axes.lines]
        (translation,) = (line for line in drawn if 2013 in line)
        assert translation[2018] == average(scores, counts, tau)


def test_gini_is_half_the_relative_mean_difference(case):
    run, counts, untested = case
    scores, rest = scores_of(run.best), untested(run.best)
    if tested := [scores[code] for code in counts if code in scores]:
        assert run.among_measured == gini(tested)
    others = len(counts) - len(tested)
    assert run.over_universe == (gini(tested + [rest] * others) if rest else gini(tested, others))


def test_each_dialect_weighs_as_its_speakers(chapter):
    run = chapter("utility")
    swahili = run.accents.query("language == 'Swahili'")
    assert np.allclose(swahili["demand"], swahili["speakers"] / swahili["speakers"].sum())
    assert run.spread.to_dict() == pytest.approx(
        {"Arabic": 0.779 - 0.765, "Swahili": 0.722 - 0.635}
    )


def test_the_summary_says_what_it_counts(case):
    run, *_ = case
    counted = "people" if run.speakers == "first" else "speakers"
    assert f"**{100 * run.m1.max():.0f} out of 100** on average over {counted}" in run.said
    assert f"serves {run.PLACE}" in run.said


def test_the_answers(chapter):
    run, world = chapter("utility"), languages()["speakers"]
    inference = scores_of("nli")
    first, second = (float(each.split()[0]) for each in run.said.split("Answer: ")[1:])
    assert first == average(dict.fromkeys(world.nlargest(20).index, 0.8), world.to_dict(), 0.5)
    assert second == pytest.approx(1 + (len(world) - 15) / 3 / sum(inference.values()))


def test_a_reader_s_counts_that_leave_the_universe_empty(chapter, tmp_path):
    path = tmp_path / "census.csv"
    path.write_text("language,speakers\nKorean,500\n", encoding="utf-8")
    with pytest.raises(UserError, match="universe million holds no language in North Korea"):
        chapter("utility", country="KP", universe="million", speakers=str(path))


@pytest.mark.upstream
def test_rerun(rerun):
    run = rerun("utility")
    counts = speaker_counts("ethnologue", country="Nigeria", region="Southern Asia")
    counts = counts[counts >= 1e6].to_dict()
    assert run.counts.to_dict() == counts and set(run.met.index) == {"nli", "tts", "mt"}
    assert run.met["nli"] == average(scores_of("nli"), counts, tau=0.3, otherwise=1 / 3)
    assert run.met["mt"] == average(scores_of("mt"), counts, tau=0.3)
