"""Boxes that find a language, by any of the names that the finder knows."""

from typing import Any

import altair as alt
from IPython.display import display

from langequity.page.palette import INK

#: How well a row's `code` or `name` matches the box: 0 is best, and -1 is no match.
#: The site fills `found` with the codes that the box's text, `find`, means.
_MATCH = (
    "indexof(found, datum.code) >= 0 ? indexof(found, datum.code) : "
    "indexof(lower(datum.name), lower(trim(find))) >= 0 ? length(found) : -1"
)


def search_layer(rows: alt.Chart, x: str, y: str) -> Any:
    """Return a layer for a scatter chart, with a box that rings and names the matching points.

    `rows` has the data, with `name`, `code` and the fields `x` and `y`, and no mark. While the box
    is empty, the rows with a true `named` are shown. The site lists labels to hide in `crowded`.
    """
    box = alt.binding(input="search", name="Find ", placeholder="a name or code")
    rows = rows.transform_calculate(rank=f"trim(find) ? ({_MATCH}) : datum.named ? 0 : -1")
    hits = rows.transform_filter("datum.rank >= 0").encode(x=f"{x}:Q", y=f"{y}:Q")
    left = f"scale('x', datum.{x}) > width / 2"
    align, dx = alt.expr(f"{left} ? 'right' : 'left'"), alt.expr(f"{left} ? -9 : 9")
    opacity = alt.expr("indexof(crowded, datum.place) < 0 ? 1 : 0")
    best = hits.transform_window(place="row_number()", sort=[alt.SortField("rank")])
    best = best.transform_filter("datum.place <= 12").encode(text="name:N")
    labels = best.mark_text(fontWeight="bold", limit=110, align=align, dx=dx, opacity=opacity)
    none = rows.transform_aggregate(top="max(rank)").transform_filter("trim(find) && datum.top < 0")
    return alt.layer(
        hits.mark_point(size=130, color=INK, strokeWidth=1.2),
        labels.properties(name="labels"),
        none.mark_text(text="No point here has that name.", align="left", x=6, y=10),
    ).add_params(alt.param("find", "", box), alt.param("found", []), alt.param("crowded", []))


def look_up() -> None:
    """Show a box that leads to a language's profile or a country's brief. Only the site has it."""
    form = (
        '<form class="le-lookup" id="look-up" action="search.html">'
        '<label for="look-up-query">A language or a country</label>'
        '<input id="look-up-query" name="q" type="search" placeholder="Yoruba, Farsi, Kenya…" '
        'spellcheck="false"> <button>Look up</button><p role="status"></p><ul></ul></form>'
    )
    display({"text/html": form, "text/plain": ""}, raw=True)
