"""The splines, likelihoods and sampler behind the incentives chapter, on simulated data."""

import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity.errors import UserError
from langequity.studies.incentives import citations, loo, paper_counts, posterior
from langequity.studies.incentives.posterior import Sampling
from langequity.studies.incentives.splines import BENDS, thin_plate
from scipy import integrate, optimize, stats
from scipy.special import expit, logsumexp

SHAPE, PRECISION = 1.5, 8.0
AREAS = {"a": (-0.5, 0.05), "b": (0.0, 0.0), "c": (0.4, -0.04), "d": (0.1, 0.02)}


@pytest.fixture(autouse=True)
def short_tuning(monkeypatch):
    """The whitened posterior is nearly round, so the sampler has little to learn."""
    monkeypatch.setattr(posterior, "MOST_TUNING", 40)


def true_mean(gdp):
    return np.exp(0.5 + 0.25 * np.maximum(gdp - 7.5, 0) ** 2)


def true_overlooked(gdp):
    return expit(-1.2 * (gdp - 9))


@pytest.fixture(scope="module")
def languages():
    """Papers depend on GDP alone, and speakers only go along with it."""
    random = np.random.default_rng(1)
    gdp = random.uniform(5, 11, 1500)
    papers = random.negative_binomial(SHAPE, SHAPE / (SHAPE + true_mean(gdp)))
    papers[random.random(len(gdp)) < true_overlooked(gdp)] = 0
    speakers = gdp - random.normal(3.5, 0.5, len(gdp))
    return pd.DataFrame({"papers": papers, "gdp": 10**gdp, "speakers": 10**speakers})


@pytest.fixture(scope="module")
def papers():
    """Each area has its own line, and all share a rise that levels off."""
    random = np.random.default_rng(2)
    table = pd.DataFrame(
        {"area": random.choice(list(AREAS), 1000), "languages": random.integers(0, 20, 1000)}
    )
    mean = true_percentile(table)
    return table.assign(percentile=random.beta(mean * PRECISION, (1 - mean) * PRECISION))


def true_percentile(table):
    intercept, slope = np.transpose(table["area"].map(AREAS).tolist())
    return expit(intercept + slope * table["languages"] + np.tanh(table["languages"] / 4) - 0.8)


def somewhere(model):
    return np.random.default_rng(0).normal(0, 0.4, len(model.groups))


def every_row(model, coefficients):
    return model.pointwise(np.atleast_2d(coefficients), slice(None))


@pytest.fixture(
    params=["gdp_speakers", "speakers_fixed", "fixed_gdp", "both_both", *citations.MODELS]
)
def any_model(request, languages, papers):
    if request.param in citations.MODELS:
        return citations.model(papers, request.param), 1
    rows = paper_counts.pooled(languages.head(400))
    return paper_counts.model(rows, request.param), rows["languages"].to_numpy()


def test_a_bend_costs_its_squared_coefficients():
    values = np.random.default_rng(0).exponential(size=300)
    grid = np.linspace(values.min(), values.max(), 20_001)
    second = np.diff(thin_plate(values, grid), 2, axis=0)
    roughness = second.T @ second
    expected = np.diag([0] + [1] * BENDS)
    assert roughness / roughness[1, 1] == pytest.approx(expected, abs=1e-4)


def test_a_smooth_is_straight_beyond_its_data_and_ignores_units():
    values = np.arange(30.0) ** 2
    assert np.diff(thin_plate(values, [900, 1000, 1100]), 2, axis=0) == pytest.approx(0, abs=1e-8)
    rescaled = thin_plate(5 * values + 3, 5 * values + 3)
    assert np.abs(rescaled) == pytest.approx(np.abs(thin_plate(values, values)), abs=1e-6)


def test_the_fast_likelihood_is_the_sum_of_its_rows_and_has_its_gradient(any_model):
    model, repeats = any_model
    at = somewhere(model)
    value, gradient = model.log_likelihood(at)
    assert value == pytest.approx((repeats * every_row(model, at)[:, 0]).sum())
    numerical = optimize.approx_fprime(at, lambda each: model.log_likelihood(each)[0], 1e-7)
    assert gradient == pytest.approx(numerical, rel=1e-4, abs=1e-3)


def test_the_count_likelihood_is_scipys(languages):
    rows = paper_counts.pooled(languages, cell=0)
    model = paper_counts.model(rows, "gdp_speakers")
    at = somewhere(model)
    count, zero = (paper_counts.design(rows, part, rows) for part in ("gdp", "speakers"))
    overlooked, mean, shape = expit(zero @ at[10:20]), np.exp(count @ at[:10]), np.exp(at[20])
    counted = stats.nbinom.pmf(rows["papers"], shape, shape / (shape + mean))
    expected = overlooked * (rows["papers"] == 0) + (1 - overlooked) * counted
    assert np.exp(every_row(model, at)[:, 0]) == pytest.approx(expected.to_numpy())


