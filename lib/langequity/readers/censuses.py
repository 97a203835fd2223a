"""Census and survey tables of languages, and today's populations, as lang-nav collects them."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
import pandas as pd

from langequity.sources import fetch, listing

# What a table's header may say, if the table counts a whole country's speakers.
_SPOKEN = {
    "languageUse": ["", "Speaks", "Uses"],
    "acquisitionOrder": ["", "L1", "Any"],
    "domain": ["", "Any", "Home", "Primary"],
}
_NO_LANGUAGE = ("", "mul", "mis", "und", "zxx", "Language Code")


def shares() -> pd.DataFrame:
    """Return the `share` of a `country` on each row of every `table` of speakers.

    A `label` is one code, or several with slashes: a group and its member (`ful/fuv`), or the
    languages of bilinguals (`grn/gug/spa`). Rows with one label are added up, and those that name
    no language (totals, "other", "not stated") are left out, both as in lang-nav's own parser.
    `people` is the count in the table's `year`. `any_use` is true if second languages may count.
    """
    tables = {
        f"{path.removeprefix('public/data/')}:{column}": (header, cells)
        for path in listing("lang-nav", "public/data/census/*/*.tsv")
        for column, (header, cells) in enumerate(_tables(path), start=1)
        if _is_spoken(header)
    }
    about = pd.DataFrame([header for header, _ in tables.values()], index=list(tables))
    rows = pd.DataFrame(
        [(table, *cell) for table, (_, cells) in tables.items() for cell in cells],
        columns=["table", "label", "count"],
    )
    rows["count"] = _numbers(rows["count"])
    rows = rows.groupby(["table", "label"], as_index=False).sum().join(about, on="table")
    population = _numbers(rows["population"])
    out_of = population.mask(rows["quantity"].str.lower() == "percent", 100)
    share = (rows["count"] / out_of).clip(upper=1)
    return rows[["table", "label"]].assign(
        country=rows["isoRegionCode"],
        share=share,
        people=share * population,
        year=_numbers(rows["yearCollected"]),
        source=np.where(rows["collectorType"] == "Government", "census", "survey"),
        any_use=rows["acquisitionOrder"] == "Any",
        at_home=rows["domain"] == "Home",
        polled=rows["collectorType"] == "NGO",
    )[share > 0]


def populations() -> pd.Series:
    """Return each territory's population, by its two-letter code."""
    table = pd.DataFrame(_cells("public/data/tc/territories.tsv"))
    return _numbers(table.set_index(0)[3]).dropna()


def rough_counts() -> pd.DataFrame:
    """Return rough `people` by `label` and `country`. A power of ten there is a lower bound."""
    table = pd.DataFrame(_cells("public/data/tc/locales.tsv"))
    pairs = table[0].str.extract(r"^(?P<label>[a-z]{3})_(?P<country>[A-Z]{2})$")
    people = _numbers(table[4]).where(lambda count: count > 0)
    people = people.mask((table[3] == "Other") & (np.log10(people) % 1 == 0), 3 * people)
    return pairs.assign(people=people).dropna()


def _tables(path: str) -> Iterator[tuple[dict[str, str], list[tuple[str, str]]]]:
    """Give each column's header, and its values by label. The second column's header is for all."""
    keys, common, *columns = zip_longest(*_cells(path), fillvalue="")
    for column in columns:
        header, cells = dict[str, str](), []
        for key, own, shared in zip(keys, column, common, strict=True):
            if key.startswith("#"):
                header.setdefault(key[1:], own or shared)
            elif label := _named(key):
                cells.append((label, own))
        yield header, cells


def _is_spoken(header: dict[str, str]) -> bool:
    # A code that starts with # marks a column of working notes.
    is_note = header.get("codeDisplay", "").startswith("#")
    spoken = all(header.get(name, "") in allowed for name, allowed in _SPOKEN.items())
    return spoken and not is_note and "Ethnicity" not in header.get("nameDisplay", "")


def _named(label: str) -> str:
    codes = [code.strip() for code in label.split("/")]
    return "/".join(code for code in codes if code not in _NO_LANGUAGE and code[0] != "#")


def _cells(path: str) -> list[list[str]]:
    lines = fetch("lang-nav", path).read_text(encoding="utf-8").split("\n")
    return [[cell.strip() for cell in line.split("\t")] for line in lines]


def _numbers(cells: pd.Series) -> pd.Series:
    return pd.to_numeric(cells.str.replace(r"[,%>\s]", "", regex=True), errors="coerce")
