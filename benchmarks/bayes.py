"""Time for a thousand effective samples, against the same model written plainly in PyMC."""

import time

import numpy as np
import pandas as pd
from langequity.studies.incentives import loo, paper_counts, posterior
from langequity.studies.incentives.tables import language_table

from benchmarks.timing import Ratio, seconds

SAMPLING = posterior.Sampling(draws=500)
MODEL = "gdp_gdp"


def plain_model(table: pd.DataFrame) -> object:
    """One row for each language, the same priors, and the usual non-centred smooths."""
    pm = posterior.library("pymc")
    logs = np.log10(table[list(paper_counts.PREDICTORS)])
    columns = paper_counts.design(paper_counts.pooled(table), "gdp", logs)
    with pm.Model() as model:
        parts = []
        for part in ("count", "zero"):
            line = pm.Normal(f"{part}_line", 0, posterior.PRIOR_SCALE, shape=2)
            scale = pm.HalfStudentT(f"{part}_scale", posterior.PRIOR_FREEDOM, posterior.PRIOR_SCALE)
            bends = scale * pm.Normal(f"{part}_bends", shape=columns.shape[1] - 2)
            parts.append(columns[:, :2] @ line + columns[:, 2:] @ bends)
        pm.ZeroInflatedNegativeBinomial(
            "papers",
            psi=pm.math.sigmoid(-parts[1]),
            mu=pm.math.exp(parts[0]),
            alpha=pm.math.exp(pm.Normal("log_shape", 0, posterior.PRIOR_SCALE)),
            observed=table["papers"].to_numpy(),
        )
    return model


def measure() -> list[Ratio]:
    nutpie, arviz = posterior.library("nutpie"), posterior.library("arviz")
    table = language_table("paper")
    rows = paper_counts.pooled(table)

    # Processor time, with PyMC's compilation left out and our own set-up counted.
    compiled = nutpie.compile_pymc_model(plain_model(table))
    start = time.process_time()
    trace = nutpie.sample(
        compiled,
        draws=SAMPLING.draws,
        tune=posterior.MOST_TUNING,
        chains=posterior.CHAINS,
        cores=1,
        seed=SAMPLING.seed,
        target_accept=posterior.TARGET_ACCEPT,
        progress_bar=False,
    )
    plain_seconds = time.process_time() - start
    plain_ess = float(arviz.ess(trace).to_array().min())
    start = time.process_time()
    ours = posterior.sample(paper_counts.model(rows, MODEL), SAMPLING)
    our_seconds = time.process_time() - start

    for name, draws in [
        ("log_shape", ours.coefficients[:, -1]),
        ("count_scale", ours.scales[:, 0]),
        ("zero_scale", ours.scales[:, 1]),
    ]:
        if abs(float(trace.posterior[name].mean()) - draws.mean()) > draws.std() / 4:
            raise AssertionError(f"the two posteriors differ in {name}")

    def nine() -> None:
        for name in paper_counts.NINE:
            loo.fit(paper_counts.model(rows, name), posterior.Sampling())

    plain_divergences = int(trace.sample_stats["diverging"].sum())
    return [
        Ratio(
            f"1,000 effective samples of the GDP model ({ours.divergences} divergences)",
            1000 * our_seconds / ours.ess,
            f"plain PyMC with nutpie ({plain_divergences} divergences)",
            1000 * plain_seconds / plain_ess,
            "at most 0.5",
        ),
        Ratio(
            "The nine models, with PSIS-LOO",
            seconds(nine, repeats=1),
            "five minutes",
            300,
            "at most 1",
        ),
    ]
