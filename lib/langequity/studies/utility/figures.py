"""The tasks in words, and their demand met as a chart."""

import altair as alt
import pandas as pd
from matplotlib.figure import Figure

from langequity.analysis.utility import BRIEF_NAMES, TASKS
from langequity.page import interactive, palette

RULES = pd.DataFrame(
    [
        ("mt", "Translates a text", "BLEU ÷ the best of any pair"),
        ("tts", "Reads a text aloud", "0 for the most distorted voice, 1 for the least"),
        ("inflection", "Turns “run” into “ran”", "Accuracy in SIGMORPHON’s tasks"),
        ("dep", "Finds a sentence’s grammar", "Labelled attachment ÷ the best language’s"),
        ("nli", "Says if one sentence follows from another", "Accuracy on XNLI"),
        ("qa", "Finds the answer in a text", "F-score on TyDi QA or MLQA"),
    ],
    columns=["task", "What it does", "Utility"],
).set_index("task")
IN_PROSE = {
    "mt": "translation from English",
    "tts": "speech synthesis (reading aloud)",
    "inflection": "inflection (finding a word’s forms)",
    "dep": "parsing (finding a sentence’s grammar)",
    "nli": "inference (telling what follows from a sentence)",
    "qa": "question answering",
}


def task_race(curves: pd.DataFrame, coverage: pd.Series, *, tau: float) -> alt.TopLevelMixin:
    """Chart `curves`, which hold M by tau and task, as bars that a slider reorders."""
    rows = curves.melt(ignore_index=False, value_name="m").reset_index()
    unscored = rows["m"].eq(0) & rows["task"].map(coverage).eq(0)
    # The labels are rounded here, from exact values, and the scale leaves them room.
    rows["label"] = rows["m"].map("{:.1%}".format).mask(unscored, "no score here")
    rows["task"] = rows["task"].map(BRIEF_NAMES)
    x = alt.X("m:Q", title="Demand met (M)")
    x = x.axis(format="%", tickCount=2, labelSeparation=8, labelOverlap=True)
    x = x.scale(rangeMax=alt.ExprRef("width - 46"), domainMax=alt.Undefined if rows.m.any() else 1)
    y = alt.Y("task:N", title=None, sort=alt.EncodingSortField("m", op="max", order="descending"))
    colour = alt.Color("task:N", legend=None)
    colour = colour.scale(domain=[*rows["task"].unique()], range=palette.COLOURS)
    base = alt.Chart(interactive.inline(rows, digits=9)).encode(x, y)
    base = base.transform_filter("abs(datum.tau - tau) < 0.001")
    labels = base.mark_text(align="left", dx=4, size=12).encode(text="label:N")
    race = alt.layer(base.mark_bar().encode(colour), labels, width="container")
    slider = interactive.tau_slider(tau, step=0.01)
    return race.properties(height=34 * curves.shape[1]).add_params(slider)


def finished(figure: Figure) -> Figure:
    """Put the vertical axes in per cent, and the last panel's legend of tasks under the figure."""
    for axes in figure.axes:
        axes.yaxis.set_major_formatter(per_cent)
        axes.minorticks_off()
    handles, labels = axes.get_legend_handles_labels()
    names = [TASKS.get(label, label) for label in labels]
    figure.legend(handles, names, loc="outside lower center", ncols=2)
    axes.legend().remove()
    return figure


def per_cent(share: float, _position: float) -> str:
    return f"{100 * share:g}%"
