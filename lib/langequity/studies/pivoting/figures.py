"""One pair's route through a translation graph, in words and as a chart."""

from collections.abc import Iterable
from pathlib import Path

import altair as alt
import pandas as pd

from langequity import sources
from langequity.analysis.routes import PAIR
from langequity.page import interactive
from langequity.page.palette import BLUE, MUTED
from langequity.resolver import name_of


def graph_name(graph: str) -> str:
    """Say whose scores a graph holds, for a caption."""
    return {
        "literature": "published scores that Blasi et al. collected up to 2020",
        "flores101": f"FLORES-101 scores from Blasi et al. ({sources.year('globalutility')})",
        "nllb200": f"NLLB-200 3.3B scores from NAVER LABS Europe ({sources.year('nllb')})",
    }.get(graph, f"scores of your file {Path(graph).name}")


def spelt(path: Iterable[str]) -> str:
    return " → ".join(map(name_of, path))


def route_chart(
    edges: pd.DataFrame, routes: pd.DataFrame, fallback: pd.DataFrame, *, source: str, target: str
) -> alt.TopLevelMixin:
    """Chart what is left of utility after each leg of a chosen pair's route.

    `fallback` holds the routes that avoid English. The page carries each pair's pivots and the
    graph's edges, and multiplies them itself.
    """
    codes = sorted(edges[PAIR].stack().unique(), key=name_of)
    names = [name_of(code) for code in codes]
    source = source if source in codes else codes[0]
    target = target if target in codes else codes[-1]
    controls = [
        alt.param("origin", source, alt.binding_select(options=codes, labels=names, name="From ")),
        alt.param("goal", target, alt.binding_select(options=codes, labels=names, name="Into ")),
        alt.param("avoid", False, alt.binding_checkbox(name="Avoid English as a pivot ")),
        alt.param("codes", codes),
        alt.param("names", dict(zip(codes, names, strict=True))),
    ]
    systems = pd.DataFrame({"key": edges["source"] + edges["target"], "leg": edges["utility"]})
    pivots = {"source": codes, "best": _pivots(routes, codes), "fallback": _pivots(fallback, codes)}
    rows = (
        alt.Chart(interactive.inline(pd.DataFrame(pivots)))
        .transform_filter("datum.source == origin")
        .transform_calculate(free="split(datum.best, ',')[indexof(codes, goal)]")
        .transform_calculate(
            via="avoid ? split(datum.fallback, ',')[indexof(codes, goal)] : datum.free"
        )
        .transform_calculate(
            stops="datum.via == '-' ? [] : "
            "split(origin + ' ' + (datum.via ? datum.via + ' ' : '') + goal, ' ')"
        )
        # A row for each leg, and a last one for the direct system.
        .transform_calculate(step="sequence(max(length(datum.stops), 1))")
        .transform_flatten(["step"])
        .transform_calculate(direct="datum.step >= length(datum.stops) - 1")
        .transform_calculate(
            start="datum.direct ? origin : datum.stops[datum.step]",
            end="datum.direct ? goal : datum.stops[datum.step + 1]",
        )
        .transform_calculate(key="datum.start + datum.end")
        .transform_lookup(
            "key", alt.LookupData(interactive.inline(systems, digits=6), "key", ["leg"])
        )
        .transform_window(product="product(leg)", sort=[alt.SortField("step")])
        .transform_calculate(
            left="datum.direct ? datum.leg || 0 : datum.product",
            label="origin == goal ? 'Choose two different languages' "
            ": datum.free == '-' ? 'No chain of systems joins these two' "
            ": datum.via == '-' ? 'Every route passes through English' "
            ": datum.direct ? (datum.leg ? 'The direct system, for comparison' "
            ": 'There is no direct system') "
            ": '× ' + format(datum.leg, '.2f') + '  ' "
            "+ names[datum.start] + ' → ' + names[datum.end]",
            value="datum.leg ? format(datum.left, '.3r') : ''",
        )
        .encode(y=alt.Y("step:O", axis=None))
    )
    left = alt.X("left:Q", title="Utility left after each leg").axis(values=[0, 0.5, 1])
    left = left.scale(domain=[0, 1], rangeMax=alt.ExprRef("width - 44"))  # Room for the value.
    colour = alt.condition("datum.direct", alt.value(MUTED), alt.value(BLUE))
    layers = [
        rows.mark_bar(size=16, yOffset=10).encode(x=left, color=colour),
        rows.mark_text(align="left", dx=4, dy=10, fontWeight="bold").encode(x=left, text="value:N"),
        rows.mark_text(align="left", x=2, dy=-9, fontSize=13, limit=alt.ExprRef("width")).encode(
            text="label:N"
        ),
    ]
    chart = alt.layer(*layers, width="container", height=alt.Step(52))
    return chart.add_params(*controls).properties(autosize={"type": "fit-x", "contains": "padding"})


def _pivots(routes: pd.DataFrame, codes: list[str]) -> list[str]:
    """Pack each source's pivots into one text, in the order of `codes`. A dash is no route."""
    inside = {(path[0], path[-1]): " ".join(path[1:-1]) for path in routes["path"]}
    return [",".join(inside.get((source, target), "-") for target in codes) for source in codes]
