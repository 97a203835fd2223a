"""The priority lists, drawn."""

import altair as alt
import pandas as pd

from langequity.advice.states import WORK
from langequity.page import interactive
from langequity.page.palette import MUTED, ORANGE, PURPLE, SKY

#: The chart's fields, with their headings in a download of what is shown.
SELECTION = {
    **{name.lower(): name for name in ("Place", "Task", "Rank", "Best", "Worst", "Work", "Code")},
    **{"at": "tau", "name": "Language", "points": "Gain (points)", "why": "Why"},
}


def moving_list(lists: pd.DataFrame, *, tau: float) -> alt.TopLevelMixin:
    """Show the list that the reader picks, from rows of `advise` by `place`, `task` and `tau`."""
    lists = lists.rename(columns={"tau": "at"}).assign(points=100 * lists["gain"])
    lists["row"] = lists.groupby(["place", "task", "at"]).cumcount() + 1
    # A reason is long and recurs in many lists, so the page holds it once.
    lists["reason"] = lists.groupby(["code", "why"]).ngroup()
    reasons = interactive.inline(lists[["reason", "name", "why"]].drop_duplicates())
    shown = [*("place", "task", "at", "row", "code", "work", "points", "reason")]
    shown += ["rank", "tied", "best", "worst"]
    titles = {"task": "Task ", "place": "Place ", "at": "τ (0 counts languages, 1 people) "}
    menus = []
    for field, title in titles.items():
        options = lists[field].unique().tolist()
        menu = alt.binding_select(options=options, name=title)
        menus.append(alt.param(name=field, value=tau if field == "at" else options[0], bind=menu))
    chosen = alt.Chart(interactive.inline(lists[shown])).transform_filter(
        "datum.place == place && datum.task == task && datum.at == at"
    )
    rows = (
        chosen.transform_lookup("reason", alt.LookupData(reasons, "reason", ["name", "why"]))
        .transform_calculate(
            label="datum.rank + (datum.tied > 1 ? '= ' : '. ') + datum.name",
            range="datum.best == datum.worst ? 'a firm place' : "
            "'could rank ' + format(datum.best, ',') + ' to ' + format(datum.worst, ',')",
        )
        .encode(
            x=alt.X("points:Q", title="Gain (points)")
            .axis(tickCount=2, grid=False)
            .scale(rangeMax=alt.ExprRef("width - 150")),
            y=alt.Y("row:O", axis=None).scale(domain=list(range(1, lists["row"].max() + 1))),
        )
    )
    colour = alt.Color("work:N", title=None).scale(domain=WORK, range=[ORANGE, PURPLE, SKY, MUTED])
    # A name stands above its bar, and a very long one shrinks to fit a phone.
    fitted = alt.ExprRef("min(13, 1.6 * width / length(datum.label))")
    return alt.layer(
        rows.mark_bar(height=12, yOffset=7).encode(
            color=colour.legend(orient="top"), tooltip=["name:N", "why:N"]
        ),
        rows.mark_text(align="left", dy=-7, size=fitted).encode(x=alt.value(0), text="label:N"),
        rows.mark_text(align="left", dx=4, dy=8, size=11).encode(text="range:N"),
        width="container",
        height=max(34 * lists["row"].max(), 70),
    ).add_params(*menus)
