"""The share of a place's people who have each kind of support in their own language."""

import numpy as np
import pandas as pd

from langequity.advice.findings import standards
from langequity.inventory.counts import Speakers, both_counts
from langequity.tables.support import WRITTEN


def through_standard(listed: pd.DataFrame) -> pd.DataFrame:
    """Mark the written kinds that a language lacks, and the standard that its speakers read has."""
    of_standard = listed.loc[standards()].set_axis(standards().index)
    of_standard = of_standard.reindex(listed.index, fill_value=False)
    return of_standard & ~listed & listed.columns.isin(WRITTEN)


def people_reached(
    menu: pd.DataFrame, listed: pd.DataFrame, speakers: Speakers = "today"
) -> pd.DataFrame:
    """Return the share of people who have each `kind` of support, in each `place` of a menu.

    `own` have it in their first language. `standard` have it only in the written standard that
    they read, as Bavarians read German. `second` is the most that second languages could add:
    it supposes that in each country everybody who learnt a listed language had nothing before.

    Args:
        menu: Places, as `place_menu` returns them.
        listed: Booleans by language and kind, as `with_products` returns them.
        speakers: As for `speaker_counts`.
    """
    rows = both_counts(speakers)
    codes, first = rows.index.get_level_values("code"), rows["first_language"]

    def counted(flags: pd.DataFrame, people: pd.Series) -> pd.DataFrame:
        by_row = flags.loc[codes].set_axis(rows.index).mul(people, axis="index")
        return by_row.groupby("country").sum().rename_axis(columns="kind")

    population = first.groupby("country").sum()
    own, standard = counted(listed, first), counted(through_standard(listed), first)
    without = (own + standard).rsub(population, axis="index").clip(lower=0)
    second = np.minimum(counted(listed, (rows["speakers"] - first).clip(lower=0)), without)

    countries = menu["countries"].explode()
    people = countries.map(population).groupby("place").sum()
    shares = {
        name: part.reindex(countries).groupby(countries.index).sum().div(people, axis="index")
        for name, part in {"own": own, "standard": standard, "second": second}.items()
    }
    return pd.DataFrame({name: table.stack() for name, table in shares.items()})
