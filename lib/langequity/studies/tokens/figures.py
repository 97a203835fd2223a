"""The chapter's drawings."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from langequity.page import canvas, palette
from langequity.page.style import log_axis


def prices_by_script(prices: pd.Series, scripts: pd.Series) -> Figure:
    """Draw a row for each script, with a dot for each language and a bar at the median.

    An infinite price, for lost text, has no dot but counts in the median.
    """
    rows = list(prices.groupby(scripts, observed=True))
    figure, axes = canvas(height=1 + 0.42 * len(rows))
    jitter = np.random.default_rng(0)
    for place, (_, row) in enumerate(rows):
        heights = place + jitter.uniform(-0.22, 0.22, len(row))
        axes.scatter(row, heights, s=16, color=palette.BLUE, alpha=0.45, linewidths=0)
        axes.vlines(row.median(), place - 0.36, place + 0.36, color=palette.INK, linewidth=2)
    axes.axvline(1, color=palette.MUTED, linewidth=0.8)
    log_axis(axes, "x")
    ticks = [0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50]
    low, high = axes.get_xlim()
    axes.set_xticks([tick for tick in ticks if low <= tick <= high])
    axes.set_yticks(range(len(rows)), [str(name) for name, _ in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="Tokens for each token of English")
    axes.grid(False, axis="y")
    return figure


def trade_off(change: pd.DataFrame) -> Figure:
    """Draw the change in tokens at each tau, with a line for each column."""
    figure, axes = canvas(height=3.4)
    axes.axhline(0, color=palette.MUTED, linewidth=0.8)
    colours = [palette.VERMILION, palette.BLUE, palette.MUTED]
    for name, colour, marker in zip(change, colours, "os^", strict=True):
        axes.plot(change[name], color=colour, marker=marker, label=name)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="τ: 0 counts languages, 1 counts people", ylabel="Tokens, against τ = 1")
    axes.legend()
    return figure
