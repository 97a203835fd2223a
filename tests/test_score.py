import csv
import io
import json
import re
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity import global_utility, languages, score, sources
from langequity.errors import UserError
from langequity.paths import PROJECT
from langequity.scoring.output import as_json
from langequity.tables.benchmarks import BENCHMARKS, system_utility
from openpyxl import Workbook

from tests.score_helpers import by_entry, noted, read, utility

CLEAN = "language,accuracy\nspa,0.85\nyor,0.55\nnan,0.4\nnob,0.75\n"
EXPECTED = {"spa": 0.85, "yor": 0.55, "nan": 0.4, "nob": 0.75}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")

    def write(content, name="results.csv"):
        if not isinstance(content, str):
            content, name = json.dumps(content), "results.json"
        (folder / name).write_text(content, encoding="utf-8")
        return folder / name

    return write


def test_the_command_keeps_its_json_contract(save, command):
    status, output, _ = command("score", save(CLEAN), "--json")
    (result,) = json.loads(output)
    speakers, scores = languages()["speakers"], pd.Series(EXPECTED)
    assert (status, result["utility"]) == (0, EXPECTED)
    assert result["m0"] == pytest.approx(2.55 / len(speakers))
    assert result["m1"] == pytest.approx(global_utility(scores, speakers, tau=1))
    # The sum of differences over all pairs: 1.55 among the four, and each against every zero.
    differences = 1.55 + 2.55 * (len(speakers) - 4)
    assert result["gini"] == pytest.approx(differences / (len(speakers) * 2.55))
    assert result["speaker_coverage"] == pytest.approx(
        speakers[scores.index].sum() / speakers.sum()
    )
    settings = dict(part.split(":") for part in result["signature"].split("|"))
    assert {"tau", "normaliser", "universe", "unmeasured", "snapshot", "version"} <= set(settings)


def test_a_spreadsheet_gives_the_clean_result_to_the_last_digit(save):
    sheet = (
        "\ufeffSecond try, March;\r\n;\r\nLANGUAGE;Accuracy\r\nSpanish;85,0%\r\nYoruba;55,0%\r\n"
        "Min Nan Chinese;40,0%\r\nNorwegian Bokmål;75,0%\r\n;\r\n"
    )
    assert as_json(score(save(sheet))) == as_json(score(save(CLEAN)))


@pytest.mark.parametrize(
    "text",
    [
        "spa,0.85\nyor,0.55\nnan,0.4\nnob,0.75\n",
        "Es,Yo,Nan,Nb\n.85,.55,.4,.75\n",
        "id,Model,Size,es,yo,nan,no,Avg,std,n\n1,m,7,.85,.55,.4,.75,.6,.1,500\n",
        "language,es,yo,nan,nb,All\nm,.85,.55,.4,.75,.6\n",
        ",es,yo,nan,nb\nAya,.85,.55,.4,.75\n",
        "es,es_std,yo,yo_std,nan,nb\n.85,.1,.55,.1,.4,.75\n",
        "language,wer_std,wer_mean\nspa,1,15\nyor,2,45\nnan,2,60\nnob,1,25\n",
        ",cer\nspa,15\nyor,45\nnan,60\nnob,25\n",
        "Date,May\nSeed,3\nlanguage,mean,std\nspa,.85,.1\nyor,.55,.1\nnan,.4,.1\nnob,.75,.1\n",
        "Date,May\nSeed,3\nmodel,es,yo,nan,nb\nm,.85,.55,.4,.75\n",
        "model,age,spa,yor,nan,nob\nm,.6,.85,.55,.4,.75\n",
        "metric,spa,yor,nan,nob\nacc,85,55,40,75\n",
        "model,acc,spa_Latn-acc,yor_Latn-acc,nan_Hant-acc,nob_Latn-acc\nm,1,85,55,40,75\n",
        "model,toy_es,toy_yo,toy_nan,toy_nb\nm,.85,.55,.4,.75\n",
        ",test_lang,hours,Acc. (%)\n0,es,9,85\n1,yo,2,55\n2,nan,1,40\n3,nb,4,75\n4,Mean,4,64\n",
        "language,accuracy,sd,se\nspa,.85,.1,.01\nyor,.55,.1,.01\nnan,.4,.1,.01\nnob,.75,.1,.01\n",
        "WER by language\nlanguage,score\nspa,15\nyor,45\nnan,60\nnob,25\n",
        "Details,Values\nlanguage,accuracy\n,%\nspa,85\nyor,55\nnan,40\nnob,75\nall,64\n",
    ],
)
def test_every_layout_gives_the_same_utility(save, text):
    assert utility(read(save(text))) == EXPECTED


def test_python_objects_plain_json_and_workbooks(save, tmp_path):
    frame = pd.read_csv(io.StringIO(CLEAN), keep_default_na=False)
    with pd.ExcelWriter(tmp_path / "two.xlsx") as book:
        frame.head(1).to_excel(book, sheet_name="draft")
        frame.to_excel(book, sheet_name="final")
    for source in (frame, frame.set_index("language").T, EXPECTED, save(frame.to_dict("records"))):
        assert utility(read(source)) == EXPECTED
    assert utility(read(tmp_path / "two.xlsx", sheet="final")) == EXPECTED
    with pytest.raises(UserError, match="--sheet"):
        score(tmp_path / "two.xlsx")


def test_headings_that_are_codes_stay_languages(save):
    found = read(save("model,id,min,sd,mos,mos_Latn\nm,.1,.2,.3,.4,.5\n"))
    assert utility(found) == {"ind": 0.1, "min": 0.2, "snd": 0.3, "mos": 0.5}


def test_codes_that_are_also_headings_stay_rows(save):
    assert utility(read(save("lang,acc\nto,.1\niso,.2\n"))) == {"ton": 0.1, "iso": 0.2}


