"""The product rule's estimates against the direct scores of FLORES-101 and NLLB-200."""

import numpy as np
import pandas as pd

from langequity.analysis.pivoting import pivot
from langequity.analysis.routes import PAIR
from langequity.readers import translation
from langequity.store import derived
from langequity.tables.pivoting import GRAPHS, edges

#: Each benchmark's label for English.
ENGLISH = {"flores101": "eng", "nllb200": "eng_Latn"}


@derived("globalutility", "nllb", index=["graph", "test"], digits=4)
def accuracy() -> pd.DataFrame:
    """How far pivoted estimates lie from two benchmarks' direct scores."""
    normaliser = translation.literature()["bleu"].max()
    routes = pivot(edges()).set_index(PAIR)
    published = routes.loc[routes["path"].map(len) > 2, "utility"] * normaliser
    rows = {}
    for graph, english in ENGLISH.items():
        scores = GRAPHS[graph]()
        # The benchmark's own labels, since the best of two scripts would flatter the direct score.
        direct = scores.set_index(["source_label", "target_label"])["bleu"]
        rows[graph, "english"] = errors(through_hub(direct, english) / normaliser, direct)
        rows[graph, "literature"] = errors(published, scores.groupby(PAIR)["bleu"].max())
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["graph", "test"])


def through_hub(scores: pd.Series, hub: str) -> pd.Series:
    """Multiply each language's score into `hub` by each score out of it.

    >>> through_hub(pd.Series({("a", "hub"): 40, ("hub", "b"): 25}), "hub").to_dict()
    {('a', 'b'): 1000}
    """
    into, out_of = scores.xs(hub, level=1), scores.xs(hub, level=0)
    return pd.DataFrame(np.outer(into, out_of), into.index, out_of.index).stack()


def errors(estimate: pd.Series, direct: pd.Series) -> dict[str, float]:
    """Summarise how far estimates lie from direct scores, in the pairs that have both."""
    estimate, direct = estimate.round(9).align(direct, join="inner")
    return {
        "pairs": len(direct),
        "bias": estimate.sum() / direct.sum() - 1,
        "too_low": (estimate < direct).mean(),
        "spearman": estimate.corr(direct, method="spearman"),
    }
