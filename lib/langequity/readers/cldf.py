"""WALS and Grambank, which share the table format CLDF. An entry may be a dialect or a cluster."""

import pandas as pd

from langequity.sources import fetch
from langequity.store import read_csv

WALS_ENTRIES = ("wals", "cldf/languages.csv")


def wals_entries() -> pd.DataFrame:
    """Return each `entry`'s `name`, `glottocode` and `iso_codes` (none, one or several)."""
    columns = {"ID": "entry", "Name": "name", "Glottocode": "glottocode", "ISO_codes": "iso_codes"}
    return _table("wals", "languages", columns).set_index("entry").fillna("")


def grambank_entries() -> pd.Series:
    """Return, for each entry's Glottocode, that of its language: a dialect's parent."""
    entries = _table("grambank", "languages", {"ID": "entry", "Language_level_ID": "language"})
    return entries.set_index("entry")["language"].fillna("")


def values(database: str) -> pd.DataFrame:
    """Return one row for each `entry` and `feature` that has a `category`, such as 81A-2."""
    if database == "wals":
        columns = {"Language_ID": "entry", "Parameter_ID": "feature", "Code_ID": "category"}
        return _table("wals", "values", columns)
    # Grambank's values come as one wide table.
    path = fetch("grambank-values", "data/gb_lang_feat_vals.csv")
    wide = pd.read_csv(path, index_col="Lang_ID", na_values=["?", "no_cov"])
    long = wide.rename_axis(index="entry", columns="feature").stack().dropna()
    table = long.astype(int).astype(str).reset_index(name="value")
    return table.assign(category=table["feature"] + "-" + table.pop("value"))


def categories(database: str) -> pd.DataFrame:
    """Return each `category`'s `feature`, `feature_name` and `category_name`."""
    features = _table(database, "parameters", {"ID": "feature", "Name": "feature_name"})
    named_by = "Name" if database == "wals" else "Description"
    columns = {"ID": "category", "Parameter_ID": "feature", named_by: "category_name"}
    return _table(database, "codes", columns).merge(features).set_index("category")


def _table(database: str, name: str, columns: dict[str, str]) -> pd.DataFrame:
    path = fetch(database, f"cldf/{name}.csv")
    return read_csv(path, usecols=list(columns), dtype=str).rename(columns=columns)
