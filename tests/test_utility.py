import pandas as pd
import pytest
from langequity import languages, load_table, pivot
from langequity.analysis.utility import TASKS, with_unmeasured
from langequity.errors import UserError
from langequity.readers import task_results
from langequity.studies.utility import tables as demand
from langequity.tables.pivoting import edges
from langequity.tables.utility import task_utility, without_demand

SCORES = pd.DataFrame({"nli": [0.9, None, 0.5], "qa": [None, 0.0, None]}, index=[*"abc"])


def by_task(table):
    return table.pivot(index="code", columns="task", values="utility").reindex(languages().index)


@pytest.fixture(scope="module")
def scores():
    return by_task(task_utility())


def test_chance_lifts_only_inference_and_the_median_every_task():
    assert with_unmeasured(SCORES, "chance").loc["b"].tolist() == pytest.approx([1 / 3, 0])
    assert with_unmeasured(SCORES, "chance")["qa"].eq(0).all()
    assert with_unmeasured(SCORES, "median")["nli"].tolist() == pytest.approx([0.9, 0.7, 0.5])


def test_an_unknown_rule_is_named():
    with pytest.raises(UserError, match="unmeasured 'none'"):
        with_unmeasured(SCORES, "none")


def test_every_score_has_one_row_in_or_outside_the_universe(scores):
    assert set(scores) == set(TASKS)
    assert scores.count().sum() == len(task_utility())
    assert task_utility()["utility"].between(0, 1).all()
    assert {"lat", "epo"} <= set(without_demand()["code"])
    assert not without_demand()["code"].isin(languages().index).any()


def test_the_traps_in_the_released_scores_are_avoided(scores):
    assert scores.loc["eng", "qa"] == 0.802
    assert scores.loc["eng", "tts"] < 0.7
    assert scores.loc[["nan", "cnh", "suk", "als"], "tts"].notna().all()
    assert scores.loc[["sua", "dni"], "tts"].isna().all()
    assert scores.loc[["mri", "arb"], "inflection"].notna().all()
    assert scores.loc[["pnb", "abu"], "inflection"].isna().all()
    assert scores["dep"].min() > 0


def test_the_voices_are_stored_in_five_bands():
    stored = pd.concat([task_utility(), without_demand()]), load_table("evidence/utility")
    assert [table.query("task == 'tts'")["utility"].nunique() for table in stored] == [5, 5]


def test_translation_is_the_best_route_from_english(scores):
    routes = pivot(edges()).query("source == 'eng' and target != 'epo'").set_index("target")
    assert scores["mt"].dropna().to_dict() == pytest.approx(
        routes["utility"].to_dict() | {"eng": 1}, abs=1e-4
    )


@pytest.mark.upstream
def test_speech_keeps_the_best_voice_and_parsing_the_better_parser():
    scores = by_task(task_utility(exact=True))
    least = task_results.voices().groupby("label")["distortion"].min()
    assert scores.loc["spa", "tts"] == pytest.approx(
        (least.max() - least["spa"]) / (least.max() - least.min()), abs=1e-4
    )
    las = task_results.parsing()
    assert scores.loc["uig", "dep"] == pytest.approx(
        las.loc["uig", "udpipe"] / las.max(axis=None), abs=1e-4
    )


def test_progress_never_falls_and_ends_at_the_whole_collection(scores):
    years = demand.history().pivot(index="code", columns=["task", "year"], values="utility")
    for task in ("mt", "inflection"):
        assert years[task].sort_index(axis=1).fillna(0).diff(axis=1).min(axis=None) >= 0
    assert years["inflection", 2021].dropna().to_dict() == scores["inflection"].dropna().to_dict()
