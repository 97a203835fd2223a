"""The languages that each paper's full text names, with false names filtered."""

from functools import cache

import pandas as pd

from langequity import inventory, resolver
from langequity.readers import anthology
from langequity.readers.ranathunga import names_found
from langequity.store import derived, own_table

#: Two papers in three name a language, so a volume this large with so few is no accident.
UNREAD_PAPERS, UNREAD_SHARE = 8, 0.05
#: Nearly every string this short is also a word or a person's name somewhere.
SHORT = 4
#: The languages named most often turn up in any paper, so they vouch for no other.
COMMONPLACE = 20


def full_text_mentions() -> pd.DataFrame:
    """Return `id` and `code` for each paper and language, by Anthology id and inventory code.

    A paper that names no language has no row: `searched_papers` lists all that were read.
    """
    kept = _matches().query("believed")
    return kept[["id", "code"]].drop_duplicates().sort_values(["id", "code"], ignore_index=True)


def with_full_text(papers: pd.DataFrame) -> pd.DataFrame:
    """Return the papers whose full text was searched, with a list of codes in `languages`."""
    searched = papers[searched_papers().get_indexer(papers["id"]) >= 0]
    return searched.assign(languages=[codes_by_paper().get(id_, []) for id_ in searched["id"]])


@cache
def searched_papers() -> pd.Index:
    """Return the ids of the papers whose full text was searched.

    The source also lists volumes in which it found next to no name, among them every LREC up to
    2014. Their text can't have been read, so they are unmeasured and left out.
    """
    found = names_found().groupby("id")["name"].count().gt(0).rename("naming")
    listed = anthology.papers().join(found, on="id", how="inner")
    volumes = listed.groupby("volume")["naming"]
    naming, size = volumes.transform("mean"), volumes.transform("size")
    unread = (naming < UNREAD_SHARE) & (size >= UNREAD_PAPERS)
    return pd.Index(listed.loc[~unread, "id"])


@derived("ranathunga", index="name")
def names_left_out() -> pd.DataFrame:
    """Strings matched in full texts that don't always count as a language, and why."""
    matches = _matches()
    usual = {True: "not one known language", False: "too short to trust alone"}
    names = matches.fillna({"reason": matches["code"].isna().map(usual)}).groupby("name")
    table = names.agg(matches=("id", "size"), kept=("believed", "sum"), reason=("reason", "first"))
    left_out = table[table["kept"] < table["matches"]]
    return left_out.sort_values("matches", ascending=False, kind="stable")


@cache
def codes_by_paper() -> dict[str, list[str]]:
    """Return the codes that each paper's full text names, for papers that name any."""
    named: dict[str, list[str]] = {}
    for id_, code in full_text_mentions().to_numpy():
        named.setdefault(id_, []).append(code)
    return named


@cache
def _matches() -> pd.DataFrame:
    reviewed = own_table("corrections/full_text_names", index_col="name")
    matches = names_found().dropna().join(reviewed, on="name")
    resolved = {name: resolver.row_of(name, prefer="name") for name in matches["name"].unique()}
    codes = matches["code"].fillna(matches["name"].map(resolved))
    known = inventory.languages()
    codes = codes.map(resolver.individual, na_action="ignore")
    matches["code"] = codes.where(codes.isin(known.index))
    return matches.assign(believed=believed(matches, known["subregion"]))


def believed(matches: pd.DataFrame, regions: pd.Series) -> pd.Series:
    """Return whether each match counts as a mention, now that the words around it are gone.

    Args:
        matches: `id`, `name`, `code` and `counts`, which is "always", "never", "with a
            neighbour" or missing. Where it is missing, a short name needs a neighbour: a
            language of the same region, named beyond doubt in the same paper.
        regions: Each language's region, by code.
    """
    short = matches["name"].str.len() <= SHORT
    rule = matches["counts"].fillna(short.map({True: "with a neighbour", False: "always"}))
    sure = (rule == "always") & matches["code"].notna()
    frequency = matches["code"][sure].value_counts().sort_index()
    commonplace = matches["code"].isin(frequency.nlargest(COMMONPLACE).index)
    place = matches["id"] + " " + matches["code"].map(regions)
    vouched = place.isin(place[sure & ~commonplace].dropna())
    return sure | ((rule == "with a neighbour") & vouched)
