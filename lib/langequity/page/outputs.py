"""Captioned tables, figures and charts.

Each has a standard form (an image, or plain text) for any notebook viewer and for LaTeX, and
HTML with its files inline. The site moves those into files beside the page.
"""

import base64
import json
import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from numbers import Real
from typing import Any

import pandas as pd
from IPython.display import display

from langequity.export import spreadsheet_csv
from langequity.page import images
from langequity.page.prose import fill, people

Format = str | Callable[[Any], str]


def table(
    data: pd.DataFrame | pd.Series,
    *,
    name: str,
    caption: str,
    source: str,
    formats: Mapping[Any, Format] | Format | None = None,
    rows: int | None = 20,
    search: bool = False,
    menus: Sequence[str] = (),
) -> None:
    """Show a table, with a link to the whole of it as CSV.

    Args:
        data: Its column names are the headings. A named index is shown as the first columns.
        name: The CSV file's name, unique in the chapter.
        caption: What the table shows.
        source: Whose data it is computed from, and of what date.
        formats: By column, or one for every column of floats: a format such as ".1%",
            "people", or a function that returns text.
        rows: How many rows the page shows; None for all, 0 for the link alone.
        search: Give the rows a search box.
        menus: Columns whose values the reader can filter by.
    """
    whole = pd.DataFrame(data)
    whole = whole.reset_index(drop=not any(whole.index.names)).rename_axis(columns=None)
    if not isinstance(formats, Mapping):
        formats = dict.fromkeys(whole.select_dtypes("float"), formats) if formats else {}
    shown = whole if rows is None else whole.head(rows)
    text = pd.DataFrame({column: _spelt(shown[column], formats.get(column)) for column in shown})
    if 0 < len(shown) < len(whole):
        caption += f" The first {len(shown)} of {len(whole):,} rows."
    filters = f' data-menus="{escape(json.dumps(list(menus)))}"' if search or menus else ""
    content = (
        f'<div class="le-scroll" id="table-{_checked(name)}" tabindex="0" role="group" '
        f'aria-label="{escape(caption)}"{filters}>{_html(text, numeric=shown.dtypes)}</div>'
    )
    differs = filters or len(shown) < len(whole)
    link = csv_link(name, whole, f" (all {len(whole):,} rows)" if differs else "")
    html = _captioned("table", "" if rows == 0 else content, caption, source, link)
    plain = "" if text.empty else f"{text.to_string(index=False)}\n\n"
    display({"text/html": html, "text/plain": f"{plain}{caption} {_credit(source)}"}, raw=True)


def figure(drawn: Any, *, name: str, alt: str, caption: str, source: str) -> None:
    """Show a Matplotlib figure, or the axes or grid that a seaborn function returns.

    `alt` says what it draws, for readers who can't see it.
    """
    wide, narrow = images.of_figure(drawn.figure)
    for_phones = narrow and (
        f'<source media="(max-width: 600px)" {_image("srcset", f"{name}.phone.png", narrow)}>'
    )
    picture = (
        f'<div class="le-scroll"><picture>{for_phones or ""}'
        f'<img {_image("src", f"{name}.png", wide)} alt="{escape(alt)}"></picture></div>'
    )
    html = _captioned("figure", picture, caption, source, "")
    _show_image(wide, alt, {"text/html": html})
    _show_caption("", caption, source)


