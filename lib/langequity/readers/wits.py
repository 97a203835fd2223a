"""The World Bank's WITS trade summaries, and the country tables that Blasi et al. released."""

import re
from functools import cache
from pathlib import PurePosixPath

import pandas as pd

from langequity.readers import cldr, world_bank
from langequity.sources import fetch, listing
from langequity.store import own_table, read_csv

_FOLDER = "economic_indicators_data"
_FLOWS = {
    "Imports (in US$ Mil)": "imports",
    "Exports (in US$ Mil)": "exports",
    "Trade (US$ Mil)-Top 5 Import Partner": "imports",
    "Trade (US$ Mil)-Top 5 Export Partner": "exports",
}


@cache
def trade() -> pd.DataFrame:
    """Return the `millions` of dollars of goods by `reporter`, `partner`, `flow` and `year`.

    Countries have WITS's names. A reporter has a row for each of its five largest partners, and
    its total under the partner "World". `file` is the code in the name of the reporter's file.
    """
    files = {
        PurePosixPath(path).name.split("_")[1]: pd.read_csv(
            fetch("globalutility", path), encoding="latin-1", skipinitialspace=True
        )
        for path in listing("globalutility", f"{_FOLDER}/wits_*")
    }
    rows = pd.concat(files, names=["file", None]).reset_index("file")
    rows = rows.rename(columns=str.lower).assign(flow=rows["Indicator"].map(_FLOWS))
    # The files of the Bank's regions name no reporter.
    rows, years = rows.dropna(subset=["flow", "reporter"]), list(filter(str.isdigit, rows))
    long = rows.melt(["file", "reporter", "partner", "flow"], years, "year", "millions")
    return long.dropna().astype({"year": int, "millions": float})


@cache
def country_codes() -> pd.Series:
    """Return the territory of each WITS name. "World", free zones and former states have none."""
    names = cldr.territories()["name"].dropna()
    files = trade().drop_duplicates("reporter").set_index("reporter")["file"]
    corrected = own_table("corrections/trade_countries", index_col="name")["country"]
    by_file = files.map(world_bank.country_codes()).dropna()
    return corrected.combine_first(by_file).combine_first(pd.Series(names.index, index=names))


def released_shares() -> pd.Series:
    """Return the authors' weight of each language in each country, by WITS name and their code."""
    path = fetch("globalutility", f"{_FOLDER}/language_mappings.txt")
    spelling = read_csv(path, sep="\t", names=["theirs", "wits"], index_col="theirs")["wits"]
    path = fetch("globalutility", f"{_FOLDER}/language_to_countries_map_weighted.txt")
    weights = {}
    for code, countries in read_csv(path, sep="\t", header=None).itertuples(index=False):
        for name, weight in re.findall(r"([^,]+?)(?:-([\d.]+))?(?:,|$)", countries):
            weights[spelling.get(name, name), code] = float(weight or 1)
    return pd.Series(weights).rename_axis(["country", "code"])
