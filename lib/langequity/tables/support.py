"""What is listed for each language: ten kinds of support, from the lists of products and data.

A listing is a claim of support, not a measure of quality, and false means only "not listed".
One product's list is not ours to ship, so each kind merges several lists or is a band of ours.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from langequity import inventory, resolver, wording
from langequity.paths import DATA
from langequity.readers import glotlid, omnilingual, products, translation
from langequity.readers.own_products import own_products
from langequity.store import derived, own_table
from langequity.tables import evidence
from langequity.tables.classes import web_pages
from langequity.tables.utility import task_utility

_KINDS = tomllib.loads((DATA / "support.toml").read_text(encoding="utf-8"))
#: Each column of `rungs` with its name, and with the lists behind it.
RUNGS: dict[str, str] = {rung: about["name"] for rung, about in _KINDS.items()}
LISTS: dict[str, list[str]] = {rung: about["lists"] for rung, about in _KINDS.items()}
MEANS: dict[str, str] = {rung: about["means"] for rung, about in _KINDS.items()}
#: The kinds that concern text and not speech.
WRITTEN = [rung for rung, about in _KINDS.items() if about["written"]]
#: Our bands: the pages outside Bible sites that make web text, and the share of CLDR's basic
#: fields that makes locale data. A locale below it holds little more than an alphabet.
FEWEST_PAGES, LEAST_FILLED = 100, 0.5
SOURCES = (
    *("lang-nav", "common-voice", "mms-voices", "omnivoice", "fineweb2", "qwanqwa"),
    *("azure-voices", "firefox-locales", *evidence.utility.sources),
)


@derived(*SOURCES, index="code")
def rungs() -> pd.DataFrame:
    """Whether each of ten kinds of support is listed for each living language."""
    found, living = entries(), inventory.living()
    listed = {
        rung: inventory.among(living, found.loc[found["list"].isin(lists), "code"])
        for rung, lists in LISTS.items()
    }
    table = pd.DataFrame(listed, index=living)
    standard = inventory.languages()["macrolanguage"].dropna().map(resolver.individual)
    return table.assign(standard=standard[standard != standard.index])


def with_products(products: str | Path | None = None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the ten kinds by language, corrected by a reader's file, and which values it changed.

    Both tables hold booleans, in the same rows and columns.
    """
    ours = rungs()[list(RUNGS)]
    listed = ours.copy()
    if products:
        for kind, rows in own_products(products, names=RUNGS, living=ours.index).groupby("kind"):
            listed.loc[rows["code"], kind] = rows["listed"].to_numpy()
    return listed, listed != ours


def corrections_in_words(listed: pd.DataFrame, yours: pd.DataFrame) -> str:
    """Say what a reader's file changed, given the two tables of `with_products`."""
    changed = listed.stack()[yours.stack()]
    changes = [
        f"{'adds' if has else 'removes'} {RUNGS[kind].lower()} for {resolver.name_of(code)}"
        for (code, kind), has in changed.items()
    ]
    if not changes:
        return "Your file of products changes nothing here."
    return f"Your file of products {wording.listed(changes, most=12)}."


@derived(*SOURCES, text=["label"])
def left_out() -> pd.DataFrame:
    """The labels in the lists of products and data that name no living language, and why."""
    lost = entries()[~entries()["code"].isin(inventory.living())]
    why = np.where(lost["code"].isna(), "no single ISO 639-3 code", "not a living language")
    return lost[["list", "label"]].assign(left_out=why).drop_duplicates()


@cache
def entries() -> pd.DataFrame:
    """Return every entry of every list, read from upstream: `list`, `label` and `code`."""
    early, later = task_utility(), evidence.utility()
    spoken, of_text = early["task"] == "tts", evidence.KINDS["A later test of text"]
    articles = inventory.languages()["wikipedia_articles"]
    labels = {
        "GlotLID": glotlid.f1().index,
        "NLLB-200": translation.nllb200()["source_label"].unique(),
        "Omnilingual ASR": omnilingual.results().index,
        "CMU Wilderness": early.loc[spoken, "code"],
        "FineWeb 2": web_pages().query("web_pages >= @FEWEST_PAGES").index,
        "Wikipedia": articles.index[articles >= FEWEST_PAGES],
        "Tests of text": [*early["code"][~spoken], *later["code"][later["task"].isin(of_text)]],
        **own_table("corrections/listed").groupby("list")["code"].agg(list),
    }
    lists = {name: pd.DataFrame({"label": list(each)}) for name, each in labels.items()} | {
        "Gboard": products.gboard(),
        "Keyman": products.keyman().query("shared <= 100"),
        "Keyman, generic": products.keyman().query("shared > 100"),
        "MMS": products.mms(),
        "OmniVoice": products.omnivoice(),
        "Azure voices": products.azure_voices(),
        "Common Voice": products.common_voice().query("hours > 0"),
        "Google Translate": products.navigator("google/gtranslate"),
        "CLDR": products.cldr_locales().query("basic >= @LEAST_FILLED"),
        "Windows": products.navigator("other_sources/win11_language_packs"),
        "iOS": products.navigator("other_sources/ios"),
        "macOS": products.navigator("other_sources/macos"),
        "Firefox": products.firefox_locales(),
    }
    table = pd.concat(lists, names=["list", None]).reset_index("list")
    return with_codes(table).sort_values(["list", "label"], kind="stable", ignore_index=True)


def with_codes(table: pd.DataFrame) -> pd.DataFrame:
    """A macrolanguage goes to its standard member alone. Our corrections overrule a label."""
    table = table.assign(entry=table["name"].fillna(table["label"]))
    table = table.merge(own_table("corrections/products"), on=["list", "entry"], how="left")
    coded = {label: resolver.row_of(label, prefer="code") for label in table["label"].unique()}
    codes = table["codes"].fillna(table["label"].map(coded))
    return table.assign(code=codes.str.split()).explode("code")
