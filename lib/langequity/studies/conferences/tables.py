"""Mentions of languages by venue and year, on three bases that must never be spliced."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from langequity.analysis.taxonomy import RICH_CLASS
from langequity.analysis.venues import by_venue, with_venues
from langequity.errors import UserError, one_of
from langequity.readers.anthology import PARTIAL_FINDINGS_FROM, PARTIAL_YEAR
from langequity.resolver import name_of, named_groups
from langequity.store import derived
from langequity.studies.conferences.inclusion import summarise
from langequity.tables.classes import TAXONOMIES, resource_classes
from langequity.tables.language_papers import ABSTRACTS_FROM, inventory_codes, scanned_papers
from langequity.tables.languages import languages
from langequity.tables.mentions import with_full_text

BASES = {"full_text": "full texts", "abstracts": "titles and abstracts", "titles": "titles"}
FULL_TEXTS_TO = 2020
#: An edition is partial if a smaller share of its papers can be read on a basis.
COMPLETE = 0.8
#: An edition has no entropy unless this many of its papers name a language.
FEWEST_NAMING = 5

_OTHER_BASES = [{"basis": "abstracts"}, {"basis": "titles"}]


@derived("anthology", "ranathunga", also=_OTHER_BASES)
def mention_counts(basis: str = "full_text") -> pd.DataFrame:
    """Papers that name each language, by venue and year. A joint meeting has a venue of its own."""
    return count_mentions(_readable(basis))


@derived("anthology", "ranathunga", "joshi-classes", also=_OTHER_BASES, digits=4)
def editions(basis: str = "full_text") -> pd.DataFrame:
    """Each edition of each venue: its papers, how many name which kind of language, its entropy."""
    papers = by_venue(_readable(basis))
    for taxonomy in TAXONOMIES:
        poor = _poorly_resourced(taxonomy)
        papers[f"naming_poor_{taxonomy}"] = ~papers["languages"].map(poor.isdisjoint)
    groups = papers.groupby(["venue", "year"])
    poor_counts = groups[[f"naming_poor_{taxonomy}" for taxonomy in TAXONOMIES]].sum()
    summaries = [summarise(each.tolist()) for _, each in groups["languages"]]
    table = pd.DataFrame(summaries, poor_counts.index).join(poor_counts)
    too_few = table["papers"] - table["naming_none"] < FEWEST_NAMING
    table.loc[too_few, ["entropy", "entropy_error"]] = None
    published = by_venue(_at_venues()).groupby(["venue", "year"]).size().reindex(table.index)
    table = table.assign(
        joint=groups["joint"].mean() > 0.5, partial=table["papers"] < COMPLETE * published
    ).reset_index()
    early_findings = (table["venue"] == "Findings") & (table["year"] >= PARTIAL_FINDINGS_FROM)
    table["partial"] |= early_findings | (table["year"] >= PARTIAL_YEAR)
    return table


@derived("anthology", "ranathunga", index="code")
def unsearched() -> pd.DataFrame:
    """Languages that three abstracts name, and that the search of full texts evidently lacks."""
    papers = with_full_text(scanned_papers().query("abstract != ''"))
    in_abstracts = scanned_papers().loc[papers.index, "languages"].explode().value_counts()
    found = {*papers["languages"].explode(), *mention_counts()["code"]}
    missed = in_abstracts[in_abstracts >= 3].drop(found, errors="ignore")
    return missed.sort_index().rename_axis("code").to_frame("abstracts")


def check_selection(basis: str, venues: Sequence[str], first_year: int, last_year: int) -> None:
    """Say why, if these venues and years have no edition with an entropy."""
    if first_year > last_year:
        raise UserError(f"first_year ({first_year}) is after last_year ({last_year})")
    table = editions(basis).dropna(subset="entropy")
    if not (table["venue"].isin(venues) & table["year"].between(first_year, last_year)).any():
        raise UserError(
            f"no edition of {', '.join(venues)} from {first_year} to {last_year} has "
            f"{FEWEST_NAMING} papers that name a language. Full texts end in {FULL_TEXTS_TO} and "
            f"abstracts start in {ABSTRACTS_FROM}: change venues, the years or text_basis."
        )


def audit(scan: str | Path, *, taxonomy: str = "today") -> tuple[pd.Series, pd.DataFrame]:
    """Measure a saved scan as one edition. Return its summary, and its papers per language."""
    from langequity.readers.scans import read_scan

    papers = [inventory_codes(codes) for codes in read_scan(scan).values()]
    poor = _poorly_resourced(taxonomy)
    naming_poor = sum(not poor.isdisjoint(codes) for codes in papers)
    summary = pd.Series(summarise(papers) | {f"naming_poor_{taxonomy}": naming_poor})
    named = pd.Series(sorted(code for codes in papers for code in codes), dtype=str).value_counts()
    table = pd.DataFrame({"name": named.index.map(name_of), "papers": named})
    return summary, table.join(resource_classes(taxonomy))


def count_mentions(papers: pd.DataFrame) -> pd.DataFrame:
    """Turn papers with `venue`, `year` and `languages` into `papers` by venue, year and `code`."""
    mentions = papers[["venue", "year"]].assign(code=papers["languages"]).explode("code")
    return mentions.groupby(["venue", "year", "code"]).size().reset_index(name="papers")


def _poorly_resourced(taxonomy: str) -> set[str]:
    """The living languages outside the rich classes, listed or not, and groups such as Nahuatl."""
    classes = resource_classes(taxonomy)
    return {*languages().index, *named_groups()} - {*classes.index[classes >= RICH_CLASS]}


@cache
def _at_venues() -> pd.DataFrame:
    return with_venues(scanned_papers())


def _readable(basis: str) -> pd.DataFrame:
    """The papers that can be read on a basis, with the `languages` that they name there."""
    papers = _at_venues()
    if one_of("basis", basis, BASES) == "titles":
        return papers.assign(languages=papers["title_languages"])
    if basis == "abstracts":
        return papers[(papers["year"] >= ABSTRACTS_FROM) & (papers["abstract"] != "")]
    return with_full_text(papers[papers["year"] <= FULL_TEXTS_TO])
