"""Shared parts of the Altair charts that readers move on the page."""

import altair as alt
import pandas as pd

from langequity.export import rounded_csv


def inline(table: pd.DataFrame, *, digits: int = 4) -> alt.InlineData:
    """Return a table as chart data. CSV is a third the size of JSON, and Altair needn't walk it."""
    text = rounded_csv(table, digits=digits)
    parse = dict.fromkeys(table.select_dtypes("number"), "number")
    return alt.InlineData(values=text, format=alt.DataFormat(type="csv", parse=parse))


def tau_slider(tau: float, *, step: float) -> alt.Parameter:
    """Return the control for tau, set to the step nearest to it."""
    label = "τ (0 counts languages, 1 counts speakers) "
    slider = alt.binding_range(min=0, max=1, step=step, name=label)
    return alt.param(name="tau", value=round(round(tau / step) * step, 2), bind=slider)
