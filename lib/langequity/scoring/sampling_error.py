"""The standard error of a score, from the results' own or from the test's size."""

import numpy as np
import pandas as pd

from langequity.readers.user_unused import tell
from langequity.scoring.metrics import Metric
from langequity.scoring.notes import ask

#: Stands in for an unknown test size, to catch errors that no real test is large enough for.
_LARGEST_TEST = 250_000


def with_errors(rows: pd.DataFrame, scale: pd.Series, metric: Metric, trusted: str) -> pd.DataFrame:
    """Return the rows with `error` as a fraction of the scale, and `error_from`: stderr or n."""
    if rows["error"].isna().all() and rows["n"].isna().all():
        return rows.assign(error_from="")
    score, given, n = rows["score"] / scale, rows["error"] / scale, rows["n"]
    if trusted == "n":
        given = given * np.nan
    # A share's standard error can't pass a half, so a larger one is on another scale.
    wrong = (given < 0) | (metric.proportion & (given > 0.5))
    _refuse(rows, wrong, "impossible standard error. Correct it, or give --errors-from n")
    _refuse(rows, (n < 1) | (n % 1 > 0), "impossible sample size. Correct it, or leave it empty")
    # No spread is not certainty. Only a BLEU or the like of 0 is 0 on every draw of the items.
    if (is_zero := (given == 0) & ((score != 0) | metric.proportion)).any():
        tell("A standard error of 0 was taken as missing.")
        given = given.mask(is_zero)
    # Agresti and Coull's two added successes and failures keep the error above 0 at 0 and 1.
    share = (score * n + 2) / (n + 4) if metric.proportion else score * np.nan
    from_n = np.sqrt(share * (1 - share) / (n + 4))
    if not trusted:
        spread = np.sqrt((score * (1 - score)).clip(lower=0))
        # Graded scores, such as chrF, vary less between items than right and wrong do.
        slack = 2 if metric.proportion else np.where(n.isna(), 5, 50)
        too_small = given < spread / np.sqrt(n.fillna(_LARGEST_TEST)) / slack
        _refuse(
            rows,
            too_small | (given > 3 * from_n),
            "a standard error of {error:g} for a score of {score:g} contradicts {size}. It may be "
            "on another scale, or be over seeds and not items. Give --errors-from n to use test "
            "sizes instead, or --errors-from stderr to use it as it is",
        )
    if not metric.proportion and (n.notna() & given.isna()).any():
        tell("Sample sizes give intervals only for accuracy. Other metrics need `stderr`.")
    source = np.select([given.notna(), from_n.notna()], ["stderr", "n"], "")
    return rows.assign(error=given.fillna(from_n), error_from=source)


def _refuse(rows: pd.DataFrame, wrong: pd.Series, problem: str) -> None:
    if wrong.any() and len(rows := rows[wrong].dropna(subset="score")):
        row = rows.iloc[0]
        size = "any real test's size" if pd.isna(row["n"]) else f"the test size, n = {row['n']:g}"
        raise ask(rows, f"{problem.format(size=size, **row)}.")
