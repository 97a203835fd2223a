"""The paper's Figures 2 and 3, and today's classes under thresholds that the reader moves."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from langequity.analysis.taxonomy import CLASSES, STEP_RESOURCES, Thresholds
from langequity.page import interactive, style
from langequity.page.palette import ABSENT, CLASS_COLOURS
from langequity.page.search_box import search_layer
from langequity.resolver import name_of

_RESOURCES = {
    "ldc": "LDC data sets",
    "lre": "LRE Map resources",
    "wikipedia": "Wikipedia articles",
    "web": "% of Common Crawl",
}
#: Each slider's usual top and step.
_SLIDERS = ((20_000, 100), (1_000, 10), (10_000_000, 50_000), (3_000, 50), (10_000, 100))
#: Named on the chart until the reader searches.
_NAMED = ["eng", "hin", "som", "aar"]


def plane(dots: pd.DataFrame, rule: pd.DataFrame) -> Figure:
    """Draw the table `plane_2021` over the cells of `recovered_rule`."""
    figure, axes = style.canvas(height=4.4)
    grid = rule.pivot(index="datasets", columns="pages", values="resource_class")
    edges = [np.append(least, 1e8) - 0.5 for least in (grid.columns, grid.index)]
    axes.pcolormesh(*edges, grid, cmap=ListedColormap(list(CLASS_COLOURS.values())), alpha=0.15)
    colours = {"hue": "resource_class", "palette": CLASS_COLOURS}
    sns.scatterplot(dots, x="pages", y="datasets", clip_on=False, ax=axes, **colours)
    axes.collections[-1].set(sizes=30 * dots["languages"] ** 0.5, in_layout=False)
    axes.legend(title="Class", loc="upper left")
    for which in "xy":
        style.log_axis(axes, which, with_zero=True)
    axes.set(xlabel="Wikipedia articles", xlim=(-0.5, 2e7))
    axes.set(ylabel="Labelled data sets", ylim=(-0.5, 5e3))
    return figure


def rankings(ranked: pd.DataFrame) -> Figure:
    """Draw the table `ranked_2021`, with a panel for each resource."""
    figure, grid = style.canvas(2, 2, height=6, sharex=True)
    line = {"textcoords": "axes fraction", "arrowprops": {"arrowstyle": "-", "color": ABSENT}}
    for axes, (resource, title) in zip(grid.flat, _RESOURCES.items(), strict=True):
        rows = ranked[ranked["resource"] == resource]
        axes.plot("rank", "amount", data=rows, color="grey")
        for place, mark in enumerate(rows.dropna(subset="code").itertuples()):
            point, spot = (mark.rank, mark.amount), (0.72, 0.95 - 0.09 * place)
            axes.scatter(*point, color=CLASS_COLOURS[mark.resource_class], zorder=3)
            axes.annotate("", point, spot, **line)
            axes.text(*spot, name_of(mark.code), va="center", size=8.5, transform=axes.transAxes)
        for which in "xy":
            style.log_axis(axes, which)
        axes.set(title=title, xlabel="Rank of the language", xlim=(0.8, 7_000))
    return figure


def threshold_chart(languages: pd.DataFrame, thresholds: Sequence[int]) -> Any:
    """Chart languages by `pages` and `datasets`, with sliders and a count of each class."""
    languages = languages.sort_values("speakers", ascending=False)
    groups = languages.groupby(["pages", "datasets"])
    points = groups.agg(name=("name", "first"), languages=("name", "size")).reset_index()
    sliders, rule = [], ""
    for step, (name, value) in enumerate(Thresholds(*thresholds)._asdict().items()):
        (top, notch), resource = _SLIDERS[step], STEP_RESOURCES[step]
        label = f"Class {step + 1}: {resource.replace('datasets', 'data sets')}"
        slider = alt.binding_range(min=0, max=max(top, value), step=notch, name=label)
        sliders.append(alt.param(name=name, value=value, bind=slider))
        rule += f"datum.{resource} < {name} ? {step} : "

    by_class = alt.Scale(domain=list(CLASS_COLOURS), range=list(CLASS_COLOURS.values()))
    colour = alt.Color("resource_class:O", title="Class", scale=by_class, legend=None)
    dots = alt.Chart(name="plane").mark_circle(opacity=0.85, aria=False)
    dots = dots.encode(
        alt.X("pages:Q", title="Pages of text", **_log_scale(points["pages"])),
        alt.Y("datasets:Q", title="Data sets", **_log_scale(points["datasets"])),
        alt.Size("languages:Q", scale=alt.Scale(type="sqrt", range=[18, 160]), legend=None),
        colour,
        tooltip=[
            alt.Tooltip("name:N", title="Most spoken here"),
            alt.Tooltip("languages:Q", title="Languages here"),
            alt.Tooltip("resource_class:O", title="Class"),
            alt.Tooltip("pages:Q", title="Pages", format=","),
            alt.Tooltip("datasets:Q", title="Data sets", format=","),
        ],
    )
    label = "'Class ' + datum.resource_class + ': ' + format(datum.total, ',')"
    totals = (
        alt.Chart()
        .transform_aggregate(total="sum(languages)", groupby=["resource_class"])
        .transform_impute("total", key="resource_class", keyvals=list(CLASSES), value=0)
        .transform_calculate(text=label)
        .encode(y=alt.value(alt.expr("10 + 17 * (5 - datum.resource_class)")))
    )
    keys = totals.mark_circle(size=90, opacity=1, x=14).encode(colour)
    counts = totals.mark_text(align="left", x=24, fontSize=13).encode(text="text:N")
    rows = languages[["name", "pages", "datasets"]].reset_index()
    rows["named"] = rows["code"].isin(_NAMED).astype(int)
    found = search_layer(alt.Chart(interactive.inline(rows)), "pages", "datasets")
    return (
        alt.layer(dots, keys, counts, found, data=interactive.inline(points))
        .transform_calculate(resource_class=f"{rule}5")
        .add_params(*sliders)
        .properties(width="container", height=380)
    )


def _log_scale(values: pd.Series) -> dict[str, Any]:
    top = 3 * max(values.max(), 1)
    ticks = [0, *(10**power for power in range(1, int(np.log10(top)) + 1))]
    short = "replace(format(datum.value, '~s'), 'G', 'bn')"
    return {
        "scale": alt.Scale(type="symlog", domain=[0, top], nice=False),
        "axis": alt.Axis(values=ticks, labelExpr=short, labelOverlap=True, grid=False),
    }
