"""Sample a regression whose coefficients have normal priors, some with a shared unknown scale.

A scale and its coefficients form a funnel, which NUTS crosses slowly and with divergences. So
NUTS moves in other coordinates: each coefficient's distance from a normal approximation to its
posterior at the current scales. The change of variables is exact, with its Jacobian. A poor
approximation costs speed and leaves the posterior as it is.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import NamedTuple

import numpy as np
from scipy import optimize
from scipy.linalg import lapack

from langequity.errors import UserError, import_extra

CHAINS = 4
#: The standard deviation of an ungrouped coefficient's prior, and the scale of the half-Student
#: prior on each group's standard deviation.
PRIOR_SCALE = 2.5
PRIOR_FREEDOM = 3
UNGROUPED = -1
FEWEST_DRAWS, MOST_DRAWS = 100, 10_000
#: Shorter chains are a trial, and are not lengthened.
FULL_DRAWS = 1000
HIGHEST_R_HAT = 1.01
MOST_TUNING = 500
TARGET_ACCEPT = 0.9

Density = Callable[[np.ndarray], tuple[float, np.ndarray]]


class Model(NamedTuple):
    """A likelihood, and the groups of its coefficients."""

    #: From coefficients to the log-likelihood and its gradient.
    log_likelihood: Density
    #: From draws and a slice of the data's rows to those rows' log-likelihood, as rows by draws.
    pointwise: Callable[[np.ndarray, slice], np.ndarray]
    rows: int
    #: For each coefficient, the number of the scale that it shares, or UNGROUPED.
    groups: np.ndarray


@dataclass(frozen=True)
class Sampling:
    """How many draws each chain keeps, and the random seed."""

    draws: int = FULL_DRAWS
    seed: int = 2022

    def __post_init__(self) -> None:
        if not FEWEST_DRAWS <= self.draws <= MOST_DRAWS:
            raise UserError(f"draws must be from {FEWEST_DRAWS} to {MOST_DRAWS}, got {self.draws}")
        if not 0 <= self.seed < 2**32:
            raise UserError(f"the seed must be from 0 to {2**32 - 1}, got {self.seed}")


class Posterior(NamedTuple):
    """The chains' draws, one to a row, and how far they can be trusted."""

    coefficients: np.ndarray
    scales: np.ndarray
    #: The largest rank-normalised R-hat and smallest bulk effective sample size of any parameter.
    r_hat: float
    ess: float
    divergences: int


def library(name: str) -> ModuleType:
    """Import one of the Bayesian extra's packages, without ArviZ's notice of its next version."""
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        return import_extra(name, extra="bayes")


def sample(model: Model, sampling: Sampling) -> Posterior:
    """Run four chains of nutpie's NUTS, at double the length for as long as R-hat is too high."""
    draws = sampling.draws
    while True:
        found = _run_chains(model, draws, sampling.seed)
        if found.r_hat <= HIGHEST_R_HAT or not FULL_DRAWS <= draws <= MOST_DRAWS / 2:
            return found
        draws *= 2


def _run_chains(model: Model, draws: int, seed: int) -> Posterior:
    nutpie, arviz = library("nutpie"), library("arviz")
    density, parameters, start = whitened(model)
    compiled = nutpie.compiled_pyfunc.from_pyfunc(
        len(start),
        lambda: density,
        lambda *_: lambda position: {"parameters": parameters(position)},
        [np.dtype(float)],
        [start.shape],
        ["parameters"],
        make_initial_point_fn=lambda seed: (
            start + np.random.default_rng(seed).uniform(-1, 1, len(start))
        ),
    )
    # One core, since the density holds Python's lock. Not blocking, since nutpie would then
    # answer Ctrl-C by returning the chains as far as they had got.
    running = nutpie.sample(
        compiled,
        draws=draws,
        tune=min(draws, MOST_TUNING),
        chains=CHAINS,
        cores=1,
        seed=seed,
        target_accept=TARGET_ACCEPT,
        save_warmup=False,
        progress_bar=False,
        blocking=False,
    )
    try:
        trace = running.wait()
    except BaseException:
        running.cancel()
        raise
    kept = trace.posterior["parameters"].to_numpy().reshape(-1, len(start))
    return Posterior(
        coefficients=kept[:, : len(model.groups)],
        scales=kept[:, len(model.groups) :],
        r_hat=float(arviz.rhat(trace)["parameters"].max()),
        ess=float(arviz.ess(trace)["parameters"].min()),
        divergences=int(trace.sample_stats["diverging"].sum()),
    )


