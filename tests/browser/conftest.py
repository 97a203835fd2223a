"""Fixtures that open the built book from file:// in headless Chromium."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from langequity.paths import PROJECT

#: A report or a deck has no charts to wait for.
SETTLED = "typeof placeKeeper === 'undefined' || document.body.matches('.le-settled')"


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def site():
    folder = Path(os.environ.get("LANGEQUITY_SITE", PROJECT / "_build" / "html")).resolve()
    if not (folder / "index.html").is_file():
        unavailable("the book is not built: run make book")
    return folder


@pytest.fixture(scope="session")
def browser(site):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        unavailable("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def tabs(browser):
    """Return the tab for a mouse or the one for a finger. A new window costs more than a page."""
    problems = []

    @cache
    def tab_for(*, has_touch):
        tab = browser.new_page(has_touch=has_touch)
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.on("console", lambda line: line.type == "error" and problems.append(line.text))
        local = ("file:", "data:", "blob:")
        tab.on("request", lambda sent: sent.url.startswith(local) or problems.append(sent.url))
        return tab, tab.context.new_cdp_session(tab)

    return tab_for, problems


@pytest.fixture
def visit(tabs, site):
    """Open a page as on a first visit, in place of the last, and wait for its charts.

    Any console error or outside request fails the test.
    """
    tab_for, problems = tabs
    problems.clear()

    def open_page(name, *, width=1280, after="", color_scheme="light", has_touch=False):
        tab, devtools = tab_for(has_touch=has_touch)
        tab.goto(site.joinpath("_static/documentation_options.js").as_uri())
        tab.evaluate("localStorage.clear(), sessionStorage.clear()")
        devtools.send("Page.resetNavigationHistory")
        tab.mouse.move(0, 0)
        tab.set_viewport_size({"width": width, "height": 900})
        tab.emulate_media(media="null", color_scheme=color_scheme)
        tab.goto((site / f"{name}.html").as_uri() + after)
        tab.wait_for_function(SETTLED)
        return tab

    yield open_page
    assert problems == []


BARS = """(chart) => {
  const bars = [];
  const walk = (node) => {
    if (node.marktype === "rect") bars.push(...node.items);
    else node.items?.forEach(walk);
  };
  walk(document.getElementById(chart).view.scenegraph().root);
  return bars.sort((a, b) => a.y - b.y).map((bar) => bar.datum);
}"""


@pytest.fixture(params=[("Home", 0.0), ("ArrowLeft", 0.9)], ids=["lowest", "one step down"])
def slide(request):
    """Move a chart's slider by keyboard. Return its τ, and the data of its bars from the top."""
    key, tau = request.param

    def move(tab, chart):
        tab.locator(f"#{chart} input[type=range]").press(key)
        tab.wait_for_function(f"document.getElementById('{chart}').view.signal('tau') == {tau}")
        return tau, tab.evaluate(BARS, chart)

    return move
