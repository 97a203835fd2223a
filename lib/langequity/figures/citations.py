"""Citations against the number of languages that a paper names."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from langequity.analysis.citations import EVERY_AREA
from langequity.analysis.metric import Z95
from langequity.figures import style
from langequity.figures.palette import (
    ABSENT,
    INK,
    MUTED,
)

#: A mean of fewer papers is mostly noise.
FEWEST_PAPERS = 5
_SHORT_AREAS = {
    "Computational Social Science and Social Media": "Social media",
    "Information Extraction, Retrieval, and Text Mining": "Information extraction",
    "Interpretability and Analysis of Models for NLP": "Interpretability",
    "Language Grounding to Vision, Robotics and Beyond": "Grounding",
    "Linguistic Theories, Cognitive Modeling and Psycholinguistics": "Psycholinguistics",
    "Dialogue, Discourse, and Interactive Systems": "Dialogue",
    "Machine Learning for NLP": "Machine learning",
    "Machine Translation and Multilinguality": "Translation",
    "Phonology, Morphology and Word Segmentation": "Morphology",
    "Question Answering": "Question answering",
    "Resources and Evaluation": "Resources",
    "Sentiment Analysis, Stylistic Analysis, and Argument Mining": "Sentiment",
    "Syntax: Tagging, Chunking and Parsing": "Syntax",
}


def area_label(area: str) -> str:
    """Return a research area's name, short enough for a panel's title."""
    return _SHORT_AREAS.get(area, area)


def overall(curves: pd.DataFrame, bands: pd.DataFrame) -> Figure:
    """Draw expected and observed citation percentiles against the languages named."""
    figure, axes = style.canvas(height=3.3)
    seen = _panel(axes, curves, bands, EVERY_AREA)
    for row in seen.itertuples():
        above = (row.languages, row.percentile + Z95 * row.se + 0.015)
        axes.text(*above, f"{row.papers:,}", ha="center", size=8, color=MUTED)
    axes.set(ylim=(0.25, 0.75), xlabel="Languages named in the paper", ylabel="Citation percentile")
    axes.set_xticks([0, 1, 2, 3, 5, 10, 20, 40])
    axes.legend(loc="lower left", ncols=2)
    return figure


def by_area(curves: pd.DataFrame, bands: pd.DataFrame) -> Figure:
    """Draw the same for each area, the most cited first."""
    at_one = curves[curves["languages"] == 1].set_index("area")["percentile"].drop(EVERY_AREA)
    figure, grid = style.canvas(4, 4, height=6.2, sharex=True, sharey=True)
    for axes, area in zip(grid.flat, at_one.sort_values(ascending=False).index, strict=True):
        _panel(axes, curves, bands, area)
        axes.set_title(area_label(area), size=8.5)
    grid[0, 0].set(ylim=(0.1, 0.9), yticks=[0.25, 0.5, 0.75], xticks=[0, 1, 5, 30])
    figure.supxlabel("Languages named in the paper", size=9.5)
    figure.supylabel("Citation percentile", size=9.5)
    return figure


def _panel(axes: Any, curves: pd.DataFrame, bands: pd.DataFrame, area: str) -> pd.DataFrame:
    seen = bands[(bands["area"] == area) & (bands["papers"] >= FEWEST_PAPERS)]
    # The curve stops at the grid point past the data, rather than extrapolate.
    curve = curves[curves["area"] == area]
    curve = curve[curve["languages"].shift(fill_value=0) < seen["languages"].max()]
    axes.axhline(0.5, color=ABSENT, lw=1)
    style.banded_line(axes, curve["languages"], curve, "percentile", label="Model")
    axes.errorbar(
        seen["languages"],
        seen["percentile"],
        Z95 * seen["se"],
        fmt="o",
        ms=3.5,
        lw=0.9,
        color=INK,
        label="Mean of the papers",
    )
    style.log_axis(axes, "x", with_zero=True)
    axes.set_xlim(-0.3, 48)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return seen
