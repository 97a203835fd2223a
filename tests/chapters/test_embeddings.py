import numpy as np
import pandas as pd
import pytest
from langequity.readers import anthology
from langequity.studies.embeddings import entity_space, tables
from langequity.tables.classes import resource_classes
from scipy.spatial.distance import cosine
from scipy.stats import spearmanr


def test_the_toy_space_worked_by_hand(chapter):
    toy = chapter("embeddings").shown["toy"].iloc[:2]
    assert toy["Distance to the author"].tolist() == pytest.approx([0.684, 0.051], abs=1e-3)
    assert toy["MRR"].tolist() == [0.5, 1]


def test_the_chapters_mrr_is_the_librarys(chapter):
    run, generator = chapter("embeddings"), np.random.default_rng(0)
    languages, authors = (pd.DataFrame(generator.normal(size=(size, 4))) for size in (90, 30))
    by_hand = run.community_mrr(run.cosine_distances(languages, authors), k=10)
    expected = entity_space.community_mrr(languages, authors)["mrr_10"]
    assert by_hand.tolist() == pytest.approx(expected.tolist())


def test_only_real_papers_put_the_editions_in_order(chapter):
    run, points = chapter("embeddings"), tables.positions()
    runs = points[points["venue"] == "ACL"].groupby(["shuffled", "seed"])
    order = {key: spearmanr(rows["x"], rows["year"]).statistic for key, rows in runs}
    assert run.time_order.to_dict() == pytest.approx(order)
    assert run.time_order[0].min() > max(0, run.time_order[1].max())
    assert run.points["resource_class"].equals(points["code"].map(resource_classes()))


@pytest.mark.parametrize(("shuffled", "venue", "number"), [(0, "ACL", 5), (1, "LREC", 2)])
def test_a_distance_is_to_the_mean_vector_of_a_class(chapter, shuffled, venue, number):
    members, by_seed = resource_classes().loc[lambda classes: classes == number], []
    for _, rows in tables.vectors().query("shuffled == @shuffled").groupby("seed"):
        space = {row.name: np.array(row.hundredths.split(), float) for row in rows.itertuples()}
        centre = np.mean([space[code] for code in members.index if code in space], axis=0)
        by_seed.append(cosine(space[venue], centre))
    found = chapter("embeddings").distances
    assert found.loc[(shuffled, venue), number] == pytest.approx(np.mean(by_seed))
    assert list(found) == [0, 1, 2, 3, 4, 5]


def test_the_scores_of_community_are_means_over_languages_and_seeds(chapter):
    run, rows = chapter("embeddings"), tables.communities()
    in_class_0 = rows[rows["code"].map(resource_classes()) == 0]
    scores = in_class_0.groupby("shuffled")["mrr_10"].mean().tolist()
    assert [run.real_score, run.shuffled_score] == pytest.approx(scores)
    hindi = rows.query("code == 'hin'").groupby("shuffled")["mrr_10"].mean()
    assert run.shown["community-mrr"].loc["Hindi"].tolist() == pytest.approx(hindi.tolist())
    assert list(run.by_language.index) == ["jpn", "cmn", "tur", "hin", "mya", "jav", "ibo"]
    assert ("a high score is no sign of community" in run.said) == (scores[0] <= scores[1])
    often = in_class_0.query("shuffled == 0 and papers > 4")["mrr_10"].mean()
    assert f"Answer: 0.55 Answer: {often}"[:26] in run.said


def test_the_figure_has_the_mean_score_in_each_band_that_it_names(chapter):
    (axes,), rows = chapter("embeddings").shown["mrr-by-papers"].axes, tables.communities()
    bands = [label.get_text().replace("+", "–1e9").split("–") for label in axes.get_xticklabels()]
    within = [rows["papers"].between(float(band[0]), float(band[-1])) for band in bands]
    means = pd.DataFrame([rows[each].groupby("shuffled")["mrr_10"].mean() for each in within])
    lines = [line.get_ydata() for line in axes.lines if len(line.get_ydata()) == len(bands)]
    assert np.transpose(lines) == pytest.approx(means.to_numpy())
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["Real", "Shuffled"]
    by_seed = rows.query("papers == 1 and shuffled == 0").groupby("seed")["mrr_10"].mean()
    first_bar = axes.lines[1].get_ydata()
    assert list(first_bar) == pytest.approx([by_seed.min(), by_seed.max()])


@pytest.mark.upstream
def test_a_reader_trains_a_small_model(rerun, monkeypatch):
    files = [f"data/xml/{name}.xml" for name in ("P17", "P18", "P19", "L18", "W97")]
    monkeypatch.setattr(anthology, "listing", lambda _, kind: files if "xml" in kind else [])
    monkeypatch.setattr(anthology, "papers", anthology.papers.__wrapped__)
    run = rerun("embeddings")
    assert tables.Training(**run.training) == tables.Training(15, 3, 800, 7, 1, True)
    assert 700 < run.corpus["papers"] <= 800
    assert run.space.shape[1] == 15
    assert set(run.communities["seed"]) == set(run.points["seed"]) == {7}
    assert run.communities["resource_class"].isna().any()  # unlisted in 2020
    assert ("looked less devoted" in run.said) == (run.real_score > run.shuffled_score)
