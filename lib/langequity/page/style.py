"""One look for every figure. Importing this module applies it."""

from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from langequity.page.palette import COLOURS, INK, MUTED

#: The width of the book's text column in inches. A wider figure would shrink its labels.
WIDTH = 7.6

mpl.style.use("seaborn-v0_8-ticks")
mpl.rcParams.update(
    {
        "figure.figsize": (WIDTH, 3.6),
        "figure.constrained_layout.use": True,
        "font.family": "DejaVu Sans",  # ships with Matplotlib, so figures match on every machine
        "font.size": 9.5,
        "axes.labelsize": 9.5,
        "axes.titlesize": 10,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titley": 1.0,  # left to itself, Matplotlib measures every tick to place a title
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": MUTED,
        "axes.linewidth": 0.8,
        "axes.labelcolor": INK,
        "axes.prop_cycle": cycler(color=COLOURS),
        "patch.edgecolor": "white",
        "patch.force_edgecolor": True,
        "text.color": INK,
        "text.parse_math": False,  # a "$" in a user's label stays a "$"
        "grid.color": "#e8e8e8",
        "legend.fontsize": 8.5,
        "legend.title_fontsize": 8.5,
        "legend.frameon": False,
        "lines.linewidth": 1.8,
        "xtick.labelsize": 8.5,
        "ytick.labelsize": 8.5,
        "xtick.major.size": 3,
        "ytick.major.size": 3,
        "xtick.major.width": 0.8,
        "ytick.major.width": 0.8,
    }
)


def canvas(
    rows: int = 1, columns: int = 1, *, height: float = 4.0, **options: Any
) -> tuple[Figure, Any]:
    """Return a figure as wide as the page, and its axes. `options` go to `Figure.subplots`."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def short(value: float, _position: Any = None) -> str:
    """Write a tick's number briefly.

    >>> short(0.01), short(20), short(5e3), short(1.5e9)
    ('0.01', '20', '5k', '1.5bn')
    """
    for size, suffix in ((1e12, "tn"), (1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.3g}"


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def log_axis(axes: Any, which: str, *, with_zero: bool = False) -> None:
    """Make the "x" or "y" axis logarithmic, with plain numbers and no slow minor ticks."""
    scale = getattr(axes, f"set_{which}scale")
    scale("symlog", linthresh=1, linscale=0.6) if with_zero else scale("log")
    axis = getattr(axes, f"{which}axis")
    axis.set_major_formatter(short)
    axis.set_minor_locator(mpl.ticker.NullLocator())
