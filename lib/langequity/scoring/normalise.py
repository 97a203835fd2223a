"""From scores to utility between 0 and 1, asking where scale or direction can't be told."""

import numpy as np
import pandas as pd

from langequity.analysis.progress import above_chance
from langequity.errors import UserError
from langequity.readers.user_unused import tell
from langequity.scoring.metrics import Metric, find_metric
from langequity.scoring.notes import ask
from langequity.scoring.options import Options
from langequity.scoring.published import check_one_task, with_benchmark
from langequity.scoring.sampling_error import with_errors
from langequity.wording import listed

#: Rounding lets a perfect score pass the top of its scale by this factor.
_SLACK = 1 + 1e-6


def with_utility(table: pd.DataFrame, classes: pd.Series, options: Options) -> pd.DataFrame:
    """Add `utility`, its standard `error`, and the `rule` and `chance_rule` that gave it.

    `fraction` is the score over its `scale`, and moves by `stretch` for each unit of utility.
    """
    if options.test_size:
        if table["n"].notna().any():
            tell("--test-size was not used where the results give their own sizes.")
        table["n"] = table["n"].fillna(options.test_size)
    if options.benchmark:
        check_one_task(table["task"].unique())
    groups = table.groupby(["file", "task", "metric"], sort=False)
    parts = [_utility(with_benchmark(rows, options), classes, options) for _, rows in groups]
    table = pd.concat(parts).sort_index()
    levels = table.groupby("task")["chance"].mean().dropna()
    if len(levels) and not options.above_chance:
        earned = listed(f"{level:.3g} on {task or 'this task'}" for task, level in levels.items())
        tell(f"Guessing earns {earned}, which counts as utility without --above-chance.")
    return table


def _utility(rows: pd.DataFrame, classes: pd.Series, options: Options) -> pd.DataFrame:
    name = rows["metric"].iloc[0]
    known = find_metric(name)
    if options.bounds is not None:
        worst, best = options.bounds
        metric, scale = Metric(name, worst, best), pd.Series(1.0, index=rows.index)
    else:
        if known and known.best is None and not (options.scale and options.direction):
            raise _ask(rows, f"{name} has no fixed scale", "--bounds WORST BEST")
        scale = _scale(rows, known, options)
        metric = _directed(rows, known, classes, options)
        wrong = (rows["score"] < 0) & (not metric.may_be_negative)
        wrong |= (rows["score"] > scale * _SLACK) & (not metric.is_error_rate)
        if wrong.any():
            problem = f"{rows['score'][wrong].iloc[0]:g} is off the scale of {name or 'scores'}"
            raise _ask(rows[wrong], problem, "the right score, or --scale or --bounds")
    assert metric.worst is not None and metric.best is not None
    span = metric.best - metric.worst
    scores = rows["score"] / scale
    utility = (scores - metric.worst) / span
    if (beyond := ((utility < 0) | (utility > _SLACK))).any():
        capped = listed(rows.loc[beyond, "label"])
        tell(f"Utility was held between 0 and 1 for the {name or 'scores'} of: {capped}.")
    rows = with_errors(rows, scale, metric, options.errors_from)
    error = rows["error"] / abs(span)
    utility, chance_rule = utility.clip(0, 1), "kept"
    # Only a share of right answers is raised by guessing.
    chance = rows["chance"] if metric.proportion or not name else rows["chance"] * np.nan
    if options.above_chance:
        if chance.isna().any():
            needs = "--choices N" if metric.proportion or not name else "--metric accuracy"
            raise _ask(rows, "--above-chance needs an accuracy and its number of choices", needs)
        utility, error = above_chance(utility, chance), error / (1 - chance)
        chance_rule = f"removed({'/'.join(f'{each:.3g}' for each in sorted(set(chance)))})"
    return rows.assign(
        # Rounded so that 33.3% and 0.333 give the same number, and 0 has no sign.
        utility=utility.round(12) + 0.0,
        error=error.round(12),
        fraction=scores,
        stretch=span * (1 - chance if options.above_chance else 1),
        rule=f"{metric.worst:g}..{metric.best:g}",
        scale=scale,
        clipped=beyond,
        chance=chance,
        chance_rule=chance_rule,
    )


