import re

import pandas as pd
import pytest
from langequity import speakers_in
from langequity.store import read_csv
from langequity.tables.support import with_products
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
NAMES = {"NA": "Namibia", "western-africa": "Western Africa"}


def expect_brief(tab, name):
    expect(tab.locator("#brief [aria-level='2']")).to_have_text(f"Language technology in {name}")


def opened(visit, place):
    tab = visit("places")
    tab.select_option("#brief select", place)
    return tab


def test_arrow_keys_make_one_entry_in_the_history(visit):
    tab = visit("places")
    expect_brief(tab, "Nigeria")
    tab.select_option("#brief select", "KE")
    before = tab.evaluate("history.length")
    for _ in range(3):
        tab.press("#brief select", "ArrowDown")
    assert not tab.url.endswith("#KE")
    assert tab.evaluate("history.length") == before + 1


def test_a_shared_link_scrolls_to_its_brief_and_an_unknown_place_is_named(visit):
    tab = visit("places", width=390)
    address = tab.url
    tab.goto("about:blank")
    tab.goto(f"{address}#kenya")
    expect_brief(tab, "Kenya")
    expect(tab).to_have_url(f"{address}#KE")
    expect(tab.locator("#brief .le-reach")).to_be_in_viewport(ratio=1)
    tab.goto(f"{address}#<b>ZZ")
    expect(tab.locator("#brief [role=status]")).to_contain_text("no place “<b>ZZ”")


def test_back_from_another_page_keeps_the_fold_and_the_scroll(visit):
    tab = opened(visit, "KE")
    tab.click("#brief summary")
    row = tab.locator("#brief .le-all tbody tr").nth(40)
    row.evaluate("row => row.scrollIntoView({ block: 'center', behavior: 'instant' })")
    top = row.bounding_box()["y"]
    tab.goto(tab.url.replace("places.html#KE", "bibliography.html"))
    tab.go_back()
    expect(row).to_be_in_viewport()
    assert row.bounding_box()["y"] == pytest.approx(top, abs=5)


@pytest.mark.parametrize("place", ["NA", "western-africa"])
def test_a_download_can_be_edited_and_passed_back(visit, tmp_path, place):
    tab, path = opened(visit, place), tmp_path / "languages.csv"
    with tab.expect_download() as download:
        tab.click("#brief a[download]")
    download.value.save_as(path)
    ours = speakers_in(NAMES[place])
    pd.testing.assert_frame_equal(speakers_in(NAMES[place], path), ours)
    assert not with_products(path)[1].any(axis=None)

    table = read_csv(path)
    code = table.at[1, "code"]
    table.loc[1, "first_language"] -= 1000
    table.loc[table["code"] == code, "Keyboard"] = "no"
    table.to_csv(path, index=False, sep=";", encoding="utf-8-sig")
    edited = speakers_in(NAMES[place], path)["first_language"]
    assert edited[code] == pytest.approx(ours.at[code, "first_language"] - 1000)
    assert with_products(path)[1].stack().loc[lambda mine: mine].index.tolist() == [
        (code, "keyboard")
    ]


def test_a_brief_fits_a_phone_and_prints_on_one_sheet(visit):
    tab = visit("places", width=320, color_scheme="dark")

    def sheets(paper):
        return len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper)))

    for place in ("world", "MG", "NG"):  # the longest names, and many languages
        tab.select_option("#brief select", place)
        assert tab.locator("#brief").evaluate("brief => brief.scrollWidth <= brief.clientWidth")
        assert sheets("A4") == sheets("Letter") == 1
    tab.click("#brief summary")
    expect(tab.locator("#brief .le-all tbody tr").last).to_be_visible()
    assert 2 <= sheets("A4") <= 5
