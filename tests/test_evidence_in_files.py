"""What a file says beside its labels and numbers picks the reading, or is asked about."""

import json

import pytest
from langequity import languages
from langequity.advice.results import own_results
from langequity.errors import UserError
from langequity.inventory.counts import speaker_counts
from langequity.readers.costs import read_projects
from langequity.readers.own_products import own_products
from langequity.readers.own_speakers import own_speakers

from tests.score_helpers import read, utility

TABLE = "| language | A |\n|-|-|\n| Yoruba | 0.1 |\n"


@pytest.fixture
def save(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text.replace(" ; ", "\n"), encoding="utf-8")
        return tmp_path / name

    return write


def costs(path):
    return read_projects(path, names={"mt": "Translation"}, task="mt", goal=None)


def products(path):
    return own_products(path, names={"voice": "Voice"}, living=languages().index)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("language,script,A ; aze,Arab,90 ; aze,Latn,60", {"azb": 0.9, "azj": 0.6}),
        (
            "language,script,A ; Punjabi,Shahmukhi,40 ; Punjabi,Gurmukhi,50",
            {"pnb": 0.4, "pan": 0.5},
        ),
        ("language,script,A ; en,Latn,40 ; ga,Latn,50", {"eng": 0.4, "gle": 0.5}),
        ("language,script,A ; Hindi,Latin,40 ; Hindi,Devanagari,50", {"hin": 0.5}),
        ("language,dialect,A ; Arabic,Egyptian,50 ; Arabic,MSA,30", {"arz": 0.5, "arb": 0.3}),
        ("language,variety,A ; zh,Cantonese,50 ; de,Swiss,30", {"yue": 0.5, "gsw": 0.3}),
        ("language,country,A ; Persian,Afghanistan,50 ; Persian,Iran,90", {"prs": 0.5, "pes": 0.9}),
        ("language,A ; Kurdish (Kurmanji),50 ; Kurdish (Sorani),40", {"kmr": 0.5, "ckb": 0.4}),
        ("language,speakers (M),A ; sw,80,50", {"swh": 0.5}),
        ("model,mean,med,en,sw ; A,69,72,81,55", {"eng": 0.81, "swh": 0.55}),
    ],
)
def test_the_columns_beside_a_score_pick_its_language(save, text, expected):
    assert utility(read(save(text), metric="accuracy")) == expected


def test_headings_over_scores_are_systems_though_they_look_like_more(save):
    for names in (["Aya", "Phi", "Yi", "mT5"], ["dev", "test"]):
        text = f"language,{','.join(names)} ; de{',80' * len(names)} ; sw{',50' * len(names)}"
        found = read(save(text), metric="accuracy")
        assert found == {(name, "accuracy"): {"deu": 0.8, "swh": 0.5} for name in names}


def test_settings_in_json_are_no_system(save):
    content = {"config": {"bs": 32}, "results": {"de": 90, "sw": 60}}
    assert utility(read(save(json.dumps(content), "r.json"), metric="f1")) == {
        "deu": 0.9,
        "swh": 0.6,
    }


def test_a_page_says_which_way_its_scores_run(save):
    assert utility(read(save(TABLE + "\nTable 1: WER on FLEURS.", "r.md"))) == {"yor": 0.9}
    page = save("Lower is better.\n\n" + TABLE, "r.md")
    with pytest.raises(UserError, match="--direction"):
        read(page)
    assert utility(read(page, direction="lower")) == {"yor": 0.9}


def test_flags_footnotes_and_gains_are_no_obstacle(save):
    page = save("| Model | 🇩🇪 de | 🇰🇪 sw |\n|-|-|-|\n| A | 90 (+2.0) | 60[^1] |\n", "r.md")
    assert utility(read(page, metric="accuracy")) == {"deu": 0.9, "swh": 0.6}


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (speaker_counts, "Speakers (in 1000) ; language,speakers ; Somali,22000", "in full"),
        (speaker_counts, "Wazungumzaji, elfu ; language,speakers ; Somali,22000", "times ours"),
        (speaker_counts, "Kenyan census ; language,speakers ; Somali,9000000", "names Kenya"),
        (speaker_counts, "language,city,speakers ; Somali,Nairobi,800000", "'city' isn't read"),
        (speaker_counts, "Native speakers ; language,speakers ; Hausa,50000000", "first_language"),
        (costs, "language,cost,paid in ; Somali,100,dollars ; Hausa,200,naira", "side by side"),
        (costs, "language,cost,devise ; Somali,100,$ ; Hausa,200,₦", "side by side"),
        (costs, "Cost per hour ; language,cost,hours ; Somali,100,300", "whole cost"),
        (costs, "单位:万元 ; language,cost ; Somali,100", "in full"),
        (products, "Missing products ; language,kind ; Somali,tts", "yes or no"),
        (read, "language,chrF,stderr ; en,81,0.004", "another scale"),
    ],
)
def test_what_would_change_the_answer_is_asked_about(save, reader, text, message):
    with pytest.raises(UserError, match=message):
        reader(save(text))


def test_a_files_name_may_give_a_unit(save):
    with pytest.raises(UserError, match="millions"):
        speaker_counts(save("language,speakers ; Somali,22", "speakers_in_millions.csv"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("language,script,speakers ; Punjabi,Arab,9000", "pnb"),
        ("language,dialect,speakers ; Arabic,Egyptian,9000", "arz"),
        ("language,country,speakers ; Punjabi,Pakistan,9000", "pnb"),
        ("language,country,speakers ; French,Jersey,9000", "fra"),
        ("code,country,speakers ; pan,PK,9000", "pan"),
        ("language,speakers,note ; Swahili,9000,few L1 users", "swh"),
        ("language,L1,L2 ; Swahili,1000,8000", "swh"),
        ("First and second language speakers ; language,speakers ; Swahili,9000", "swh"),
    ],
)
def test_a_table_of_speakers_is_read_with_its_other_columns(save, text, code):
    table = own_speakers(save(text), living=languages().index)
    assert table[["code", "speakers"]].to_numpy().tolist() == [[code, 9000]]


def test_a_code_is_no_unit_and_a_remark_no_place(save):
    text = "code,tag,speakers,note ; ben,bn,900,our survey ; khk,mn,800,"
    assert speaker_counts(save(text, "speakers_bn.csv"))["ben"] == pytest.approx(900)


def test_a_metric_names_the_technology_only_if_nothing_else_does(save):
    assert set(own_results(save("task,language,cer ; OCR,Hausa,20"))["task"]) == {"OCR"}
    path = save("language,cer ; Hausa,20")
    assert set(own_results(path, tasks=["tts"])["task"]) == {"tts"}
    assert set(own_results(path, tasks=["mt"])["task"]) == {"asr"}


def test_one_currency_and_a_plain_no_are_read(save):
    for text in ("language,Budget (KES) ; Somali,100", "language,cost ; Somali,KSh 100"):
        assert costs(save(text))["cost"].tolist() == [100]
    table = products(save("language,kind,availability ; Somali,tts,none"))
    assert table["listed"].tolist() == [False]
