import numpy as np
import pandas as pd
import pytest
from langequity import languages, score, sources
from langequity.analysis.progress import above_chance, chosen_elsewhere, completed_runs
from langequity.errors import UpstreamUnavailable, UserError
from langequity.readers import (
    afrobench,
    emma500,
    glotlid,
    gpt_mt,
    omnilingual,
    tokenization,
    udpipe,
)
from langequity.studies.today.tables import split_gain
from langequity.tables import benchmarks, evidence
from langequity.tables.benchmarks import BENCHMARKS, published_utility, system_utility


@pytest.fixture
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path / "nothing"))
    monkeypatch.setattr(sources, "missed", set())


def test_a_change_falls_in_one_part_and_a_score_of_zero_is_a_measured_language():
    before, after = pd.Series([0.75, 0.5, None, None, 0]), pd.Series([0.5, None, 0.25, None, 1])
    assert split_gain(before, after).to_dict("list") == {
        "before": [0.75, 0.5, 0, 0, 0],
        "added": [0, 0, 0.25, 0, 0],
        "lost": [0, -0.5, 0, 0, 0],
        "scores": [-0.25, 0, 0, 0, 1],
        "after": [0.5, 0, 0.25, 0, 1],
    }


@pytest.mark.parametrize("chance", [0, 0.25, 0.9])
def test_correcting_for_chance_keeps_order_and_never_flatters(chance):
    utility = pd.Series(np.linspace(0, 1, 101))
    corrected = above_chance(utility, chance)
    assert corrected.is_monotonic_increasing
    assert corrected.between(0, utility + 1e-12).all()


@pytest.mark.parametrize("chance", [-0.1, 1, np.nan])
def test_impossible_chance_is_refused(chance):
    with pytest.raises(UserError, match="chance"):
        above_chance(pd.Series([0.5]), chance)


def test_failed_runs_are_dropped_but_poor_ones_kept():
    accuracy = pd.DataFrame(
        {"good": [0.9, 0.8, 0], "poor": [0.3, 0, 0], "failed": [0, 0.1, 0]}, index=["x", "y", "z"]
    )
    kept = completed_runs(accuracy, chance=0.25)
    assert kept.to_dict() == {"good": {"x": 0.9, "y": 0.8}, "poor": {"x": 0.3, "y": 0}}


@pytest.mark.upstream
def test_published_utility_has_one_bounded_value_for_each_run_and_living_language():
    table = published_utility()
    assert not table.duplicated(["benchmark", "metric", "system", "code"]).any()
    assert table["utility"].between(0, 1).all()
    assert table["code"].isin(languages().index).all()
    assert set(table["benchmark"]) == set(BENCHMARKS)
    assert set(table["code"]) <= set(evidence.measured().index)


@pytest.mark.upstream
def test_english_is_served_by_convention_and_not_by_a_score():
    for name, about in BENCHMARKS.items():
        if about.paired:
            assert "eng" not in set(published_utility(name)["code"])
            assert system_utility(name)["eng"] == 1


@pytest.mark.upstream
def test_an_unknown_system_or_metric_lists_the_known_ones():
    with pytest.raises(UserError, match="NLLB-200"):
        system_utility("FLORES from English", "NLLB")
    # The baseline was marked with other word pieces, so it must not pass for the default metric.
    with pytest.raises(UserError, match="unknown metric"):
        system_utility("FLORES from English", "FLORES-101 baseline")


def test_choosing_on_other_languages_leaves_no_luck():
    equal = pd.DataFrame(np.random.default_rng(0).binomial(10, 0.6, size=(2000, 30)) / 10)
    assert equal.max(axis="columns").mean() > 0.85
    assert chosen_elsewhere(equal).mean() == pytest.approx(0.6, abs=0.015)
    equal[[0, 1, 2]] += 0.1
    assert chosen_elsewhere(equal).tolist() == pytest.approx(equal[[0, 1, 2]].mean(axis=1).tolist())


def test_without_upstream_a_score_has_no_comparison_and_says_so(offline):
    with pytest.raises(UpstreamUnavailable):
        published_utility()
    sources.missed.clear()
    rows = {"language": "en", "accuracy": 0.9, "task": ["belebele", "xnli"]}
    report = score(pd.DataFrame(rows))
    assert report.published.empty and len(sources.missed) == 1
    assert any("No comparison" in note and "LANGEQUITY_MIRROR" in note for note in report.notes)


@pytest.mark.upstream
def test_no_language_in_common_is_no_comparison():
    report = score(pd.Series({"eu": 0.5, "ca": 0.6}, name="accuracy"), task="xnli")
    assert report.published.empty and any("other languages" in note for note in report.notes)


@pytest.mark.upstream
def test_token_prices():
    prices = benchmarks.token_prices()
    assert prices.loc["eng", list(benchmarks.TOKENIZERS)].eq(1).all()
    assert prices.loc[["arb", "shn"], "script"].tolist() == ["Arab", "Mymr"]
    assert prices.at["shn", "GPT-4"] == 15.05
    assert np.isnan(prices.at["sat", "mT5"])


@pytest.mark.upstream
def test_readers_keep_every_row():
    parsed = [udpipe.attachment_scores(release) for release in udpipe.RELEASES]
    assert [len(each.dropna()) for each in parsed] == [99, 123, 131, 147, 169]
    assert [each["language"].nunique() for each in parsed][::4] == [63, 93]
    assert omnilingual.results().index.str[:3].nunique() == 1662
    models = [emma500.scores(benchmark).shape for benchmark in emma500.FILES]
    assert models == [(122, 32), (15, 32), (205, 53), (1507, 50), (203, 53), (203, 53)]
    assert emma500.scores("Belebele").stack().between(0.15, 1).all()
    assert (afrobench.of_2024("afrixnli").shape, afrobench.of_2025("sib").shape) == (
        (16, 65),
        (14, 5),
    )
    table = sources.fetch("glotlid", "languages-v3.md").read_text(encoding="utf-8")
    assert len(glotlid.f1()) == 2102 - table.count("| und_") - table.count("| zxx_")
    assert tokenization.token_counts().index.str.fullmatch("[a-z]{3}_[A-Z][a-z]{3}").sum() == 204
    assert {len(gpt_mt.from_english(*run)) for run in gpt_mt.RUNS} == {115, 203, 20}


@pytest.mark.upstream
def test_scripts_and_treebanks_are_merged_as_stated():
    speech, errors = system_utility("Speech recognition"), omnilingual.results()["cer"]
    assert speech["tuk"] == round(1 - errors[["tuk_Arab", "tuk_Latn"]].min() / 100, 2)
    assert speech[errors.idxmax()[:3]] == 0
    las = udpipe.attachment_scores("2.17").set_index(["language", "treebank"])["las"] / 100
    parsing = system_utility("UD parsing")
    # The largest Czech treebank was replaced in 2.17, so it is left out of every release.
    assert parsing["ces"] == round(las["czech"][["cac", "cltt", "fictree"]].mean(), 2)
    assert parsing["nno"] == round(las["norwegian", "nynorsk"], 2)
