"""The chart of gains."""

import altair as alt
import pandas as pd

from langequity.page import interactive
from langequity.page.palette import BLUE, INK, MUTED, ORANGE

PARTS = {"added": "Languages added", "scores": "Scores changed", "lost": "Languages dropped"}


def gain_chart(gains: pd.DataFrame, *, tau: float) -> alt.LayerChart:
    """Draw the parts of each gain, with a slider over the taus that `gains` holds."""
    table = gains[["languages", *PARTS]].rename(columns=PARTS).reset_index()
    table = table.melt(["tau", "comparison", "languages"], var_name="part", value_name="change")
    rows = alt.Y("comparison:N", sort=table["comparison"].unique().tolist(), axis=None)
    base = (
        alt.Chart(interactive.inline(table, digits=6))
        .transform_filter("abs(datum.tau - tau) < 0.01")
        .encode(y=rows)
    )
    colours = alt.Scale(domain=list(PARTS.values()), range=[ORANGE, BLUE, MUTED])
    legend = alt.Legend(orient="top", title=None, columns={"expr": "width < 420 ? 1 : 3"})
    bars = base.mark_bar(size=16, yOffset=7).encode(
        x=alt.X("change:Q", title="Change in global utility", axis=alt.Axis(tickCount=4)),
        color=alt.Color("part:N", scale=colours, legend=legend),
        tooltip=["comparison:N", "part:N", alt.Tooltip("change:Q", format="+.2r")],
    )
    value = "datum.languages ? format(datum.total, '+.2r') : 'not tested here'"
    names = (
        base.transform_aggregate(total="sum(change)", groupby=["comparison", "languages"])
        .transform_calculate(label=f"datum.comparison + ':  ' + ({value})")
        .mark_text(align="left", dx=3, dy=-11, fontSize=12, color=INK)
        .encode(x=alt.value(0), text="label:N")
    )
    chosen = interactive.tau_slider(tau, step=0.1)
    return alt.LayerChart(layer=[bars, names], width="container", height=300).add_params(chosen)