def _scale(rows: pd.DataFrame, known: Metric | None, options: Options) -> pd.Series:
    """Return what each score is out of. A system's scores share a scale."""
    scale = rows["unit"].map({"percent": 100.0, "fraction": 1.0}).astype(float)
    bare = rows[scale.isna() & (rows["score"].abs() > 0)]
    if options.scale or bare.empty:
        return scale.fillna(options.scale or 1.0)
    name = rows["metric"].iloc[0]
    is_headed = (bare["unit"] == "headed percent").all()
    is_percent = is_headed or bare["beside_percent"].any()
    if not known and not is_headed and len(large := bare[bare["score"].abs() > _SLACK]):
        needs = "--metric NAME (accuracy, bleu, cer…), or --scale and --direction"
        needs = "--scale and --direction, or --bounds WORST BEST" if name else needs
        problem = f"can't tell the scale of {name or 'the scores'}, here {large['score'].iloc[0]:g}"
        raise _ask(large, problem, needs)
    for system, sizes in bare["score"].abs().groupby(bare["system"], sort=False):
        if sizes.max() <= _SLACK:
            is_doubtful = is_percent or bool(known and known.often_tiny)
        else:
            is_doubtful = not is_headed and known and _may_be_fractions(sizes, known)
        if is_doubtful:
            raise _ask(
                bare.loc[[sizes.idxmin()]],
                f"the {name or 'score'} of {system} runs from {sizes.min():g} to {sizes.max():g}, "
                "which may be out of 1 or out of 100",
                "--scale 1 or --scale 100, once all the scores are on one scale",
            )
    return scale.fillna(100.0 if is_percent else 1.0)


def _may_be_fractions(sizes: pd.Series, metric: Metric) -> bool:
    """Say whether some or all of a system's scores may be fractions, although one passes 1."""
    if sizes.max() > 100:
        return bool(sizes.median() <= 1)
    can_pass_one = metric.is_error_rate or metric.may_be_negative
    if can_pass_one and (sizes.median() <= 3 or sizes.max() <= 5):
        return True
    # Out of 100, scores under 1 are the tail of the others: not a crowd, nor alone in a short list.
    small = sizes <= 1
    stand_apart = small.mean() >= 0.5 or (len(sizes) < 100 and sizes[~small].min() > 10)
    return bool(small.any() and stand_apart and not metric.often_tiny)


def _directed(
    rows: pd.DataFrame, known: Metric | None, classes: pd.Series, options: Options
) -> Metric:
    name = rows["metric"].iloc[0]
    if known and known.best is not None:
        if options.direction not in (None, "lower" if known.is_error_rate else "higher"):
            raise _ask(rows, f"--direction contradicts {name}", "--bounds WORST BEST")
        return known
    if options.direction:
        return Metric(name) if options.direction == "higher" else Metric(name, worst=1, best=0)
    if name or _falls_with_resources(rows, classes):
        what = repr(name) if name else "a score"
        needs = "--direction higher or --direction lower, or name a usual metric with --metric"
        raise _ask(rows, f"can't tell whether {what} is better when higher or lower", needs)
    tell("No metric is named, so higher was taken as better. See --metric, --direction.")
    return Metric(name)


def _falls_with_resources(rows: pd.DataFrame, classes: pd.Series) -> bool:
    """Scores that are lowest for the best-resourced languages are probably error rates."""
    both = pd.concat([rows.groupby("code")["score"].mean(), classes], axis="columns").dropna()
    return len(both) >= 8 and bool(both.rank().corr().iloc[0, 1] < -0.3)


def _ask(rows: pd.DataFrame, problem: str, remedy: str) -> UserError:
    return ask(rows, f"{problem}. Give {remedy}.")
