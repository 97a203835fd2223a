"""The incentives chapter's readers, area classifier, stored fits and ledger."""

import numpy as np
import pandas as pd
import pytest
from langequity import load_table
from langequity.errors import UserError
from langequity.readers import bibliometrics
from langequity.studies.incentives import citations, paper_counts, research_areas
from langequity.studies.incentives import tables as incentives
from langequity.studies.incentives.ledger import published_differences

#: Maximum-likelihood spline fits to the authors' data, and the distance allowed from each.
TABLE_5 = {
    "gdp_users": (-22.9, 12),
    "users_gdp": (-30.6, 12),
    "users_users": (-68.2, 14),
    "gdp_fixed": (-101.8, 20),
    "users_fixed": (-135.8, 27),
    "fixed_gdp": (-237.2, 47),
    "fixed_users": (-281.3, 56),
    "fixed_fixed": (-410.6, 82),
}


@pytest.mark.upstream
def test_papers_are_grouped_by_the_event_in_their_id():
    papers = bibliometrics.cited_papers()
    assert papers.index.is_unique
    assert (len(papers), papers["event"].nunique()) == (6291, 17)
    assert papers["event"].value_counts().min() > 100
    assert papers["codes"].map(len).sum() == 12411


@pytest.mark.upstream
def test_every_training_volume_has_an_area():
    areas = bibliometrics.area_volumes()
    assert (areas.nunique(), areas.isna().sum()) == (16, 0)
    assert areas["2020.spnlp-1"] == "Machine Learning for NLP"


@pytest.mark.upstream
def test_the_papers_data_keep_min_nan_and_lose_languages_without_gdp():
    table = incentives.language_table("paper")
    assert len(table) == 6505
    assert table.loc["nan", "gdp"] > 1e11
    assert table.loc["eng", "papers"] == 3027


@pytest.mark.upstream
def test_pooling_the_papers_data_moves_the_log_likelihood_by_under_a_unit():
    table = incentives.language_table("paper")
    rows, exact = paper_counts.pooled(table), paper_counts.pooled(table, cell=0)
    pooled, whole = (paper_counts.model(each, "gdp_fixed") for each in (rows, exact))
    # Papers rise with GDP. The bends stay at 0, since their knots follow the rows.
    at = np.zeros(len(whole.groups))
    at[[0, 1, -2, -1]] = -2, 1.5, -1, -2.5
    assert pooled.log_likelihood(at)[0] == pytest.approx(whole.log_likelihood(at)[0], abs=1)


def test_held_out_accuracy_is_not_training_accuracy():
    words = {"syntax": "parser treebank", "speech": "audio phoneme", "lone": "corpus licence"}
    areas = pd.Series(np.repeat(list(words), 10))
    texts = areas.map(words) + [f" number{each % 10}" for each in range(30)]
    texts[0] = "audio phoneme memorable unique wording"
    guessed, accuracy = research_areas.classify(texts, areas, texts)
    assert guessed.equals(areas) and accuracy == 29 / 30


def test_bands_average_their_papers():
    papers = pd.DataFrame(
        {"area": list("aab"), "languages": [3, 4, 104], "percentile": [0.2, 0.6, 0.9]}
    )
    means = citations.band_means(papers).set_index(["area", "band"])
    assert means.loc[("a", 3)].tolist() == pytest.approx([2, 3.5, 0.4, 0.2])
    assert means.loc[citations.EVERY_AREA, "papers"].to_dict() == {3: 2, 20: 1}


def test_counts_are_by_inventory_code_and_filtering_removes_false_names():
    counts = incentives.papers_per_language()
    assert "zho" not in counts.index
    assert counts.loc["cof", ["paper", "filtered"]].tolist() == [212, 0]
    assert (counts["filtered"] <= counts["full_texts"]).all()


@pytest.mark.parametrize("evidence", incentives.EVIDENCE)
def test_stored_count_models_converged(evidence):
    models = incentives.count_models(evidence)
    assert models["r_hat"].max() <= 1.01
    assert models["ess"].min() >= 300
    assert (models["divergences"] <= models["draws"] / 500).all()


def test_the_authors_own_data_prefer_gdp():
    speakers = incentives.count_models("paper").loc["speakers_speakers"]
    assert max(speakers["difference"], speakers["reliable_difference"]) < -2 * speakers["se"]


@pytest.mark.parametrize("evidence", incentives.CITED)
def test_stored_citation_models_converged_and_find_no_shared_reward(evidence):
    models = incentives.citation_models(evidence)
    assert models["r_hat"].max() <= 1.01
    assert (models["divergences"] <= models["draws"] / 500).all()
    assert -3 < models.loc["smooth", "difference"] < 1


def test_the_ledger_has_the_expected_values():
    found = load_table("replication").set_index("id")["reproduced"]
    for model, (expected, tolerance) in TABLE_5.items():
        assert float(found[f"blasi.table5.{model}"]) == pytest.approx(expected, abs=tolerance)
    assert found[["blasi.table5.order", "blasi.figure4.treemap"]].tolist() == [9, 22]
    assert float(found["blasi.citations.elpd"]) == pytest.approx(-0.9, abs=0.6)
    assert float(found["blasi.figure4.citations"]) == pytest.approx(-0.025, abs=0.001)
    assert published_differences().iloc[[0, -1]].to_dict() == {"gdp_gdp": 0, "fixed_fixed": -437.1}


def test_bad_settings_are_refused_before_any_file_is_read(monkeypatch):
    monkeypatch.setenv("LANGEQUITY_MIRROR", "/nonexistent")
    with pytest.raises(UserError, match="unknown evidence 'filterd'"):
        incentives.count_models("filterd")
    with pytest.raises(UserError, match="unknown evidence for citations 'abstracts'"):
        incentives.citation_models("abstracts")
    with pytest.raises(UserError, match="draws must be from 100"):
        incentives.citation_models("paper", {"draws": 0})
