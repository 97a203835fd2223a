"""A user's counts in place of ours, with first languages still adding up to each population."""

from pathlib import Path

import numpy as np
import pandas as pd

from langequity import inventory
from langequity.errors import UserError
from langequity.inventory import ANY, FIRST
from langequity.inventory.first_languages import shared_out
from langequity.inventory.place_names import chosen_countries
from langequity.readers.own_speakers import own_speakers
from langequity.readers.user_table import refuse_rows
from langequity.readers.user_unused import ask_about, tell
from langequity.resolver import individual, is_group, members, named, resolve

_KEY = ["code", "country"]
# A census may find this many more people than our figure for the population.
_LEEWAY = 1.05
# To fill a population, a first language that the user doesn't give grows by at most this factor.
_MOST_GROWTH = 2
# Sources seldom differ by more than this, over a whole table.
_FAR_BELOW = 0.2
_MAY_NARROW = r"^(title|region|area|place|location|city|town|village|sex|gender|age)\b"


def _from_series(given: pd.Series, ours: pd.DataFrame) -> pd.DataFrame:
    codes = [code if is_group(code) else individual(code) for code in map(resolve, given.index)]
    counts = pd.to_numeric(given, errors="coerce").astype(float).set_axis(codes)
    is_living = inventory.among(codes, [*inventory.living(), *filter(is_group, codes)])
    faults = {
        "is given twice": counts.index.duplicated(),
        "is not a living language": ~is_living,
        "needs a positive count": ~counts.between(0, np.inf, inclusive="neither"),
    }
    for message, wrong in faults.items():
        for code in counts[wrong].index:
            raise UserError(f"speakers: {named(code)} {message}")
    return spread(pd.DataFrame(dict.fromkeys(ANY, counts)), ours)


def _from_file(path: str | Path, ours: pd.DataFrame) -> pd.DataFrame:
    """Return the counts and ranges in a user's file, by code and country. The rest is NaN."""
    table = own_speakers(path, living=ours.index.unique("code"))
    if table["country"].isna().all():
        totals = ours[ANY + FIRST].groupby("code").sum().reindex(table["code"])
        _check_sizes(path, table, totals)
        return spread(_checked(path, table, totals).set_index("code")[ANY + FIRST], ours)
    table["country"] = _countries(path, table["country"])
    refuse_rows(path, {"is given twice for that country": table.duplicated(_KEY)}, table["code"])
    people = table["country"].map(inventory.places()["population"])
    for row in table.index[table["speakers"] > _LEEWAY * people]:
        raise UserError(
            f"{path}, row {row}: {named(table.at[row, 'code'])} has more speakers than the "
            f"population of {_name(table.at[row, 'country'])}, which is {people[row]:,.0f}"
        )
    if (table["code"].eq("arb") & (table["first_language"] > 0)).any():
        tell("Arabic was read as Standard Arabic. For a spoken variety, name it: Moroccan Arabic.")
    before = ours.reindex(pd.MultiIndex.from_frame(table[_KEY]))
    _check_sizes(path, table, before)
    parts = {
        country: _ungrouped(rows[ANY + FIRST], ours["speakers"].xs(country, level="country"))
        for country, rows in _checked(path, table, before).set_index("code").groupby("country")
    }
    return pd.concat(parts, names=["country", "code"]).swaplevel()


