"""The best route between two languages, where utilities multiply (Blasi et al. 2022, App. B)."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from langequity.analysis.metric import Floats, numbers
from langequity.errors import UserError

Places = NDArray[np.integer]
#: Sources, pivots and targets: each route is the best so far to its pivot, and one more edge.
Extensions = Iterator[tuple[Places, Places, Places]]

#: The answer grows with the square of this: 25 million pairs.
MOST_LANGUAGES = 5_000
#: A longer route must win by more than this factor, so that rounding never adds a pivot.
MARGIN = 1 + 1e-12


def pivot(
    edges: pd.DataFrame,
    *,
    most_pivots: int | None = None,
    banned: Collection[Hashable] = (),
    paths: bool = True,
) -> pd.DataFrame:
    """Return the best route for each pair of different languages that any route joins.

    A route's utility is the product of its edges'. Of equally good routes, one with the fewest
    pivots is kept. The columns are `source`, `target`, `utility` and `path`, which lists every
    language on the way, ends included. Languages keep their order of first appearance.

    Args:
        edges: Columns `source`, `target` and `utility`, from 0 to 1. Labels may be anything
            hashable. A utility of 0 is no edge, a repeated pair keeps its best, and an edge from
            a language to itself is ignored. At most 5,000 languages.
        most_pivots: The most languages between a route's ends: 0 for direct systems only.
        banned: Languages that may start or end a route, but not lie inside one.
        paths: If false, leave out `path`, which takes most of the memory.

    >>> edges = pd.DataFrame(
    ...     {"source": ["deu", "eng"], "target": ["eng", "cmn"], "utility": [0.8, 0.5]}
    ... )
    >>> pivot(edges)
      source target  utility             path
    0    deu    eng      0.8       [deu, eng]
    1    deu    cmn      0.4  [deu, eng, cmn]
    2    eng    cmn      0.5       [eng, cmn]
    """
    if most_pivots is not None and not (isinstance(most_pivots, Integral) and most_pivots >= 0):
        raise UserError(f"most_pivots must be a whole number, 0 or more, got {most_pivots!r}")
    if isinstance(banned, str) or not isinstance(banned, Iterable):
        raise UserError(f"banned must be a list of languages, such as ['eng'], got {banned!r}")
    labels, weights = edge_matrix(edges)
    may_pivot = ~labels.isin(list(banned))
    if weights.any() and most_pivots is None and may_pivot.all():
        extensions = _by_shortest_paths(weights)
    else:
        extensions = _in_rounds(weights, may_pivot, most_pivots)
    return _routes(extensions, labels, weights, paths)


def edge_matrix(edges: pd.DataFrame) -> tuple[pd.Index, Floats]:
    """Return a graph's languages, and its best utility from each (row) to each (column)."""
    if not isinstance(edges, pd.DataFrame):
        raise UserError(f"the edges must be a DataFrame, not {type(edges).__name__}")
    for name in ("source", "target", "utility"):
        if (found := list(edges).count(name)) != 1:
            raise UserError(f"the edges have {'a second' if found else 'no'} column named {name}")
    try:
        utility = numbers(pd.to_numeric(edges["utility"], errors="coerce"), "utility")
        ends, labels = pd.concat([edges["source"], edges["target"]]).factorize()
    except (TypeError, OverflowError) as error:
        raise UserError(f"each cell of the edges must be one language or number: {error}") from None
    sources, targets = ends.reshape(2, -1)
    _refuse(edges, (sources < 0) | (targets < 0), "a language is missing")
    _refuse(edges, ~((utility >= 0) & (utility <= 1)), "utility must be between 0 and 1")
    if len(labels) > MOST_LANGUAGES:
        raise UserError(f"the edges join {len(labels):,} languages: the most is {MOST_LANGUAGES:,}")
    weights = np.zeros((len(labels), len(labels)))
    np.maximum.at(weights.reshape(-1), sources * len(labels) + targets, utility)
    np.fill_diagonal(weights, 0)
    return labels, weights


def _refuse(edges: pd.DataFrame, wrong: NDArray[np.bool_], problem: str) -> None:
    if wrong.any():
        rows = edges.loc[wrong, ["source", "target", "utility"]]
        row, source, target, utility = next(rows.itertuples())
        raise UserError(f"{problem}, but row {row} gives {source} → {target} as {utility}")


def _by_shortest_paths(weights: Floats) -> Extensions:
    """Find shortest paths under the cost -log(utility), and give each source's nearest first."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import shortest_path

    # Sparse even when full: given a dense array, SciPy reads a cost near 0 as no edge.
    costs = csr_array(weights)
    costs.data = -np.log(costs.data)
    # A toll on each step, just above rounding error, settles ties in favour of fewer pivots.
    costs.data += 8 * np.finfo(float).eps * len(weights) * max(costs.data.max(), 1)
    lengths, last_pivots = shortest_path(costs, return_predecessors=True)
    for targets in lengths.argsort(axis=1).T:
        pivots = last_pivots[np.arange(len(weights)), targets]
        sources = np.flatnonzero(pivots >= 0)
        yield sources, pivots[sources], targets[sources]


def _in_rounds(
    weights: Floats, may_pivot: NDArray[np.bool_], most_pivots: int | None
) -> Extensions:
    """Bellman and Ford's method: each round allows one more pivot than the last."""
    for source in range(len(weights)):
        best, frontier = np.zeros(len(weights)), np.array([source])
        best[source] = 1
        for _ in range(len(weights) if most_pivots is None else most_pivots + 1):
            offers = best[frontier, None] * weights[frontier]
            offer = offers.max(axis=0)
            better = np.flatnonzero(offer > best * MARGIN)
            yield np.array([source]), frontier[offers[:, better].argmax(axis=0)], better
            best[better] = offer[better]
            frontier = better[may_pivot[better]]
            if not len(frontier):
                break


def _routes(extensions: Extensions, labels: pd.Index, weights: Floats, paths: bool) -> pd.DataFrame:
    """Build the routes edge by edge, from each language's route to itself."""
    # NumPy adds two arrays of lists by joining the lists.
    stops = np.fromiter(([label] for label in labels.tolist()), dtype=object)
    utility, path = np.eye(len(labels)), np.diag(stops) if paths else stops
    for sources, pivots, targets in extensions:
        utility[sources, targets] = utility[sources, pivots] * weights[pivots, targets]
        if paths:
            path[sources, targets] = path[sources, pivots] + stops[targets]
    np.fill_diagonal(utility, 0)
    pairs = np.nonzero(utility)
    ends = {"source": labels.take(pairs[0]), "target": labels.take(pairs[1])}
    routes = pd.DataFrame(ends | {"utility": utility[pairs]}, copy=False)
    return routes.assign(path=path[pairs]) if paths else routes
