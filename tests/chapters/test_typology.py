import numpy as np
import pytest
from langequity import load_table
from langequity.analysis.typology import ignored_categories
from langequity.tables.typology import with_ignored


def test_the_toy_case(chapter):
    run = chapter("typology")
    assert run.toy_ignored == {"VSO", "tones"}
    assert sorted(run.seen) == ["SOV", "SVO", "no tones"]


def test_the_ignored_categories_are_the_librarys(chapter):
    run = chapter("typology")
    assert run.ignored.equals(ignored_categories(run.counts, rich_class=3))
    assert set(run.shown["widespread"].index) == set(run.ignored)
    for database, total in {"wals": 1139, "grambank": 398}.items():
        listed = load_table("typology/ignored_categories", database=database)
        assert run.ignored_shares[database] == pytest.approx(len(listed) / total)


def test_the_summary_says_that_the_random_languages_are_equally_well_described(chapter):
    run = chapter("typology")
    gaps = {
        baseline: np.repeat(rows["ignored"].to_numpy(), rows["draws"])
        for baseline, rows in load_table("typology/random_gaps").groupby("baseline")
    }
    assert run.chance.to_dict() == pytest.approx({name: each.mean() for name, each in gaps.items()})
    assert [run.low, run.high] == pytest.approx(np.percentile(gaps["matched"], [2.5, 97.5]))
    assert f"described equally well, would lack {gaps['matched'].mean():.0f}, so the" in run.said
    assert "more alike than chance" in run.said
    # Without that qualifier the finding would be the reverse.
    assert run.chance["matched"] < len(run.ignored) < run.chance["any"]

    (axes,) = run.shown["chance"].axes
    assert axes.lines[0].get_xdata()[0] == len(run.ignored)
    labels = [text.get_text() for text in axes.get_legend().get_texts()]
    assert labels == ["Any languages", "Equally well described"]
    for bars, baseline in zip(axes.containers, ["matched", "any"], strict=True):
        middles = [bar.get_center()[0] for bar in bars]
        assert sum(bars.datavalues) == 1000
        assert np.average(middles, weights=bars.datavalues) == pytest.approx(
            gaps[baseline].mean(), abs=1
        )


def test_the_claim_about_errors_holds_the_class_fixed(chapter):
    run, slopes = chapter("typology"), load_table("typology/slopes")["slope"]
    assert f"goes with {slopes['nothing']:+.1f} points" in run.said
    assert f"same class it goes with {slopes['class']:+.1f}" in run.said
    assert run.overall["slope"] > run.within_class["high"]


def test_each_class_has_a_line_of_its_errors_in_groups_of_three_or_more(chapter):
    (axes,) = chapter("typology").shown["errors"].axes
    groups = load_table("typology/mean_errors").query("languages > 2").groupby("resource_class")
    drawn = [line.get_ydata().tolist() for line in axes.lines if len(line.get_ydata())]
    assert drawn == [rows["error"].tolist() for _, rows in groups]


def test_the_answers(chapter):
    run = chapter("typology")
    by_a_thread = sum(sum(row[3:]) == 1 for row in run.counts.to_numpy())
    share = load_table("typology/gaps")["ignored"].sum() / run.counts.to_numpy().sum()
    assert f"Answer: {by_a_thread} Answer: {share} " in run.said


@pytest.mark.upstream
def test_every_result_follows_the_classes_and_the_database(rerun, monkeypatch):
    asked = {}

    def recording(name, **options):
        asked[name] = options
        return load_table(name, **options)

    monkeypatch.setattr("langequity.load_table", recording)
    run = rerun("typology")
    table, ignored = with_ignored("grambank", "joshi2020", 4)
    assert run.ignored.equals(ignored) and len(run.shown["widespread"]) == len(ignored)
    assert run.facts[["languages", "ignored"]].tolist() == [len(table), len(ignored)]
    assert f"lack {len(ignored)} of the {len(run.counts)} kinds of grammar**" in run.said
    assert "recorded in Grambank" in run.said and "class 4 or above" in run.said
    settings = {"database": "grambank", "taxonomy": "joshi2020", "rich_class": 4}
    for name in ("random_gaps", "slopes", "mean_errors"):
        assert asked[f"typology/{name}"] == settings


@pytest.mark.upstream
def test_a_low_bar_leaves_little_ignored(rerun):
    run = rerun("typology.other")
    assert run.ignored.equals(with_ignored("grambank", "today", 1)[1])
    undecided = not (run.within_class["low"] > 0 or run.within_class["high"] < 0)
    assert ("We can't tell whether" in run.said) == undecided