def test_systems_tasks_and_metrics_are_never_mixed(save):
    text = "system,task,metric,language,score\n" + (
        "A,qa,F1,en,80\na,qa,f1,de,60\nA,qa,EM,en,70\nA,asr,WER,en,10\nB,qa,F1,en,50\n"
    )
    assert read(save(text)) == {
        ("A", "asr"): {"eng": 0.9},
        ("A", "qa (F1)"): {"eng": 0.8, "deu": 0.6},
        ("A", "qa (exact match)"): {"eng": 0.7},
        ("B", "qa (F1)"): {"eng": 0.5},
    }
    assert utility(read(save(text), system="a", metric="em")) == {"eng": 0.7}


def test_two_rows_of_headings_and_several_files(save):
    report = score(save("Language,A,,B,\n,acc,f1,acc,f1\nen,.1,.2,.3,.4\n"))
    assert by_entry(report)["B", "accuracy"] == {"eng": 0.3}
    report = score([save(CLEAN, "first.csv"), save(CLEAN, "second.csv")])
    assert report.summary["system"].tolist() == ["first", "second"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("zh,0.7\ncmn,0.3", {"cmn": 0.7}),
        ("srp_Latn,0.3\nsrp_Cyrl,0.7", {"srp": 0.7}),
        ("Swahili,0.7\nswh,0.3", {"swh": 0.7}),
    ],
)
def test_labels_of_one_language_merge_and_say_so(save, rows, expected):
    found = read(save(f"language,accuracy\n{rows}\n"))
    assert utility(found) == expected and noted(found, "Merged", *expected)


def test_the_best_of_two_scripts_is_the_lower_error(save):
    assert utility(read(save("language,script,cer\nsr,Latn,30\nsr,Cyrl,20\n"))) == {"srp": 0.8}


def test_a_macrolanguage_and_another_member_are_two_languages():
    assert utility(read({"ar": 1, "ary": 0.3})) == {"arb": 1, "ary": 0.3}


def test_one_label_twice_is_refused_unless_a_rule_is_given(save):
    path = save("language,accuracy\nfa,0.2\nen,1\nFA,0.7\n")
    with pytest.raises(UserError, match=r"row 2 and row 4.*--repeats"):
        score(path)
    assert utility(read(path, repeats="mean"))["pes"] == 0.45
    assert utility(read(path, repeats="best"))["pes"] == 0.7


def test_empty_is_unmeasured_zero_is_measured_and_latin_has_no_demand(save):
    report = score(save("language,accuracy\ncmn,\neng,0\nhin,n/a\nlat,0.9\nfra,0.5\n"))
    (result,) = json.loads(as_json(report))
    assert (result["utility"], result["unmeasured"]) == ({"eng": 0, "fra": 0.5}, ["cmn", "hin"])
    assert noted(report, "unmeasured", "row 2") and noted(report, "Latin")
    statuses = report.next_languages.set_index("code")["status"]
    assert statuses[["cmn", "eng"]].tolist() == ["not in this test", "measured and poor"]


def test_an_unknown_label_is_refused_or_listed(save, command):
    path = save("language,accuracy\neng,0.9\nqqq,0.5\n")
    status, output, message = command("score", path)
    assert (status, output) == (2, "") and "row 3" in message and "--skip-unknown" in message
    status, _, message = command("score", path, "--skip-unknown")
    assert status == 0 and "'qqq' (row 3)" in message


@pytest.mark.parametrize("headings", ["language,code", "name,language"])
def test_a_name_that_contradicts_its_code_is_reported(save, headings):
    rows = "Shipibo-Konibo,shi,0.5\nArabic,arz,0.4\nChinese (Simplified),zh,0.3\nNorwegian,nn,0.2"
    found = read(save(f"{headings},accuracy\n{rows}\n"))
    (clash,) = [note for note in found.notes if "Clash" in note]
    assert "row 2" in clash and "Tachelhit" in clash and "[shp]" in clash


def test_measuring_one_more_language_never_lowers_m(save):
    report = score(save("system,en,yo\nA,0.8,\nB,0.8,0.2\n"))
    curves = report.curve.pivot(index="tau", columns="system", values="m")
    assert (curves["B"] > curves["A"]).all()
    assert report.summary["mean"].tolist() == [0.8, 0.5]


