import math
from statistics import median

import pandas as pd
import pytest
from langequity import languages, load_table
from langequity.errors import UpstreamUnavailable, UserError
from langequity.paths import PROJECT
from langequity.studies.tokens.tables import prices_under
from langequity.tokens import train


@pytest.fixture(scope="module")
def default(chapter):
    return chapter("tokens")


def test_the_merges_are_those_worked_by_hand(default):
    assert " ".join(default.mostly_english["New token"]) == "fr fre free freed freedo freedom"
    assert default.mostly_english.loc[6, "Swahili"] == "h·u·r·u u·h·u·r·u"
    assert " ".join(default.balanced["New token"]) == "fr fre free hu hur huru"
    assert default.balanced.loc[6].tolist() == ["huru", "free free·d·o·m", "huru u·huru"]


@pytest.fixture(scope="module")
def lossy(chapter):
    return chapter("tokens", tokenizer="t5", language="hin")


def stored_rows(tokenizer):
    """Each language but English, with an infinite price where its text is lost."""
    table = load_table("tokens/prices").loc[tokenizer].join(languages()["resource_class"])
    rows = table.fillna({"price": math.inf, "resource_class": -1}).itertuples()
    return [row for row in rows if row.Index != "eng"]


@pytest.mark.parametrize(("run", "tokenizer"), [("default", "GPT-2"), ("lossy", "T5")])
def test_prices_by_script_and_class(request, run, tokenizer):
    run, rows = request.getfixturevalue(run), stored_rows(tokenizer)
    assert len(rows) > 300
    assert f"takes **{median(row.price for row in rows):.1f} times**" in run.said
    scripts = ["Latn", "Cyrl", "Arab", "Deva", "other"]
    assert list(run.by_script.index) == ["Latin", "Cyrillic", "Arabic", "Devanagari", "Other"]
    for script, shown in zip(scripts, run.by_script.to_numpy(), strict=True):
        prices = [row.price for row in rows if row.script == script]
        assert shown == pytest.approx([len(prices), median(prices), 100 / median(prices)])
    assert run.by_class["size"].sum() == len(rows)
    for number in range(6):
        members = [row for row in rows if row.resource_class == number]
        prices = [row.price for row in members]
        latin = [row.price for row in members if row.script == "Latn"]
        expected = [len(prices), median(prices), median(latin)]
        assert run.by_class.loc[f"Class {number}"].tolist() == pytest.approx(expected)


def test_the_language_that_is_picked_out(default, lossy):
    price = load_table("tokens/prices").at[("GPT-2", "som"), "price"]
    assert f"price of {price:.1f}**, so a context holds {1 / price:.0%} as much" in default.said
    assert "Hindi has no price" in lossy.said


@pytest.mark.parametrize("tokenizer", ["GPT-2", "T5", "XLM-R"])
def test_the_table_of_tokenizers_counts_lost_text_as_dearest(default, tokenizer):
    rows = stored_rows(tokenizer)
    assert default.tokenizers.loc[tokenizer].to_dict() == pytest.approx(
        {
            "Median price": median(row.price for row in rows),
            "In classes 0–1": median(row.price for row in rows if row.resource_class in (0, 1)),
            "In classes 4–5": median(row.price for row in rows if row.resource_class in (4, 5)),
            "Languages lost": sum(row.lost > 0.05 for row in rows),
        }
    )


def test_the_answers_to_the_exercises(default):
    [hindi] = [row.price for row in stored_rows("GPT-2") if row.Index == "hin"]
    kept = [row.price for row in stored_rows("T5") if row.lost <= 0.05]
    assert f"Answer: {8000 / hindi} Answer: {median(kept)}" in default.said


def test_the_two_averages(default):
    tokens = load_table("tokens/held_out")
    people = languages()["first_language"][tokens.index]
    assert default.people[tokens.index].tolist() == [max(count, 1) for count in people]
    assert list(default.change.index) == [0, 0.25, 0.5, 0.75, 1]
    for tau, shown in default.change.iterrows():
        now, before = tokens[str(tau)], tokens["1.0"]
        ratios = {
            "Average speaker": (now @ people) / (before @ people),
            "Average language": sum(now) / sum(before),
            "English": now["eng"] / before["eng"],
        }
        assert (shown + 1).to_dict() == pytest.approx(ratios, abs=1e-4)
    speaker = tokens["1.0"] @ people / people.sum()
    assert default.averages.at[1, "Average speaker"] == pytest.approx(speaker, rel=1e-4)
    saved = 1 - sum(tokens["0.5"]) / sum(tokens["1.0"])
    assert f"the average language needed **{saved:.0%} fewer**" in default.said


@pytest.mark.parametrize("given", [{"vocabulary": "8000"}, {"taus": "0.1"}, {"retrain": "yes"}])
def test_stored_counts_never_stand_in_for_other_training(chapter, given):
    with pytest.raises(UpstreamUnavailable, match="udhr"):
        chapter("tokens", **given)


def test_our_prices_rank_languages_as_those_of_petrov_et_al_do():
    assert load_table("tokens/agreement").loc[["GPT-2", "XLM-R"], "correlation"].min() > 0.8


def test_the_median_of_petrov_et_al_needs_no_download(chapter):
    run = chapter("tokens", tokenizer="Median")
    assert run.price["som"] == load_table("benchmarks/price_in_tokens").at["som", "price"]
    assert "FLORES" in run.source


def test_stored_counts_cannot_measure_a_text():
    with pytest.raises(UserError, match="counts for GPT-4"):
        prices_under("gpt-4", "mine.csv")


def test_a_reader_s_own_tokenizer_and_text(rerun):
    run = rerun("tokens.other")
    # The toy tokenizer has a token for each letter.
    assert run.price["swh"] == pytest.approx((21 + 20 + 22 + 23) / (4 * 27))
    assert list(run.tokens) == [0, 0.1, 0.5, 1]
    text = pd.read_csv(PROJECT / "tests/reruns/toy_parallel.csv", index_col="id")
    text.columns = ["eng", "swh", "fra"]
    for tau, counts in run.tokens.items():
        tokenize = train(text.loc[[1, 3]], languages()["first_language"] ** tau, size=320)
        held_out = {code: len(tokenize(" ".join(text.loc[[2, 4], code]))) for code in text}
        assert counts.to_dict() == held_out
    assert len({tuple(counts) for _, counts in run.tokens.items()}) > 2


@pytest.mark.upstream
def test_a_model_on_the_hub_and_real_training_give_the_stored_results(rerun):
    run = rerun("tokens")
    stored = load_table("tokens/prices").loc["XLM-R", "price"].drop("eng")
    pd.testing.assert_series_equal(run.measured["price"], stored, rtol=1e-3, check_index_type=False)
    assert "Tibetan has no price" in run.said
    counts = load_table("tokens/held_out")[["0.0", "0.5", "1.0"]]
    assert run.tokens.to_numpy().tolist() == counts.to_numpy().tolist()


@pytest.mark.upstream
def test_a_tokenizer_of_petrov_et_al_in_any_case():
    theirs = load_table("benchmarks/price_in_tokens", tokenizer="mT5")
    assert prices_under("MT5")[0]["price"].equals(theirs["price"])
