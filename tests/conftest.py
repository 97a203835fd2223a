import atexit
import os
import re
from contextlib import chdir
from functools import cache
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import settings
from langequity import page, sources
from langequity.book import chapters, economise, parameters
from langequity.cli import main
from langequity.errors import UpstreamUnavailable
from langequity.page.prose import fill
from langequity.paths import PROJECT
from matplotlib import pyplot

economise()
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


MIRROR = os.environ.get("LANGEQUITY_MIRROR", "")
#: An empty folder as the mirror, so that neither GitHub nor the cache of downloads is asked.
NO_MIRROR = TemporaryDirectory()
atexit.register(NO_MIRROR.cleanup)


def is_upstream(item):
    return item.get_closest_marker("upstream") is not None


@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    os.environ["LANGEQUITY_MIRROR"] = NO_MIRROR.name


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Upstream tests come last in every process, so no other finds their files in memory."""
    items.sort(key=is_upstream)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(f"{item.path.stem}-{is_upstream(item)}"))


@cache
def upstream_problem():
    try:
        sources.fetch("joshi-classes", "languages/lang2tax.txt", patient="CI" in os.environ)
    except UpstreamUnavailable as error:
        return str(error)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Only a marked test can get an upstream file. That holds for fixtures and subprocesses."""
    os.environ["LANGEQUITY_MIRROR"] = MIRROR if is_upstream(item) else NO_MIRROR.name
    if is_upstream(item) and (problem := upstream_problem()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)


@pytest.fixture
def command(capsys):
    """Run the command line in this process, and return its status, output and messages."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


def run_chapter(name, **given):
    """Run a chapter's cells in this process, without drawing.

    The result has each name that the cells bind. Its `said` holds the computed sentences and the
    captions, and its `shown` each figure and the data of each table and chart, by name.
    """
    said, shown, names = [], {}, {}

    def table(data, *, name, caption, **_):
        said.append(caption)
        shown[name] = pd.DataFrame(data)

    def figure(drawn, *, name, caption, **_):
        said.append(caption)
        shown.setdefault(name, drawn.figure)
        pyplot.close(drawn.figure)

    def chart(_, /, *, name, caption, data=None, **__):
        said.append(caption)
        shown.setdefault(name, data)

    values = parameters.assign(given, {name: chapters.declared(name)})[name]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page, "say", lambda text, /, **values: said.append(fill(text, **values)))
        patch.setattr(page, "answer", lambda value, **_: said.append(f"Answer: {value}"))
        for show in (table, figure, chart):
            patch.setattr(page, show.__name__, show)
        for cell in chapters.code_cells(chapters.notebook(name)):
            exec(cell.source, names)
            names |= values if "parameters" in cell.metadata.get("tags", []) else {}
    text = " ".join(" ".join(said).replace("\\", "").split())
    assert not re.search(r"\b(nan|inf)\b|\de[−-]\d|\b0\.00%|np\.float", text)
    return SimpleNamespace(**names | {"said": text, "shown": shown})


@pytest.fixture(scope="session")
def chapter():
    """`run_chapter`, once for each set of parameters. Tests share a result, so none changes it."""
    return cache(run_chapter)


@pytest.fixture(scope="session")
def rerun():
    """Run the chapter that a file of tests/reruns is named for, with that file's parameters."""

    @cache
    def run(stem):
        given = parameters.read_file(PROJECT / f"tests/reruns/{stem}.yml")
        with chdir(PROJECT):
            return run_chapter(stem.partition(".")[0], **given)

    return run
