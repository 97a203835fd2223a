"""The files that pages link to: results, notebooks, the wheel and the slides."""

import base64
import gzip
import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import nbformat
from jinja2 import Template
from sphinx.application import Sphinx

from langequity import __version__
from langequity.book import chapters, notebooks, published, results
from langequity.book.site.citations import authors_and_years
from langequity.paths import write_whole


def connect(app: Sphinx) -> None:
    app.add_config_value("langequity_address", " ".join(published.address()), "env")
    app.connect("source-read", _fill_template)
    app.connect("html-page-context", _add_files, priority=900)
    app.connect("build-finished", _add_wheel_and_decks)


def _fill_template(app: Sphinx, page: str, source: list[str]) -> None:
    """Two pages link to files of the site, and say more once it has an address."""
    if page.removeprefix("chapters/") in ("install", "teaching"):
        source[0] = Template(source[0], trim_blocks=True).render(
            address=published.address(),
            analyses=[
                each for each in chapters.pages() if "\n## Exercises\n" in chapters.text(each)
            ],
            book=app.config,
            root="../" * page.count("/"),
            version=__version__,
            wheel=published.WHEEL,
        )


def _add_files(app: Any, page: str, _template: str, context: Any, _doctree: Any) -> None:
    path = Path(app.env.mystnb_config.output_folder) / f"{page}.ipynb"
    if "body" not in context or not path.is_file():
        return

    def save(name: str, content: bytes) -> str:
        write_whole(Path(app.outdir, folder, name), content)
        return str(context["pathto"](f"{folder}/{name}", 1))

    folder = f"_results/{path.stem}"
    shutil.rmtree(Path(app.outdir, folder), ignore_errors=True)
    body = results.move_out(context["body"], save)
    executed = nbformat.reader.reads(path.read_text(encoding="utf-8"))
    if app.config.langequity_whole_book and notebooks.has_exercises(executed):
        body = body.replace("</h1>", f"</h1>{_notebook_links(app, path.stem, executed, save)}", 1)
    context["body"] = body


def _notebook_links(
    app: Sphinx, chapter: str, executed: Any, save: Callable[[str, bytes], str]
) -> str:
    citations = authors_and_years(app)
    links, texts = [], {}
    for label, name, make in (
        ("Notebook", f"{chapter}.ipynb", notebooks.complete),
        ("Student copy", f"{chapter}-student.ipynb", notebooks.student),
    ):
        texts[name] = json.dumps(make(executed, citations))
        links.append(f'<a href="{save(name, texts[name].encode())}" download="{name}">{label}</a>')
    save("notebooks.js", _as_script(texts))
    for service, url in published.address().launchers(f"{chapter}.ipynb").items():
        links.append(f'<a href="{url}">Open in {service}</a>')
    links.append(f"Rerun with <code>langequity run {chapter}</code>")
    return f'<p class="le-downloads">Download: {" · ".join(links)}</p>'


def _as_script(texts: Mapping[str, str]) -> bytes:
    """Return a call of downloads.js's `saveNotebook`, with what the notebooks share stored once."""
    places: dict[str, int] = {}
    files = {
        name: [places.setdefault(piece, len(places)) for piece in text.split('", ')]
        for name, text in texts.items()
    }
    packed = gzip.compress(json.dumps([list(places), files]).encode(), compresslevel=4, mtime=0)
    return b'saveNotebook("%s");' % base64.b64encode(packed)


def _add_wheel_and_decks(app: Any, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    pages = {page.removeprefix("chapters/"): site / page for page in app.env.found_docs}
    if "install" in pages:
        published.build_wheel(site)
    if "teaching" in pages:
        from langequity.book import slides

        for name in ("class", "week-1", "week-2", "week-3"):
            write_whole(site / f"{name}.pptx", slides.deck(name, pages["teaching"].parent))
