"""The simulation: cases worked by hand, invariants, and coverage in worlds whose truth we know."""

import numpy as np
import pandas as pd
import pytest
from langequity import global_utility, load_table
from langequity.analysis.priorities import priorities
from langequity.analysis.uncertainty import rank_ranges, simulate
from langequity.errors import UserError
from langequity.inventory.counts import speaker_ranges
from scipy.stats import rankdata

ZERO = (0, 0)


def counted(counts, margin=1):
    counts = pd.Series(counts, dtype=float)
    return pd.DataFrame({"speakers": counts, "low": counts / margin, "high": counts * margin})


def scored(utility, **columns):
    utility = pd.Series(utility)
    return pd.DataFrame({"task": "mt", "code": utility.index, "utility": utility.values, **columns})


@pytest.fixture(scope="module")
def kenya():
    return load_table("evidence/utility"), speaker_ranges(country="Kenya")


@pytest.mark.parametrize("tau", [0, 0.4, 1])
def test_without_doubt_every_world_is_the_books_own(kenya, tau):
    scores, counts = kenya[0].query("task == 'asr'").assign(error=0), kenya[1]["speakers"]
    utility = scores.set_index("code")["utility"].reindex(counts.index)
    certain = {"tau": tau, "draws": 20, "unmeasured": ZERO}
    worlds = simulate(scores, counted(counts), **certain)
    assert np.allclose(worlds["asr"], global_utility(utility, counts, tau=tau))
    ranks = rank_ranges(scores, counted(counts), goal=0.9, **certain)
    gains = counts**tau * (0.9 - utility.fillna(0)).clip(lower=0) / (counts**tau).sum()
    listed = priorities(utility, counts, taus=[tau], goal=0.9)
    assert np.allclose(gains[ranks["code"].head(10)], listed["gain"])
    assert ranks["rank"].tolist() == rankdata(-gains[ranks["code"]].round(12), "min").tolist()
    assert ranks["best"].tolist() == ranks["rank"].tolist()


def test_a_counts_range_holds_four_draws_in_five_on_either_side_of_its_centre():
    ranges = counted({"a": 1000, "b": 1000})
    ranges.loc["a", ["low", "high"]] = 500, 10_000
    met = simulate(scored({"a": 1, "b": 0}), ranges, tau=1, draws=20_000)["mt"]
    drawn = 1000 * met / (1 - met)
    assert drawn.quantile([0.1, 0.5, 0.9]).tolist() == pytest.approx([500, 1000, 10_000], rel=0.06)
    assert [drawn.min(), drawn.max()] == pytest.approx([250, 100_000], rel=1e-3)


@pytest.mark.parametrize(("shared", "spread"), [(0, 0.005), (0.5, 0.0355), (1, 0.05)])
def test_shared_errors_do_not_cancel(shared, spread):
    scores = scored(np.full(100, 0.5), error=0.05)
    worlds = simulate(scores, counted(np.ones(100)), tau=0, shared=shared)
    assert worlds["mt"].std() == pytest.approx(spread, rel=0.05)


def test_scores_near_the_top_of_the_scale_are_not_dragged_down():
    scores = scored([1.0] * 500 + [0.5] * 500, error=0.05)
    worlds = simulate(scores, counted(np.ones(1000)), tau=0, draws=200, shared=0)
    assert worlds["mt"].mean() == pytest.approx(0.75, abs=0.001)


def test_the_unmeasured_of_a_place_range_up_to_the_worlds_median():
    scores = scored({"far": 0.2, "further": 0.6, "furthest": 0.7})
    met = simulate(scores, counted({"here": 10}), tau=1)["mt"]
    assert met.quantile([0.05, 0.2, 0.8, 0.95]).tolist() == pytest.approx([0, 0, 0.6, 0.6])
    assert met.median() == pytest.approx(0.3, abs=0.04)


def test_ties_stay_ties_and_nothing_to_gain_is_never_listed():
    ranges = counted({"a": 10, "b": 20, "c": 30, "d": 40, "e": 50}, margin=2)
    scores = scored({"d": 0.5, "e": 0.9})
    ranks = rank_ranges(scores, ranges, tau=0, goal=0.8, length=2, unmeasured=ZERO)
    assert ranks["code"].tolist() == ["c", "b", "a", "d", "e"]
    places = ranks[["rank", "best", "worst"]].to_numpy().tolist()
    assert places == [[1, 1, 3]] * 3 + [[4, 4, 4], [5, 5, 5]]
    assert ranks["listed"].tolist() == pytest.approx([2 / 3] * 3 + [0, 0])
    everyone = rank_ranges(scores, ranges, tau=0, goal=0.8, length=10**12, unmeasured=ZERO)
    assert everyone["listed"].tolist() == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("run", [simulate, rank_ranges])
