"""Translation graphs: an edge is the best known system from one language into another."""

from pathlib import Path

import pandas as pd

from langequity.analysis.pivoting import MOST_LANGUAGES, pivot
from langequity.analysis.routes import PAIR, normalise
from langequity.errors import UserError, one_of
from langequity.readers import translation
from langequity.store import derived

GRAPHS = {
    "literature": translation.literature,
    "flores101": translation.flores101,
    "nllb200": translation.nllb200,
}


@derived("globalutility")
def edges(graph: str = "literature", normaliser: float | None = None) -> pd.DataFrame:
    """The best published translation score for each pair of languages, over the best of all.

    Args:
        graph: "literature", "flores101", "nllb200", or the path of a user's table.
        normaliser: The score that counts as a utility of 1. By default it is the graph's best,
            or 1 for a user's column of utilities.
    """
    if graph in GRAPHS or not (Path(graph).suffix or Path(graph).exists()):
        return normalise(GRAPHS[one_of("graph", graph, GRAPHS)](), normaliser)
    from langequity.readers.user_edges import read_edges

    rows = read_edges(graph)
    if "utility" in rows and normaliser is None:
        normaliser = 1
    # 40% is read as 0.4, and dividing that by 100 again would be wrong without a sign of it.
    if normaliser and normaliser > 1 and rows.iloc[:, -1].max() <= 1:
        raise UserError(
            f"{graph}: every score is 1 or less, as fractions and percentages are read, "
            f"so normaliser {normaliser:g} doesn't fit. Give it as a fraction too, or leave it out."
        )
    return normalise(rows.rename(columns={"utility": "bleu"}), normaliser)


def language_routes(code: str) -> pd.DataFrame:
    """Return the literature's best routes from and to a language: none if it has no system."""
    # With a limit, even one that no route reaches, `pivot` needn't wait for SciPy to load.
    routes = pivot(edges(), most_pivots=MOST_LANGUAGES)
    return routes[routes[PAIR].eq(code).any(axis="columns")]
