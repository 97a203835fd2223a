"""Differences between systems over the languages that they share, and how sure they are."""

import numpy as np
from scipy import special, stats

from langequity.analysis.metric import Floats, sum_variance

MEASURES = ("mean", "m0", "m1", "gini")
#: Five families all favour one of two equal systems 1 time in 16, which is more than 5%.
FEWEST_FAMILIES = 6
#: Extrapolating two rounds of added noise by this factor finds the whole bias of tied scores.
_TO_TIES = (2 - 2**0.5) / (2 * 2**0.5 - 1 - 3**0.5)
#: A smaller standard error is rounding.
_TINY = 1e-12


@np.errstate(divide="ignore", invalid="ignore")
def pairwise(
    utility: Floats, error: Floats, *, demand: Floats, family: Floats, correlation: float
) -> dict[str, Floats]:
    """Return each statistic with a row for each pair of systems and a column for each measure.

    `utility` and its standard `error` are systems by languages, with NaN for what is unknown.
    `demand` is each language's share at tau 0 and at tau 1, and `family` is languages by
    families, with 1 for a member. `correlation` is that of a system's errors in two languages.
    Pairs are in the order of `numpy.triu_indices`.
    """
    has = ~np.isnan(utility)
    # Each system is measured once on each distinct set of languages, not once for each rival.
    sets, set_of = np.unique(has, axis=0, return_inverse=True)
    sides, squares = [], np.zeros((len(utility), len(utility), len(MEASURES)))
    # Shifts by family would fill the memory, so each is kept only until its rival's turn.
    waiting: dict[int, list[Floats]] = {system: [] for system in range(len(utility))}
    for system, (scores, errors) in enumerate(zip(utility, error, strict=True)):
        measures, shifts = _on_sets(scores, errors, sets, demand, family, correlation)
        sides.append(measures)
        if earlier := waiting.pop(system):
            squares[:system, system] = ((earlier - shifts[set_of[:system]]) ** 2).sum(axis=2)
        for rival, queue in waiting.items():
            queue.append(shifts[set_of[rival]].copy())
    side = {name: np.stack([each[name] for each in sides]) for name in sides[0]}
    first, second = np.triu_indices(len(utility), 1)
    a, b, a_all, b_all = (
        {name: values[system, set_of[other]] for name, values in side.items()}
        for system, other in ((first, second), (second, first), (first, first), (second, second))
    )
    count = (has[first] & has[second]).sum(axis=1, keepdims=True)
    a_value, b_value = (np.where(count, each["value"], np.nan) for each in (a, b))
    difference, whole = a_value - b_value, a_all["value"] - b_all["value"]
    stderr = np.sqrt(a["variance"] + b["variance"])
    # Only the Gini is biased. Its interval reaches from the plain difference to the corrected.
    least = difference - (a["most_bias"] - b["least_bias"]).clip(min=0)
    most = difference + (b["most_bias"] - a["least_bias"]).clip(min=0)
    low, high, p = _interval(least, most, stderr, np.inf)
    family_error, freedom = _jackknife(squares[first, second], a, b)
    family_low, family_high, family_p = _interval(least, most, family_error, freedom)
    # No spread is not certainty: where all families show the same lead, only their signs count.
    signs = np.where(abs(difference) > _TINY, 0.5 ** (a["families"] - 1), 1)
    # With no language in common, all of a difference in M comes from coverage.
    on_shared = np.where(np.isin(MEASURES, ["m0", "m1"]) & (count == 0), 0, difference)
    return {
        "languages": count,
        "difference": difference,
        "low": low,
        "high": high,
        "p": p,
        "a_value": a_value,
        "b_value": b_value,
        "difference_all": whole,
        "from_coverage": whole - on_shared,
        "lead": np.where(b_value > 0, difference / b_value, np.nan),
        "lead_all": np.where(b_all["value"] > 0, whole / b_all["value"], np.nan),
        "families": a["families"],
        "effective_families": a["effective_families"],
        "family_low": family_low,
        "family_high": family_high,
        "family_p": np.where(family_error < _TINY, signs, family_p),
    }


