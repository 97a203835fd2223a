"""Lists of the languages that products claim, each with a `label` and, if given, a `name`."""

import json

import pandas as pd

from langequity.sources import fetch, listing
from langequity.store import read_csv


def navigator(file: str) -> pd.DataFrame:
    """Return a translator's or an operating system's list. Of `zho/yue`, the last part is meant."""
    table = _navigator_table(file, "Language Code")
    label = table["Language Code"].str.rpartition("/")[2]
    return pd.DataFrame({"label": label, "name": table["Language"].str.strip()})


def gboard() -> pd.DataFrame:
    table = _navigator_table("google/gboards", "ID")
    return pd.DataFrame({"label": table["Lang code"], "name": table["Name"]})


def keyman() -> pd.DataFrame:
    """Return a row for each keyboard and language, with how many labels it is `shared` by."""
    labels = _navigator_table("keyman/keyboards", "ID")["Lang codes"].dropna().str.split(",")
    return pd.DataFrame({"label": labels, "shared": labels.str.len()}).explode("label")


def cldr_locales() -> pd.DataFrame:
    """Return CLDR's locales, with the share of the `basic` level's fields that each has filled."""
    table = _navigator_table("unicode/cldrCoverage", "Language")
    basic = table["ⓑ%"].str.rstrip("%").astype(float) / 100
    return pd.DataFrame({"label": table["Language"], "name": table["English Name"], "basic": basic})


def mms() -> pd.DataFrame:
    """Return the languages of Massively Multilingual Speech, without `-script_` or `-dialect_`."""
    _, *lines = fetch("mms-voices", "support_list.txt").read_text(encoding="utf-8").splitlines()
    return pd.Series(lines).str.extract(r"^(?P<label>[a-z]+)\S*\s+(?P<name>.+)")


def omnivoice() -> pd.DataFrame:
    table = read_csv(fetch("omnivoice", "docs/lang_id_name_map.tsv"), sep="\t")
    names = {"iso_639_3_id": "label", "language_name": "name", "train_data_duration": "hours"}
    return table.rename(columns=names)[list(names.values())]


def azure_voices() -> pd.DataFrame:
    """Return each voice's own language. A tag's country, as in `ar-YE`, names no spoken variety."""
    voices = json.loads(fetch("azure-voices", "data/raw/microsoft-azure-voices.json").read_bytes())
    tags = {voice["language_codes"][0] for voice in voices}
    return pd.DataFrame({"label": sorted({tag.partition("-")[0] for tag in tags})})


def firefox_locales() -> pd.DataFrame:
    """Return the locales of Firefox 136. The file also has those of its test versions."""
    path = fetch("firefox-locales", "public/1.0/firefox_primary_builds.json")
    builds = json.loads(path.read_bytes())
    return pd.DataFrame({"label": [tag for tag in builds if "136.0.2" in builds[tag]]})


def common_voice() -> pd.DataFrame:
    """Return each locale's validated `hours`, by the `date` and `kind` of a release."""
    rows = []
    for path in listing("common-voice"):
        kind, date = path.split("/")[1].removesuffix("-speech"), path.removesuffix(".json")[-10:]
        release = json.loads(fetch("common-voice", path).read_bytes())
        for label, about in release["locales"].items():
            scripted = kind == "scripted"
            hours = about.get("validHrs") if scripted else about["duration"]["validated_hrs"]
            rows.append((date, kind, label, hours or 0))
    return pd.DataFrame(rows, columns=["date", "kind", "label", "hours"])


def digital_support() -> pd.Series:
    """Return Simons et al.'s `score`, which sums up such lists, by code."""
    table = read_csv(fetch("digital-support", "DLS scores for 10% of languages.csv"), index_col=1)
    return table.rename(columns=str.lower)["proportional_score"].rename("score")


def _navigator_table(file: str, first_column: str) -> pd.DataFrame:
    """Read a table of Language Navigator, whose heading follows some lines of notes."""
    path = fetch("lang-nav", f"public/data/{file}.tsv")
    starts = [line.partition("\t")[0] for line in path.read_text(encoding="utf-8").splitlines()]
    return read_csv(path, sep="\t", skiprows=starts.index(first_column), index_col=False)