def test_the_citation_likelihood_is_scipys(papers):
    model = citations.model(papers, "smooth")
    at = somewhere(model)
    mean = expit(citations.design(papers, "smooth", papers) @ at[:-1])
    shapes = np.exp(at[-1]) * np.array([mean, 1 - mean])
    expected = stats.beta.logpdf(papers["percentile"], *shapes)
    assert every_row(model, at)[:, 0] == pytest.approx(expected)


def test_whitening_is_an_exact_change_of_variables(papers):
    model = citations.model(papers, "smooth")
    density, parameters, start = posterior.whitened(model)
    size = len(model.groups)

    def by_definition(position):
        coefficients, scales = np.split(parameters(position), [size])
        spreads = np.append(scales, posterior.PRIOR_SCALE)[model.groups]
        jacobian = optimize.approx_fprime(position, parameters, 1e-7)
        return (
            model.log_likelihood(coefficients)[0]
            + stats.norm.logpdf(coefficients, scale=spreads).sum()
            + stats.t.logpdf(scales, posterior.PRIOR_FREEDOM, scale=posterior.PRIOR_SCALE).sum()
            + np.linalg.slogdet(jacobian)[1]
        )

    positions = start + np.random.default_rng(0).normal(size=(4, len(start)))
    assert np.ptp([density(each)[0] - by_definition(each) for each in positions]) < 1e-3
    numerical = optimize.approx_fprime(positions[0], lambda each: density(each)[0], 1e-6)
    assert density(positions[0])[1] == pytest.approx(numerical, abs=1e-3)


def test_pooling_keeps_every_language_and_barely_moves_the_likelihood(languages):
    rows, exact = paper_counts.pooled(languages), paper_counts.pooled(languages, cell=0)
    assert len(rows) < 0.8 * len(exact)
    assert rows["languages"].sum() == len(languages)
    assert rows["languages"] @ rows["papers"] == languages["papers"].sum()

    def log_likelihood(table):
        zeros = table[table["papers"] == 0]
        overlooked, chance = (
            true_overlooked(zeros["gdp"]),
            SHAPE / (SHAPE + true_mean(zeros["gdp"])),
        )
        return zeros["languages"] @ np.log(overlooked + (1 - overlooked) * chance**SHAPE)

    assert log_likelihood(rows) == pytest.approx(log_likelihood(exact), abs=0.1)


def test_the_count_model_recovers_its_curve(languages):
    rows = paper_counts.pooled(languages)
    fitted = posterior.sample(paper_counts.model(rows, "gdp_gdp"), Sampling(150))
    draws = fitted.coefficients
    low, high = np.quantile(np.exp(draws[:, -1]), [0.005, 0.995])
    assert SHAPE / 2 < low < SHAPE < high < SHAPE * 2
    at = pd.DataFrame({"gdp": [7.0, 8.5, 9.5, 10.5]})
    columns = paper_counts.design(rows, "gdp", at)
    found = np.exp(columns @ draws[:, :10].T) * expit(-columns @ draws[:, 10:20].T)
    truth = true_mean(at["gdp"]) * (1 - true_overlooked(at["gdp"]))
    assert (abs(found.mean(axis=1) - truth) < 3 * found.std(axis=1)).all()
    assert found.mean(axis=1) == pytest.approx(truth, rel=0.3, abs=0.05)
    assert fitted.r_hat < 1.05


def test_the_citation_model_recovers_its_curves(papers):
    found = posterior.sample(citations.model(papers, "smooth"), Sampling(200))
    assert np.exp(found.coefficients[:, -1]).mean() == pytest.approx(PRECISION, rel=0.1)
    grid = np.array([0, 3, 10, 18])
    curves = citations.curves(papers, found.coefficients, grid)
    for area in AREAS:
        truth = true_percentile(pd.DataFrame({"area": area, "languages": grid}))
        assert curves[area].mean(axis=1) == pytest.approx(truth, abs=0.04)
    assert found.r_hat < 1.05


def normal_mean(values):
    return posterior.Model(
        lambda mean: (-((values - mean) ** 2).sum() / 2, (values - mean).sum(keepdims=True)),
        lambda draws, block: stats.norm.logpdf(values[block, None], draws[:, 0]),
        len(values),
        np.array([posterior.UNGROUPED]),
    )


