from collections import Counter

import numpy as np
import pandas as pd
import pytest
from langequity import languages, load_table
from langequity.analysis.venues import change_within_venues
from scipy.stats import entropy, hmean, rankdata


def papers_naming(venues, years=range(1980, 2026), basis="full_text"):
    counts, rows = Counter(), load_table("conferences/mention_counts", basis=basis)
    for label, year, code, papers in rows.to_numpy():
        if year in years and not venues.isdisjoint(label.split("+")):
            counts[code] += papers
    return counts


def typical_ranks(counts, classes, method="average"):
    ranks = rankdata([-counts[code] for code in classes.index.tolist()], method=method)
    return [hmean(ranks[classes == number]) for number in range(6)]


def test_the_toy_conferences(chapter):
    toy = chapter("conferences").shown["toy"].T
    assert toy["Entropy"].tolist() == pytest.approx([0.5623, 1.3863], abs=1e-4)
    assert toy.iloc[1, -1] == pytest.approx(4)


def test_figure_1_counts_its_six_venues_and_a_joint_meeting_once(chapter):
    run, six = chapter("conferences"), {"ACL", "NAACL", "EACL", "EMNLP", "LREC", "WS"}
    for shown, counts in [
        (run.two.sum(), papers_naming(six)),
        (run.two.loc[1997], papers_naming(six, [1997])),
    ]:
        assert shown.to_dict() == {"nld": counts["nld"], "som": counts["som"]}


def test_the_means_are_those_of_the_stored_editions_of_ten_years(chapter):
    run = chapter("conferences")
    editions = load_table("conferences/editions").query("year >= 1980 and venue != 'Findings'")
    assert len(run.shown["venues"].query("basis == 'full_text'")) == len(editions)
    assert len(run.editions) == editions["entropy"].count()
    columns = ["entropy", "equal_entropy", "papers"]
    stored = editions.query("year >= 2011 and entropy >= 0").groupby("venue")[columns].mean()
    stored = stored.sort_values("entropy").iloc[::-1]
    pd.testing.assert_frame_equal(run.means, stored, atol=1e-3, check_index_type=False)
    assert run.entropies["EACL", 1997] == pytest.approx(
        entropy(list(papers_naming({"EACL"}, [1997]).values()))
    )


def test_ranks_leave_out_what_was_never_searched_for(chapter):
    run = chapter("conferences")
    assert "gle" in run.unsearched and "som" not in run.unsearched
    classes = languages()["resource_class"].drop(run.unsearched, errors="ignore")
    counts = {venue: papers_naming({venue}) for venue in run.venues}
    assert run.ranks.to_dict("list") == {
        venue: pytest.approx(typical_ranks(each, classes)) for venue, each in counts.items()
    }
    for rule, method in {"best": "min", "worst": "max"}.items():
        class_0 = [typical_ranks(each, classes, method)[0] for each in counts.values()]
        assert run.class_0[rule] == pytest.approx(np.median(class_0))
    assert run.ideal[5] == pytest.approx(hmean(np.arange((classes == 5).sum()) + 1))
    in_2019 = typical_ranks(papers_naming({"ACL"}, [2019]), classes)
    assert (1 / run.mrr.loc["ACL", 2019]).tolist() == pytest.approx(in_2019)
    assert len(run.mrr) == len(run.editions)


def test_the_change_after_2020_is_judged_on_the_classes_of_2020(chapter):
    run = chapter("conferences")
    for basis in ("abstracts", "titles"):
        rows = load_table("conferences/editions", basis=basis)
        rows = rows.query("venue != 'Findings' and year >= 2017")
        percent = 100 * rows["naming_poor_joshi2020"] / rows["papers"]
        found = change_within_venues(rows, percent, year=2020)
        pd.testing.assert_series_equal(run.changes.loc[basis], found, check_names=False)
        assert (run.verdicts[basis] == "inconclusive") == (found["low"] <= 0 <= found["high"])


def test_the_headline_shares_count_a_joint_meeting_once(chapter):
    run = chapter("conferences")
    rows = load_table("conferences/editions", basis="abstracts").query("venue != 'Findings'")
    totals = rows.query("not (venue == 'COLING' and year == 2024)").sum(numeric_only=True)
    shares = totals[["naming_poor_joshi2020", "naming_none"]] / totals["papers"]
    assert [run.poor_share, run.silent_share] == pytest.approx(shares.tolist())


def test_the_answers(chapter):
    said, counts = chapter("conferences").said, papers_naming({"ACL"}, [2019])
    assert f"Answer: {np.exp(entropy(list(counts.values())))}"[:14] in said
    edition = load_table("conferences/editions").query("venue == 'ACL' and year == 2019")
    counts["eng"] += edition["naming_none"].item()
    assert f"Answer: {entropy(list(counts.values()))}"[:14] in said


@pytest.mark.upstream
def test_a_readers_venues_years_and_scan(rerun):
    run = rerun("conferences")
    assert set(run.means.index) == set(run.ranks) == {"LREC", "ACL", "Findings"}
    assert set(run.editions["year"]) == set(run.two.index) == set(range(2018, 2025))
    assert set(run.editions["basis"]) == {"abstracts"}
    assert list(run.two) == ["nob", "nan"]
    assert "gle" in run.classes and "aab" not in run.classes
    counts = papers_naming({"ACL"}, range(2018, 2025), "abstracts")
    assert run.ranks["ACL"].tolist() == pytest.approx(typical_ranks(counts, run.classes, "max"))
    in_2018 = typical_ranks(papers_naming({"ACL"}, [2018], "abstracts"), run.classes, "max")
    assert (1 / run.mrr.loc["ACL", 2018]).tolist() == pytest.approx(in_2018)
    assert set(run.recent["year"]) == set(range(2017, 2026))  # whatever the years asked for
    yours = run.shown["scorecard"].loc["Your papers"]
    assert yours[["Papers", "Name none", "Name one below class 3"]].tolist() == [4, 0.25, 0.5]
    assert "ACL 2020" in run.shown["scorecard"].index


def test_one_edition_and_a_language_that_full_texts_cannot_count(rerun):
    run = rerun("conferences.other")
    assert "can't count Irish" in run.said
    assert "for Irish" not in run.said
    assert list(run.mrr.index) == [("Findings", 2020)]
    assert set(run.verdicts) == {"inconclusive"}
