"""Joshi et al. (2020), §3: WALS joined to the class list by exact lower-case name."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

from langequity.analysis import typology
from langequity.analysis.taxonomy import RICH_CLASS
from langequity.readers import cldf, joshi
from langequity.store import derived
from langequity.studies.typology import transfer
from langequity.tables.classes import resource_classes
from langequity.tables.findings import Finding
from langequity.tables.languages import languages
from langequity.tables.typology import classified

_SOURCES = ("wals", "joshi-classes", "qwanqwa")
_TABLE2 = ["144E", "144M", "144F", "144O", "83A", "82A", "97A", "86A"]
_TABLE3 = {"amharic": "amh", "breton": "bre", "swahili": "swh", "kabyle": "kab", "arabic": "arb"}
_TABLE3_CLASSES = {"amharic": 2, "breton": 1, "swahili": 2, "kabyle": 1}


@cache
def _joined(by: str) -> tuple[pd.DataFrame, pd.Series, pd.Index]:
    """Return the attested categories, classes and ignored categories, by "name" or by "code"."""
    if by == "code":
        table, classes = classified("wals", "joshi2020")
    else:
        values, names = cldf.values("wals"), cldf.wals_entries()["name"].str.lower()
        table = typology.attestation(values["entry"].map(names), values["category"])
        listed = joshi.class_list().groupby("name")["resource_class"].max()
        table, classes = table.align(listed, join="inner", axis="index")
    ignored = typology.ignored_categories(typology.coverage(table, classes), rich_class=RICH_CLASS)
    return table, classes, ignored


@derived(*_SOURCES, index="join")
def joins() -> pd.DataFrame:
    """The number of ignored WALS categories under the paper's join by name, and under ours."""
    rows = []
    for by in ("name", "code"):
        _, classes, ignored = _joined(by)
        rows.append((by, (classes >= RICH_CLASS).sum(), len(ignored)))
    return pd.DataFrame(rows, columns=["join", "rich_languages", "ignored"]).set_index("join")


@derived(*_SOURCES, index="feature")
def table2() -> pd.DataFrame:
    """The eight features of the paper's Table 2, with the 2020 classes joined by name and code."""
    table = cldf.categories("wals").groupby("feature")[["feature_name"]].first()
    for by in ("name", "code"):
        table[f"ignored_by_{by}"] = typology.feature_of(_joined(by)[2]).value_counts()
    table["languages_by_name"] = typology.coded(_joined("name")[0]).sum()
    return table.loc[_TABLE2].fillna(0)


@derived(*_SOURCES, index="code")
def table3() -> pd.DataFrame:
    """Ignored categories of the paper's four languages and Arabic, with the 2020 classes."""
    table = resource_classes("joshi2020")[list(_TABLE3.values())].to_frame("class_2020")
    for by in ("name", "code"):
        marks, _, ignored = _joined(by)
        table[f"by_{by}"] = marks[ignored].sum(axis=1).rename(_TABLE3 if by == "name" else {})
    return table


def findings() -> list[Finding]:
    return [*_totals(), *_features(), *_languages()]


def _totals() -> Iterator[Finding]:
    values, ignored = cldf.values("wals"), joins()["ignored"]
    features, categories = values["feature"].nunique(), values["category"].nunique()
    yield Finding("joshi.wals.languages", len(cldf.wals_entries()))
    yield Finding("joshi.wals.features", features)
    yield Finding("joshi.wals.categories", categories)
    yield Finding("joshi.wals.categories_per_feature", categories / features)
    yield Finding("joshi.wals.ignored", ignored["name"], by_code=ignored["code"])
    yield Finding("joshi.wals.ignored_per_feature", ignored["name"] / features)


def _features() -> Iterator[Finding]:
    for feature, row in table2().iterrows():
        yield Finding(f"joshi.table2.{feature}.ignored", row["ignored_by_name"])
        yield Finding(f"joshi.table2.{feature}.languages", row["languages_by_name"])
    has_feature = typology.coded(_joined("name")[0])["144E"]
    examples = has_feature[["wolof", "icelandic", "kilivila"]].sum()
    yield Finding("joshi.table2.144E.examples", examples)


def _languages() -> Iterator[Finding]:
    table = table3().join(languages()["speakers"]).set_axis(list(_TABLE3))
    for name in _TABLE3_CLASSES:
        yield Finding(f"joshi.table3.{name}", table.loc[name, "by_name"])
        yield Finding(f"joshi.table3.{name}.speakers", table.loc[name, "speakers"] / 1e6)
    yield Finding("joshi.table3.arabic", table.loc["arabic", "by_code"])
    yield Finding("joshi.table3.classes", table["class_2020"].eq(pd.Series(_TABLE3_CLASSES)).sum())
    fit = transfer.slopes().loc["class"]
    yield Finding("joshi.table3.claim", fit["low"], **fit)
