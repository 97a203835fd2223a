"""The chapter's results, by other routes and on cases worked by hand."""

import statistics

import numpy as np
import pandas as pd
import pytest
from langequity import load_table
from langequity.analysis.uncertainty import simulate
from langequity.errors import UserError
from langequity.readers import wmt
from langequity.studies.validity.parity import halfway, halfway_range
from langequity.tables.evidence import CURRENT
from langequity.tables.speakers import speaker_counts


@pytest.fixture(scope="module")
def run(chapter):
    return chapter("validity")


def rows(table, **where):
    whole = load_table(table)
    return whole[(whole[list(where)] == pd.Series(where)).all(axis="columns")].to_dict("records")


def needs(task):
    """Return the shortfall of each language that needs work, in hundredths."""
    goal, margin = (100 * load_table("evidence/goals").loc[task, ["goal", "tests_differ"]]).tolist()
    served = {row["code"] for row in rows("second_opinions/verdicts", task=task, verdict="served")}
    scores = rows("evidence/utility", task=task)
    lacks = {row["code"]: round(goal - 100 * row["utility"]) for row in scores}
    return {
        code: lack for code, lack in lacks.items() if lack > round(margin) and code not in served
    }


def lists(speakers, tau, length):
    people = speaker_counts(speakers) ** tau
    scores = rows("evidence/utility", task="mt", form="reduction")
    paper = {row["code"]: 0.7 - row["score"] for row in scores}
    return [
        sorted(lacks, key=lambda code: -people[code] * lacks[code])[:length]
        for lacks in (paper, needs("mt"))
    ]


def test_the_toy_scores(run):
    assert run.shown["toy"]["Score"].tolist() == pytest.approx([3 / 5, 4 / 5, 2 / 3, 0])


def test_a_translators_utility_and_the_agreement_with_raters(run):
    bleu = [row["bleu"] for row in rows("validity/translators")]
    assert run.human_utility == pytest.approx(statistics.median(bleu) / 70)
    directions = load_table("validity/directions")
    for metric in ("bleu", "chrf"):
        across = np.corrcoef(directions[metric].rank(), directions["lead"].rank())[0, 1]
        within = statistics.median(directions[f"{metric}_agreement"])
        assert run.agreement.loc[metric].tolist()[:2] == pytest.approx([within, across])
        # The chapter's bold sentences say so.
        assert within > 0.6 and run.agreement.at[metric, "p"] > 0.05
    strong = directions[directions["lead"] > -10]
    assert run.strong.equals(strong) and len(strong) == len(directions) - 2
    assert run.among_strong == pytest.approx(strong["bleu"].rank().corr(strong["lead"].rank()))
    assert abs(run.among_strong) < 0.3
    assert run.human.tolist() == pytest.approx([min(bleu), statistics.median(bleu), max(bleu)])
    (usual,) = rows("validity/parity", times=1, metric="BLEU")
    assert f"even at a BLEU of about {usual['score']:.0f}," in run.said


def test_how_far_scores_move(run):
    by_language = {}
    for row in rows("retests/translation", metric="BLEU"):
        by_language.setdefault((row["systems"], row["code"]), []).append(row["score"])
    pooled = statistics.fmean(map(statistics.variance, by_language.values())) ** 0.5
    assert run.bleu_spread == pytest.approx(pooled)
    commercial = [each for (systems, _), each in by_language.items() if "Google" in systems]
    spread = statistics.fmean(map(statistics.variance, commercial)) ** 0.5
    assert run.spread["Google and Microsoft"] == pytest.approx(spread)
    small = {row["code"]: row["utility"] for row in rows("evidence/utility", task="qa")}
    large = load_table("validity/larger_models")["utility"].drop("eng")
    mixed = small | {code: max(small[code], score) for code, score in large.items()}
    for code in small:
        places = [1 + sum(each > pool[code] for each in pool.values()) for pool in (small, mixed)]
        assert run.places.loc[code].tolist() == places
    assert run.lift == pytest.approx(statistics.median(mixed[c] - small[c] for c in large.index))


