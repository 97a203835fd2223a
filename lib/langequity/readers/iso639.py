"""The ISO 639-3 code tables, as the python-iso639 package ships them."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import pandas as pd

from langequity.store import read_csv

KINDS = {"L": "living", "E": "extinct", "H": "historical", "A": "historical", "C": "constructed"}


def codes() -> pd.DataFrame:
    """Return every active code with its name, kind, macrolanguage and other codes."""
    table = _table("iso-639-3").query("Scope != 'S'").set_index("Id").rename_axis("code")
    members = _table("iso-639-3-macrolanguages").query("I_Status == 'A'")
    table["kind"] = table["Language_Type"].map(KINDS)
    table["macrolanguage"] = members.set_index("I_Id")["M_Id"]
    names = {"Ref_Name": "name", "Part1": "two_letter", "Part2b": "bibliographic"}
    return table[["Ref_Name", "kind", "macrolanguage", "Part1", "Part2b"]].rename(columns=names)


def names() -> pd.DataFrame:
    """Return the standard's names in both word orders ("Arabic, Standard")."""
    table = _table("iso-639-3_Name_Index").melt("Id", value_name="label")
    return table.rename(columns={"Id": "code"})[["label", "code"]].drop_duplicates()


def retirements() -> pd.DataFrame:
    """Return retired codes with their successor, or the registrar's remedy if there is none."""
    table = _table("iso-639-3_Retirements")
    columns = {"Id": "label", "Ref_Name": "name", "Change_To": "code", "Ret_Remedy": "remedy"}
    return table.rename(columns=columns)[list(columns.values())]


@cache
def _table(name: str) -> pd.DataFrame:
    return read_csv(Path(str(files("iso639") / "_data" / f"{name}.tab")), sep="\t", dtype=str)