def spread(totals: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """Share counts for the world among countries, as our own speakers or first languages are."""
    totals = _ungrouped(totals, ours["speakers"].groupby("code").sum())
    rows = ours[inventory.among(ours.index.get_level_values("code"), totals.index)]
    given = totals.reindex(columns=ANY + FIRST).reindex(rows.index, level="code")
    parts = rows[["speakers", "first_language"]]
    parts = parts / parts.groupby("code").transform("sum")
    first = given[FIRST].mul(parts["first_language"].fillna(parts["speakers"]), axis="index")
    return given[ANY].mul(parts["speakers"], axis="index").join(first)


def _ungrouped(counts: pd.DataFrame, ours: pd.Series) -> pd.DataFrame:
    """Divide the row of a group, such as Kalenjin, among its members that have none, by `ours`."""
    groups = list(filter(is_group, counts.index))
    parts = [counts.drop(groups)]
    for group in groups:
        weights = ours.reindex(members(group)).dropna().drop(counts.index, errors="ignore")
        if weights.empty:
            raise UserError(
                f"speakers: each language of {named(group)} has a row, or we know of none in that "
                "place. Give its languages' rows, and delete its own."
            )
        shares = weights / weights.sum()
        parts.append(pd.DataFrame({name: shares * counts.at[group, name] for name in counts}))
        tell(
            f"{named(group)} is a group. Its count is shared among the {len(shares)} of its "
            "languages that have no row of their own, in proportion to our counts."
        )
    return pd.concat(parts)


def applied(counts: str | Path | pd.Series, ours: pd.DataFrame, *, name: str) -> pd.DataFrame:
    """Return our rows with a user's counts in their place, and `name` as their source."""
    given = (_from_series if isinstance(counts, pd.Series) else _from_file)(counts, ours)
    rows = ours.reindex(ours.index.union(given.index))
    before, given = rows[ANY + FIRST].fillna(0), given.reindex(rows.index)
    rows[ANY + FIRST] = given[ANY + FIRST].fillna(before)
    mine = rows[ANY].ne(before[ANY]).any(axis="columns")
    rows.loc[mine, ["source", "year", "split"]] = [name, np.nan, "your own"]
    rows.loc[rows[FIRST].ne(before[FIRST]).any(axis="columns"), "first_source"] = name

    # Where only `speakers` is given, as many of them have it first as in our own count.
    fixed, world = given["first_language"].notna(), before.groupby("code").transform("sum")
    known = before.where(before["speakers"] > 0, world, axis="index")
    scaled = mine & ~fixed
    in_step = known[FIRST].mul(rows["speakers"] / known["speakers"], axis="index")
    rows[FIRST] = rows[FIRST].mask(scaled, in_step, axis="index")
    rows.loc[scaled, "first_source"] = f"scaled to {name}"
    limits = _MOST_GROWTH * rows["first_language"]
    capped = given["speakers"].notna() | ~fixed.groupby("country").transform("any")
    limits = limits.mask(capped, np.fmin(limits, rows["speakers"]))
    moved = rows["first_language"].ne(before["first_language"]).groupby("country").transform("any")
    if moved.any():
        table = pd.DataFrame({"first": rows["first_language"], "fixed": fixed, "limit": limits})
        first = _refitted(table[moved], name)
        factor = (first.reindex(rows.index) / rows["first_language"]).fillna(1)
        rows[FIRST] = rows[FIRST].mul(factor, axis="index")
        rows.loc[first.index, "first_language"] = first  # exactly, so that none passes its limit

    rows.loc[fixed & (rows["first_language"] > rows["speakers"]), "source"] = name
    rows["speakers"] = np.fmax(rows["speakers"], rows["first_language"])
    rows["high"] = np.fmax(rows["high"], rows["speakers"])
    rows["low"] = rows["low"].mask(rows["low"] == 0, rows["speakers"])
    return rows[rows["speakers"] > 0].fillna({"first_source": name})


def _refitted(table: pd.DataFrame, name: str) -> pd.Series:
    """Share what the `fixed` first languages leave of each population, up to each one's `limit`."""
    places, parts = inventory.places()["population"], []
    for country, rows in table.groupby("country"):
        taken, free = rows["first"][rows["fixed"]], rows[~rows["fixed"]]
        people = places.get(country, rows["first"].sum())
        if taken.sum() > _LEEWAY * people:
            raise UserError(
                f"{name}: the first languages of {_name(country)} add up to {taken.sum():,.0f}, "
                f"more than its population of {people:,.0f}. Count each person once: lower some, "
                "or leave them blank to share what is left. Other users go under 'speakers'."
            )
        parts += [taken, shared_out(people - taken.sum(), free["first"], free["limit"])]
    return pd.concat(parts)


def _check_sizes(path: str | Path, table: pd.DataFrame, before: pd.DataFrame) -> None:
    """Counts far below ours show a unit or a place, in whatever words the file gives it."""
    ratios = table[ANY + FIRST] / before[ANY + FIRST].to_numpy()
    ratios = ratios["speakers"].fillna(ratios["first_language"]).dropna()
    if len(ratios) and (ratio := ratios.median()) < _FAR_BELOW:
        size = f"The counts are typically {ratio:.2g} times ours"
        advice = "If it gives a unit, write them in full. If a country, add a column 'country'."
        ask_about(path, table, _MAY_NARROW, f"{size}. {advice} Then delete it.")
        tell(f"{size} in {Path(path).name}. They were read as single people.")


def _checked(path: str | Path, table: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Fill in the ranges, and refuse rows that contradict themselves.

    In a downloaded table, a cell that still holds our value gives way to one that was edited.
    """
    kept = table[ANY + FIRST].eq(before[ANY + FIRST].to_numpy())
    clash = table["first_language"] > table["speakers"]
    both_edited = ~kept["speakers"] & ~kept["first_language"]
    faults = {"has more first-language speakers than speakers": clash & both_edited}
    for count, low, high in (ANY, FIRST):
        blank, dropped = table[count].isna(), clash & kept[count]
        for end in (low, high):
            faults[f"has {end!r} without {count!r}"] = table[end].notna() & blank & ~kept[end]
            table[end] = table[end].mask(kept[end] & ~kept[count]).fillna(table[count])
        outside = (table[count] < table[low]) | (table[count] > table[high])
        faults[f"has a count outside its {low} and {high}"] = outside
        table.loc[dropped, [count, low, high]] = np.nan
    faults["needs a low of at least 1"] = (table["low"] < 1) & (table["speakers"] > 0)
    refuse_rows(path, faults, table["code"])
    return table


def _countries(path: str | Path, labels: pd.Series) -> pd.Series:
    codes = {}
    for row, label in labels.drop_duplicates().items():
        try:
            found = chosen_countries(country=label)
        except UserError as error:
            raise UserError(f"{path}, row {row}: {error}") from None
        if len(found) != 1:
            raise UserError(
                f"{path}, row {row}: 'country' must name one country, not {label!r}. "
                "Counts for the world go in a table without that column."
            )
        codes[label] = found[0]
    return labels.map(codes)


def _name(country: str) -> str:
    return str(inventory.places().at[country, "name"])
