"""A search box over all languages. It carries its own data and script, so it works offline."""

from html import escape
from typing import Any

from langequity import resolver
from langequity.page.glance import joined, packed
from langequity.page.outputs import show_captioned


def finder(profiles: dict[str, Any], *, start: str, caption: str, source: str) -> None:
    """Show the search over profiles, given as profile.js reads them, with `start` typed in."""
    index = packed({"resolver": resolver.for_browser(), "profiles": profiles})
    style = joined("finder.css", "glance.css", "profile.css")
    script = joined("resolver.js", "glance.js", "profile.js", "finder.js")
    html = joined("finder.html")
    content = html.format(index=index, start=escape(start), style=style, script=script)
    show_captioned("search", content, caption, source, "")
