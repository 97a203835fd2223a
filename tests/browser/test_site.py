"""Every page of the built book."""

import json
import re
import subprocess
import sys
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from langequity import languages, load_table, page
from langequity.book import chapters
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
WITH_EXERCISES = [name for name in chapters.pages() if "\n## Exercises\n" in chapters.text(name)]
#: What two pages take after the "#" of their address.
CHOICES = {
    "language": set(languages(living_only=False).index),
    "places": set(load_table("inventory/places").index),
}
#: The height in pixels, as shown, of 8.5-point type in each figure.
SMALLEST_TYPE = """[...document.querySelectorAll(".le-figure img")].filter((image) => image.width)
  .map((image) => (8.5 / 72) * 160 * image.width / image.naturalWidth)"""
#: The figures whose left edge, where the axis is labelled, is hidden.
CUT_FIGURES = """[...document.querySelectorAll("section > .cell .le-figure img")]
.filter((image) => {
  image.scrollIntoView({ block: "center", behavior: "instant" });
  return document.elementFromPoint(image.getBoundingClientRect().left + 2, 450) !== image;
}).map((image) => image.src)"""
#: All else that the test asks of a page, in one call.
FAULTS = """() => {
  const shown = (each) => each.checkVisibility();
  const faulty = ["[data-mml-node=merror]", "article img:not([alt])", "article img[alt='']",
    "figure.le-table:not(:has(a[download]))", ".le-solution[open]", ".cell_output .traceback"];
  const shrunk = all(".math mjx-container > svg").filter(shown).filter((each) =>
    each.getBoundingClientRect().width < 0.8 * each.width.baseVal.value);
  const undated = all(".le-source").filter((each) => !/toy|invented|\\d/i.test(each.textContent));
  return [...all(faulty.join()), ...shrunk.map((each) => each.nextSibling), ...undated]
    .map((each) => each.textContent.slice(0, 200) || each.outerHTML.slice(0, 200));
}"""
#: Every result prints, but for a table that is only a download and a profile that is for reports.
UNPRINTED = ".le-table:not(:has(table)), .le-alone, .bd-sidebar-primary"
PRINTED_WRONGLY = """(unprinted) => all("section > .cell figure, .bd-sidebar-primary")
  .filter((each) => each.checkVisibility() === each.matches(unprinted))
  .map((each) => each.textContent.slice(-200))"""
