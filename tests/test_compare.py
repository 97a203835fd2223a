import io
import json
import shutil
import subprocess
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from langequity import compare, global_utility, languages, score, speakers_in
from langequity.analysis.differences import pairwise
from langequity.analysis.metric import gini
from langequity.comparison import paper, tables, wins
from langequity.comparison.methods import methods
from langequity.errors import UpstreamUnavailable, UserError
from langequity.scoring.options import Options
from langequity.scoring.output import as_json
from langequity.tables import class_list
from scipy import special, stats

from tests.score_helpers import read

A = {"eng": 0.9, "swh": 0.6, "hin": 0.7, "tur": 0.5, "yor": 0.4}
B = {"eng": 0.8, "swh": 0.3, "hin": 0.8, "tur": 0.4}
#: Six Indo-European languages, then one each from six other families.
TWELVE = ["en", "de", "fr", "es", "ru", "hi", "sw", "tr", "fi", "ko", "ta", "ar"]


def measures(results, **options):
    return compare(results, metric="accuracy", **options).set_index("measure")


def test_shared_languages_are_compared_and_coverage_is_set_apart():
    table, speakers = measures({"A": A, "B": B}), languages()["speakers"]
    shared = pd.Series(A).drop("yor")
    m1 = global_utility(shared, speakers, tau=1) - global_utility(B, speakers, tau=1)
    expected = [0.1, 0.4 / len(speakers), m1, gini(shared) - gini(pd.Series(B))]
    assert table["difference"].tolist() == pytest.approx(expected)
    assert table.loc["m0", ["a", "b", "languages"]].tolist() == ["A", "B", 4]
    assert table.loc["m0", ["lead", "lead_all"]].tolist() == pytest.approx([0.4 / 2.3, 0.8 / 2.3])
    assert table.loc["m0", "from_coverage"] == pytest.approx(0.4 / len(speakers))
    assert table[["low", "high", "p", "p_adjusted"]].isna().all(axis=None)
    summary = score({"A": A, "B": B}).summary[["mean", "m0", "m1", "gini_measured"]]
    assert table["difference_all"].tolist() == pytest.approx(list(-summary.diff().iloc[1]))


def test_an_interval_needs_an_error_in_every_shared_language_and_no_other():
    rows = [("A", "en", 80, 3), ("A", "sw", 60, 4), ("A", "yo", 50, None)]
    rows += [("B", "en", 70, 12), ("B", "sw", 50, 12), ("C", "yo", 40, 1)]
    table = compare(pd.DataFrame(rows, columns=["system", "language", "chrf", "stderr"]))
    means = table[table["measure"] == "mean"].set_index(["a", "b"])
    assert means.at[("A", "B"), "low"] == pytest.approx(0.1 - 1.959964 * 0.25 / 2)  # 7, 24, 25
    assert means["low"].notna().tolist() == [True, False, False]
    assert measures({"A": A, "B": B}, test_size=500)["low"].notna().all()
    assert compare({"A": A, "B": B}, metric="F1", test_size=500)["low"].isna().all()


@pytest.mark.parametrize(("correlation", "variance"), [(1, 49), (0, 25), (0.5, 37)])
def test_errors_add_up_over_languages_as_far_as_they_are_correlated(correlation, variance):
    rows = {"system": [*"AABB"], "language": ["en", "sw"] * 2, "chrf": 50, "stderr": [3, 4] * 2}
    high = compare(pd.DataFrame(rows), item_correlation=correlation).at[0, "high"]
    assert high == pytest.approx(1.959964 * (2 * variance) ** 0.5 / 200)


def accuracies(stderr, **columns):
    rows = {"system": [*"AABB"], "language": ["en", "sw"] * 2, "accuracy": [81, 56, 80, 55]}
    return pd.DataFrame(rows | {"stderr": stderr} | columns)


@pytest.mark.parametrize(("stderr", "n"), [(0.013, 900), (0.013, None), (0.3, 900), (9, 900)])
def test_an_error_that_contradicts_the_test_size_is_asked_about(stderr, n):
    with pytest.raises(UserError, match=r"contradicts .* --errors-from n"):
        compare(accuracies(stderr), test_size=n)
    trusted = compare(accuracies(stderr), test_size=n, errors_from="stderr")
    assert trusted.at[0, "high"] == pytest.approx(0.01 + 1.959964 * 2**0.5 * stderr / 100)


