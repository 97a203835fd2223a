"""The chapter's results, by other routes and on cases worked by hand."""

import pytest
from langequity import global_utility, languages, load_table, sources
from langequity.tables.benchmarks import system_utility
from langequity.tables.speakers import speaker_counts

TRANSLATION, CHATBOT = "Translation (2021–23)", "Chatbot translation (2022–23)"


@pytest.fixture(scope="module")
def run(chapter):
    return chapter("today")


def mean(comparison, column, classes):
    rows = load_table("today/class_means").to_dict("records")
    rows = [row for row in rows if row["comparison"] == comparison]
    rows = [row for row in rows if row["resource_class"] in classes]
    total = sum(row[column] * row["languages"] for row in rows)
    return total / sum(row["languages"] for row in rows)


def test_the_toy_case(run):
    assert run.shown["toy"]["Gain"].tolist() == pytest.approx([0.06, 0.04, 0])


def test_means_and_gaps_weigh_each_language_once(run):
    for name in run.scores.index:
        for when in ("before", "after"):
            assert run.scores.at[name, when] == pytest.approx(mean(name, when, range(6)))
            gap = mean(name, when, [4, 5]) - mean(name, when, [0, 1, 2])
            assert run.gaps.at[name, when] == pytest.approx(gap)


def test_each_panel_draws_the_classes_with_five_languages(run):
    means = load_table("today/class_means").query("languages > 4")
    for axes, name in zip(run.panels.flat, run.scores.index, strict=True):
        rows = means[means["comparison"] == name]
        for line, when in zip(axes.lines, ["before", "after"], strict=False):
            assert line.get_xydata().tolist() == rows[["resource_class", when]].to_numpy().tolist()
        before, after, verdict = run.gaps.loc[name]
        assert axes.get_title("left") == f"{name}\nGap {before:.2f} → {after:.2f}: {verdict}"


def test_a_change_is_clear_only_beyond_the_variation_between_tests(run):
    margin = run.about["tests_differ"]
    table = run.scores.assign(before=0.5, after=0.5 + margin * [1.1, 0.9, 0, -0.9, -1.1, 3])
    expected = ["up", *["no clear change"] * 3, "down", "up"]
    assert run.verdict(table, "up", "down").tolist() == expected
    assert run.scores.loc[[TRANSLATION, CHATBOT], "verdict"].tolist() == ["better", "worse"]
    assert run.gaps.loc[[TRANSLATION, CHATBOT], "verdict"].tolist() == ["narrowed", "widened"]
    assert "better in most" in run.said and "still clear in most" in run.said
    verdicts = run.gaps["verdict"].value_counts()
    assert f"narrowed in {verdicts['narrowed']} and widened in {verdicts['widened']}." in run.said
    # Translation's margin is in BLEU ÷ 70, as its scores are here.
    goals = load_table("evidence/goals").loc["mt"]
    assert 70 * margin[CHATBOT] == pytest.approx(100 * goals.ceiling * goals.tests_differ, 1e-4)


def test_the_parts_make_the_whole_gain(run):
    whole = load_table("today/gains").loc[1.0].eval("after - before")
    assert run.gain.tolist() == pytest.approx(whole.tolist(), abs=1e-5)


def test_people_are_counted_by_first_language(run):
    first = languages()["first_language"]
    never = first.drop(load_table("evidence/measured").index)
    assert set(run.never.index) == set(never.index) and run.never.index[0] == never.idxmax()
    assert run.never_share == pytest.approx(never.sum() / first.sum(), abs=1e-5)
    assert len(never) > len(first) / 2 and "no score of any kind for most" in run.said


@pytest.mark.parametrize("task", ["mt", "qa", "nli", "dep"])
def test_a_language_once_tested_stays_tested(run, task):
    first = languages()["first_language"]
    then, *later = (
        set(load_table(name).query("task == @task", local_dict={"task": task})["code"])
        for name in ("utility/task_utility", "evidence/utility", "second_opinions/verdicts")
    )
    for when, codes in {"in 2021": then, "now": then.union(*later)}.items():
        assert run.reach.at[task, f"Languages {when}"] == len(codes)
        share = first[list(codes)].sum() / first.sum()
        assert run.reach.at[task, f"People {when}"] == pytest.approx(share, abs=1e-5)


def test_an_outside_test_of_speech_counts_and_a_maker_s_own_does_not(run):
    assert "cmn" in run.tested(run.now, "asr") and run.reach.at["asr", "Languages now"] < 200
    assert not {*run.never.index} & {*run.now["code"]}
    assert run.reach.loc[["asr", "topic"]].filter(like="2021").isna().all(axis=None)


def test_first_languages_and_an_unmeasured_tokenizer_need_no_download(
    run, chapter, monkeypatch, tmp_path
):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path / "nothing"))
    monkeypatch.setattr(sources, "missed", set())
    other = chapter("today", speakers="first", tau="0.5", tokenizer="my-lab/model")
    assert "no measured price in tokens, by my-lab/model" in other.said and not sources.missed
    assert other.gain.equals(other.all_gains.loc[0.5].eval("added + scores + lost"))
    assert not other.all_gains.equals(run.all_gains) and other.never.equals(run.never)
    price = load_table("benchmarks/price_in_tokens").at["som", "price"]
    assert f"Somali takes {price:.1f} tokens" in run.said


@pytest.mark.upstream
def test_a_place_and_other_weights_without_the_correction_for_chance(run, rerun):
    other = rerun("today")
    here = speaker_counts("ethnologue", country=["India", "NA"], region=["Western Africa"])
    reading = system_utility("Belebele", "Llama 3.1 8B", correct_chance=False)
    expected = global_utility(reading.reindex(here.index), here, tau=0.35)
    assert other.gains.at["Reading (2023–24)", "after"] == pytest.approx(expected, rel=1e-5)
    assert other.scores.at["Reading (2023–24)", "after"] == pytest.approx(reading.mean(), rel=1e-5)
    assert len(other.people) == len(here)
    margins = other.about["tests_differ"] / run.about["tests_differ"]
    assert margins["Reading (2023–24)"] == pytest.approx(0.75)
    assert "Santali has no measured price in tokens, by mT5" in other.said


@pytest.mark.upstream
def test_a_tiny_place_and_own_counts(chapter, tmp_path):
    own = tmp_path / "speakers.csv"
    own.write_text("language,country,speakers,first_language\nTuvalu,Tuvalu,9000,8000\n")
    other = chapter("today", country="Tuvalu", speakers=str(own), tau="0", language="lat")
    assert other.people["tvl"] == 8000 and "The languages of Tuvalu with a score" in other.said
    assert "Latin has no measured price in tokens" in other.said
