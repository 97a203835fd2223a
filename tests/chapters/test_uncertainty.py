"""The chapter's results, against formulas and with the dice loaded."""

from types import SimpleNamespace

import numpy as np
import pytest
from langequity import global_utility, languages, load_table, speakers_in
from langequity.analysis.uncertainty import simulate
from langequity.errors import UserError
from langequity.tables.evidence import CURRENT


@pytest.fixture(scope="module")
def world(chapter):
    return chapter("uncertainty")


def test_the_toy_range_is_near_the_one_worked_by_hand(world):
    # Half of a uniform draw from 0 to 0.8 has its 5th and 95th percentiles at 0.02 and 0.38.
    assert world.toy_ranges.loc["M, counting languages"].tolist() == pytest.approx(
        [0.42, 0.78], abs=0.015
    )
    assert world.toy["M, counting people"].mean() == pytest.approx(0.752, abs=0.005)
    assert world.tested.std() == pytest.approx(0.04, rel=0.05)


def test_the_students_simulation_agrees_with_the_librarys(world, rerun):
    for run in (world, rerun("uncertainty")):
        low, high = run.overall.loc[run.focus]
        assert run.by_hand == pytest.approx([low, high], abs=0.12 * (high - low))
        assert np.searchsorted(sorted(run.our_worlds), run.by_hand).tolist() == [25, 475]
        assert "M lies from {:.0%} to {:.0%}".format(*run.by_hand) in run.said


def test_the_students_worlds_weigh_by_tau(rerun):
    run = rerun("uncertainty")
    expected = run.inputs["utility"].fillna(run.focused["utility"].median() / 2)
    weighted = np.average(expected, weights=np.sqrt(run.inputs["speakers"]))
    by_people = np.average(expected, weights=run.inputs["speakers"])
    mean = np.mean(run.our_worlds)
    assert abs(mean - weighted) < min(0.03, abs(mean - by_people))


def test_half_of_an_error_s_variance_is_shared_within_its_group(world):
    drawn = [world.errors(np.array([0, 0, 1])) for _ in range(4000)]
    expected = [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]]
    assert np.allclose(np.cov(drawn, rowvar=False), expected, atol=0.08)


@pytest.mark.parametrize(
    ("deviations", "end", "power", "percentile", "part"),
    [(1.28, "high", 1, 0.4, 0.3), (-1.28, "low", 1, 0.2, 0), (9, "high", 2, 0.8, 1)],
)
def test_a_world_drawn_with_known_errors(
    world, monkeypatch, deviations, end, power, percentile, part
):
    grouped, names, rows = [], world.errors.__globals__, world.inputs

    def errors(groups):
        grouped.append(groups.tolist())
        return np.full(len(groups), deviations)

    dice = SimpleNamespace(uniform=lambda low, high: low + percentile * (high - low))
    monkeypatch.setitem(names, "errors", errors)
    monkeypatch.setitem(names, "random", dice)
    counts = rows["speakers"] * (rows[end] / rows["speakers"]) ** power
    assert np.allclose(world.draw_counts(), counts)
    utility = rows["utility"] + deviations * rows["error"]
    assert np.allclose(world.draw_utility(), utility.fillna(part * rows["utility"].median()))
    assert grouped == [[len(str(int(count))) - 1 for count in rows["speakers"]], [0] * len(rows)]


def test_each_doubt_alone_has_the_width_that_a_formula_gives(world):
    rows = world.inputs
    share = rows["speakers"] / rows["speakers"].sum()
    untested = share[rows["utility"].isna()].sum() * world.focused["utility"].median()
    error = share * rows["error"]
    between_tests = 2 * 1.645 * np.sqrt((error.sum() ** 2 + (error**2).sum()) / 2)
    widths = world.widths.loc["mt"]
    assert widths["Untested languages"] == pytest.approx(untested, rel=0.001)
    assert widths["Differences between tests"] == pytest.approx(between_tests, rel=0.06)
    fixed = rows["utility"].fillna(0)
    recounted = [np.average(fixed.to_numpy(), weights=world.draw_counts()) for _ in range(500)]
    by_counts = np.ptp(np.quantile(recounted, [0.05, 0.95]))
    assert widths["Speaker counts"] == pytest.approx(by_counts, rel=0.15)
    assert f"The largest doubt comes from **{widths.idxmax().lower()}**" in world.said
    assert np.ptp(world.sharing[0]) < np.ptp(world.overall.loc["mt"]) < np.ptp(world.sharing[1])
    assert all(
        world.widths.at[task, doubt] == max(world.widths.loc[task])
        for task, doubt in world.widest.items()
    )