def test_an_error_of_zero_is_missing_and_the_test_size_stands_in():
    sized = compare(accuracies(None, n=250))["p"].tolist()
    assert compare(accuracies(0, n=250))["p"].tolist() == sized and sized[0] > 0.7
    assert compare(accuracies(0.013, n=250), errors_from="n")["p"].tolist() == sized
    assert compare(accuracies(0))["p"].isna().all()


def test_systems_are_joined_across_files_unless_something_tells_them_apart():
    def systems(*files, **options):
        rows = [[(name, *rest) for name in names] for names, *rest in files]
        tables = [pd.DataFrame(each, columns=["system", "task", "en"]) for each in rows]
        return sorted({system for system, _ in read(tables, metric="accuracy", **options)})

    qa, nli = (
        (["Qwen 2.5 7B", "R+", "Q 1.5B"], "qa", 0.5),
        (["qwen2.5-7b", "R", "Q-15B"], "nli", 0.6),
    )
    assert systems(qa, nli) == ["Q 1.5B", "Q-15B", "Qwen 2.5 7B", "R", "R+"]
    assert len(systems(qa, nli, keep_apart=True)) == 6
    assert len(systems(qa, (nli[0], "qa", 0.6))) == 6  # two scores for one test
    assert systems(qa, nli, rename={"R": "R+", "Q-15B": "Q 1.5B"}) == sorted(qa[0])


def test_runs_on_the_same_items_do_not_shrink_the_error():
    runs = pd.DataFrame({"language": "en", "prompt": [1, 2], "acc": 0.5, "stderr": 0.02})
    assert score(runs, repeats="mean").languages["stderr"].item() == pytest.approx(0.02)


def test_systems_with_nothing_in_common_differ_only_in_coverage(command, tmp_path):
    (path := tmp_path / "apart.csv").write_text("model,en,sw\nA,0.9,\nB,,0.5\n")
    status, output, notes = command("compare", path, "--json")
    m0 = json.loads(output)[1]
    assert (status, m0["languages"], m0["difference"], m0["holds"]) == (0, 0, None, None)
    assert m0["from_coverage"] == pytest.approx(0.4 / len(languages()))
    assert "No language in common: A and B" in notes and command("compare", path)[0] == 0
    with pytest.raises(UserError, match="two systems"):
        compare(A)


def test_the_jackknife_leaves_out_whole_families_and_isolates_singly():
    families = [["eng", "hin", "deu"], ["swh", "yor"], ["eus"], ["bsk"], ["tur"], ["fin"]]
    codes = [code for family in families for code in family]
    scores = pd.DataFrame(np.random.default_rng(1).random((9, 2)).round(3), codes, ["A", "B"])
    table = measures(scores)
    for name, measure in (("mean", np.mean), ("gini", gini)):
        whole, *without = (-scores.drop(f).apply(measure).diff()["B"] for f in [[], *families])
        stderr = np.sqrt(5 / 6 * ((np.array(without) - whole) ** 2).sum())
        ends = stats.t.interval(0.95, 81 / 17 - 0.5, whole, stderr)
        assert table.loc[name, ["family_low", "family_high"]].tolist() == pytest.approx(ends)
    assert measures(scores.head(8))["holds"].isna().all()


def test_a_lead_in_one_family_is_significant_but_does_not_hold():
    base = pd.Series(0.5, TWELVE)
    narrow, broad = base + ([0.2] * 6 + [0] * 6), base + np.tile([0.09, 0.11], 6)
    table = measures(pd.DataFrame({"base": base, "broad": broad, "narrow": narrow}), test_size=900)
    means = table.loc["mean"]
    assert (means["high"] < 0).tolist() == [True, True, False]
    assert means["holds"].tolist() == [True, False, False]
    assert list(means["p_adjusted"]) == list(stats.false_discovery_control(means["p"], method="by"))


def test_the_same_lead_everywhere_is_not_certain():
    scores = pd.DataFrame({"A": 0.61, "B": 0.6}, TWELVE)
    for correlation in (0, 1):
        for rows in (scores, scores.tail(3)):
            table = measures(rows, test_size=100, item_correlation=correlation)
            assert table["holds"].tolist() == [False] * 4
            assert not (table["family_p"] < table["p"] - 1e-9).any()
    unsized = measures(scores).loc["mean"]
    assert unsized["family_p"] == 2 / 2**7 and pd.isna(unsized["family_low"])


