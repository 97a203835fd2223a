"""Why a language is on a list, and what there is to start from, in words."""

import re
from typing import Any

import pandas as pd

from langequity.advice.findings import SPEECH
from langequity.tables import recordings, support
from langequity.tables.classes import web_pages
from langequity.tables.languages import languages
from langequity.wording import in_words

#: Something heads every list, so a row says when it reaches fewer people than both of these.
_SMALL_SHARE, _FEW_PEOPLE = 0.01, 1e6
REACHES_FEW = f"it would reach under {_SMALL_SHARE:.0%} of people here"


def with_reasons(rows: pd.DataFrame, *, our_counts: bool) -> pd.DataFrame:
    """Add `name`, `start_from` and `why` to rows of advice."""
    living = languages()
    names, everywhere = living["name"], rows["code"].map(living["first_language"]).astype(float)
    rows = rows.assign(
        name=rows["code"].map(names),
        signed=rows["code"].map(living["signed"]),
        elsewhere=our_counts & (rows["speakers"] < everywhere / 2),
        relative=rows["relative"].map(names),
        pages=rows["code"].map(web_pages()["web_pages"]),
        hours=rows["code"].map(recordings.hours()["at_least"]),
    )
    plain = list(rows.astype(object).itertuples())
    starts = list(map(_start_from, plain))
    return rows.assign(start_from=starts, why=list(map(_why, plain, starts)))


def _why(row: Any, start_from: str) -> str:
    clauses = [_finding(row)]
    if row.yours and "your results" not in clauses[0]:
        clauses.append("your evidence is counted")
    if row.through_standard:
        clauses.append("speakers of related varieties who read it are counted too")
    if row.of_place < _SMALL_SHARE and row.speakers < _FEW_PEOPLE:
        clauses.append(REACHES_FEW)
    if row.elsewhere:
        clauses.append("most of its speakers live elsewhere")
    if start_from:
        clauses.append(f"start from {start_from}")
    elif row.work != "test" and not row.signed:
        clauses.append(f"start by gathering {'recordings' if row.task in SPEECH else 'text'}")
    return "; ".join(clauses) + "."


def _finding(row: Any) -> str:
    if row.work == "improve":
        test = re.split("[,;]", row.test)[0] if isinstance(row.test, str) else "your results"
        scores = f"{row.utility:.2f} against {row.goal:.2f}"
        return f"It reaches {row.utility / row.goal:.0%} of the goal on {test} ({scores})"
    if row.work == "test":
        hint = f", and a kindred test suggests {row.expected:.2f}" if row.expected >= 0 else ""
        return f"There is a system to try, but no score that compares{hint}"
    if row.signed:
        return "None found, but our lists hardly cover sign languages"
    if row.task == "dep":
        return "None found, but we know only the parsers tested on Universal Dependencies"
    return "None found in our tests and lists"


def _start_from(row: Any) -> str:
    found = [f"the system for {row.relative}"] if row.work == "adapt" else []
    if row.task in SPEECH and row.hours >= 1:
        found.append(f"{row.hours:,.0f} or more hours of speech")
    if row.task not in SPEECH and row.pages >= support.FEWEST_PAGES:
        found.append(f"{row.pages:,.0f} web pages")
    if row.test_set:
        found.append("a test set")
    return in_words(found) if found else ""