def whitened(model: Model) -> tuple[Density, Callable[[np.ndarray], np.ndarray], np.ndarray]:
    """Return the posterior in the sampler's coordinates.

    A position holds the whitened coefficients, then the logarithms of the scales. The results
    are its log density with gradient, its coefficients and scales, and a central position.
    """
    size = len(model.groups)
    members = (model.groups[:, None] == np.arange(model.groups.max() + 1)).astype(float)
    curvature, pull, log_scales = _normal_approximation(model, members)
    lower_half = np.tril(np.ones((size, size))) - np.eye(size) / 2

    def unwhiten(position: np.ndarray) -> tuple[np.ndarray, ...]:
        precision = _prior_precision(members, position[size:])
        factor, _ = lapack.dpotrf(curvature + np.diag(precision), lower=True)
        root, _ = lapack.dtrtri(factor, lower=True)
        mean = root @ pull @ root
        return mean + position[:size] @ root, mean, root, precision

    # Far from the posterior the terms overflow, which the sampler takes as a divergence.
    @np.errstate(all="ignore")
    def density(position: np.ndarray) -> tuple[float, np.ndarray]:
        coefficients, mean, root, precision = unwhiten(position)
        likelihood, gradient = model.log_likelihood(coefficients)
        shrinkage = precision * coefficients
        by_whitened = root @ (gradient - shrinkage)
        # A prior precision acts through the prior, the mean, the Cholesky factor and the Jacobian.
        through_factor = (lower_half * np.outer(position[:size], by_whitened)) @ root
        by_precision = (
            (1 / precision - coefficients**2) / 2
            - by_whitened @ root * mean
            - ((through_factor + root / 2) * root).sum(axis=0)
        )
        ratios = np.exp(2 * position[size:]) / (PRIOR_FREEDOM * PRIOR_SCALE**2)
        value = (
            likelihood
            - shrinkage @ coefficients / 2
            + np.log(precision * root.diagonal() ** 2).sum() / 2
            + (position[size:] - (PRIOR_FREEDOM + 1) / 2 * np.log1p(ratios)).sum()
        )
        by_log_scale = (
            1
            - (PRIOR_FREEDOM + 1) * ratios / (1 + ratios)
            - 2 * (by_precision * precision) @ members
        )
        return value, np.concatenate([by_whitened, by_log_scale])

    def parameters(position: np.ndarray) -> np.ndarray:
        return np.concatenate([unwhiten(position)[0], np.exp(position[size:])])

    return density, parameters, np.concatenate([np.zeros(size), log_scales])


def _prior_precision(members: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    return np.exp(members @ (2 * (np.log(PRIOR_SCALE) - log_scales))) / PRIOR_SCALE**2


def _normal_approximation(model: Model, members: np.ndarray) -> tuple[np.ndarray, ...]:
    """Return C and p such that the log-likelihood is near p·b − b·C·b / 2, and likely scales."""
    mode, log_scales = np.zeros(len(members)), np.zeros(members.shape[1])

    @np.errstate(all="ignore")
    def loss(coefficients: np.ndarray, precision: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = model.log_likelihood(coefficients)
        return precision @ coefficients**2 / 2 - value, precision * coefficients - gradient

    for _ in range(5):
        precision = _prior_precision(members, log_scales)
        mode = optimize.minimize(loss, mode, args=(precision,), jac=True, method="L-BFGS-B").x
        hessian = optimize.approx_fprime(mode, lambda at: model.log_likelihood(at)[1], 1e-6)
        sizes, vectors = np.linalg.eigh(-np.atleast_2d(hessian + hessian.T) / 2)
        curvature = vectors * sizes.clip(min=0) @ vectors.T
        variances = np.linalg.inv(curvature + np.diag(precision)).diagonal()
        log_scales = np.log((mode**2 + variances) @ members / members.sum(axis=0)) / 2
    return curvature, curvature @ mode + model.log_likelihood(mode)[1], log_scales
