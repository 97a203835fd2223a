from collections import Counter
from statistics import median

import pandas as pd
import pytest
from langequity import languages, load_table
from langequity.analysis.taxonomy import classify
from langequity.errors import UserError
from langequity.tables.classes import resource_classes, resources


def test_the_ladder_by_hand_is_the_librarys(chapter):
    run = chapter("taxonomy")
    assert run.shown["toy"]["Class"].tolist() == [0, 2, 3]
    assert run.climb(run.today, run.thresholds).equals(languages()["resource_class"])
    assert run.climb(pd.DataFrame({"pages": [3], "datasets": [5]}), [1, 2, 3, 4, 5]).item() == 5
    assert run.ours["pages"].to_dict() == resources()["pages"].to_dict()


def test_the_classes_of_2020_and_their_boundaries(chapter):
    run = chapter("taxonomy")
    assert run.then["share"].tolist() == pytest.approx(
        [lines / 2485 for lines in (2191, 222, 19, 28, 18, 7)]
    )
    assert "then 2 data sets, about 84,000 articles, 20 data sets and 112 data sets" in run.said
    assert "It places **93%**" in run.said


def test_the_summary_counts_living_languages_and_their_speakers(chapter):
    run, living = chapter("taxonomy"), languages()
    sizes = Counter(living["resource_class"])
    assert run.summary["languages"].to_dict() == sizes == run.grid.sum().to_dict()
    for number, row in run.shown["classes-today"].iterrows():
        members = living[living["resource_class"] == number]
        assert row["People"] == pytest.approx(members["first_language"].sum())
        assert row["Most spoken"].startswith(members.loc[members["speakers"].idxmax(), "name"])
    rich = living.query("resource_class > 2")
    assert run.rich_languages == len(rich)
    assert run.rich_share == pytest.approx(
        rich["first_language"].sum() / living["first_language"].sum()
    )
    assert run.shares.loc[0, "languages"] == pytest.approx(sizes[0] / len(living))
    textless = resources().loc[living.index].query("pages == 0")
    assert run.listings == median(textless["datasets"])


def test_the_moves_are_counted_cell_by_cell(chapter):
    run = chapter("taxonomy")
    cells = {(then, now): count for then, now, count in load_table("taxonomy/moves").to_numpy()}
    assert run.grid.stack().to_dict() == cells
    assert run.unlisted == sum(cells["unlisted", now] for now in range(6))
    assert run.risen == sum(cells[str(then), now] for now in range(6) for then in range(now))
    assert run.fallen == sum(cells[str(then), now] for then in range(6) for now in range(then))
    assert run.stuck == pytest.approx(cells["0", 0] / sum(cells["0", now] for now in range(6)))


def test_the_answers(chapter):
    living, counts = languages(), resources()
    large = (living.loc[living["speakers"] >= 1e6, "resource_class"] == 0).sum()
    extra = (counts["wikipedia_articles"] - 200 * counts["wikipedia_editors"]).clip(lower=0)
    changed = classify(counts.assign(pages=counts["pages"] + extra)) != resource_classes()
    assert f"Answer: {large} Answer: {changed.sum()} " in chapter("taxonomy").said


@pytest.mark.upstream
def test_a_readers_counts_and_thresholds_give_the_classes_and_the_moves(rerun):
    run = rerun("taxonomy")
    yours = run.shown["own-counts"]
    assert yours.loc[["dal", "yor"], "Class"].tolist() == [2, 1]
    assert yours.loc["dal", "Class in the book"] == 0
    assert yours.loc["som", "Pages"] == resources().loc["som", "pages"]
    now = run.climb(run.today, [100, 100, 300_000, 800, 5_000])
    assert run.today["resource_class"].tolist() == now.tolist()
    assert run.grid.sum().tolist() == run.summary["languages"].tolist()
    step = now - resource_classes("joshi2020").reindex(now.index)
    assert [run.risen, run.fallen] == [(step > 0).sum(), (step < 0).sum()]
    assert run.unlisted == step.isna().sum()
    # The reader's counts are not taken for the work of bots in the exercise.
    assert run.changed["ceb"] and not run.changed["dal"]


def test_thresholds_out_of_order_are_refused(chapter):
    with pytest.raises(UserError, match="a higher class can't need less"):
        chapter("taxonomy", class4_datasets="5")