def test_too_few_families_is_no_verdict_against_a_lead(command, tmp_path):
    scores = pd.DataFrame({"A": [0.9, 0.8, 0.95, 0.7], "B": 0.1}, ["en", "sw", "yo", "am"])
    scores.to_csv(path := tmp_path / "accuracy.csv", index_label="language")
    for sizes in ([], ["--test-size", "600", "--independent-items"]):
        (line,) = (x for x in command("compare", path, *sizes)[1].split("\n") if x[:4] == "mean")
        assert "too few families to test" in line


def coverage(utility, error, family, truth, ends, correlation=1):
    """Return how often each measure's interval holds the truth, over rows taken two by two."""
    first, second = np.triu_indices(40, 1)
    hits, options = [], {"demand": demand(len(family)), "correlation": correlation}
    for batch in np.arange(len(utility)).reshape(-1, 40):
        found = pairwise(utility[batch], error[batch], family=family, **options)
        low, high = (found[end][(first % 2 == 0) & (second == first + 1)] for end in ends)
        hits += list((low <= truth) & (truth <= high))
    return np.mean(hits, axis=0)


def demand(count):
    return np.array([np.full(count, 1 / count), np.random.default_rng(0).dirichlet([1] * count)])


def translated(*, strengths, difficulty=1, guessing=0, count=30, n=200, pairs=300):
    """Simulate pairs of systems on one test's translations, with item effects in logits.

    Return the scores, their errors and the true differences. The second system guesses in some.
    """
    random = np.random.default_rng(0)
    skill = random.uniform(-1, 1.5, (2, count))
    guesses = np.arange(count) < np.array([[0], [guessing]])
    seen = []
    for _ in range(pairs):
        items = random.normal(0, difficulty, n) + random.normal(0, strengths, (2, 1, n))
        chances = np.where(guesses[..., None], 0.25, special.expit(skill[..., None] + items))
        seen += list((random.random(chances.shape) < chances).mean(axis=2))
    effects = stats.norm.ppf(np.linspace(0, 1, 2001)[1::2]) * np.hypot(difficulty, strengths)
    a, b = np.where(guesses, 0.25, special.expit(skill[..., None] + effects).mean(axis=2))
    share = (np.array(seen) * n + 2) / (n + 4)
    truth = [np.mean(a - b), *demand(count) @ (a - b), gini(a) - gini(b)]
    return np.array(seen), np.sqrt(share * (1 - share) / (n + 4)), truth


@pytest.mark.parametrize(("strengths", "guessing"), [(0.5, 0), (2, 15), (20, 0)])
def test_the_default_intervals_cover_on_translated_tests(strengths, guessing):
    seen, error, truth = translated(strengths=strengths, guessing=guessing, pairs=200)
    assert coverage(seen, error, np.ones((30, 1)), truth, ("low", "high")).min() > 0.925
    if strengths < 1:  # even slight strengths defeat the intervals for independent items
        assert coverage(seen, error, np.ones((30, 1)), truth, ("low", "high"), 0)[0] < 0.9


@pytest.mark.parametrize("guessing", [0, 30])
def test_independent_items_are_covered_without_waste_even_where_a_gini_is_all_noise(guessing):
    seen, error, truth = translated(strengths=0, difficulty=0, guessing=guessing, pairs=400)
    *linear, of_gini = coverage(seen, error, np.ones((30, 1)), truth, ("low", "high"), 0)
    assert linear == pytest.approx([0.95] * 3, abs=0.025) and of_gini > 0.93


@pytest.mark.parametrize("sizes", [[3] * 8, [20, 8, 4, 2, 1, 1, 1, 1], [12, 3, 2, 1, 1, 1]])
def test_the_family_intervals_cover_where_relatives_score_alike(sizes):
    random, family = np.random.default_rng(0), np.repeat(np.eye(len(sizes)), sizes, axis=0)
    seen = 0.5 + random.normal(0, 0.04, (800, len(sizes))) @ family.T
    seen += random.normal(0, 0.03, seen.shape)
    hits = coverage(seen, seen * np.nan, family, 0, ("family_low", "family_high"))
    assert hits.min() > 0.925 and (len(set(sizes)) > 1 or hits[0] < 0.975)