@pytest.mark.parametrize(
    ("heading", "scores", "options", "expected"),
    [
        ("cer", (4, 165.8), {}, (0.96, 0)),
        ("WER", (0.8, 140), {}, (0.992, 0)),
        ("wer", (0.2, 0.9), {}, (0.8, 0.1)),
        ("wer", (0.2, 1.4), {"scale": 1}, (0.8, 0)),
        ("BLEU", (35, 77), {}, (0.5, 1)),
        ("bleu", (0.35, 0.07), {"scale": 1}, (0.5, 0.1)),
        ("chrF++", (35, 70), {}, (0.35, 0.7)),
        ("spearman", (0.5, -0.2), {}, (0.5, 0)),
        ("mos", (4, 2), {"bounds": (1, 5)}, (0.75, 0.25)),
        ("perplexity", (10, 200), {"bounds": (110, 10)}, (1, 0)),
        ("slips", (2, 5), {"scale": 10, "direction": "lower"}, (0.8, 0.5)),
        ("my model", (20, 50), {"metric": "cer"}, (0.8, 0.5)),
    ],
)
def test_scale_and_direction(heading, scores, options, expected):
    found = read(pd.Series(scores, index=["en", "yo"], name=heading), **options)
    assert tuple(utility(found).values()) == expected


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("language,score\nen,35\n", {}, "--metric.*--scale"),
        ("language,slips\nen,0.3\n", {}, "--direction"),
        ("language,score ↓\nen,0.3\n", {}, "--direction"),
        ("language,perplexity\nen,12\n", {}, "--bounds"),
        ("language,wer\nen,0.2\nyo,1.4\n", {}, "--scale"),
        ("language,acc\nen,0.9\nde,0.8\nyo,60\n", {}, "row 3.*0.8 to 60.*--scale"),
        ("language,acc\nen,90%\nyo,0.6\n", {}, "row 3.*--scale"),
        ("model,en,yo\nA,90,60\nB,0.9,0.6\n", {"metric": "bleu"}, "--scale"),
        ("language,acc\nen,90\nyo,160\n", {}, "row 3: 160"),
        ("language,acc\nen,-0.1\n", {}, "row 2"),
        ("language,acc\nen,#DIV/0!\n", {}, "row 2.*not a number"),
        ("language,acc\nen,\n", {}, "no language has a score"),
        ("language,acc\nla,1\n", {}, "no living language"),
        ("language,acc,n\nen,1,0\n", {}, "sample size"),
        ("language,acc,se\nen,0.9,1.2\n", {}, "standard error"),
        ("language,acc,se\nen,90%,0.01\n", {}, "percent sign"),
        ("language,1-WER\nen,0.8\n", {}, "--direction"),
        ("1-WER by language\nmodel,en,sw\nA,0.9,0.6\n", {}, "--direction"),
        ("qqq,0.8\nen,0.5\n", {}, "row 1: unknown"),
        ("language,a,language,b\nen,1,de,1\n", {}, "side by side"),
        ("system,language,acc\nA,en,1\n,yo,1\n", {}, "row 3: no system"),
        ("model,en,Swahilli\nA,.1,.2\n", {}, "column 'Swahilli'.*Swahili"),
        ("item,price\nbread,2\n", {}, "found no languages"),
        ("en,de,fr,es,zh,yo,ha,so,wo\n.1,.1,.1,.1,.1,.6,.5,.7,.8\n", {}, "--direction"),
        (CLEAN, {"above_chance": True}, "--choices"),
        (CLEAN, {"direction": "lower"}, "contradicts"),
        (CLEAN, {"metric": "bleu"}, "unknown metric"),
        (CLEAN, {"tau": 1.5}, "tau"),
        (CLEAN, {"choices": 1}, "--choices"),
        (CLEAN, {"bounds": (1, 1)}, "--bounds"),
        (CLEAN, {"benchmark": "Belebel"}, "Belebele"),
        (CLEAN, {"metrik": "acc"}, "metric"),
    ],
)
def test_what_cannot_be_told_is_asked(save, text, options, message):
    with pytest.raises(UserError, match=message):
        score(save(text), **options)


def test_chance_counts_unless_it_is_removed_and_the_signature_says_which(save):
    path = save("language,accuracy\nen,0.625\nyo,0.25\n")
    kept, removed = score(path, choices=4), score(path, choices=4, above_chance=True)
    assert (utility(kept), utility(removed)) == (
        {"eng": 0.625, "yor": 0.25},
        {"eng": 0.5, "yor": 0},
    )
    assert "chance:kept" in kept.summary["signature"][0]
    assert "chance:removed(0.25)" in removed.summary["signature"][0]


def test_the_scores_settle_a_thousands_separator_in_the_sample_size(save):
    rows = ["en\t0.5\t1200", "en\t0,5\t1.200", "en\t0.5\t1,200"]
    lows = {score(save(f"language\tacc\tn\n{row}")).languages["low"][0] for row in rows}
    assert list(lows) == [pytest.approx(0.5 - 1.96 * 0.5 / 1204**0.5, abs=1e-5)]


def test_intervals_come_from_errors_or_sample_sizes(save):
    report = score(save("language,acc,acc_stderr\nen,80,3\nyo,50,4\n"))
    assert report.languages["low"][0] == pytest.approx(0.8 - 1.96 * 0.03, abs=1e-5)
    width = report.summary["m0_high"][0] - report.summary["m0"][0]
    assert width == pytest.approx(1.96 * (0.03 + 0.04) / len(languages()), rel=1e-4)
    sized = score(save("language,acc,n\nen,0.5,96\nfr,1,10\nyo,0.5,\n"))
    assert sized.languages["high"][0] == pytest.approx(0.5 + 1.96 * 0.05, abs=1e-5)
    assert sized.languages["low"][1] < 1 and sized.summary["m1_low"].isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "source,target,chrf\nen,id,50\nen,yo,20\nyo,en,30\n",
        "direction,chrf\neng_Latn-ind_Latn,50\neng_Latn-yor_Latn,20\nyor_Latn-eng_Latn,30\n",
        "language,chrf\nen-id,50\nen-yo,20\nyo-en,30\n",
        "metric,En→Id,en2yo,Yoruba to English\nchrf,50,20,30\n",
        "chrF,en,id,yo\nen,,50,20\nyo,30,,\n",
    ],
)
def test_pairs_give_a_task_for_each_direction(save, text):
    found = {task: each for (_, task), each in read(save(text)).items()}
    assert found == {"from English": {"ind": 0.5, "yor": 0.2}, "into English": {"yor": 0.3}}


def test_pairs_without_a_shared_language_are_averaged(save):
    path = save("pair,chrf\nde-fr,60\nde-es,40\nfr-yo,10\nsrp_Latn-srp_Cyrl,99\n")
    assert read(path)["your system", "from each language"] == {"deu": 0.5, "fra": 0.1}
    report = score(path, hub="German")
    assert utility(report) == {"fra": 0.6, "spa": 0.4} and noted(report, "without German", "fr→yo")
    assert "deu" not in report.next_languages["code"].tolist()