def test_leave_one_out_agrees_with_the_exact_answer():
    values = np.random.default_rng(3).normal(1, 1, loo.BLOCK + 10)
    found = loo.fit(normal_mean(values), Sampling(300))
    precision = len(values) - 1 + posterior.PRIOR_SCALE**-2
    exact = stats.norm.logpdf(
        values, (values.sum() - values) / precision, np.sqrt(1 + 1 / precision)
    )
    assert found.elpd == pytest.approx(exact, abs=0.03)
    assert (found.pareto_k < loo.HIGH_K).all()


def test_sampling_is_seeded(monkeypatch):
    monkeypatch.setattr(posterior, "CHAINS", 2)
    first, again, other = (
        posterior.sample(normal_mean(np.ones(3)), Sampling(100, seed)).coefficients
        for seed in (1, 1, 2)
    )
    assert (again == first).all() and (other != first).all()


def test_a_scale_has_the_posterior_that_quadrature_gives():
    """With little data the funnel is deepest, and a wrong Jacobian would show."""
    values = np.array([0.5, -1.0, 2.0, 0.2])
    model = posterior.Model(
        lambda means: (-((values - means) ** 2).sum() / 2, values - means),
        None,
        4,
        np.zeros(4, int),
    )
    found = posterior.sample(model, Sampling(500))
    scales = np.linspace(0, 30, 3001)
    logs = stats.norm.logpdf(values[:, None], scale=np.hypot(scales, 1)).sum(axis=0)
    logs += stats.t.logpdf(scales, posterior.PRIOR_FREEDOM, scale=posterior.PRIOR_SCALE)
    below = integrate.cumulative_trapezoid(np.exp(logs - logsumexp(logs)), initial=0)
    quartiles = np.quantile(found.scales, [0.25, 0.5, 0.75])
    assert np.interp(quartiles, scales, below) == pytest.approx([0.25, 0.5, 0.75], abs=0.05)


@pytest.mark.parametrize(
    ("asked", "enough", "tried"),
    [(1000, 2000, [1000, 2000]), (3000, np.inf, [3000, 6000]), (100, 2000, [100])],
)
def test_full_chains_double_until_they_agree(monkeypatch, asked, enough, tried):
    lengths = []

    def chains(model, draws, seed):
        lengths.append(draws)
        return posterior.Posterior(None, None, 1.0 if draws >= enough else 1.02, 0, 0)

    monkeypatch.setattr(posterior, "_run_chains", chains)
    posterior.sample(None, Sampling(asked))
    assert lengths == tried


def test_a_comparison_counts_pooled_rows_and_sets_unreliable_ones_apart():
    chains = posterior.Posterior(np.zeros((8, 1)), np.zeros((8, 0)), 1.0, 8.0, 0)
    fits = {
        "worse": loo.Fit(chains, np.array([-2.0, -9.0]), np.array([0.1, 0.9])),
        "better": loo.Fit(chains, np.array([-1.0, -4.0]), np.array([0.1, 0.2])),
    }
    table = loo.compare(fits, against="better", repeats=[3, 1])
    assert table.index.tolist() == ["better", "worse"]
    worse = table.loc["worse", ["elpd", "difference", "se", "reliable_difference", "high_k"]]
    assert worse.tolist() == pytest.approx([-15, -8, np.sqrt(12), -3, 1])


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from("ab")), min_size=1, max_size=30))
def test_percentiles_average_a_half_in_each_event_and_keep_the_order(rows):
    table = pd.DataFrame(rows, columns=["citations", "event"])
    found = citations.percentiles(table["citations"], table["event"])
    assert found.between(0, 1, inclusive="neither").all()
    assert found.groupby(table["event"]).mean().to_numpy() == pytest.approx(0.5)
    assert found.groupby(table["event"]).rank().equals(table.groupby("event")["citations"].rank())


def test_bad_input_is_refused_by_name(languages):
    with pytest.raises(UserError, match=r"no positive GDP and speaker count for \['xyz'\]"):
        paper_counts.pooled(languages.head(1).assign(gdp=0).set_axis(["xyz"]))
    with pytest.raises(UserError, match="10 distinct values, got 3"):
        thin_plate([1, 2, 3, 3], [1])
    for settings in ({"draws": 5}, {"draws": 10**6}, {"seed": 2**64}):
        with pytest.raises(UserError, match="must be from"):
            Sampling(**settings)


def test_a_missing_sampler_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "nutpie", None)
    with pytest.raises(UserError, match=r"pip install .*\[bayes\]"):
        posterior.sample(normal_mean(np.ones(3)), Sampling())
