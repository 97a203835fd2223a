"""What every chart, table and page offers its reader."""

import re

import pytest
from langequity.book import chapters
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
WITH_CHARTS = [name for name in chapters.executable() if "page.chart(" in chapters.text(name)]

STATE = """() => [...document.querySelectorAll(".le-chart")].map((chart) => [
  [...chart.querySelectorAll("select, input")].map((each) => [each.value, each.checked]),
  marks(chart.view.scenegraph().root)
    .map(({ item }) => [item.text, item.fill, item.opacity, JSON.stringify(item.tooltip)])
    .sort().join(),
])"""
#: Try a spread of the controls' settings, and list the texts that are cut.
CLIPPED = """async () => {
  const clipped = new Set();
  for (const chart of document.querySelectorAll(".le-chart")) {
    const { params = [] } = JSON.parse(chart.querySelector("script").textContent);
    let settings = [[]];
    for (const { name, bind } of params.filter((each) => each.bind?.input)) {
      const values = bind.options ?? (bind.input === "range" ? [bind.min, bind.max] : null);
      if (values) settings = settings.flatMap((some) => values.map((v) => [...some, [name, v]]));
    }
    const step = Math.ceil(settings.length / 12) | 1;
    for (const setting of settings.filter((_, place) => place % step === 0)) {
      for (const [name, value] of setting) chart.view.signal(name, value);
      await chart.view.runAsync();
      const frame = chart.querySelector(".marks").getBoundingClientRect();
      for (const text of chart.querySelectorAll("svg text")) {
        const box = text.getBoundingClientRect();
        const shown = box.width && text.getAttribute("opacity") !== "0";
        if (shown && (box.left < frame.left - 1 || box.right > frame.right + 1))
          clipped.add(`${chart.id}: ${text.textContent}`);
      }
      if (chart.scrollWidth > chart.clientWidth + 1) clipped.add(`${chart.id} is too wide`);
      if (!marks(chart.view.scenegraph().root).length) clipped.add(`${chart.id}: empty ${setting}`);
    }
  }
  return [...clipped].slice(0, 10);
}"""
A_DOT = """() => {
  for (const chart of document.querySelectorAll(".le-chart")) {
    const dot = marks(chart.view.scenegraph().root)
      .find(({ item }) => item.tooltip && item.mark.marktype === "symbol");
    if (!dot) continue;
    const drawing = chart.querySelector(".marks");
    drawing.scrollIntoView({ block: "center", behavior: "instant" });
    const { left, top } = drawing.getBoundingClientRect(), [x, y] = chart.view.origin();
    const padding = chart.view.padding();
    return [left + x + dot.x + padding.left, top + y + dot.y + padding.top];
  }
}"""
#: How many characters fit on a line of a cell.
COLUMNS = """(code) => {
  const ruler = code.appendChild(make("div", { style: "width: 100ch" }));
  const room = code.appendChild(make("div"));
  return 100 * room.getBoundingClientRect().width / ruler.getBoundingClientRect().width;
}"""
IS_WIDE = """(holder) => {
  holder.scrollIntoView({ behavior: "instant" });
  return holder.scrollWidth > holder.clientWidth + 2;
}"""


def drawn(tab):
    tab.wait_for_function("document.body.matches('.le-settled') && !unwritten")
    return tab.evaluate(STATE)


def pages_with(site, pattern):
    """Return the chapters whose page matches, the lightest first."""
    texts = {name: (site / f"{name}.html").read_text("utf-8") for name in chapters.executable()}
    found = [name for name in texts if re.search(pattern, texts[name])]
    return sorted(found, key=lambda name: len(texts[name]))


@pytest.mark.parametrize("name", WITH_CHARTS)
def test_back_shows_what_was_chosen_and_no_setting_spoils_a_chart(visit, name):
    tab = visit(name, width=320)
    for menu in tab.locator(".le-chart select").all():
        menu.select_option(index=1)
    for slider in tab.locator(".le-chart input[type=range]").all():
        slider.press("Home")
    chosen, address = drawn(tab), tab.evaluate("location.href")
    assert chosen
    tab.goto("data:text/html,elsewhere")
    tab.go_back()
    assert tab.url == address
    assert drawn(tab) == chosen
    assert tab.evaluate(CLIPPED) == []


def test_a_tap_near_a_dot_shows_its_tooltip_until_the_page_scrolls(visit, site):
    pages = pages_with(site, r'"type":"(circle|point)"')
    tabs = (visit(name, width=390, has_touch=True) for name in pages)
    tab, (x, y) = next((tab, dot) for tab in tabs if (dot := tab.evaluate(A_DOT)))
    assert tab.locator("#vg-tooltip-element.visible").count() == 0
    tab.touchscreen.tap(x + 6, y - 6)
    assert tab.locator("#vg-tooltip-element.visible").inner_text()
    tab.evaluate("scrollBy(0, 40)")
    expect(tab.locator("#vg-tooltip-element.visible")).to_have_count(0)


def test_code_fits_the_page_opens_by_keyboard_and_can_be_hidden_for_good(visit):
    tab = visit("utility")
    assert tab.locator(".cell_input:visible pre").first.evaluate(COLUMNS) >= 100
    solution = tab.locator(".le-solution").first
    assert not solution.get_by_text("Answer:").is_visible()
    solution.locator("summary").first.press("Enter")
    assert solution.get_by_text("Answer:").is_visible()

    tab.get_by_label("Hide all code").check()
    tab.goto(tab.url.replace("utility.html", "sampling.html"))
    assert tab.locator(".cell_input:visible, .le-parameters:visible").count() == 0
    assert tab.locator(".le-table:visible").count()


def test_the_contents_drawer_closes_after_a_choice(visit):
    tab = visit("rerun", width=390)
    tab.locator(".secondary-toggle:visible").first.click()
    link = tab.locator("nav.page-toc a[href='#what-is-safe']:visible")
    link.click()
    expect(link).to_have_count(0)
    assert tab.url.endswith("#what-is-safe")


def test_a_wide_table_says_so_once_it_is_in_view_and_keeps_its_first_column(visit, site):
    """Searchable tables are the hard case, since they are laid out only near the screen."""
    tabs = (
        visit(name, width=320) for name in pages_with(site, r'"table-(?!ledger)[^>]*data-menus')
    )
    tables = (each for tab in tabs for each in tab.locator("[data-menus]").all())
    wide = next(each for each in tables if each.evaluate(IS_WIDE))
    expect(wide.locator("..")).to_have_class(re.compile("le-more"))
    before = wide.locator("td").first.bounding_box()["x"]
    assert wide.evaluate("(holder) => { holder.scrollLeft = 999; return holder.scrollLeft }") > 0
    assert wide.locator("td").first.bounding_box()["x"] == pytest.approx(before, abs=1)


def test_a_download_opens_rightly_in_excel(site):
    tables = list(site.glob("_results/*/*.csv"))
    assert tables
    assert [table for table in tables if not table.read_bytes().startswith(b"\xef\xbb\xbf")] == []


def test_charts_are_drawn_in_a_browser_that_blocks_storage(browser, site):
    """The theme's own scripts fail there, so this can't use `visit`."""
    with browser.new_context() as context:
        context.add_init_script("""for (const kind of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, kind, { get() { throw new DOMException("denied"); } });""")
        tab = context.new_page()
        tab.goto((site / "utility.html").as_uri())
        expect(tab.locator(".le-drawn")).to_have_count(1, timeout=30_000)