def test_regional_tags_are_not_pairs():
    assert utility(read({"pt-br": 0.5, "fr-CA": 0.4, "de": 0.3})).keys() == {"por", "fra", "deu"}


@pytest.mark.parametrize(
    "text",
    ["[1]", "{", "{}", '{"en": 0.1, "en": 0.2}', '{"results": {"a_de": {"acc": "high"}}}'],
)
def test_other_json_is_refused(save, text):
    with pytest.raises(UserError, match=r"odd\.json"):
        score(save(text, "odd.json"))


@pytest.mark.upstream
def test_published_systems_are_compared_on_shared_languages_and_like_metrics():
    theirs = system_utility("Belebele", "Llama 2 7B", correct_chance=False)
    mine = pd.Series({"eng": 0.9, "yor": 0.4, "dal": 1.0}, name="accuracy")
    row = score(mine, task="belebele").published.set_index("published_system").loc["Llama 2 7B"]
    assert (row["shared_languages"], row["mean"]) == (2, pytest.approx(0.65))
    assert row["published_mean"] == pytest.approx(theirs[["eng", "yor"]].mean())
    shared = languages()["speakers"][["eng", "yor"]]
    assert row["weighted_mean"] == pytest.approx(global_utility(mine[:2], shared, tau=1))
    assert score(mine.rename("f1"), task="belebele").published.empty
    assert score(mine, task="afrixnli").published.empty


def test_means_by_group():
    groups = score({"eng": 0.9, "deu": 0.5, "yor": 0.2}).groups.set_index(["by", "group"])
    size = (languages()["family"] == "Indo-European").sum()
    family = groups.sort_index().loc[("family", "Indo-European")]
    assert family[["measured", "mean_measured", "mean_all"]].tolist() == pytest.approx(
        [2, 0.7, 1.4 / size]
    )
    by_class = groups.xs("class")
    assert by_class["languages"].sum() == len(languages()) and pd.isna(
        by_class["mean_measured"]["0"]
    )


def test_a_users_text_stays_text(save, command):
    path = save('system,language,acc\n"=1+1 \\input{x} 5% & \x1b[31m",en,0.5\n[b]_,en,0.5\n')
    rows = list(csv.reader(io.StringIO(command("score", path, "--csv")[1])))
    assert rows[1][0].startswith("'=1+1")
    latex = command("score", path, "--latex")[1]
    assert r"\textbackslash{}input\{x\} 5\% \&" in latex and "\n{[}b{]}\\_ &" in latex
    assert "\x1b" not in command("score", path)[1] + latex + rows[1][0]


def test_latex_has_a_stand_in_for_letters_that_pdflatex_lacks(save, command):
    latex = command("score", save("language,acc\nnmn,0.5\n"), "--latex", "--table", "languages")[1]
    assert r"\ifdefined\Umathcode ǃ\else !\fi{}X" in latex


def test_each_table_and_the_citations_print(save, command):
    assert "Min Nan Chinese" in command("score", save(CLEAN))[1]
    assert len(command("score", save(CLEAN), "--csv", "--table", "curve")[1].splitlines()) == 12
    assert "blasi2022" in command("score", save(CLEAN), "--bibtex")[1]
    assert command("score", save(CLEAN), "--table", "published")[0] == 0


def test_scoring_loads_nothing_slow(save):
    code = "import sys, langequity.cli as c; c.main(['score', sys.argv[1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, save(CLEAN)], text=True).split()
    assert "Signature:" in loaded
    assert not {"scipy", "matplotlib", "IPython", "python_calamine", "networkx"} & set(loaded)


@settings(max_examples=12)
@given(
    scores=st.dictionaries(
        st.sampled_from(["eng", "nan", "ind", "min", "snd", "gaa", "ewe"]),
        st.lists(st.integers(2, 100), min_size=2, max_size=2),
        min_size=1,
    ),
    layout=st.sampled_from(["long", "rows", "columns"]),
    separator=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
    scale=st.sampled_from([1, 100]),
)
def test_any_layout_and_dialect_gives_back_the_scores(
    save, scores, layout, separator, decimal, scale
):
    wide = pd.DataFrame(scores, index=["first", "second"]) / 100
    table = {
        "long": wide.stack().rename_axis(["model", "lang"]).rename("score"),
        "rows": wide.T,
        "columns": wide,
    }[layout]
    text = (table * scale).to_csv(sep=separator, decimal=decimal, float_format="%.2f")
    found = read(save(text), metric="accuracy")
    assert found == {(system, "accuracy"): row.to_dict() for system, row in wide.iterrows()}


_CELLS = ["", "en", "de-en", "language", "acc", "model", "n", "0.5", "70", "x", "target", "Avg"]


@given(st.lists(st.lists(st.sampled_from(_CELLS), max_size=4), max_size=4))
def test_any_table_is_scored_or_refused_but_never_crashes(save, rows):
    try:
        report = score(save("\n".join(map(",".join, rows))))
    except UserError as error:
        assert "results.csv" in str(error)
    else:
        assert report.summary["m1"].between(0, 1).all()


