"""Blasi et al.'s §3.3, Appendix C, Figures 4 and 6 and Table 5, on the data that they released."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from langequity.readers import bibliometrics
from langequity.store import own_table
from langequity.studies.incentives import tables as incentives
from langequity.studies.incentives.citations import EVERY_AREA, percentiles
from langequity.studies.incentives.paper_counts import NINE
from langequity.tables.findings import Finding

#: The languages that Figure 4's caption names.
CAPTION = "eng zho deu fra spa jpn rus nld ces por tur swe ita fin ell lat hun ara kor hin pol dan"
#: Colorado and Luo: in NLP papers, a place and a surname.
FALSE_NAMES = ["cof", "luw"]


def published_differences() -> pd.Series:
    """Return Table 5's ELPD differences by model, best first."""
    printed = own_table("published/incentives", index_col="id")["published"]
    differences = {name: float(printed.get(_id(name), 0)) for name in NINE}
    return pd.Series(differences).sort_values(ascending=False)


def findings() -> list[Finding]:
    return [*_citations(), *_figure_4(), *_table_5()]


def _citations() -> Iterator[Finding]:
    papers, classifier = bibliometrics.cited_papers(), incentives.area_classifier().iloc[0]
    named, cited = papers["codes"].map(len), percentiles(papers["citations"], papers["event"])
    yield Finding("blasi.papers.unnamed", 100 * (named == 0).mean())
    yield Finding("blasi.figure4.citations", named.corr(cited, method="spearman"))
    yield Finding("blasi.areas.count", classifier["areas"], **classifier)
    smooth = incentives.citation_models().loc["smooth"]
    yield Finding("blasi.citations.elpd", smooth["difference"])
    yield Finding("blasi.citations.se", smooth["se"])
    at_ten = incentives.citation_curves().query("languages == 10").set_index("area")
    clear = at_ten["gain_low"].gt(0) | at_ten["gain_high"].lt(0)
    yield Finding("blasi.figure6.areas", clear.drop(EVERY_AREA).sum())


def _figure_4() -> Iterator[Finding]:
    counts = bibliometrics.cited_papers()["codes"].explode().value_counts()
    named = CAPTION.split()
    leading = counts.drop(FALSE_NAMES).head(len(named))
    yield Finding("blasi.figure4.treemap", leading.index.isin(named).sum(), **counts[FALSE_NAMES])
    logs = np.log(incentives.language_table("paper")[["gdp", "speakers"]])
    yield Finding("blasi.figure4.collinear", logs["gdp"].corr(logs["speakers"]))


def _table_5() -> Iterator[Finding]:
    models, printed = incentives.count_models().drop("both_both"), published_differences()
    yield Finding("blasi.table5.best", models["difference"].rank(ascending=False)["gdp_gdp"])
    yield Finding("blasi.table5.order", (models.index == printed.index).sum())
    for name, row in models.drop("gdp_gdp").iterrows():
        gap = abs(row["difference"] - printed[name]) / row["se"]
        yield Finding(_id(name), row["difference"], margin=row["se"], gap=gap)
    yield Finding("blasi.table5.users_users_se", models.loc["speakers_speakers", "se"])


def _id(model: str) -> str:
    return f"blasi.table5.{model.replace('speakers', 'users')}"
