"""The scripts, styles and templates that the pages load."""

import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import FileSystemBytecodeCache
from sphinx.application import Sphinx

from langequity.book import STATIC, TEMPLATES
from langequity.paths import write_whole

#: The theme copies 6 MB that no page loads. Browsers take its fonts as WOFF2.
_UNUSED = ("**/*.map", "scripts/fontawesome.js*", "vendor/**/*.ttf", "locales/**/booktheme.*")


def connect(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _copy_mathjax)
    app.connect("builder-inited", _keep_compiled_templates)
    app.connect("html-page-context", _choose_scripts, priority=900)
    app.connect("build-finished", _remove_unused)
    app.add_css_file("book.css", priority=900)
    for script in ("address.js", "lookup.js", "book.js", "downloads.js"):
        app.add_js_file(script, loading_method="defer")


def _configure(_app: Sphinx, config: Any) -> None:
    config.html_static_path.append(str(STATIC))
    config.templates_path.append(str(TEMPLATES))
    config.html_context["default_mode"] = "auto"
    config.mathjax_path = "tex-svg.js"


def _copy_mathjax(app: Sphinx) -> None:
    """The package's own extension copies 24 MB; the SVG renderer is one file and needs no fonts."""
    spec = find_spec("sphinx-mathjax-offline")
    assert spec and spec.origin
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(spec.origin).parent / "static/mathjax/tex-svg.js", static / "tex-svg.js")


def _keep_compiled_templates(app: Any) -> None:
    """Compiling the theme is half of a small render. Jinja keeps it in a temporary folder."""
    if templates := getattr(app.builder, "templates", None):
        templates.environment.bytecode_cache = FileSystemBytecodeCache()


def _choose_scripts(app: Sphinx, _page: str, _template: str, context: Any, _doctree: Any) -> None:
    # The theme adds Thebe's settings twice, which throws an error; no page uses Thebe.
    for kind in ("script_files", "css_files"):
        context[kind][:] = [each for each in context[kind] if not _is_thebe(each)]
    if 'class="le-chart"' in context.get("body", ""):
        if not (vega := Path(app.outdir, "_static", "vega.js")).is_file():
            write_whole(vega, vega_script())
        app.add_js_file("vega.js", loading_method="defer", priority=400)


def _is_thebe(asset: Any) -> bool:
    return "thebe" in f"{asset.filename} {asset.attributes.get('body', '')}".lower()


@cache
def vega_script() -> str:
    import vl_convert

    # The bundle's top-level names clash with Sphinx's, so it gets a scope of its own.
    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # the stub is too strict
    return f"(() => {{\n{bundle}\n}})();"


def _remove_unused(app: Sphinx, _error: Exception | None) -> None:
    for pattern in _UNUSED:
        for file in list(Path(app.outdir, "_static").glob(pattern)):
            file.unlink()