def chart(
    interactive: Any,
    *,
    name: str,
    alt: str,
    caption: str,
    source: str,
    data: pd.DataFrame | None = None,
    selection: Mapping[str, str] | None = None,
) -> None:
    """Show an Altair chart that the reader can move. `data`, if given, downloads as CSV.

    With `selection`, the bars on show download too: it maps their fields to headings.
    """
    spec = interactive.to_dict(validate=False)
    # With "<" escaped, no text in the data can close the script element.
    script = json.dumps(spec, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
    fields = f' data-selection="{escape(json.dumps(selection))}"' if selection else ""
    # JupyterLab draws this type itself, but only in an output that offers no HTML, and
    # in a container of no width.
    fixed_width = json.loads(script.replace('"width":"container"', '"width":560'))
    image = images.of_chart(fixed_width)
    _show_image(image, alt, {"application/vnd.vegalite.v5+json": fixed_width})
    # The report, the slides and the PDF show the image in the chart's place.
    still = _inline("data-still", f"{name}.chart.png", "image/png", image)
    content = (
        f'<div class="le-chart" id="chart-{name}" data-alt="{escape(alt)}" {still}{fields}>'
        f'<script type="application/json">{script}</script>'
        f"<noscript>{escape(alt)} The chart needs JavaScript.</noscript></div>"
    )
    note = " (ignores your choices)" if "params" in spec else ""
    link = "" if data is None else csv_link(name, data, note)
    show_captioned("interactive", content, caption, source, link)


def show_captioned(kind: str, content: str, caption: str, source: str, link: str) -> None:
    """Show HTML `content` above its caption, its source and an HTML `link`."""
    _show_caption(_captioned(kind, content, caption, source, link), caption, source)


def csv_link(name: str, data: pd.DataFrame, note: str = "") -> str:
    """Link to a table as a file. `note` says how that differs from what is shown."""
    # Without the byte-order mark, Excel garbles every letter outside ASCII.
    inline = _inline("href", f"{name}.csv", "text/csv", spreadsheet_csv(data).encode("utf-8-sig"))
    return f' <a {inline} download="{name}.csv">Download CSV{note}</a>'


def _show_image(image: bytes, alt: str, richer: dict[str, Any]) -> None:
    bundle = {"image/png": base64.b64encode(image).decode(), "text/plain": alt, **richer}
    metadata = {"image/png": {"width": images.size(image)[0], "alt": alt}}
    display(bundle, metadata=metadata, raw=True)


def _show_caption(html: str, caption: str, source: str) -> None:
    text = f"{caption} {_credit(source)}"
    markdown = fill("*{text}*", text=text)
    display({"text/html": html, "text/markdown": markdown, "text/plain": text}, raw=True)


def _captioned(kind: str, content: str, caption: str, source: str, link: str) -> str:
    return (
        f'<figure class="le-{kind} tex2jax_ignore mathjax_ignore">{content}<figcaption>'
        f'{escape(caption)} <span class="le-source">{escape(_credit(source))}</span>'
        f"{link}</figcaption></figure>"
    )


def _credit(source: str) -> str:
    return f"Source: {source.rstrip('.')}."


def _html(text: pd.DataFrame, *, numeric: pd.Series) -> str:
    marked = {}
    for column, dtype in numeric.items():
        mark = '<span class="le-number">{}</span>' if pd.api.types.is_numeric_dtype(dtype) else "{}"
        marked[mark.format(escape(str(column)))] = text[column].map(escape).map(mark.format)
    html: str = pd.DataFrame(marked).to_html(index=False, escape=False, border=0, justify="left")
    return html.replace(' class="dataframe"', "", 1)  # which the theme would stripe


def _image(attribute: str, file: str, image: bytes) -> str:
    width, height = images.size(image)
    return f'{_inline(attribute, file, "image/png", image)} width="{width}" height="{height}"'


def _inline(attribute: str, file: str, mime: str, content: bytes) -> str:
    encoded = base64.b64encode(content).decode()
    return f'data-file="{_checked(file)}" {attribute}="data:{mime};base64,{encoded}"'


def _checked(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]*", name):
        raise ValueError(f"{name!r} can't name a file: use a-z, 0-9, _ and -")
    return name


def _spelt(column: pd.Series, spec: Format | None) -> pd.Series:
    spec = spec or _default_format(column)
    return pd.Series([_cell(value, spec) for value in column], dtype=object)


def _default_format(column: pd.Series) -> str:
    if not pd.api.types.is_numeric_dtype(column):
        return ""
    if (column.dropna() % 1 == 0).all():
        return ".0f" if "year" in str(column.name).lower() else ",.0f"
    return ",.1f" if column.abs().max() >= 10 else ".3f"


def _cell(value: Any, spec: Format) -> str:
    if pd.isna(value):
        return "–"
    if callable(spec):
        return spec(value)
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    return people(float(value)) if spec == "people" else format(value, spec).replace("-", "−")