@pytest.mark.upstream
@pytest.mark.parametrize(
    ("source", "pattern", "options", "benchmark", "published"),
    [
        (
            "emma500",
            "*belebele.csv",
            {"system": "Llama 2 7B", "metric": "acc"},
            "Belebele",
            "Llama 2 7B",
        ),
        ("emma500", "*SIB-200.csv", {"system": "gemma-2-9b"}, "SIB-200", "Gemma 2 9B"),
        ("omnilingual", "*.csv", {"benchmark": "speech recognition"}, "Speech recognition", None),
        ("nllb", "*.tsv", {"metric": "spbleu"}, "FLORES from English", None),
        ("lm-eval", "*xglm*", {}, "XNLI", "XGLM 7.5B"),
        ("lm-eval", "*qwen*", {"task": "xnli"}, "XNLI", None),
        ("mteb", "*/XNLI.json", {}, "XNLI pairs", None),
        ("mteb", "*BelebeleRetrieval.json", {}, "Belebele retrieval", None),
    ],
)
def test_real_files_agree_with_their_own_readers(source, pattern, options, benchmark, published):
    (path,) = sources.listing(source, pattern)
    report = score(sources.fetch(source, path), **options)
    task = report.summary["task"][0]
    mine = report.languages[report.languages["task"] == task].set_index("code")["utility"]
    theirs = system_utility(benchmark, published, correct_chance=False)
    theirs = theirs.drop("eng") if BENCHMARKS[benchmark].paired else theirs
    assert mine.to_dict() == pytest.approx(theirs.to_dict(), abs=0.0051)
    assert report.published["benchmark"][0] == benchmark


@pytest.mark.parametrize(
    "text",
    [
        "language,accuracy\nSpanish (es),85\nyo [Yoruba],55\n",
        "language,accuracy\nspa,85.0 ± 0.3\nyor,55±1\n",
        "language,accuracy\nspa,85 +/- 2%\nyor,55% (± 1%)\n",
        "| language | accuracy |\n|---|---|\n| spa | **85.0** |\n| yor | 55† |\n",
        "language,accuracy\nspa,0.85\nlanguage,accuracy\nyor,0.55\n",
        "language,accuracy\nspa,0.85\nyor,0.55\n\nFrom the run of May\n",
        "treebank,LAS\nes_gsd,85\nUD_Yoruba-YTB,55\n",
        "language,spa,yor\nWER,15,45\n",
        {"language": ["spa", "yor"], "accuracy": [0.85, 0.55]},
    ],
)
def test_tables_as_papers_and_scripts_write_them(save, text):
    assert utility(read(save(text))) == {"spa": 0.85, "yor": 0.55}


def test_a_name_and_a_code_in_one_label_must_agree(save):
    with pytest.raises(UserError, match="row 2"):
        score(save("language,accuracy\nSpanish (sw),0.5\n"))