#: axe-core's time grows with the page, so rows, marks and words of code that repeat a form go.
THIN_OUT = """() => {
  all("details:not(#brief *)").forEach((each) => (each.open = true));
  const repeated = ":is(.role-mark, optgroup) > :nth-child(n + 3), circle:nth-of-type(n + 3)";
  all(`.math svg > *, ${repeated}`).forEach((each) => each.remove());
  const form = (each) => [each.localName, each.className, ...each.getAttributeNames()].join();
  const seen = new Set();
  const inText = ["pre > span", "tbody > tr", "section > :is(p, .cell, dl.py)", ".citation", "li"];
  for (const kind of [...inText.map((kind) => `article ${kind}`), "nav li"]) {
    for (const each of all(kind)) {
      const [before, place] = [seen.size, each.closest("[class]:not(span)").className];
      for (const part of [each, ...all("*", each)]) seen.add(`${place} ${form(part)}`);
      const isUnique = each.querySelector("input, select, button, .le-figure");
      if (seen.size === before && !isUnique && !each.matches("tr:first-child")) each.remove();
    }
  }
  const still = "* { transition: none !important; animation: none !important }";
  document.head.append(make("style", { textContent: still }));
}"""
SERIOUS = """async (only) => {
  const serious = axe._audit.rules
    .filter(({ enabled, tags }) => enabled && !tags.includes("experimental"))
    .filter(({ impact }) => ["serious", "critical"].includes(impact));
  const runOnly = only ?? serious.map(({ id }) => id);
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def local(address):
    return Path(url2pathname(urlsplit(address).path))


@cache
def targets(file):
    return set(re.findall(r' id="([^"]+)"', file.read_text(encoding="utf-8")))


def ready_to_audit(tab):
    tab.evaluate(THIN_OUT)
    tab.add_script_tag(url=(files("axe_playwright_python") / "axe.min.js").as_uri())


@pytest.mark.parametrize("name", [*chapters.pages(), "search"])
def test_a_page_is_whole_on_a_phone_and_accessible_in_both_themes(visit, site, name):
    tab = visit(name, width=320, color_scheme="dark")
    assert tab.evaluate("document.documentElement.dataset.theme") == "dark"
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
    assert min(tab.evaluate(SMALLEST_TYPE), default=9) >= 9
    assert tab.evaluate(CUT_FIGURES) == []
    assert tab.evaluate("all('.math').every((each) => each.querySelector('svg'))")
    assert tab.evaluate(FAULTS) == []

    for address in set(tab.evaluate("[...document.links].map(link => link.href)")):
        if address.startswith("file:"):
            assert local(address).is_file(), address
            fragment = unquote(urlsplit(address).fragment)
            if fragment and fragment not in CHOICES.get(local(address).relative_to(site).stem, ()):
                assert fragment in targets(local(address)), address
    images = tab.evaluate("[...document.images].map(image => image.src)")
    assert sum(each.stat().st_size for each in [site / f"{name}.html", *map(local, images)]) < 2e6

    tab.emulate_media(media="print")
    assert tab.evaluate(PRINTED_WRONGLY, UNPRINTED) == []

    tab.emulate_media(media="screen")
    ready_to_audit(tab)
    assert tab.evaluate(SERIOUS) == []
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.evaluate("document.documentElement.dataset.theme = 'light'")
    assert tab.evaluate(SERIOUS, ["color-contrast", "link-in-text-block"]) == []


def test_the_audit_finds_faults_in_the_last_of_many_like_parts(visit):
    tab = visit("install")
    tab.evaluate("""() => {
      all("article p").at(-1).style.color = "#ddd";
      all(".bd-sidebar-primary li a").at(-1).replaceChildren(make("span"));
    }""")
    ready_to_audit(tab)
    found = {fault.partition(":")[0] for fault in tab.evaluate(SERIOUS)}
    assert found == {"color-contrast", "link-name"}


def test_the_site_is_small(site):
    assert sum(file.stat().st_size for file in site.rglob("*")) < 40e6


def test_the_menu_opens_on_a_phone(visit):
    tab = visit("bibliography", width=390)
    link = tab.locator(
        ".bd-sidebar-primary a[href='glossary.html'], dialog a[href='glossary.html']"
    )
    expect(link).not_to_be_in_viewport()
    tab.locator(".primary-toggle:visible").first.click()
    link.click()
    assert tab.locator("article h1", has_text="Glossary").inner_text().startswith("Glossary")


def student_copy(site, name):
    return site / f"_results/{name}/{name}-student.ipynb"


@pytest.mark.parametrize("name", WITH_EXERCISES)
def test_a_student_copy_has_the_chapters_code_and_no_solution(site, name):
    text = student_copy(site, name).read_text(encoding="utf-8")
    assert "image/png" in text or not re.search(r"page\.(figure|chart)\(", chapters.text(name))
    assert [each for each in ("**Answer:**", "page.answer") if each in text] == []
    cells = json.loads(text)["cells"]
    assert sum("self-check" in cell["metadata"].get("tags", []) for cell in cells) >= 2
    for cell in cells:
        markup = [":::", "```{"] if cell["cell_type"] == "markdown" else []
        assert not any(each in cell["source"] for each in ["{doc}", "{term}", "{cite", *markup])
    lesson = chapters.code_cells(chapters.notebook(name))
    kept = [cell for cell in lesson if "solution" not in cell.metadata.get("tags", [])]
    assert {cell.source for cell in kept if "`" not in cell.source} < {c["source"] for c in cells}


def test_no_student_copy_needs_a_name_that_only_a_solution_binds(site):
    copies = [student_copy(site, name) for name in WITH_EXERCISES]
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=E9,F821"]
    done = subprocess.run([*ruff, *copies], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_student_copy_runs_alone_and_its_checks_fail(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for output in ("figure", "chart"):  # the build has drawn these already
        monkeypatch.setattr(page, output, lambda *_, **__: None)
    variables, refused = {}, 0
    for cell in chapters.code_cells(json.loads(student_copy(site, "utility").read_bytes())):
        if "self-check" in cell["metadata"].get("tags", []):
            with pytest.raises(AssertionError, match="No answer yet"):
                exec(cell["source"], variables)
            refused += 1
        else:
            exec(cell["source"], variables)
    assert refused >= 2
