"""Rendering executed pages as HTML with Jupyter Book."""

import gc
import re
import shutil
import sys
from collections.abc import Collection, Mapping
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langequity.book import cache, chapters, kernels, output
from langequity.errors import BuildFailed
from langequity.paths import PROJECT, write_whole

# These match in Markdown and in a notebook's JSON alike.
_TITLE = re.compile(r'(?m)(?:^|"|\\n)# (.*?)(?:\\n|$)')
_CITATION = re.compile(r"\{cite[^`]*`[^`]*`")
_SAMPLE = {
    "_toc.yml": "format: jb-book\nroot: index",
    "index.md": "# Title\n## Section\n```ipython3\n1\n```",
}


def warm_up(pages: Collection[str]) -> None:
    """Do beforehand what a first render of these pages would spend most of its time on."""
    from langequity.book import search
    from langequity.book.site.assets import vega_script

    if any("page.chart(" in chapters.text(page) for page in pages):
        vega_script()
    if "index" in pages:  # as in the whole book, which has the search and the reference page
        search.names()
        import_module("langequity.page")
    with TemporaryDirectory() as folder:
        render(_SAMPLE, work=Path(folder, "sphinx"), inputs=None, whole_book=False)


def _title(text: str) -> str | None:
    found = _TITLE.search(text)
    return found and found[1]


def render(files: Mapping[str, str], *, work: Path, inputs: object, whole_book: bool) -> Path:
    """Render pages and their _toc.yml, given as text by file name, and return the HTML folder.

    Sphinx keeps its state in `work` and redoes only the pages that changed. It starts afresh for
    other `inputs`, because its search index and images would keep traces of the earlier ones.
    """
    from jupyter_book.sphinx import build_sphinx

    source, marker = work / "source", work.with_suffix(".finished")
    state = cache.digest(
        cache.environment_digest(),
        cache.content_digest([PROJECT / "_config.yml"]),
        inputs,
        files["_toc.yml"],
        # Sphinx doesn't notice that these show elsewhere: in links, menus and the bibliography.
        files.get("glossary.md"),
        {name: [_title(text), _CITATION.findall(text)] for name, text in files.items()},
    )

    def seal() -> bytes:
        """Sphinx trusts its own files, so they are checked here, along with `state`."""
        found = {name: (work / name).stat() for name in sorted(output.files_in(work))}
        stamps = {name: (each.st_size, each.st_mtime_ns) for name, each in found.items()}
        return cache.digest(state, stamps).encode()

    if not (marker.is_file() and marker.read_bytes() == seal()):
        shutil.rmtree(work, ignore_errors=True)
        source.mkdir(parents=True)
        shutil.copyfile(PROJECT / "references.bib", source / "references.bib")
    # Without the marker, whatever an interrupted or failed render leaves is thrown away.
    marker.unlink(missing_ok=True)
    for name, text in files.items():
        path, content = source / name, text.encode()
        if not (path.is_file() and path.read_bytes() == content):
            write_whole(path, content)

    overrides: dict[str, Any] = {
        "nb_execution_mode": "off",
        "nitpicky": True,
        "latex_individualpages": False,  # Jupyter Book requires the key
        "external_toc_path": str(source / "_toc.yml"),
        "langequity_whole_book": whole_book,
    }
    # sphinx-external-toc inspects every live object, and fails on another library's dead weak
    # reference. Frozen objects are hidden from it.
    gc.freeze()
    status = build_sphinx(
        source,
        work / "html",
        noconfig=True,
        path_config=PROJECT / "_config.yml",
        confoverrides=overrides,
        quiet=True,
        warningiserror=True,
        keep_going=True,
        # Sphinx forks its workers, which is safe only on Linux, and pays only for many pages.
        # It deals the pages out in large lots, so with one job for each core, cores stand idle.
        jobs=2 * kernels.cores() if sys.platform == "linux" and len(files) > 10 else 1,
    )
    gc.unfreeze()
    if isinstance(status, KeyboardInterrupt | OSError):
        raise status
    if status != 0:
        raise BuildFailed("the pages did not render cleanly; see the messages above")
    marker.write_bytes(seal())
    return work / "html"