def test_json_lines_are_records(save):
    line = '{"language": "spa", "accuracy": 0.85}\n'
    assert utility(read(save(line, "results.jsonl"))) == {"spa": 0.85}
    with pytest.raises(UserError, match="line 3"):
        score(save(f"{line}\n{{oops\n", "results.jsonl"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_need_not_be_utf8(save):
    files = [save(CLEAN, "caf\udce9.csv"), save(CLEAN)]
    assert set(score(files).summary["system"]) == {"caf\ufffd", "results"}


def test_merged_cells_in_a_workbook_cover_their_rows_and_columns(tmp_path):
    index = pd.MultiIndex.from_product([["A", "B"], ["spa", "yor"]], names=["system", "language"])
    pd.DataFrame({"accuracy": [0.9, 0.6, 0.8, 0.5]}, index).to_excel(tmp_path / "long.xlsx")
    assert read(tmp_path / "long.xlsx")["B", "accuracy"] == {"spa": 0.8, "yor": 0.5}
    book = Workbook()
    for row in [["Language", "A", None, "B"], [None, *["acc", "F1"] * 2], ["spa", 90, 80, 70, 60]]:
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:E1"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "wide.xlsx")
    assert read(tmp_path / "wide.xlsx")["B", "F1"] == {"spa": 0.6}


@pytest.mark.parametrize(
    ("metric", "scores"),
    [
        ("wer", [0.05, 0.07, 0.09, 0.35, 0.2, 0.95, 1.4, 5.3]),
        ("wer", [1.4, 1.2, 1.03, 1.15]),
        ("wer", [0.05, 0.35, 120]),
        ("cer", [0.05, 0.9, 25]),
        ("cer", [0.4, 0.8]),
        ("bleu", [0.4, 0.3, 0.9]),
        ("f1", [90, 85, 0.6]),
    ],
)
def test_two_readings_of_a_scale_are_asked_about(metric, scores):
    results = dict(zip(["en", "de", "fr", "sw", "hi", "yo", "am", "my"], scores, strict=False))
    with pytest.raises(UserError, match="--scale 1 or --scale 100"):
        score(results, metric=metric)


def test_a_scale_is_decided_for_each_system_even_if_it_is_chosen_alone(save):
    path = save("system,en,sw,yo\nA,5.1,35,80\nB,0.06,0.4,0.9\n")
    for system in ("", "B"):
        with pytest.raises(UserError, match=r"WER of B.*--scale"):
            score(path, metric="wer", system=system)
    assert utility(read(path, metric="wer", system="A"))["yor"] == 0.2
    assert utility(read(path, metric="wer", system="B", scale=1))["yor"] == 0.1
    assert utility(read({"en": 35, "quy": 0.7}, metric="bleu")) == {"eng": 0.5, "quy": 0.01}


@pytest.mark.parametrize(
    ("labels", "codes"),
    [("de_de it_it pt_br ko_kr", "deu ita por kor"), ("hi_in ta_in bn_in", "hin tam ben")],
)
def test_locales_are_not_pairs(labels, codes):
    assert set(utility(read(dict.fromkeys(labels.split(), 0.5)))) == set(codes.split())


@pytest.mark.parametrize("labels", [["hi_in", "ta_in", "en_de"], ["en-id", "en-ms"]])
def test_labels_that_may_be_pairs_or_locales_are_asked_about(labels):
    with pytest.raises(UserError, match="'pair' or 'locale'"):
        score(dict.fromkeys(labels, 0.5))


@pytest.mark.parametrize("labels", ["en,sw", "eng,swh"])
def test_other_figures_beside_languages_are_named_and_not_scored(save, labels):
    others = ["gap", "dev", "Gap", "ram", "seed", "n_shots", "lr", "Δ"]
    others += ["time", "Latency (ms)", "train_time_s", "Params (B)"]
    found = read(save(f"model,{labels},{','.join(others)}\nA,0.9,0.6{',0.25' * len(others)}\n"))
    assert utility(found) == {"eng": 0.9, "swh": 0.6} and noted(found, *map(repr, others))


def test_headings_that_spell_small_languages_are_no_matrix(save):
    found = read(save("language,ner,pos\nen,0.9,0.8\nsw,0.6,0.5\n"))
    assert found["ner", "score"] == {"eng": 0.9, "swh": 0.6}


@pytest.mark.parametrize("corner", ["target", "tgt \\ src"])
def test_a_matrix_may_have_targets_in_its_rows(save, corner):
    found = read(save(f"{corner},en,de\nen,-,35\nde,28,-\n"), metric="bleu")
    assert found["your system", "into English"] == {"deu": 0.5}
    assert found["your system", "from English"] == {"deu": 0.4}


@pytest.mark.parametrize(
    "text",
    [
        "model,{0},hau,ber_Latn,avg\nA,1,60,30,45\nA,2,64,31,47.5\n",
        "model,{0},language,f1\nA,1,hau,60\nA,1,ber_Latn,30\nA,2,hau,64\nA,2,ber_Latn,31\n",
    ],
)
@pytest.mark.parametrize("setting", ["prompt", "beams"])
def test_a_setting_tells_runs_apart_and_repeats_pools_them(save, text, setting):
    path = save(text.format(setting))
    found = read(path, metric="f1", system="A")
    assert found == {
        (f"A ({setting} 1)", "F1"): {"hau": 0.6},
        (f"A ({setting} 2)", "F1"): {"hau": 0.64},
    }
    assert noted(found, "groups of languages", "ber_Latn")
    assert utility(read(path, metric="f1", system=f"A ({setting} 2)")) == {"hau": 0.64}
    assert read(path, metric="f1", repeats="mean") == {("A", "F1"): {"hau": 0.62}}


def test_neither_an_idle_setting_nor_a_remark_makes_runs(save):
    report = score(save("model,prompt,en\nA,1,0.5\nB,3,0.6\n"))
    assert report.summary["system"].tolist() == ["A", "B"]
    with pytest.raises(UserError, match="two scores"):
        score(save("language,acc,remark\nen,0.5,\nsw,0.4,\nen,0.6,again\n"))


def test_a_metric_in_the_files_name_counts_unless_an_option_overrules_it(save):
    path = save("model,en,sw\nA,10,40\n", "asr - test-WER-v2.csv")
    assert utility(read(path)) == {"eng": 0.9, "swh": 0.6}
    assert utility(read(path, metric="accuracy")) == {"eng": 0.1, "swh": 0.4}
    found = read([path, save("model,en\nB,70\n", "chrf.csv")], metric="chrf")
    assert utility(found) == {"eng": 0.7} and noted(found, "Left out", path.name)


def test_a_pair_may_start_with_mossi(save):
    found = read(save("model,mos_Latn-eng_Latn,yor_Latn-eng_Latn\nA,20,30\n"), metric="chrf")
    assert utility(found) == {"mos": 0.2, "yor": 0.3}


def test_a_metric_that_is_also_a_code_makes_no_pair(save):
    assert utility(read(save("model,Avg,en-acc\nA,80,80\n"))) == {"eng": 0.8}
    found = read(save("model,fr-mos,fr-wol\nA,20,30\n"), metric="chrf")
    assert found == {("A", "from French"): {"mos": 0.2, "wol": 0.3}}


def test_a_wide_table_keeps_each_languages_error_and_size(save):
    report = score(save("model,n,en-acc,stderr,sw-acc,stderr\nA,500,80,3,50,4\n"))
    assert report.languages[["stderr", "n"]].to_numpy().tolist() == [[0.03, 500], [0.04, 500]]


def test_several_systems_can_be_chosen_and_the_rest_are_named(save, command):
    path = save("system,en\nA,0.9\nB,0.8\nC,0.7\n")
    _, output, notes = command("score", path, "--system", "A", "--system", "B", "--json")
    assert [each["system"] for each in json.loads(output)] == ["A", "B"] and "'C'" in notes
    assert len(score(path, system=("A", "B")).summary) == 2
    assert command("score", path, "--metric", "acc", "--metric", "f1")[0] == 2


def test_records_and_lists_of_tables():
    records = [{"language": code, "accuracy": value} for code, value in EXPECTED.items()]
    assert utility(read(records)) == EXPECTED
    assert utility(read(records[:1])) == {"spa": 0.85}
    assert len(score([pd.Series(EXPECTED), pd.Series(EXPECTED) / 2]).summary) == 2


@pytest.mark.parametrize(
    ("results", "options"),
    [
        *((each, {}) for each in (None, 5, [], [1], {}, {1: 2}, {"en": [1, 2], "sw": 1}, "a\0b")),
        *((EXPECTED, {name: [1]}) for name in ("tau", "metric", "bounds", "speakers", "repeats")),
    ],
)
def test_input_of_the_wrong_kind_is_a_users_error(results, options):
    with pytest.raises(UserError):
        score(results, **options)


def test_a_users_own_speaker_counts(save, command):
    own = score({"yo": 1}, speakers=pd.Series({"yor": 1e9})).summary.iloc[0]
    others = languages()["speakers"].drop("yor").sum()
    assert own["m1"] == pytest.approx(1e9 / (1e9 + others))
    assert "|speakers:own|" in own["signature"]
    counts = save("language,speakers\nyor,1000000000\n", "counts.csv")
    output = command("score", save("language,acc\nyo,1\n"), "--speakers", counts, "--json")[1]
    assert json.loads(output)[0]["m1"] == own["m1"]


def test_a_report_displays_briefly_and_as_text():
    shown = repr(score(EXPECTED, system="a\x1b[31m"))
    assert "Signature" in shown and "\x1b" not in shown and len(shown.splitlines()) < 10


def test_the_manual_shows_the_report_that_the_command_prints(save, command):
    manual = (PROJECT / "docs/score.md").read_text(encoding="utf-8")
    given, shown = re.search(
        r"accuracies of (.+), the report begins:\s+```text\n([^`]+)", manual
    ).groups()
    rows = [f"{name},{value}" for value, name in re.findall(r"(\d+) in (\w+)", given)]
    assert len(rows) == 3 and len(shown.splitlines()) == 2
    assert command("score", save("\n".join(["language,accuracy", *rows])))[1].startswith(shown)


@pytest.mark.upstream
def test_the_other_tables_of_emma500_are_scored():
    paths = [
        path for path in sources.listing("emma500", "*.csv") if not re.search("belebele|SIB", path)
    ]
    for path in paths:
        file = sources.fetch("emma500", path)
        report = score(file, metric="" if "chrF" in path else "accuracy")
        assert set(report.record["system"].unique()) == set(pd.read_csv(file)["Model"].str.strip())
    assert len(paths) > 1


def test_a_trailing_remark_is_no_system_and_a_run_is_not_rundi(save):
    found = read(save("run,en,sw,remark\n42,0.5,0.4,\n43,0.6,0.5,again\n"), repeats="best")
    assert found == {("your system", "score"): {"eng": 0.6, "swh": 0.5}}
    assert "run" in utility(read(save("model,hau,run,yor\nA,50,60,70\n"), metric="f1"))


@pytest.mark.parametrize("metric", ["wer", "bleu", "accuracy"])
def test_an_exported_table_gives_back_its_utilities(save, command, metric):
    path = save(f"language,{metric}\nen,35\nsw,14\n")
    exported = command("score", path, "--csv", "--table", "languages")[1]
    assert read(save(exported, "exported.csv")) == read(path)


def test_a_heading_and_a_row_that_name_two_metrics(save):
    text = "language,metric,{}\nen,{},0.7\n"
    assert utility(read(save(text.format("utility", "wer")))) == {"eng": 0.7}
    assert utility(read(save(text.format("WER", "wer")))) == {"eng": 0.3}
    with pytest.raises(UserError, match="heading says accuracy, but the row says wer"):
        score(save(text.format("accuracy", "wer")))


def test_an_expense_is_no_system_and_a_learning_rate_tells_runs_apart(save):
    report = score(save("language,A,B,time\nen,0.5,0.3,0.2\n"))
    assert report.summary["system"].tolist() == ["A", "B"] and noted(report, "'time'")
    assert utility(read(save("language,time\nen,2\n"), bounds=(10, 0))) == {"eng": 0.8}
    report = score(save("model,lr,en,sw\nA,0.1,0.5,0.4\nA,0.01,0.6,0.3\n"))
    assert by_entry(report)["A (lr 0.01)", "score"] == {"eng": 0.6, "swh": 0.3}


@pytest.mark.parametrize("heading", ["wer_reduction", "acc drop", "f1_gap", "acc_var"])
def test_a_change_in_a_metric_is_not_that_metric(save, heading):
    with pytest.raises(UserError, match="no column of scores"):
        score(save(f"language,{heading}\nen,0.9\n"))


ONE = {("A", "accuracy"): {"eng": 0.8, "swh": 0.5}}
TWO_TASKS = {("A", "ner"): {"eng": 0.8, "swh": 0.5}, ("A", "pos"): {"eng": 0.9, "swh": 0.7}}
PAGE = """# Our model

| File | Size |
|---|---|
| [a](a.zip) | 12 |

Accuracy on our test:

Model | en | sw
---|---|---
`A` | <u>80</u> | **50**<sup>1</sup>

To repeat this, run

```
make scores, twice
```
"""


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("model,bs,age,en,sw\nA,32,3,80,50\n", ONE),
        ("model,en,en_n,sw,sw_n,en_time\nA,80,600,50,700,3\n", ONE),
        ("language,A\nEnglish (not translated),80\nSwahili†,50\n", ONE),
        (
            "model,eng,swh,eng ms,swh ms\nA,80,50,70,40\n",
            ONE | {("A", "ms"): {"eng": 0.7, "swh": 0.4}},
        ),
        ("model,en_ner,sw_ner,en_pos,sw_pos\nA,80,50,90,70\n", TWO_TASKS),
        ("model,ner_en,ner_sw,pos_en,pos_sw\nA,80,50,90,70\n", TWO_TASKS),
        ("task,old,new\nner_en,80,\nner_sw,50,\n", {("old", "ner"): {"eng": 0.8, "swh": 0.5}}),
        ("task,A\nner_en,80\nner_sw,50\npos_en,90\npos_sw,70\n", TWO_TASKS),
        (
            "language,A,langid\nen,80,90\nsw,50,70\n",
            ONE | {("langid", "accuracy"): {"eng": 0.9, "swh": 0.7}},
        ),
        ("lang,A_acc_mean,A_acc_std\nen,80,1\nsw,50,2\n", ONE),
        (PAGE, ONE),
        (
            "<table><tr><th>Model</th><th>en</th><th>sw</th></tr>\n\n<tr><td>A</td><td>80</td><td>50</td></tr></table>",
            ONE,
        ),
        ({"results": {"A": {"ner": {"en": 80, "sw": 50}, "pos": {"en": 90, "sw": 70}}}}, TWO_TASKS),
        ({"ner": {"A": {"en": 80, "sw": 50}}, "pos": {"A": {"en": 90, "sw": 70}}}, TWO_TASKS),
        (
            {
                "en": {"ner": {"A": 80}, "pos": {"A": 90}},
                "sw": {"ner": {"A": 50}, "pos": {"A": 70}},
            },
            TWO_TASKS,
        ),
        (
            {
                "model": "A",
                "config": {"lr": 0.1},
                "per_language": {"en": {"acc": 80}, "sw": {"acc": 50}},
            },
            ONE,
        ),
        (
            {
                "A": [
                    {"lang": "en", "metrics": {"acc": 80}, "config": {"lr": 1}},
                    {"lang": "sw", "metrics": {"acc": 50}},
                ]
            },
            ONE,
        ),
        ({"model": "A", "en_accuracy": 80, "sw_accuracy": 50, "epoch": 3}, ONE),
    ],
)
def test_headings_pages_and_nested_keys_are_read_as_meant(save, content, expected):
    assert read(save(content, "results.txt"), metric="accuracy") == expected


