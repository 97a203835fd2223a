"""The address and the screen agree, whatever a reader chooses and however they come back."""

import os
import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from langequity import resolver
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
CONTROLS = ":is(.le-chart, .le-filters) :is(input, select)"
#: Typed into the finder, with the language that this chooses.
TYPED = {"Hausa": "hau", "Farsi": "pes", "Cantonese": "yue", "Sami": None, "limits": None}
PLACES = {"KE": "Kenya", "NA": "Namibia", "IN": "India", "western-africa": "Western Africa"}
SCREEN = """async (selector) => {
  await Promise.all(all(".le-chart").map((chart) => chart.view.runAsync()));
  const state = {};
  for (const field of all(selector)) {
    const holder = field.closest("figure").querySelector(".le-chart, [data-menus]");
    const text = String(field.type === "checkbox" ? field.checked : field.value);
    const drawn = String(holder.view?.signal(field.name) ?? text);
    state[`${holderKey(holder)}.${field.name}`] = drawn === text ? text : [text, drawn];
  }
  const name = all(":is(#finder, #brief) .le-name").find((each) => each.checkVisibility());
  return { ...state, name: name?.textContent ?? null };
}"""
COUNT_WRITES = """() => {
  const write = history.replaceState.bind(history);
  window.writes = 0;
  history.replaceState = (...given) => (writes++, write(...given));
}"""


def screen(tab):
    tab.wait_for_selector("body.le-settled", state="attached")
    tab.wait_for_function("!unwritten && !document.querySelector('#finder-query:disabled')")
    return tab.evaluate(SCREEN, CONTROLS)


def move_a_control(tab, chance):
    field = chance.choice(tab.locator(CONTROLS).all())
    kind, options = field.evaluate("(field) => [field.type, field.options?.length]")
    if options:
        field.select_option(index=chance.randrange(options))
    elif kind == "search":
        field.fill(chance.choice([*TYPED, ""]))
    else:
        field.press(chance.choice(["Home", "End", "ArrowLeft"]) if kind == "range" else "Space")


def follow_a_link(tab, chance):
    chance.choice(tab.locator(".page-toc a:visible").all()).dispatch_event("click")
    return True


def type_a_name(tab, chance):
    text = chance.choice(list(TYPED))
    tab.fill("#finder-query", "")
    tab.keyboard.type(text)
    assert screen(tab)["name"] == (TYPED[text] and resolver.name_of(TYPED[text]))
    assert urlsplit(tab.url).fragment == (TYPED[text] or "")
    return TYPED[text]


def choose_a_place(tab, chance):
    code = chance.choice(list(PLACES))
    tab.locator("#brief select").first.select_option(code)
    assert screen(tab)["name"].endswith(PLACES[code])
    assert urlsplit(tab.url).fragment == code
    return True


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("taxonomy", [move_a_control] * 2),
        ("language", [type_a_name] * 2),
        ("places", [choose_a_place, choose_a_place, move_a_control]),
    ],
)
def test_a_random_walk_keeps_the_address_and_the_screen_together(visit, name, choices):
    """Only a link or a choice adds an entry to the history, and an address has one screen."""
    tab, chance = visit(name), random.Random(os.environ.get("WALK_SEED", name))
    usual = screen(tab)
    entries, seen = [tab.url], {tab.url: usual}
    steps = [*choices, follow_a_link, follow_a_link, "back", "back"]
    for step in chance.sample([*steps * 3, "reload", "reload"], k=3 * len(steps) + 2):
        if step == "reload":
            tab.reload()
        elif step == "back":
            if len(entries) == 1:
                continue
            entries.pop()
            tab.go_back()
        else:
            is_choice = step(tab, chance)
            screen(tab)
            address = tab.evaluate("location.href")
            is_new = is_choice and address != entries[-1]
            entries[len(entries) - (not is_new) :] = [address]
        shown, address = screen(tab), tab.evaluate("location.href")
        assert address == entries[-1], step
        assert seen.setdefault(address, shown) == shown, step
        asked = {key: text for key, text in parse_qsl(urlsplit(address).query) if "." in key}
        assert shown == usual | asked | {"name": shown["name"]}, step
        if name == "places":
            menu = tab.locator("#brief select").first.locator("option:checked")
            assert shown["name"].endswith(menu.text_content()), step
    assert len(seen) > 3


def test_a_slider_writes_seldom_and_its_link_leads_to_its_chart(visit):
    tab = visit("utility", width=390)
    usual, page = screen(tab), tab.url
    tab.goto(f"{page}#limits")
    tab.evaluate(COUNT_WRITES)
    tab.locator("#chart-task-race input[type=range]").evaluate("""async (slider) => {
      for (let step = 0; step <= 30; step++) {
        slider.value = step / 100;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await slider.closest(".le-chart").view.runAsync();
      }
    }""")
    assert screen(tab)["task-race.tau"] == "0.3"
    assert tab.evaluate("[writes < 10, location.href]") == [True, f"{page}?task-race.tau=0.3"]

    tab.goto(f"{page}?task-race.tau=0.504")
    assert screen(tab)["task-race.tau"] == "0.5"
    expect(tab.locator("#chart-task-race input[type=range]")).to_be_in_viewport()
    tab.goto(f"{page}?task-race.tau=7")
    assert (screen(tab), tab.evaluate("location.href")) == (usual, page)


def test_back_from_a_profile_returns_to_the_same_line_of_a_brief(visit):
    tab = visit("places", width=390, after="#KE")
    link = tab.locator("#brief a[href*='language.html']:visible").last
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    tab.wait_for_selector("#finder .le-name")
    tab.go_back()
    assert "Kenya" in screen(tab)["name"]
    assert link.bounding_box()["y"] == pytest.approx(top, abs=20)