def test_the_seed_decides_and_neither_order_nor_other_tasks_do(kenya, run):
    scores, ranges = kenya
    alone = run(scores.query("task == 'qa'"), ranges, tau=0.7, draws=100)
    among = run(scores[::-1], ranges[::-1], tau=0.7, draws=100)
    among = among[["qa"]] if run is simulate else among.query("task == 'qa'")
    assert among.reset_index(drop=True).equals(alone.reset_index(drop=True))
    assert not alone.equals(run(scores.query("task == 'qa'"), ranges, tau=0.7, draws=100, seed=1))


def observed_world(random, languages=60, items=400):
    """Make a truth, then what censuses and a parallel test would report of it."""
    speakers = np.exp(random.normal(12, 1.5, languages))
    size = np.log10(speakers).astype(int)
    alike = 0.5 * (size[:, None] == size) + 0.5 * np.eye(languages)
    slips = random.multivariate_normal(np.zeros(languages), alike, method="cholesky")
    ranges = counted(speakers * 1.4 ** (slips / 1.2816), margin=1.4)
    utility = random.uniform(0.35, 0.65, languages)
    # Three items in four keep their hardness in translation, so results correlate by about half.
    same = random.random((languages, items)) < 0.75
    hardness = np.where(same, random.random(items), random.random((languages, items)))
    right = (hardness < utility[:, None]).mean(axis=1)
    return speakers, utility, scored(right, error=(right * (1 - right) / items) ** 0.5), ranges


def share_held(observed, tau, shared):
    held = []
    for seed, (speakers, utility, scores, ranges) in enumerate(observed):
        worlds = simulate(scores, ranges, tau=tau, draws=300, seed=seed, shared=shared)
        truth = np.average(utility, weights=speakers**tau)
        held.append(0.05 <= (worlds.to_numpy() < truth).mean() <= 0.95)
    return np.mean(held)


def test_ranges_hold_the_truth_nine_times_in_ten_unless_sharing_is_ignored():
    random = np.random.default_rng(0)
    observed = [observed_world(random) for _ in range(150)]
    for tau in (0, 1):
        assert 0.84 <= share_held(observed, tau, shared=0.5) <= 0.96
        assert share_held(observed[:30], tau, shared=0) < 0.75


def test_rank_ranges_hold_the_true_rank_with_a_third_unmeasured():
    random, held, widths, promised, kept = np.random.default_rng(1), [], [], [], []
    for seed in range(80):
        speakers, utility, scores, ranges = observed_world(random)
        utility[40:] = np.median(utility[:40]) * np.clip(random.uniform(-0.5, 1.5), 0, 1)
        truth = rankdata(-speakers * (1 - utility))
        ranks = rank_ranges(scores[:40], ranges, tau=1, draws=200, seed=seed).sort_values("code")
        held.append(((ranks["best"] <= truth) & (truth <= ranks["worst"])).mean())
        widths.append((ranks["worst"] - ranks["best"]).mean())
        likely = ranks["listed"].to_numpy() > 0.5
        promised.append(ranks["listed"][likely].sum())
        kept.append((truth[likely] <= 10).sum())
    # Ranks are whole numbers and both ends count, so a little over nine in ten is right.
    assert 0.88 <= np.mean(held) <= 0.96
    assert np.mean(widths) < 15
    assert np.mean(kept) == pytest.approx(np.mean(promised), abs=0.3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"draws": 0}, "draws"),
        ({"draws": 10**9}, "20,000"),
        ({"seed": -1}, "seed"),
        ({"shared": 2}, "shared"),
        ({"tau": 2}, "tau"),
        ({"goal": 2}, "goal"),
        ({"unmeasured": (1, 0)}, "unmeasured"),
        ({"scores": scored({"a": 80})}, "between 0 and 1"),
        ({"scores": scored({"a": 0.5}, error=-1)}, "negative"),
        ({"scores": pd.concat([scored({"a": 0.5})] * 2)}, "two utilities"),
        ({"ranges": counted({"a": 10}, margin=0.5)}, "outside their range"),
        ({"ranges": counted({"a": 0})}, "positive"),
    ],
)
def test_a_mistake_is_named(change, message):
    given = {"scores": scored({"a": 0.5}), "ranges": counted({"a": 10}), "tau": 1}
    with pytest.raises(UserError, match=message):
        rank_ranges(**given | change)