@pytest.mark.parametrize("names", [("old", "new"), ("Aya", "pretrained"), ("Aya", "Yi", "Phi")])
def test_a_system_s_key_may_look_like_a_language_or_a_test(names):
    by_metric = {code: {"acc": value} for code, value in EXPECTED.items()}
    by_system = {code: dict.fromkeys(names, value) for code, value in EXPECTED.items()}
    for results in (dict.fromkeys(names, EXPECTED), dict.fromkeys(names, by_metric), by_system):
        assert read(results, metric="acc") == {(name, "accuracy"): EXPECTED for name in names}


@pytest.mark.parametrize("names", ["old,new", "ner,pos", "Aya,Phi"])
def test_headings_that_all_name_runs_are_no_languages(save, names):
    found = read(save(f"source,{names}\nGerman,.5,.6\nFrench,.4,.7\n"), metric="acc")
    first, second = (found[name, "accuracy"] for name in names.split(","))
    assert (first, second) == ({"deu": 0.5, "fra": 0.4}, {"deu": 0.6, "fra": 0.7})
    with pytest.raises(UserError, match="Head the column of languages 'language'"):
        read(save(f"task,{names}\nde,.5,.6\nfr,.4,.7\n"), metric="acc")


def test_a_null_under_nested_keys_is_named_as_unmeasured():
    found = read({"A": {"en": {"acc": None}, "sw": {"acc": 0.5}}})
    assert utility(found) == {"swh": 0.5} and noted(found, "unmeasured", "English")


