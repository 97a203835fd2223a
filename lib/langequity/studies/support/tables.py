"""What each list adds, and how our rungs agree with Simons et al. (2022)."""

import pandas as pd

from langequity import inventory, resolver
from langequity.readers import products
from langequity.store import derived
from langequity.tables.languages import languages
from langequity.tables.support import LISTS, RUNGS, SOURCES, entries, rungs


@derived(*SOURCES, index=["rung", "list"])
def lists() -> pd.DataFrame:
    """The living languages on each list behind a rung, and how many owe the rung to it alone."""
    named = entries().loc[entries()["code"].isin(inventory.living()), ["list", "code"]]
    named = pd.Series(LISTS, name="list").explode().reset_index().merge(named.drop_duplicates())
    alone = ~named.duplicated(["index", "code"], keep=False)
    by_list = alone.groupby([named["index"].rename("rung"), named["list"]], sort=False)
    return by_list.agg(languages="size", alone="sum")


@derived(*SOURCES, "digital-support", index="ours", digits=2)
def agreement() -> pd.DataFrame:
    """Rank correlations of our measures with Simons et al.'s score of digital support."""
    ours = languages().assign(rungs=rungs()[list(RUNGS)].sum(axis="columns"))
    sample = ours.join(products.digital_support().rename(resolver.individual), how="inner")
    measures = sample[["rungs", "resource_class", "speakers"]].rename_axis(columns="ours")
    return measures.corrwith(sample["score"], method="spearman").to_frame("score")
