"""From the rows of census tables to today's counts of individual languages."""

from functools import cache

import pandas as pd

from langequity.readers import censuses, glottolog, iso639, qwanqwa
from langequity.resolver import individual
from langequity.store import own_table

#: Written standards, which are almost nobody's first language.
WRITTEN_NORMS = ("arb", "zgh", "nqo")
# A language under both limits is not taken to have grown with its country.
_SMALL, _MINORITY = 1_000_000, 0.01
# A table that says only "Arabic", far from any variety's home, is shared among four large ones.
_ARABIC = ("apc", "arz", "acm", "ary")


def counts(expected: pd.Series, populations: pd.Series) -> pd.DataFrame:
    """Return a row for each `table` and `code`, with the `speakers` that it stands for today.

    `once` is the same count with bilinguals shared between their languages. `people` is the count
    as made, `grown` is its share of today's population, and `whole` is false for a part of a group.

    Args:
        expected: Rough speakers by code and country, by which a group's count is shared out.
        populations: Today's, by country.
    """
    rows = mended(censuses.shares())
    rows = rows[rows["country"].isin(populations.index)]
    at_home = {
        key: each.droplevel("country").to_dict() for key, each in expected.groupby("country")
    }
    parts = [
        part
        for (_, country), table in rows.groupby(["table", "country"])
        for part in _parts(table["label"], table["share"], at_home.get(country, {}))
    ]
    columns = ["row", "code", "part", "languages", "whole"]
    rows = pd.DataFrame(parts, columns=columns).join(rows, on="row")
    rows["grown"] = rows["share"] * rows["country"].map(populations) * rows["part"]
    rows["people"] *= rows["part"]
    small = (rows["people"] < _SMALL) & (rows["share"] * rows["part"] < _MINORITY)
    rows["speakers"] = rows["grown"].mask(small, rows[["people", "grown"]].min(axis="columns"))
    rows["once"] = rows["speakers"] / rows["languages"]
    # Whatever its header allows, a full table that adds up to the population has one answer each.
    once = (rows["share"] * rows["part"] / rows["languages"]).groupby(rows["table"])
    one_each = once.transform("sum").between(0.85, 1.02) & (once.transform("size") > 2)
    rows["stated_first"] = ~rows["any_use"]
    rows["any_use"] &= ~one_each
    # A poll's smaller shares are a dozen or two of its respondents.
    rows = rows[~rows["polled"] | (rows["share"] >= _MINORITY)]
    how = dict.fromkeys(["speakers", "once", "people", "grown"], "sum") | {"whole": "all"}
    of_table = ["country", "year", "source", "any_use", "stated_first", "at_home", "polled"]
    return rows.groupby(["table", *of_table, "code"], as_index=False).agg(how)


@cache
def individuals() -> pd.DataFrame:
    """Return the rows of ISO 639-3 that no standard member stands for."""
    codes = iso639.codes()
    return codes[codes.index == codes.index.map(individual)]


def _parts(
    labels: pd.Series, shares: pd.Series, at_home: dict[str, float]
) -> list[tuple[int, str, float, int, bool]]:
    """Give each row of a table to its languages: row, code, part, languages named, and whole."""
    named = {row: _languages(label) for row, label in labels.items()}
    parts = [(row, code, 1.0, len(codes), True) for row, codes in named.items() for code in codes]
    covers = {row: set(named[row] or _group(label)) for row, label in labels.items()}
    for row, label in labels.items():
        if named[row]:
            continue
        group, members = label.rpartition("/")[2], covers[row]
        inside = [other for other, codes in covers.items() if codes and codes < members]
        # It is a subtotal if most of it has rows of its own, unless those are marked as its peers.
        if sum(shares[other] for other in inside if group not in labels[other]) > shares[row] / 2:
            continue
        present, is_macrolanguage = at_home, individual(group) != group
        if is_macrolanguage:
            # Abroad, a macrolanguage's row goes to the members that the table does name.
            present = {code: shares[each] for each in inside for code in named[each]} | at_home
        weights = {
            code: present[code] for code in sorted(members - set(WRITTEN_NORMS)) if code in present
        }
        if " " in group and len(weights) < len(members):
            weights = dict.fromkeys(group.split(), 1)
        elif not weights and is_macrolanguage:
            weights = dict.fromkeys(_ARABIC if group == "ara" else [individual(group)], 1)
        total = sum(weights.values())
        parts += [(row, code, size / total, 1, size == total) for code, size in weights.items()]
    return parts


@cache
def _languages(label: str) -> list[str]:
    """Return the individual languages that a label names: none, if it names only a group."""
    codes = ["tgl" if code == "fil" else code for code in label.split("/")]
    known = individuals().index
    found = [code for code in codes if code in known] or [glottolog.iso_codes().get(codes[-1], "")]
    return [code for code in dict.fromkeys(found) if code in known]


def _group(label: str) -> list[str]:
    """Return the languages of the group that a label ends in, or of our own list of codes."""
    return label.split() if " " in label else _members().get(label.rpartition("/")[2], [])


@cache
def _members() -> dict[str, list[str]]:
    """Return the languages of each macrolanguage and family, by its ISO code and Glottocode."""
    families = qwanqwa.languoids()["groups"].explode().dropna()
    families = families[families.index.isin(individuals().index)]
    members = {group: list(codes) for group, codes in families.groupby(families).groups.items()}
    wholes = iso639.codes().groupby("macrolanguage").groups
    members |= {whole: list(codes) for whole, codes in wholes.items()}
    return members | {
        key: members[code] for key, code in glottolog.iso_codes().items() if code in wholes
    }


def mended(rows: pd.DataFrame) -> pd.DataFrame:
    """Relabel or drop what corrections/census_labels names. A blank there matches anything."""
    rows = rows.assign(last=rows["label"].str.rpartition("/")[2], done=False)
    for mend in own_table("corrections/census_labels").fillna("").itertuples():
        meant = rows["table"].str.contains(mend.table, regex=False) & ~rows["done"]
        if mend.label:
            meant &= rows["last"].isin(mend.label.split())
        if mend.country:
            meant &= rows["country"].isin(mend.country.split())
        rows.loc[meant, ["label", "done"]] = [mend.code, True]
    return rows[rows["label"] != ""]
