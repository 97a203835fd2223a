"""The tables and figures that a page's outputs carry inline."""

import base64
import codecs
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from langequity.book import Notebook

_INLINE = re.compile(
    r'data-file="([\w.-]+)" (src|srcset|href|data-still)="data:[\w/]+;base64,([A-Za-z0-9+/=]*)"'
)


def in_notebook(executed: Notebook) -> dict[str, bytes]:
    """Return each table's CSV and each figure's PNG, by file name."""
    found: dict[str, bytes] = {}
    for output in (each for cell in executed["cells"] for each in cell.get("outputs", [])):
        for name, _, content in _INLINE.findall(output.get("data", {}).get("text/html", "")):
            if name in found:
                raise ValueError(f"two results of one chapter are named {name}")
            # The mark that Excel needs in a download would trip programs that read tables/.
            found[name] = base64.b64decode(content).removeprefix(codecs.BOM_UTF8)
    return found


def move_out(html: str, save: Callable[[str, bytes], str]) -> str:
    """Replace each inline file with the address that `save` returns for it."""
    return _INLINE.sub(
        lambda found: f'{found[2]}="{save(found[1], base64.b64decode(found[3]))}"', html
    )


def with_still_charts(page: Path) -> Any:
    """Return a built page's article, with each chart as an image captioned with its settings."""
    from lxml import etree, html

    article = html.fromstring(page.read_text(encoding="utf-8")).find(".//article")
    for chart in article.find_class("le-chart"):
        settings = []
        for control in json.loads(chart.findtext("script")).get("params", []):
            bind, value = control.get("bind"), control.get("value", "")
            if isinstance(bind, dict) and value != "" and "name" in bind:
                shown = bind["labels"][bind["options"].index(value)] if "labels" in bind else value
                settings.append(f"{bind['name'].strip(' :')}: {shown}")
        caption = chart.getparent().find("figcaption")
        caption.text = f"[{'; '.join(settings)}] {caption.text}" if settings else caption.text
        still = {"src": chart.get("data-still"), "alt": chart.get("data-alt")}
        chart.getparent().replace(chart, chart.makeelement("img", still))
    for anchor in article.find_class("headerlink"):
        anchor.drop_tree()
    etree.strip_tags(article, "source")  # the drawing for phones
    return article


def without_scripts(page: Path) -> Any:
    """Return a built page's article as paper can show it: with no script and nothing folded."""
    article = with_still_charts(page)
    for unshown in article.xpath(".//details | .//script"):
        unshown.drop_tree()
    return article