def test_uneven_coverage_needs_little_memory_and_each_pair_is_as_it_is_alone():
    random, count = np.random.default_rng(0), 80
    utility = np.where(random.random((count, 50)) < 0.8, random.random((count, 50)), np.nan)
    options = {"demand": demand(50), "family": np.eye(50), "correlation": 1}
    tracemalloc.start()
    found = pairwise(utility, utility / 50, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < count**2 * 4 * 50 * 8  # one number for each pair, measure and family
    alone = pairwise(utility[[0, 70]], utility[[0, 70]] / 50, **options)
    assert all(found[name][69] == pytest.approx(alone[name][0]) for name in found)


def test_running_out_of_memory_is_a_message(command, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "pairwise", lambda *_, **__: np.empty(2**55))
    accuracies(None).to_csv(path := tmp_path / "r.csv", index=False)
    status, _, message = command("compare", path)
    assert status == 2 and "out of memory" in message and "--system" in message


def test_json_in_parts_is_one_list(command, tmp_path, monkeypatch):
    monkeypatch.setattr("langequity.cli.compare._ROWS_AT_ONCE", 3)
    accuracies(None).to_csv(path := tmp_path / "r.csv", index=False)
    rows = json.loads(command("compare", path, "--json")[1])
    assert [row["measure"] for row in rows] == ["mean", "m0", "m1", "gini"]


def paragraph(results, differences=None, **options):
    """Return the methods without the signature, which a reader can't be asked to decode."""
    report = score(results, **options)
    differences = tables.differences(report) if differences is None else differences
    return methods(report, differences).partition("signature:")[0]


def test_the_methods_say_what_ran_and_nothing_else():
    few = paragraph({"A": A, "B": B}, metric="accuracy", repeats="mean")
    assert "too few families" in few and "today's data" in few
    for claim in ("jackknife", "Intervals", "Benjamini", "runs", "scripts", "list of 2020"):
        assert claim not in few
    scores = {
        name: np.linspace(0.2, top, 13) for name, top in zip("ABC", (0.9, 0.8, 0.5), strict=True)
    }
    wide = pd.DataFrame(scores, [*TWELVE, "hin_Latn"]).rename_axis("language").reset_index()
    runs = pd.concat([wide.assign(seed=seed) for seed in (1, 2)])
    many = paragraph(runs, metric="accuracy", repeats="mean", test_size=600)
    for claim in (
        "jackknife",
        "600 items",
        "fully correlated",
        "Benjamini",
        "the mean.",
        "scripts",
    ):
        assert claim in many


#: For each option, two settings that give different results.
SETTINGS = {
    "system": ({}, {"system": ["A", "B"]}),
    "task": ({"task": "qa"}, {"task": "nli"}),
    "metric": ({}, {"metric": "bleu", "scale": 1}),
    "scale": ({}, {"scale": 100}),
    "direction": ({"metric": "x", "direction": "higher"}, {"metric": "x", "direction": "lower"}),
    "bounds": ({}, {"bounds": [0.2, 0.8]}),
    "choices": ({"choices": 3, "above_chance": True}, {"choices": 4, "above_chance": True}),
    "above_chance": ({"choices": 4}, {"choices": 4, "above_chance": True}),
    "benchmark": (
        {"benchmark": "XNLI", "above_chance": True, "task": "qa"},
        {"benchmark": "Belebele", "above_chance": True, "task": "qa"},
    ),
    "test_size": ({"test_size": 100}, {"test_size": 200}),
    "item_correlation": ({"test_size": 100}, {"test_size": 100, "item_correlation": 0}),
    "repeats": ({}, {"repeats": "best"}),
    "tau": ({}, {"tau": 0.5}),
    "speakers": ({}, {"speakers": "first"}),
    "country": ({}, {"country": "India"}),
    "region": ({}, {"region": "Asia"}),
    "rename": ({}, {"rename": {"C": "B"}}),
    "skip_unknown": ({}, {"skip_unknown": True}),
    "taxonomy": ({}, {"taxonomy": "joshi2020"}),
}


def test_each_option_that_changes_a_result_changes_the_methods(monkeypatch):
    classes = languages()[["resource_class"]].head(9)
    monkeypatch.setattr(class_list, "classes_2020", lambda **_: classes)
    rows = [(name, seed, 0.9, 0.4 + seed / 10) for name in "ABC" for seed in (1, 2)]
    runs = pd.DataFrame(rows, columns=["system", "seed", "en", "hi"])
    usual = {"metric": "accuracy", "repeats": "mean"}
    differences = compare(runs, **usual)
    plain = paragraph(runs, differences, **usual)
    for option, (first, second) in SETTINGS.items():
        before = paragraph(runs, differences, **usual | first) if first else plain
        assert paragraph(runs, differences, **usual | second) != before, option


def test_a_gini_without_an_interval_is_not_blamed_on_missing_errors():
    assert "Without" not in paragraph(
        {"A": {"en": 0.9}, "B": {"en": 0}}, metric="acc", test_size=50
    )


def test_options_that_choose_among_a_files_scores_change_the_methods(tmp_path):
    others = {"hub", "sheet", "split", "errors_from", "keep_apart"}
    assert set(Options._fields) == others | set(SETTINGS)
    scores = accuracies(1.5, n=900)
    assert "reported" in paragraph(scores) and "reported" not in paragraph(scores, errors_from="n")
    pairs = {name: {"en-de": 50, "en-fr": 40, "de-fr": 30} for name in "AB"}
    assert len({paragraph(pairs, metric="chrF", hub=hub) for hub in ("en", "de", "none")}) == 3
    scores.to_excel(path := tmp_path / "r.xlsx", sheet_name="final", index=False)
    assert "sheet ‘final’" in paragraph(path, sheet="final")
    assert "split" not in paragraph(scores, split="dev")
    files = []
    for name, code in (("Qwen 7B", "deu-Latn"), ("qwen-7b", "swh-Latn"), ("B", "swh-Latn")):
        entry = {"hf_subset": code, "languages": [code]}
        splits = {"test": [entry | {"main_score": 0.6}], "dev": [entry | {"main_score": 0.7}]}
        files.append(tmp_path / f"{name}.json")
        files[-1].write_text(json.dumps({"task_name": "Intent", "scores": splits}))
    assert "2 systems" in (plain := paragraph(files)) and "split" not in plain
    assert "3 systems" in paragraph(files, keep_apart=True)
    assert "split ‘dev’" in paragraph(files, split="dev")


def test_a_papers_table_holds_the_scores_as_they_were_given():
    rows = [("mt", "bleu", "A", 35, 1), ("mt", "bleu", "B", 75, 1), ("mt", "bleu", "B", 85, 1)]
    rows += [("asr", "wer", "A", 120, 2), ("asr", "wer", "B", 150, 2)]
    table = pd.DataFrame(rows, columns=["task", "metric", "system", "score", "stderr"])
    report = score(table.assign(language="sw"), repeats="mean")
    texts = paper._scores(report, "")
    for line in (
        "mt (BLEU)",
        "| A | 35.0 ±2.0 |",
        "| B | **80.0** ±2.0 |",
        "| A | **120.0** ±3.9 |",
    ):
        assert line in texts["scores.md"]
    assert "asr (WER), lower is better" in texts["scores.tex"]
    assert sorted(pd.read_csv(io.StringIO(texts["scores.csv"]))["swh"]) == [35, 80, 120, 150]
    options = {"metric": "accuracy", "choices": 4, "above_chance": True, "test_size": 96}
    report = score({"A": {"sw": 50}, "B": {"sw": 20}}, **options)
    assert "| A | **50.0** ±9.8 |" in paper._scores(report, "")["scores.md"]


@pytest.fixture
def no_2020_list(monkeypatch):
    def unavailable(**_):
        raise UpstreamUnavailable("offline")

    monkeypatch.setattr(class_list, "classes_2020", unavailable)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.usefixtures("no_2020_list")
def test_every_file_compiles_and_fits_in_a_two_column_paper(command, tmp_path):
    names = ["a_b&$x$ #1%", "通义 Яндекс β ą", "[x]\\input{y}", "org/" + "LongName" * 9]
    names += [f"model {number}" for number in range(45)]
    odd = languages().index[~languages()["name"].map(str.isascii)][-50:]
    scores = pd.DataFrame(np.random.default_rng(0).random((52, 49)), ["eng", "nmn", *odd], names)
    scores[~scores.index.duplicated()].to_csv(path := tmp_path / "accuracy.csv", index_label="code")
    out = tmp_path / "paper"
    assert command("compare", path, "--test-size", 900, "--out", out)[0] == 0
    (out / "paper.tex").write_text(
        r"""\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx,natbib}\begin{document}
        \input{methods}\input{systems}\input{scores}\input{languages}
        \begin{figure*}\includegraphics[width=\textwidth]{systems.pdf}\end{figure*}\clearpage
        \setlength{\textheight}{99cm}\begin{table*}\input{systems}\caption{Mine}\end{table*}
        \end{document}"""
    )
    words = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "paper"]
    log = subprocess.run(words, cwd=out, capture_output=True, check=True).stdout
    assert b"Overfull" not in log and b"too large" not in log


