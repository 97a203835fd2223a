"""The chapter's results, recomputed from the stored counts and fits."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from langequity import load_table
from langequity.book import chapters
from langequity.studies.incentives import paper_counts, posterior
from langequity.studies.incentives.tables import EVIDENCE, language_table


def cells_again(run, *bindings, **changed):
    """Run the cells that hold `bindings` once more, with some of the chapter's names changed."""
    names = vars(run) | changed
    for cell in chapters.code_cells(chapters.notebook("incentives")):
        if any(binding in cell.source for binding in bindings):
            exec(cell.source, names)
    return names


def test_the_toy_comparison(chapter):
    run = chapter("incentives")
    # The gaps are log 2 times 0, 1, -1 and 1, whose squares about their mean add up to 2.75.
    assert [run.toy_lead, run.toy_error] == pytest.approx(np.log(2) * np.array([1, 2.75**0.5]))


def test_the_reward_for_ten_languages(chapter):
    run = chapter("incentives")
    curve = load_table("incentives/citation_curves", evidence="filtered")
    curve = curve.query("area == 'All areas'").set_index("languages")
    assert run.gain.tolist() == pytest.approx(100 * curve.loc[10, run.gain.index].astype(float))
    rise = curve.loc[10, "percentile"] - curve.loc[1, "percentile"]
    assert run.gain["gain"] == pytest.approx(100 * rise, abs=0.25)
    assert run.gain["gain_low"] < 0 < run.gain["gain_high"] and not run.smooth_helps
    assert run.smooth.equals(
        load_table("incentives/citation_models", evidence="filtered").loc["smooth"]
    )
    assert "Of 6,291 papers" in run.said and "41% name no language" in run.said
    assert "cited about as often as" in run.said


def test_who_gets_the_papers(chapter):
    run, table = chapter("incentives"), language_table("filtered")
    assert run.never == pytest.approx(1 - np.count_nonzero(table["papers"]) / len(table))
    assert run.correlation == pytest.approx(
        np.corrcoef(np.log10([table.gdp, table.speakers]))[0, 1]
    )
    counts = sorted(load_table("incentives/papers_per_language")["filtered"])
    assert run.top_ten == pytest.approx(sum(counts[-10:]) / sum(counts))
    assert run.picked["name"].tolist() == ["Somali"]


def test_rich_and_poor_languages_of_one_size(chapter):
    run, table = chapter("incentives"), language_table("filtered")

    def mentioned(incomes, sizes):
        rows = table[table["speakers"].between(*sizes, inclusive="right")]
        rows = rows[(rows["gdp"] / rows["speakers"]).between(*incomes, inclusive="right")]
        return 100 * np.count_nonzero(rows["papers"]) / len(rows)

    sizes = list(pairwise([0, 1e4, 1e5, 1e6, 1e7, np.inf]))
    shares = np.array([[mentioned(i, s) for s in sizes] for i in pairwise([0, 2e3, 1e4, np.inf])])
    assert run.by_income.T.to_numpy() == pytest.approx(shares)
    bars = [each.datavalues for each in run.shown["by-income"].axes[0].containers]
    assert np.array(bars) == pytest.approx(shares)
    assert f"In rich countries, **{shares[2, 3]:.0f}%** of these languages" in run.said
    assert f"In poor countries, **{shares[0, 3]:.0f}%** are" in run.said


@pytest.mark.parametrize("evidence", EVIDENCE)
def test_the_leads_are_differences_of_elpd(chapter, evidence):
    shown = chapter("incentives").shown["deciding"].loc[evidence]
    models = load_table("incentives/count_models", evidence=evidence)
    speakers, gdp, both = models["elpd"][["speakers_speakers", "gdp_gdp", "both_both"]]
    errors = models["se"][["speakers_speakers", "both_both"]]
    expected = [gdp - speakers, errors.iloc[0], both - gdp, errors.iloc[1]]
    assert shown.tolist() == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize(("lead", "is_clear"), [(-2.1, False), (1.9, False), (2.1, True)])
def test_a_win_needs_two_standard_errors(chapter, monkeypatch, lead, is_clear):
    def fitted(name, evidence):
        table = load_table(f"incentives/{name}", evidence=evidence)
        if name.endswith("_models"):
            signs = np.where(table.index == "speakers_speakers", -1, 1)
            table["difference"] = lead * signs * table["se"]
        return table

    said = []
    monkeypatch.setattr("langequity.page.say", lambda _, **values: said.append(values["verdict"]))
    cells = ("smooth_helps = ", "gdp_wins = ", "**In short.**")
    found = cells_again(chapter("incentives"), *cells, fitted=fitted)
    assert {found["smooth_helps"], *found["gdp_wins"], *found["both_wins"]} == {is_clear}
    assert said[0].startswith("However we count" if is_clear else "We can't confirm")


@pytest.mark.parametrize(
    ("refit", "models", "table", "is_fresh"),
    [
        (True, ["citations"], "citation_curves", True),
        (True, ["citations"], "count_models", False),
        (True, ["paper"], "citation_models", False),
        (True, ["paper"], "count_models", True),
        (False, ["paper"], "count_models", False),
    ],
)
def test_a_refit_samples_only_the_models_asked_for(chapter, refit, models, table, is_fresh):
    changed = {"refit": refit, "refit_models": models, "load_table": lambda _, **options: options}
    asked = cells_again(chapter("incentives"), "def fitted", **changed)["fitted"](table, "paper")
    sampling = {"draws": 1000, "seed": 2022} if is_fresh else None
    assert asked == {"evidence": "paper", "sampling": sampling}


def test_the_answers(chapter):
    run = chapter("incentives")
    rows = load_table("incentives/citation_bands").loc["paper"].query("area == 'All areas'")
    papers = rows.iloc[np.repeat(range(len(rows)), rows["papers"])]
    means = papers.groupby(papers["languages"] > 1)["percentile"].mean()
    assert f"Answer: {9 / 11}"[:14] in run.said
    assert f"Answer: {100 * (means[True] - means[False])}"[:14] in run.said


def test_a_reader_samples_afresh(rerun, monkeypatch):
    monkeypatch.setattr(posterior, "CHAINS", 2)
    monkeypatch.setattr(posterior, "MOST_TUNING", 40)
    monkeypatch.setattr(paper_counts, "pooled", partial(paper_counts.pooled, cell=0.5))
    run = rerun("incentives")
    draws = run.models["draws"].groupby(level=0).max()
    assert draws.index[draws == 200].tolist() == ["filtered"]
    assert run.gdp_wins["filtered"] and run.citation_models["draws"].min() > 200
    counts = language_table("full_texts")["papers"]
    assert run.picked["papers"].to_dict() == {"nan": counts["nan"]}
    assert run.mentions["eng"] == counts["eng"]
    assert "refit with more draws" in run.said


@pytest.mark.upstream
def test_rerun_on_the_authors_data(rerun):
    run = rerun("incentives.other")
    assert len(run.table) == 6505 and "34% name no language" in run.said
    assert run.curves.equals(load_table("incentives/citation_curves"))
    assert "Latin lacks a speaker count or a GDP" in run.said
