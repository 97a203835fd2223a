"""The chapter's two figures."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from langequity.page.palette import ABSENT, BLUE, SKY, VERMILION
from langequity.page.style import canvas
from langequity.tables.support import RUNGS

_NAMES = RUNGS | {"identification": "Identification", "recognition": "Recognition"}
LABELS = {
    "own": "People: first language",
    "standard": "People: written standard",
    "second": "Second language, at most",
    "languages": "Languages",
}
_PARTS = {"own": BLUE, "standard": SKY, "second": ABSENT}


def reach_bars(reach: pd.DataFrame) -> Figure:
    """Draw each kind's shares of people as a bar, and its share of `languages` as a diamond."""
    figure, axes = canvas(height=4.6)
    names, starts = reach.index.map(_NAMES), reach.cumsum(axis="columns") - reach
    for part, colour in _PARTS.items():
        axes.barh(names, reach[part], left=starts[part], color=colour, label=LABELS[part])
    diamond = {"marker": "D", "color": VERMILION, "edgecolor": "white", "clip_on": False}
    marks = axes.scatter(reach["languages"], names, label="Languages", zorder=3, **diamond)
    axes.set(xlim=(0, 1), ylim=(len(reach) - 0.4, -0.6), xlabel="Share for which it is listed")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(handles=[*axes.containers, marks], loc="outside upper right")
    return figure


def class_grid(by_class: pd.DataFrame, members: pd.Series) -> Figure:
    """Draw the share of each class that has each kind, over the number of its `members`."""
    figure, axes = canvas(height=3.8)
    labels = {each: f"{each}\n({members.get(each, 0):,})" for each in by_class.index}
    cells = 100 * by_class.rename(index=labels, columns=_NAMES).T
    look = {"annot": True, "fmt": ".0f", "cmap": "Blues", "cbar": False, "linewidths": 1}
    sns.heatmap(cells, vmin=0, vmax=100, ax=axes, **look)
    axes.set(xlabel="Resource class, and its number of languages")
    axes.tick_params(rotation=0)
    return figure
