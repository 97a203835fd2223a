"""Compare models by Pareto-smoothed importance-sampling leave-one-out (PSIS-LOO)."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from langequity.studies.incentives.posterior import Model, Posterior, Sampling, library, sample

#: Above this Pareto k, a row's leave-one-out estimate is unreliable.
HIGH_K = 0.7
#: Rows are smoothed in blocks, so that memory doesn't grow with the data.
BLOCK = 250


class Fit(NamedTuple):
    """A posterior, with each row's leave-one-out log density and Pareto k."""

    posterior: Posterior
    elpd: np.ndarray
    pareto_k: np.ndarray


def fit(model: Model, sampling: Sampling) -> Fit:
    """Sample a model, and estimate how well it predicts each row when that row is left out."""
    posterior = sample(model, sampling)
    efficiency = min(1, posterior.ess / len(posterior.coefficients))
    elpd, pareto_k = np.empty((2, model.rows))
    for start in range(0, model.rows, BLOCK):
        block = slice(start, start + BLOCK)
        log_likelihood = model.pointwise(posterior.coefficients, block)
        log_weights, pareto_k[block] = library("arviz").psislw(-log_likelihood, reff=efficiency)
        elpd[block] = logsumexp(log_weights + log_likelihood, axis=1)
    return Fit(posterior, elpd, pareto_k)


def compare(fits: Mapping[str, Fit], *, against: str, repeats: ArrayLike = 1) -> pd.DataFrame:
    """Return each model's ELPD, its difference from one model's, and its diagnostics, best first.

    `repeats` says how many observations each row stands for.
    `reliable_difference` leaves out the rows whose Pareto k is high in either model.
    """
    base = fits[against]
    counts = np.broadcast_to(repeats, base.elpd.shape)
    rows = {}
    for name, each in fits.items():
        gaps = each.elpd - base.elpd
        reliable = np.maximum(each.pareto_k, base.pareto_k) <= HIGH_K
        rows[name] = {
            "elpd": counts @ each.elpd,
            "difference": counts @ gaps,
            "se": np.sqrt(counts @ (gaps - np.average(gaps, weights=counts)) ** 2),
            "reliable_difference": counts[reliable] @ gaps[reliable],
            "r_hat": each.posterior.r_hat,
            "ess": round(each.posterior.ess),
            "divergences": each.posterior.divergences,
            "draws": len(each.posterior.coefficients),
            "high_k": counts[each.pareto_k > HIGH_K].sum(),
        }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")
    return table.sort_values("elpd", ascending=False)