def test_small_languages_under_a_large_one_are_its_targets():
    found = read({"es": {"bzd": {"chrf": 20}, "cni": {"chrf": 30}}})
    assert found == {("your system", "from Spanish"): {"bzd": 0.2, "cni": 0.3}}


def test_settings_are_told_from_languages_by_their_values(save):
    text = "model,it,en,sw,ms\nA,1000,81.2,55.3,340\nB,2000,80.1,50.4,410\n"
    assert utility(read(save(text), metric="acc", system="A")) == {"eng": 0.812, "swh": 0.553}
    text = "model,bs,en,it\nA,61,81.2,70\nB,64,80.1,72\n"
    assert utility(read(save(text), metric="acc", system="B")).keys() == {"bos", "eng", "ita"}


def test_of_several_tables_on_a_page_one_is_chosen(save):
    second = "## QA (F1 / EM)\n\n| | en | sw |\n|-|-|-|\n| B | **80.0 / 60.0** | 50.0/30.0 |\n"
    path = save(f"{PAGE}\n{second}", "README.md")
    with pytest.raises(UserError, match=r"2 \(row 11, .*Accuracy.*3 \(row 23, 'QA.*--sheet"):
        score(path)
    assert read(path, sheet="2") == ONE
    assert read(path, sheet="3") == {
        ("B", "F1"): {"eng": 0.8, "swh": 0.5},
        ("B", "exact match"): {"eng": 0.6, "swh": 0.3},
    }


def test_two_numbers_in_a_cell_need_their_names(save):
    path = save("model,en,sw\nA,80.0/60.0,50.0/30.0\n")
    with pytest.raises(UserError, match=r"two numbers.*--metric F1/EM"):
        score(path)
    assert read(path, metric="EM/F1")["A", "F1"] == {"eng": 0.6, "swh": 0.3}


def test_subheadings_tell_runs_apart(save):
    found = read(save("model,en,sw\nZero-shot,,\nA,.8,.5\nTranslate-train,,\nA,.8,.7\n"))
    assert found["A (section Translate-train)", "score"] == {"eng": 0.8, "swh": 0.7}


def test_a_test_set_s_name_may_hold_the_pair(save):
    text = "testset,chrF\nTatoeba-test.hye-eng.hye.eng,0.5\nTatoeba-test.som-eng.som.eng,0.2\n"
    found = read(save(text))
    assert found == {("your system", "Tatoeba-test into English"): {"hye": 0.5, "som": 0.2}}


def test_a_script_picks_the_member_and_a_group_is_named():
    found = read({"aze_Arab": 0.9, "aze_Latn": 0.6, "pa-Arab": 0.5, "tzm_Tfng": 0.2, "kln": 0.1})
    assert utility(found) == {"azb": 0.9, "azj": 0.6, "pnb": 0.5, "zgh": 0.2, "sgc": 0.1}
    assert noted(found, "Kalenjin", "group", "Kipsigis")


def test_a_report_names_what_the_table_of_speakers_left_unused(save):
    path = save("language,speakers,remark\nYoruba,50000000,a census\n", "speakers.csv")
    assert noted(read(EXPECTED, speakers=path), "speakers.csv", "'remark'")
