"""Resource classes by language code. `languages()` imports this module, so it stays light."""

from functools import cache

import pandas as pd

from langequity import inventory, resolver
from langequity.analysis.taxonomy import classify
from langequity.errors import one_of
from langequity.readers import fineweb
from langequity.store import derived

TAXONOMIES = ("today", "joshi2020")
#: About the median of the Wikipedias with over 500 active editors. Bots write far more.
ARTICLES_PER_EDITOR = 200


def resource_classes(taxonomy: str = "today") -> pd.Series:
    """Return the class, 0 to 5, of each inventory code.

    "today" covers the whole inventory. "joshi2020" reads the upstream list and leaves out the
    languages that are not on it: unlisted is not class 0.

    >>> resource_classes()[["eng", "ceb", "dal"]].tolist()
    [5, 2, 0]
    """
    if one_of("taxonomy", taxonomy, TAXONOMIES) == "today":
        return _classes_today().copy()
    from langequity.tables.class_list import classes_2020

    return classes_2020()["resource_class"]


@cache
def _classes_today() -> pd.Series:
    return classify(resources())


def resources() -> pd.DataFrame:
    """Return each inventory code's `datasets`, and its `pages`: web pages plus tended articles.

    `web_pages` is missing where FineWeb 2 doesn't count a language apart: for English, and for a
    member of a macrolanguage whose text would be `filed_under` another member.
    """
    facts, counted = inventory.languages(), web_pages()
    table = facts[["datasets", "wikipedia_articles", "wikipedia_editors"]]
    web = counted["web_pages"].reindex(table.index, fill_value=0)
    own = counted.index[counted["filed_under"].isna()]
    standard = facts["macrolanguage"].dropna().map(resolver.individual)
    table["filed_under"] = standard[standard.isin(own) & ~standard.index.isin(own)]
    table["web_pages"] = web.mask(table["filed_under"].notna() | (table.index == "eng"))
    tended = ARTICLES_PER_EDITOR * table["wikipedia_editors"]
    return table.assign(pages=web + table["wikipedia_articles"].clip(upper=tended))


@derived("fineweb2", "lang-nav", index="code", text=["filed_under"])
def web_pages() -> pd.DataFrame:
    """Estimated web pages per language outside Bible sites and Wikipedia, to two digits."""
    subsets = fineweb.subsets()
    subsets["code"] = subsets["label"].map(resolver.row_of)  # missing for a group of languages
    others = (1 - subsets["bible_ratio"] - subsets["wiki_ratio"]).clip(lower=0)
    pages = (subsets["documents"] * others).groupby(subsets["code"]).sum()
    # FineWeb 2 leaves out English, which has at least as many pages as any other language.
    pages["eng"] = pages.max()
    # A subset named for a macrolanguage holds all its members: Persian's holds Dari.
    members = inventory.languages().query("macrolanguage in @subsets.label and speakers > 0")
    part = members["speakers"] / members.groupby("macrolanguage")["speakers"].transform("sum")
    filed = members["macrolanguage"].map(resolver.individual).drop(pages.index, errors="ignore")
    pages = pd.concat([pages, filed.map(pages) * part[filed.index]])
    rounded = pages.map(lambda count: round(float(f"{count:.2g}")))
    return rounded[rounded > 0].sort_index().to_frame("web_pages").assign(filed_under=filed)
