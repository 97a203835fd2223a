"""The Sphinx extension that writes the index of languages, places and terms for every box."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.search.en import SearchEnglish

from langequity.paths import PACKAGE, write_whole

_HAS_BOX = re.compile(b'"name":"found"|data-menus=|le-lookup')


class _English(SearchEnglish):
    """Sphinx would stem each word anew for every page."""

    stem = staticmethod(cache(SearchEnglish({}).stem))


def setup(app: Any) -> dict[str, Any]:
    app.add_search_language(_English)
    app.connect("build-finished", _write_index)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _write_index(app: Any, _error: Exception | None) -> None:
    """static/lookup.js loads this when a reader first uses a box."""
    if any(_HAS_BOX.search(page.read_bytes()) for page in Path(app.outdir).rglob("*.html")):
        objects = app.env.get_domain("std").objects.items()
        terms = {name: "{}.html#{}".format(*at) for (kind, name), at in objects if kind == "term"}
        data = json.dumps({"terms": terms, **names()}, separators=(",", ":"), ensure_ascii=False)
        code = (PACKAGE / "page/resolver.js").read_text("utf-8")
        write_whole(Path(app.outdir, "_static", "languages.js"), f"{code}var siteIndex = {data};")


@cache
def names() -> dict[str, Any]:
    """Places are keyed as their briefs are, and hold a three-letter code, then their names."""
    from langequity import inventory, resolver
    from langequity.store import own_table

    official = inventory.subtags().set_index("subtag")["name"]
    others = own_table("corrections/place_names").groupby("places")["label"].agg(list)
    countries = inventory.places()
    regions = {*countries["region"].dropna(), *countries["subregion"].dropna()}
    places = {name: ["", name, *others.get(name, [])] for name in sorted(regions)}
    for code, name, long_code in countries[["name", "alpha3"]].fillna("").itertuples():
        places[code] = [long_code, name, official.get(code, name), *others.get(code, [])]
    return {"resolver": resolver.for_browser(), "places": places}