def test_wins_count_contested_languages_by_the_script_that_was_tested():
    scores = {"A": {"en": 0.9, "hin_Latn": 0.5, "ru": 0.5, "am": 1}}
    scores["B"] = {"en": 0.7, "hin_Latn": 0.6, "ru": 0.5}
    table = wins(score(scores)).set_index("by").loc["script"]
    assert table[["group", "system", "languages", "wins"]].to_numpy().tolist() == [
        ["Cyrillic", "A", 1, 0],
        ["Cyrillic", "B", 1, 0],
        ["Latin", "A", 2, 1],
        ["Latin", "B", 2, 1],
    ]
    assert table["lead"].tolist() == pytest.approx([0, 0, 0.05, -0.05])


def test_demand_is_the_speakers_in_the_place():
    scores = {"hin": 0.8, "tam": 0.5, "yor": 0.9}
    report, there = score(scores, country="india"), speakers_in("IN")["speakers"]
    (row,) = json.loads(as_json(report))
    assert row["m1"] == pytest.approx((0.8 * there["hin"] + 0.5 * there["tam"]) / there.sum())
    assert row["m0"] == pytest.approx(1.3 / len(there)) and "|place:India|" in row["signature"]
    assert {"cmn", "spa"}.isdisjoint(report.next_languages["code"])
    assert any("India" in note and "Yoruba" in note for note in report.notes)
    table = measures({"A": scores, "B": {"hin": 0.6, "yor": 0.1}}, country="IN")
    assert table.at["m1", "difference"] == pytest.approx(0.2 * there["hin"] / there.sum())