def test_each_reading_of_the_main_finding(run):
    people, scores = speaker_counts("first"), rows("evidence/utility", task="mt")
    short = needs("mt")
    readings = [
        lambda row: 1 if row["code"] == "eng" else row["score"] / 0.7,
        lambda row: row["utility"],
        lambda row: row["code"] not in short,
        lambda row: 1,
    ]
    for reading, found in zip(readings, run.met.to_numpy(), strict=True):
        by_people = sum(reading(row) * people[row["code"]] for row in scores) / people.sum()
        assert found.tolist() == pytest.approx([by_people, sum(map(reading, scores)) / len(people)])
    assert run.holds["zero"].all() and "The finding survives" in run.said
    scores = run.evidence[run.evidence["task"].isin(CURRENT)]
    worlds = [simulate(scores, run.ranges, tau=t, draws=500, unmeasured=(1, 1)) for t in (1, 0)]
    surely_ahead = (worlds[0] - worlds[1]).quantile(0.05) > 0
    assert run.holds["median"].to_dict() == surely_ahead.to_dict()
    assert run.people_ahead(1).equals((worlds[0] > worlds[1]).mean())


def test_the_two_lists(run):
    paper, ours = lists("first", 1, 10)
    assert [list(run.aiming_at_one), list(run.aiming_at_goal)] == [paper, ours]
    assert set(run.already_served) == set(paper) - set(needs("mt"))
    assert set(run.confirmed.index[run.confirmed]) == set(needs("mt_into"))
    assert set(run.kept) == {*paper} & {*ours}
    for task in CURRENT:
        assert set(run.falls_short(task).loc[lambda short: short].index) == set(needs(task))
    assert f"{1 - len({*paper} & {*ours}) / 10:.0%} of the languages that seemed" in run.said
    assert "rule does not survive" in run.said


def test_a_rerun_changes_the_lists(rerun):
    run = rerun("validity")
    assert [set(run.aiming_at_one), set(run.aiming_at_goal)] == [*map(set, lists("today", 0.5, 25))]
    assert len(run.shown["lists"]) == 25 and "τ = 0.5" in run.said
    # The main finding is about people, whatever τ the lists use.
    people = speaker_counts("today")
    tested = people[[row["code"] for row in rows("evidence/utility", task="mt")]].sum()
    assert run.met.at["Any score is perfect", "People"] == pytest.approx(tested / people.sum())


def test_an_empty_list_is_refused(chapter):
    with pytest.raises(UserError, match="shortlist"):
        chapter("validity", shortlist="0")


def test_parity_is_found_and_is_less_sure_when_directions_differ():
    random = np.random.default_rng(0)
    groups = pd.Series(np.repeat(range(10), 30))
    scores = pd.Series(random.uniform(0, 60, 300))
    noisy = scores + random.logistic(0, 4, 300)
    alike = halfway_range(scores, noisy > 30, groups, draws=40)
    unlike = halfway_range(scores, noisy > 30 + 20 * (groups % 2 - 0.5), groups, draws=40)
    assert alike["low"] < 30 < alike["high"] and alike["score"] == pytest.approx(30, abs=2)
    assert unlike["high"] - unlike["low"] > 2 * (alike["high"] - alike["low"])
    assert halfway(scores, noisy < 30) == np.inf


@pytest.mark.upstream
def test_the_stored_analysis_of_one_direction():
    hausa = wmt.ratings().query("target == 'hau'")
    stored = load_table("validity/directions").query("target == 'hau'").iloc[0]
    assert stored["lead"] == pytest.approx(hausa["rating"].max() - 84.095, abs=0.01)
    agreement = hausa["bleu"].rank().corr(hausa["rating"].rank())
    assert stored["bleu_agreement"] == pytest.approx(agreement, abs=0.001)
