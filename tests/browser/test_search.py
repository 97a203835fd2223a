"""Every box that finds a language knows the finder's names."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
NAMES = {"Cantonese": "yue", "Farsi": "pes", "isiZulu": "zul", "Yorùbá": "yor", "Portugese": "por"}
INDEXES = "all('script[src$=\"languages.js\"]').length"
#: The found labels on show, best first, and where each is on the screen.
LABELS = """(chart) => marks(chart.view.scenegraph().root).map(({ item }) => item)
  .filter((item) => isFoundLabel(item) && item.opacity)
  .sort((a, b) => a.datum.place - b.datum.place)
  .map(({ datum, bounds, x, y }) => ({ ...datum, ...bounds, dot: [x, y] }))"""
CORNER = """(chart) => {
  chart.querySelector(".marks").scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top } = chart.querySelector(".marks").getBoundingClientRect();
  const [[x, y], padding] = [chart.view.origin(), chart.view.padding()];
  return [left + x + padding.left, top + y + padding.top];
}"""


def labels_for(chart, text):
    chart.get_by_label("Find").fill(text)
    return chart.evaluate(f"""async (chart) => {{
      await index();
      await chart.view.runAsync();
      await new Promise((resume) => setTimeout(resume, 50));
      await chart.view.runAsync();
      return ({LABELS})(chart);
    }}""")


def test_a_chart_finds_a_language_by_any_name_and_loads_the_index_once(visit):
    tab = visit("taxonomy")
    chart = tab.locator("#chart-thresholds")
    assert tab.evaluate(INDEXES) == 0
    assert {text: labels_for(chart, text)[0]["code"] for text in NAMES} == NAMES
    assert tab.evaluate(INDEXES) == 1

    (x, y), (left, top) = labels_for(chart, "Cantonese")[0]["dot"], chart.evaluate(CORNER)
    assert "the same language" in chart.get_by_role("status").inner_text()
    tab.wait_for_timeout(100)  # for the scroll, which closes tooltips
    tab.mouse.move(left + x + 4, top + y)
    expect(tab.locator("#vg-tooltip-element.visible")).to_contain_text("Yue Chinese")
    assert "ignores your choices" in tab.locator("a[download='thresholds.csv']").inner_text()


def test_found_labels_do_not_overlap(visit):
    labels = labels_for(visit("embeddings", width=390).locator("#chart-space"), "LREC")
    assert labels and all("LREC" in label["name"] for label in labels)
    for a, b in combinations(labels, 2):
        assert a["x2"] < b["x1"] or b["x2"] < a["x1"] or a["y2"] < b["y1"] or b["y2"] < a["y1"]


def test_a_table_finds_a_language_by_any_name_and_says_what_its_download_holds(visit):
    table = visit("trade").locator("figure:has(#table-partners)")
    rows = table.locator("tbody tr").count()
    for text, code in NAMES.items():
        table.get_by_label("Search").fill(text)
        expect(table.locator("tbody tr:not([hidden])").first).to_contain_text(
            re.compile(rf"{code}\s*$")
        )
    assert f"all {rows:,} rows" in table.locator("a[download]").inner_text()


def test_the_sites_search_leads_to_what_was_named_and_no_further(visit):
    tab = visit("search")
    page = tab.url

    def leads(text):
        tab.goto(f"{page}?q={text}")
        tab.wait_for_selector("#search-leads", state="attached")
        return tab.evaluate("all('#search-leads a').map((link) => link.getAttribute('href'))")

    assert leads("Kenya") == ["places.html#KE"]
    assert leads("ivory coast") == ["places.html#CI"]
    assert "places.html#NG" in leads("Nigera")
    assert leads("East Africa") == ["places.html#Eastern Africa"]
    assert leads("Wollof") == ["language.html#wol"]
    assert leads("cite") == leads("slides") == leads("run") == []
    assert leads("gini")[0].startswith("glossary.html#term-Gini")
    expect(tab.locator("#search-results")).to_contain_text("Search finished", timeout=30_000)
    assert tab.locator("#search-results a[href*=utility]").count()
    tab.locator("#search-leads a").first.click()
    assert tab.text_content(":target").startswith("Gini coefficient")

    leads("Cantonese")
    tab.locator("#search-leads a").first.click()
    expect(tab.locator("#finder .le-found")).to_contain_text("“Cantonese” is another name for Yue")
    assert tab.evaluate("location.search + location.hash") == "#yue"


def test_the_front_page_looks_up_a_language_or_a_country(visit):
    tab = visit("index", width=390)
    box = tab.get_by_label("A language or a country")
    assert tab.evaluate(INDEXES) == 0
    box.fill("Tonga")
    box.press("Enter")
    expect(tab.locator(".le-lookup a:focus")).to_have_attribute("href", "places.html#TO")
    assert tab.locator(".le-lookup a[href$='#ton']").count() == 1
    box.fill("<img src=x>")
    expect(tab.locator(".le-lookup [role=status]")).to_contain_text("No language or country")
    box.fill("usa")  # also the code of Usarufa
    expect(tab.locator(".le-lookup a").first).to_have_attribute("href", "places.html#US")
    box.fill("kenya")
    box.press("Enter")
    tab.wait_for_url("**/places.html#KE", wait_until="commit")
    tab.go_back()
    assert box.input_value() == "kenya"