def _on_sets(
    utility: Floats, error: Floats, sets: Floats, demand: Floats, family: Floats, correlation: float
) -> tuple[dict[str, Floats], Floats]:
    """Return one system's statistics by set and measure, and each one's shift without a family."""
    order = np.argsort(utility)[: np.count_nonzero(~np.isnan(utility))]
    utility, error, family, sets = utility[order], error[order], family[order], sets[:, order] * 1.0
    count, total = sets.sum(axis=1, keepdims=True), sets @ utility[:, None]
    apart = _distances(utility, sets)
    gini = np.nan_to_num(apart.sum(axis=1, keepdims=True) / (2 * count * total))
    weights = [sets / count, *(sets * shares[order] for shares in demand)]
    linear = np.stack([each @ utility for each in weights], axis=1)

    slope = sets * ((2 * sets.cumsum(axis=1) - count - 1) / count - gini) / total
    bias = _noise_bias(utility, error, sets) / (2 * count * total)
    # The correction is noisy too: it doubles the error of a Gini that is all noise.
    slope *= 1 + np.fmin(bias[1] / gini, 1)
    terms = np.where(sets, np.stack([*weights, slope]) * error, 0)

    weight = np.stack([each @ family for each in weights], axis=1)
    sums = np.stack([each * utility @ family for each in weights], axis=1)
    whole = weight.sum(axis=2, keepdims=True)
    rest = (linear[..., None] - sums) * whole / (whole - weight)
    within = [_distances(utility[each], sets[:, each]).sum(axis=1) for each in family.T > 0]
    rest_apart = apart.sum(axis=1, keepdims=True) - 2 * apart @ family + np.stack(within, axis=1)
    rest_size = 2 * (count - sets @ family) * (total - sets * utility @ family)
    rest_gini = np.where(rest_size > _TINY, rest_apart / rest_size, 0)
    value, shares = np.hstack([linear, gini]), (weight / whole)[:, [0, 1, 2, 0]]
    shifts = np.concatenate([rest, rest_gini[:, None]], axis=1) - value[..., None]
    return {
        "value": value,
        "variance": sum_variance(terms, correlation).T,
        "unshared_variance": (1 - correlation) * sum_variance(terms, 0).T,
        # Luck that all languages share doesn't spread them.
        "least_bias": np.pad((1 - correlation) * bias[0], ((0, 0), (3, 0))),
        "most_bias": np.pad(bias[1], ((0, 0), (3, 0))),
        "families": (shares > 0).sum(axis=2),
        "effective_families": 1 / (shares**2).sum(axis=2),
    }, np.where(shares > 0, shifts, 0)


def _distances(ordered: Floats, sets: Floats) -> Floats:
    """Return the sum of each value's distances from the others, in each set."""
    signs = 2 * sets.cumsum(axis=1) - sets.sum(axis=1, keepdims=True)
    return sets * (ordered * signs - 2 * (sets * ordered).cumsum(axis=1) + sets @ ordered[:, None])


def _noise_bias(utility: Floats, error: Floats, sets: Floats) -> Floats:
    """Return the least and the most that noise adds to the sum of distances in each set.

    Adding the noise once more shows its effect where true scores are far apart. Where they tie
    the effect is larger, which shows in how much less a second round adds.
    """
    once, twice = added = np.zeros((2, len(sets), 1))
    known = np.flatnonzero(~np.isnan(error))
    for rows in np.array_split(known, len(known) // 256 + 1):  # to bound the memory
        gap = np.abs(utility[rows, None] - utility[known])
        variance = (error[rows, None] ** 2 + error[known] ** 2) * (rows[:, None] != known)
        for rounds, sums in enumerate(added, 1):
            spread = np.sqrt(2 * rounds * variance).clip(min=_TINY)
            ratio = gap / spread  # the mean of a folded normal, less the gap
            excess = spread * np.exp(-(ratio**2)) / np.sqrt(np.pi) - gap * special.erfc(ratio)
            sums += (sets[:, rows] @ excess * sets[:, known]).sum(axis=1, keepdims=True)
    return np.stack([once, once + _TO_TIES * (2 * once - twice).clip(min=0)])


def _jackknife(
    squares: Floats, a: dict[str, Floats], b: dict[str, Floats]
) -> tuple[Floats, Floats]:
    """Return the standard error for other families and items, and its degrees of freedom."""
    families = np.where(a["families"] >= FEWEST_FAMILIES, a["families"], np.nan)
    luck, unshared = (
        np.nan_to_num(a[name] + b[name]) for name in ("variance", "unshared_variance")
    )
    # Families can't differ by less than their own luck, and luck that they share isn't seen at all.
    between = np.maximum(squares * (families - 1) / families, unshared)
    variance = between + luck - unshared
    # In simulation, the half keeps coverage near 95% both with one large family and with two.
    freedom = np.minimum(a["effective_families"] - 0.5, families - 1)
    return np.sqrt(variance), freedom * np.fmin(variance / between, 1e3) ** 2  # Satterthwaite's


def _interval(least: Floats, most: Floats, stderr: Floats, freedom: Floats | float) -> list[Floats]:
    """Return the ends of a 95% interval and the p-value, or NaN where there is no spread."""
    stderr = np.where(stderr < _TINY, np.nan, stderr)
    margin, gap = stats.t.isf(0.025, freedom) * stderr, np.maximum(least, -most).clip(min=0)
    low, high = np.clip([least - margin, most + margin], -1, 1)
    return [low, high, 2 * stats.t.sf(gap / stderr, freedom)]
