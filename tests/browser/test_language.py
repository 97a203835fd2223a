import json
import random

import pytest
from langequity import inventory, languages, load_table, resolver
from langequity.paths import PACKAGE
from langequity.profiles import profiles

pytestmark = pytest.mark.browser

TRICKY = """Wollof|Portugese
|isi Zulu|Zulu language|粵語|pt-br|Quecha|isi-Zulu|ki-Swahili|Latin|Esperanto
|ga|Ga|GA|En|en-de|en_XX|ar-arz|sgn-ase|zh-Hant-TW|zh-min-nan|por_latn_braz|eng_Latn_bleu
|ber|Ber|mul|az-Arab|aze_Latn|ku-IR|fa-Arab-AF|tzm_Tfng|Punjabi (Pakistan)|Kurdish (Arabic)
|Slavic|Berber|agp|Tonga|ASL|MSA|Serbian (Cyrillic)|French (CA)|French (ca)|English (Thai)|nan
|Arabic (Egypt)|Hawaiʻian|Maori|ΕΛΛΗΝΙΚΆ|ᏣᎳᎩ|constructor|__proto__|-|(|Nigeria"""


@pytest.fixture
def tab(visit):
    opened = visit("language", width=390)
    opened.wait_for_selector("#finder-query:enabled")
    return opened


def shown(tab):
    return tab.text_content("#finder .le-name") if tab.is_visible("#finder .le-name") else None


def test_the_page_resolves_and_suggests_as_the_library_does(browser):
    chance = random.Random(0)
    known = [*load_table("labels/labels")["label"], *inventory.codes().index]
    subtags = inventory.subtags()
    labels = [label.strip() for label in TRICKY.split("|")]
    for label in chance.sample(known, 2_000):
        labels += [label, label.upper(), label.title(), label.replace(" ", "-")]
    for label in chance.sample(known, 150):
        cut = chance.randrange(len(label))
        labels += [f"{label} language", (label[:cut] + label[cut + 1 :]).strip()]
    for code, row in languages().nlargest(60, "speakers").iterrows():
        subtag, name = subtags[["subtag", "name"]].iloc[chance.randrange(len(subtags))]
        labels += [f"{code}-{subtag}", f"{code}_{subtag.lower()}", f"{row['name']} ({name})"]
        labels += [f"{code}-{row['countries'][:2].lower()}"]
    with browser.new_page() as tab:
        tab.add_script_tag(path=PACKAGE / "page/resolver.js")
        script = """(text) => {
          const [tables, labels] = JSON.parse(text);
          return JSON.stringify(labels.map(languageResolver(tables).match));
        }"""
        answers = json.loads(tab.evaluate(script, json.dumps([resolver.for_browser(), labels])))

    def expected(label):
        try:
            return resolver.resolve(label)
        except resolver.UnknownLanguage as error:
            return list(error.candidates)

    found = [answer.get("code", answer["candidates"]) for answer in answers]
    assert dict(zip(labels, found, strict=True)) == {label: expected(label) for label in labels}


def test_the_search_shows_the_librarys_profile(tab):
    typed = {"Farsi": "pes", "zh": "cmn", "nan": "nan", "yor_Latn": "yor", "soma1255": "som"}
    typed |= {"isi-Zulu": "zul", "ki-Swahili": "swh", "粵語": "yue", "pt-br": "por", "Latin": "lat"}
    typed |= {code: code for code in languages(living_only=False).sample(6, random_state=0).index}
    expected = profiles(list(typed.values()), fetch=False)
    for text, code in typed.items():
        tab.fill("#finder-query", text)
        assert shown(tab) == expected[code]["name"] and tab.url.endswith(f"#{code}"), text
        assert tab.text_content("#finder .le-summary") == expected[code]["summary"]
        marks = tab.locator("#finder .le-support li").all_text_contents()
        assert [mark.endswith(": found") for mark in marks] == [*expected[code]["support"].values()]


def test_a_misspelling_opens_nothing_until_a_suggestion_is_taken(tab):
    for text, code in {
        "Wollof": "wol",
        "Portugese": "por",
        "Quecha": "que",
        "Esper": "epo",
    }.items():
        tab.fill("#finder-query", text)
        assert shown(tab) is None
        row = resolver.individual(code)
        tab.click(f"#finder button[value={row}]")
        assert shown(tab) == resolver.name_of(row)


def test_every_match_can_be_seen(tab):
    tab.fill("#finder-query", "Arabic")
    tab.get_by_role("button", name="Show all").click()
    listed = {text[-4:-1] for text in tab.locator("#finder button").all_text_contents()}
    assert listed >= set(languages().query("name.str.endswith(' Arabic')").index)


def test_the_address_keeps_the_choice_and_the_bars_follow_it(tab):
    scores = load_table("evidence/utility").set_index(["code", "task"])["utility"]
    goal = load_table("evidence/goals").at["mt", "goal"]

    def check(code):
        name = resolver.name_of(code)
        tab.wait_for_selector(f"#finder .le-name:text-is('{name}')")
        bar = tab.locator("#finder .le-bar").first
        drawn = bar.locator("i").first.bounding_box()["width"] / bar.bounding_box()["width"]
        assert drawn == pytest.approx(min(1, scores[code, "mt"] / goal), abs=0.011)
        assert tab.text_content("#finder .le-map text") == name

    page = tab.url
    tab.goto(f"{page}#wol")
    check("wol")
    tab.reload()
    check("wol")
    tab.fill("#finder-query", "")
    tab.keyboard.type("Hausa")
    check("hau")
    tab.go_back()
    check("wol")
    tab.goto(f"{page}#limits")
    check("wol")
    tab.goto(f"{page}#qqq")
    tab.wait_for_selector(
        "#finder [role=status]:has-text('No language has the name or code “qqq”')"
    )
    assert shown(tab) is None


def test_a_profile_links_to_its_relatives_and_its_countries(tab):
    tab.fill("#finder-query", "Dari")
    tab.click("#finder summary")
    tab.locator("#finder dd").get_by_role("link", name="Iranian Persian").first.click()
    assert shown(tab) == "Iranian Persian"
    tab.locator("#finder dd").get_by_role("link", name="Iran:").click()
    tab.wait_for_url("**/places.html#IR")


def test_the_search_works_by_keyboard_on_a_phone_and_keeps_text_as_text(tab):
    tab.fill("#finder-query", "")
    tab.keyboard.type("Tonga")
    matches = tab.locator("#finder button").all_text_contents()
    assert {match[-4:-1] for match in matches[:3]} == {"tog", "toi", "ton"}
    for key in ("Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    assert matches[1].startswith(shown(tab))
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.fill("#finder-query", "<img src=x>")
    assert tab.locator("#finder img").count() == 0
    assert tab.locator("#finder .le-profile").is_hidden()


def test_the_profile_is_on_a_phones_first_screen_with_no_code_above_it(tab):
    top = tab.locator("#finder .le-summary").bounding_box()["y"]
    assert top < 600 < tab.locator("div.cell:not(.tag_top)").first.bounding_box()["y"]
    assert tab.locator("#profile-alone").is_hidden()