def test_the_ranges_are_the_middle_nine_tenths_of_the_rerun_s_worlds(rerun):
    run = rerun("uncertainty")
    for found, rules in ((run.overall, {}), (run.at_zero, {"unmeasured": (0, 0)})):
        worlds = simulate(run.today, run.ranges, tau=0.5, draws=200, seed=7, **rules)
        assert np.allclose(found, np.percentile(worlds, [5, 95], axis=0).T)


def test_the_harsh_range_is_centred_on_the_papers_metric(world):
    known = world.inputs["utility"].dropna()
    exact = global_utility(known, world.inputs["speakers"], tau=1)
    assert world.at_zero.loc["mt"].mean() == pytest.approx(exact, abs=0.015)


def test_a_language_served_on_another_test_is_at_the_goal_and_the_scored_keep_theirs(world):
    today = world.today.set_index(["task", "code"])["utility"]
    ours = load_table("evidence/utility").set_index(["task", "code"])["utility"]
    assert today["asr", "cmn"] == load_table("evidence/goals").at["asr", "goal"]
    assert today["mt", "yor"] == ours["mt", "yor"] and today["mt", "fra"] == ours["mt", "fra"]
    assert set(world.today["task"]) == set(CURRENT) and today.index.is_unique
    served = load_table("second_opinions/verdicts").query("verdict == 'served'")
    added = set(today.index) - set(ours.index)
    assert added == set(zip(served["task"], served["code"], strict=True)) - set(ours.index)
    mandarin = world.today.query("task == 'asr' and code == 'cmn'")
    assert mandarin["error"].item() == load_table("evidence/goals").at["asr", "tests_differ"]


def test_each_trial_guesses_the_languages_that_the_narrow_test_lacks(world):
    rows = load_table("evidence/utility").query("form != 'convention'").set_index("code")
    known = languages()[["speakers", "wikipedia_articles", "datasets"]]
    clues = np.log1p(known.assign(pages=load_table("classes/web_pages")["web_pages"]).fillna(0))
    clues["constant"], held = 1, 0
    narrow = dict.fromkeys(["verse_match", "verse_topic", "lid"], "mt")
    narrow |= dict.fromkeys(["mt", "asr", "qa", "topic"], "nli")
    for task, other in narrow.items():
        truth = rows.loc[rows["task"] == task, "utility"]
        hidden = truth.drop(rows.index[rows["task"] == other], errors="ignore")
        kept = truth.drop(hidden.index)
        slopes = np.linalg.lstsq(clues.loc[kept.index].astype(float), kept)[0]
        guesses = 0, np.median(kept), (clues.loc[hidden.index] @ slopes).clip(0, 1)
        misses = [np.mean(abs(hidden - guess)) for guess in guesses]
        assert world.misses.loc[task].tolist() == pytest.approx(misses)
        assert world.best_rule[task] == ["Zero", "Median", "Line"][np.argmin(misses)]
        held += hidden.mean() <= np.median(kept)
    # The chapter's fixed sentences say so.
    assert world.best_rule.nunique() > 1 and world.assumption_held == held > 3


def test_a_rerun_counts_first_languages_in_its_place(rerun):
    run = rerun("uncertainty")
    people = speakers_in(["Morocco", "Eastern Africa"])["first_language"].sum()
    assert run.ranges["speakers"].sum() == pytest.approx(people, rel=0.001)
    assert "How well does speech recognition work" in run.said and len(run.toy) == 200


def test_a_readers_count_is_used_and_marked_in_a_place_with_few_scores(chapter, tmp_path):
    table = tmp_path / "census.csv"
    table.write_text("language,country,speakers\nTuvalu,TV,9000\n")
    run = chapter("uncertainty", speakers=str(table), country="Tuvalu", tau="0", draws="100")
    yours = run.shown["inputs"].query("`Your count`")
    assert yours["Speakers"].tolist() == [9000]


def test_too_few_draws_are_refused(chapter):
    with pytest.raises(UserError, match="from 100 to 20,000"):
        chapter("uncertainty", draws="5")