def test_places_on_the_command_line(command, tmp_path):
    (path := tmp_path / "far.csv").write_text("language,accuracy,n\nqu,0.9,100\n")
    status, output, notes = command("score", path, "--json", "--country", "NA,Kenya")
    (row,) = json.loads(output)
    assert (status, row["m1"], row["utility"]) == (0, 0, {}) and "Quechua" in notes
    assert "place:Kenya+Namibia" in row["signature"]
    assert command("score", path, "--region", "Oceania")[0] == 0
    status, _, message = command("compare", path, "--country", "Nigerai")
    assert status == 2 and "Nigeria" in message


@pytest.mark.usefixtures("no_2020_list")
def test_the_files_for_a_paper_keep_names_as_text_and_spare_edits(command, tmp_path):
    name, out = "=a_b|<i>&$x$", tmp_path / "paper"
    table = pd.DataFrame({name: A, "B": B}).rename_axis(index="language", columns="system")
    rows = table.stack().rename("accuracy").dropna().reset_index()
    pd.concat([rows.assign(task=task) for task in ("qa", "nli")]).to_csv(path := tmp_path / "r.csv")
    status, _, notes = command("compare", path, "--test-size", 96, "--out", out)
    assert status == 0 and "lacks the classes of 2020" in notes
    text = {
        each.name: each.read_text("utf-8-sig")
        for each in out.glob("*.*")
        if each.is_file() and each.suffix != ".pdf"
    }
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\&\$x\$ & 5" in text["systems.tex"]
    assert r"| =a\_b\|\<i\>\&\$x\$ | 5" in text["systems.md"]
    assert pd.read_csv(io.StringIO(text["systems.csv"]))["system"].tolist() == [f"'{name}", "B"]
    # English, Hindi, Swahili, Turkish and Yoruba. A half of 96 items has an error of 5 points.
    assert "| **0.900** ±0.063 | 0.700 ±0.090 | **0.600** ±0.096 |" in text["scores.md"]
    assert r"B & 0.800$_{\pm0.080}$ & \textbf{0.800}$_{\pm0.080}$ & 0.300" in text["scores.tex"]
    assert "| 5 | 0.620 ±0.089 | **0.00044** ±0.00006 |" in text["systems.md"]
    assert "=a_b|&lt;i&gt;&amp;$x$" in text["systems.svg"]
    assert sorted(pd.read_csv(io.StringIO(text["languages.csv"]))["code"]) == sorted(A)
    assert r"\citep{blasi2022}" in text["methods.tex"] and "snapshot:" in text["methods.md"]
    (out / "methods.tex").write_text("mine")
    status, _, message = command("compare", path, "--out", out)
    assert status == 2 and "methods.tex" in message and (out / "methods.tex").read_text() == "mine"


def test_python_is_told_what_was_left_out(caplog):
    compare({"A": {"en": 0.9, "la": 0.5}, "B": {"en": 0.8}})
    assert "Latin [lat]" in caplog.text
