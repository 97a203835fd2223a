"""The venues of Joshi et al. (2020, §4.1): which is a paper's, and how their editions compare."""

import numpy as np
import pandas as pd

#: The paper's venues, and Findings. All the workshops together are one more, "WS".
VENUES = (
    *("ACL", "CL", "COLING", "CoNLL", "EACL", "EMNLP"),
    *("LREC", "NAACL", "SemEval", "TACL", "Findings"),
)
#: Joins the venues of a joint meeting, as in "COLING+LREC".
JOINT = "+"

#: Residual degrees of freedom below which a change gets no interval.
FEWEST_SPARE = 3

_ONCE_WORKSHOPS = {"CoNLL", "SemEval"}
_SIDE_TRACKS = ("demo", "tutorial", "student", "doctoral", "industry", "interactive")


def venue_of(tags: tuple[str, ...], booktitle: str, is_workshop: bool) -> str | None:
    """Return a volume's venue: None for a side track, or for a meeting that is none of ours.

    >>> venue_of(("lrec", "coling"), "Proceedings of LREC-COLING 2024", False)
    'COLING+LREC'
    >>> venue_of(("acl",), "Workshop on Code-Switching", True)
    'WS'
    """
    named = [venue for venue in VENUES if venue.lower() in tags]
    title = booktitle.lower()
    if not named:
        return "WS" if is_workshop else None
    if _ONCE_WORKSHOPS.isdisjoint(named):
        if any(track in title for track in _SIDE_TRACKS):
            return None
        # Some workshops carry the tag of the conference that hosted them.
        if "workshop" in title:
            return "WS"
    return JOINT.join(named)


def with_venues(papers: pd.DataFrame) -> pd.DataFrame:
    """Return the papers that have a venue, with its label in `venue`."""
    labels = map(venue_of, papers["venues"], papers["booktitle"], papers["is_workshop"])
    return papers.assign(venue=list(labels)).dropna(subset="venue")


def by_venue(table: pd.DataFrame) -> pd.DataFrame:
    """Repeat the rows of a joint meeting for each of its venues, and mark them as `joint`."""
    venues = table["venue"].str.split(JOINT, regex=False)
    table = table.assign(venue=venues, joint=venues.str.len() > 1)
    return table.explode("venue", ignore_index=True)


def once_each(editions: pd.DataFrame) -> pd.DataFrame:
    """Keep one row for each joint meeting, so that a sum over venues counts its papers once.

    A meeting held with LREC stays as LREC's.

    >>> rows = {"venue": ["COLING", "LREC"], "year": 2024, "papers": 1500, "joint": True}
    >>> once_each(pd.DataFrame(rows))["venue"].tolist()
    ['LREC']
    """
    joint = editions[editions["joint"]].sort_values("venue", key=lambda venue: venue != "LREC")
    return editions.drop(joint.index[joint.duplicated(["year", "papers"])])


def change_within_venues(editions: pd.DataFrame, values: pd.Series, *, year: int) -> pd.Series:
    """Return the level `before`, and the `change` after `year`, from `low` to `high` at 95%.

    Each edition is one observation, weighted by its papers, and each venue has its own level.
    Partial editions, joint meetings and venues that met on one side only are left out. The
    interval rests on how editions scatter, so it allows for theme tracks and for workshops that
    come and go. `step` is the change that is left once a straight trend is allowed too.

    >>> rows = pd.DataFrame({"year": range(2018, 2024), "share": [1, 2, 3, 4, 5, 6]})
    >>> editions = rows.assign(venue="ACL", papers=100, partial=False, joint=False)
    >>> change_within_venues(editions, rows["share"], year=2020)[["before", "change"]].round(1)
    before    2.0
    change    3.0
    dtype: float64
    """
    rows = editions.assign(value=values).dropna(subset="value").query("not partial and not joint")
    years = rows.groupby("venue")["year"]
    rows = rows[(years.transform("min") <= year) & (years.transform("max") > year)]
    after = rows["year"] > year
    levels = pd.get_dummies(rows["venue"])
    plain = _first_effect(rows, np.column_stack([after, levels]))
    step = _first_effect(rows, np.column_stack([after, rows["year"] - year, levels]))
    before = rows[~after]
    level = np.average(before["value"], weights=before["papers"]) if len(before) else np.nan
    names = ["change", "low", "high", "step", "step_low", "step_high"]
    effects = dict(zip(names, plain + step, strict=True))
    return pd.Series({"editions": len(rows), "before": level, **effects})


def _first_effect(rows: pd.DataFrame, design: np.ndarray) -> tuple[float, float, float]:
    """Weighted least squares with HC3 errors, for the design's first column."""
    from scipy import stats

    spare = len(design) - design.shape[1]
    # A measure that never varies would get an interval of no width, which claims certainty.
    if spare < FEWEST_SPARE or rows["value"].nunique() < 2:
        return (np.nan,) * 3
    root = np.sqrt(rows["papers"].to_numpy(float))
    x, y = design * root[:, None], rows["value"].to_numpy(float) * root
    solve = np.linalg.pinv(x)
    hat = x @ solve
    residuals = (y - hat @ y) / (1 - hat.diagonal()).clip(min=1e-9)
    margin = stats.t.ppf(0.975, spare) * np.linalg.norm(solve[0] * residuals)
    effect = solve[0] @ y
    return effect, effect - margin, effect + margin
