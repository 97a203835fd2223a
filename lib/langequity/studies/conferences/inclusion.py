"""How widely a set of papers spreads its mentions over languages (Joshi et al. 2020, §4.2.1)."""

from collections.abc import Collection

import numpy as np
from scipy import sparse
from scipy.stats import entropy

#: Entropy at equal sample size is that of this many papers that name a language.
EQUAL_SAMPLE = 25
DRAWS = 400


def summarise(papers: Collection[Collection[str]]) -> dict[str, float]:
    """Measure one edition, given the codes that each of its papers names.

    `entropy_error` is a bootstrap standard error. It resamples whole papers, since the hundred
    languages of one paper are not a hundred observations. `equal_entropy` is the mean entropy of
    `EQUAL_SAMPLE` papers that name a language, and is missing where there are fewer.
    """
    naming = sorted(sorted(set(codes)) for codes in papers if codes)
    size, random = len(naming), np.random.default_rng(0)
    mentions = [code for codes in naming for code in codes]
    languages, columns = np.unique(mentions, return_inverse=True)
    found: dict[str, float] = dict.fromkeys(["entropy", "entropy_error", "equal_entropy"], np.nan)
    counts = {"papers": len(papers), "naming_none": len(papers) - size, "languages": len(languages)}
    if not naming:
        return counts | found
    rows = np.repeat(np.arange(size), [len(codes) for codes in naming])
    named = sparse.csr_array((np.ones(len(rows)), (rows, columns)))

    def entropies(samples: list[np.ndarray]) -> np.ndarray:
        weights = np.array([np.bincount(sample, minlength=size) for sample in samples])
        return np.asarray(entropy(weights @ named, axis=1))

    found["entropy"] = entropy(named.sum(axis=0))
    if size > 1:
        resampled = [random.integers(size, size=size) for _ in range(DRAWS)]
        found["entropy_error"] = entropies(resampled).std(ddof=1)
    if size >= EQUAL_SAMPLE:
        drawn = [random.choice(size, EQUAL_SAMPLE, replace=False) for _ in range(DRAWS)]
        found["equal_entropy"] = entropies(drawn).mean()
    return counts | found
