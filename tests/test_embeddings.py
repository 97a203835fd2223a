import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity.errors import UserError
from langequity.studies.embeddings import entity_model, entity_space, ledger
from langequity.studies.embeddings import tables as embeddings
from langequity.studies.embeddings.ledger import table5
from scipy.spatial.distance import cdist, pdist


def random_vectors(seed, count, dimensions=4):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(count, dimensions)))


@given(st.integers(0, 1000), st.integers(1, 60))
def test_community_mrr_follows_the_papers_recipe(seed, count):
    languages, authors = random_vectors(seed, count), random_vectors(seed + 1, 12)
    distances = cdist(languages, authors, "cosine")

    def credit(language, author):
        nearest = np.argsort(distances[:, author])[:20].tolist()
        return 1 / (nearest.index(language) + 1) if language in nearest else 0

    expected = [
        np.mean([credit(language, author) for author in np.argsort(distances[language])[:10]])
        for language in range(count)
    ]
    found = entity_space.community_mrr(languages, authors)
    assert found["mrr_10"].tolist() == pytest.approx(expected)


def test_a_class_is_the_mean_of_its_vectors_and_unlisted_languages_are_left_out(monkeypatch):
    rows = [("venue", "V", "1 1"), ("venue", "SemEval", "1 0")]
    rows += [("language", *each) for each in [("a", "1 0"), ("b", "0 1"), ("unlisted", "9 -9")]]
    vectors = pd.DataFrame(rows, columns=["kind", "name", "hundredths"]).assign(shuffled=0, seed=0)
    classes = pd.Series({"a": 0, "b": 0, "unnamed": 5})
    monkeypatch.setattr(embeddings, "vectors", lambda: vectors)
    monkeypatch.setattr(ledger, "resource_classes", lambda _: classes)
    assert ledger.table7.compute().stack().to_dict() == pytest.approx({("V", "0"): 0})


def test_turning_a_map_keeps_its_distances_and_puts_time_to_the_right():
    points = pd.DataFrame([[0, 3], [0, 2], [0, 1], [5, 2]], columns=["x", "y"], dtype=float)
    turned = entity_space.time_rightwards(points, pd.Series([2000, 2001, 2002]))
    assert pdist(turned) == pytest.approx(pdist(points))
    assert turned.to_numpy() == pytest.approx(np.array([[-1, 0], [0, 0], [1, 0], [0, -5]]))


def test_the_year_check_is_scored_on_held_out_papers():
    vectors = random_vectors(0, 100, 60)
    assert entity_space.year_fit(vectors, 2000 + 5 * vectors[0], seed=0)["mae"] < 1e-6
    assert entity_space.year_fit(vectors, random_vectors(1, 100)[0], seed=0)["r2"] < 0


def test_words_hold_no_year():
    words = entity_model.content_words(pd.Series(["The SemEval-2019 task"] * 5 + ["Unique"]))
    assert words.tolist() == [["semeval", "task"]] * 5 + [[]]


def test_training_is_seeded_and_finds_who_works_on_what():
    topics = {"a": ["tone", "vowel", "speech"], "b": ["parser", "tree", "grammar"]}
    words = [topics[name] for name in topics for _ in range(30)]
    entities = [[f"language {name}", f"author {name}"] for name in topics for _ in range(30)]
    first, again, other = (
        entity_model.train(words, entities, dimensions=8, epochs=4, seed=seed) for seed in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(other)
    distances = entity_space.cosine_distances(first, first).loc["author a"]
    assert distances["language a"] < distances["language b"] / 3


def test_a_missing_extra_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models.doc2vec", None)
    with pytest.raises(UserError, match=r"pip install .*embeddings"):
        entity_model.train([["word"]], [["entity"]], dimensions=2, epochs=1, seed=0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dimensions": 1}, "dimensions"),
        ({"dimensions": 10**6}, "dimensions"),
        ({"epochs": 0}, "epochs"),
        ({"seeds": 0}, "seeds"),
        ({"first_seed": 2**32}, "first_seed"),
        ({"papers": 10}, "training_papers"),
    ],
)
def test_bad_settings_are_refused_before_training(settings, message):
    with pytest.raises(UserError, match=message):
        embeddings.communities(settings)


def test_shuffling_keeps_each_languages_number_of_papers_and_its_seeds():
    table = embeddings.communities()
    assert (table.groupby("code")["papers"].nunique() == 1).all()
    assert (table.groupby("code").size() == 2 * embeddings.STORED["seeds"]).all()


def test_the_stored_fits_find_large_communities_only_on_real_papers():
    mrr = embeddings.communities().pivot_table(index="code", columns="shuffled", values="mrr_10")
    assert (mrr[0] - mrr[1])[["cmn", "jpn"]].min() > 0.4


def test_mrr_is_highest_in_class_5_and_lowest_in_class_3():
    assert set(table5().idxmax()) == {5}
    assert table5()["mrr_10"].idxmin() == 3
