import csv
import io
import json
import re
import socket
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity import inventory, languages, load_table, pivot, sources
from langequity.errors import UserError
from langequity.profiles import describe, join_labels, joining, profiles
from langequity.readers.user_unused import collected
from langequity.tables.language_papers import papers_by_year
from langequity.tables.pivoting import edges
from langequity.tables.utility import task_utility


@pytest.fixture
def no_mirror(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path / "nothing"))


@pytest.fixture(scope="module")
def every_profile():
    return profiles(languages(living_only=False).index.tolist(), fetch=False)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_keeps_the_order_and_agrees_with_the_inventory(command):
    queries = ["Somali", "zh", "nan", "no", "Ga", "ga", "so"]
    status, out, _ = command("language", *queries, "--json", "--offline")
    found = pd.DataFrame(json.loads(out))
    assert status == 0
    assert found["label"].tolist() == queries
    assert found["code"].tolist() == ["som", "cmn", "nan", "nob", "gaa", "gle", "som"]
    for column in ("name", "speakers", "resource_class"):
        assert found[column].tolist() == languages().loc[found["code"], column].tolist()
    assert "standard member of zho" in found.at[1, "match"]


def test_one_label_gives_a_profile_and_several_a_table(command):
    profile = command("language", "so", "--offline")[1]
    assert profile.startswith("Somali\n") and "Test: FLORES-200" in profile
    table = command("language", "so", "de", "--offline")[1].splitlines()
    assert [line.split()[:3] for line in table[1:]] == [
        ["so", "som", "soma1255"],
        ["de", "deu", "stan1295"],
    ]
    assert "\n\nGerman\n" in command("language", "so", "de", "--profiles", "--offline")[1]


@pytest.mark.upstream
def test_unlisted_is_not_class_0(command):
    found = rows(command("language", "Slovene", "Dahalo", "aab", "--csv")[1])
    assert [row["class_2020"] for row in found] == ["3", "0", ""]
    assert found[0]["status_2020"].startswith("listed as slovenian")
    assert found[2]["status_2020"] == "not on the list"


@pytest.mark.upstream
def test_named_systems_are_read_from_upstream(command):
    (somali,) = json.loads(command("language", "so", "--json")[1])
    assert somali["later_utility"]["FLORES from English"] == 0.26
    assert "Speech recognition" not in somali["later_utility"]
    assert somali["token_price"] == pytest.approx(2.2, abs=0.05)
    assert "0.26 Translation from English (NLLB-200)" in command("language", "so")[1]


def test_without_the_2020_list_the_rest_still_works(command, no_mirror):
    status, out, _ = command("language", "so", "--json")
    (somali,) = json.loads(out)
    assert (status, somali["class_2020"], somali["family"]) == (0, None, "Afro-Asiatic")
    assert somali["status_2020"].startswith("unavailable")
    for profile in (somali, profiles(["som"])["som"]):
        assert profile["status_later"].startswith("unavailable")
        assert (profile["later_utility"], profile["token_price"]) == ({}, None)
        assert profile["current_utility"]["mt"] > 0
    assert "LANGEQUITY_MIRROR" in command("language", "so")[1]
    _, out, messages = command("language", "so", "de")
    assert out.count("unavailable") == 2 and messages.count("LANGEQUITY_MIRROR") == 1


def test_a_stalled_server_is_tried_only_on_request_and_only_once(command, monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setenv("LANGEQUITY_MIRROR", f"http://127.0.0.1:{server.getsockname()[1]}")
        monkeypatch.setenv("LANGEQUITY_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(sources, "IMPATIENT_SECONDS", 0.2)
        server.setblocking(False)
        assert "--fetch" in command("language", "so")[2]
        assert "--fetch" in command("language", "so", "de")[2]
        with pytest.raises(BlockingIOError):
            server.accept()
        status, out, _ = command("language", "so", "--fetch")
        server.accept()[0].close()
        with pytest.raises(BlockingIOError):
            server.accept()
    assert status == 0 and "unavailable" in out and "Afro-Asiatic" in out


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("Swahilli", "Did you mean Swahili"),
        ("Tonga", "[toi]"),
        ("", "no language is given"),
        ("missing.csv", "missing.csv: no such file"),
        ("x" * 5000, "unknown language"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_exit_with_2_and_print_nothing(command, query, message):
    status, out, messages = command("language", "so", query, "--offline")
    assert (status, out) == (2, "") and message in messages


@pytest.mark.parametrize(
    "content",
    [
        "Somali\nnan\nno\n",
        "\ufeffSomali\r\n\r\n nan \r\nno",
        "My languages\n\nscore;Language\n0,5;Somali\n0,1;nan\n0,2;no\n",
    ],
)
def test_a_file_as_people_save_it(command, tmp_path, content):
    path = tmp_path / "my längs.csv"
    path.write_bytes(content.encode())
    found = rows(command("language", path, "--csv", "--offline")[1])
    assert [row["code"] for row in found] == ["som", "nan", "nob"]


def test_an_empty_column_is_no_empty_answer(command, tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("language,score\n,0.5\n,0.6\n")
    status, _, messages = command("language", path)
    assert status == 2 and "scores.csv" in messages


def test_unknown_rows_are_named_or_kept_as_text(command, tmp_path):
    path = tmp_path / "labels.txt"
    path.write_text("Somali\n=1+1\n\nAvg\n\x1b[2J\n")
    status, _, messages = command("language", path, "--offline")
    assert status == 2 and "row 2" in messages and "row 4: 'Avg' looks like a summary" in messages
    skipping = ("language", path, "--offline", "--skip-unknown")
    status, out, messages = command(*skipping, "--csv")
    assert status == 0 and "row 4" in messages
    assert [(row["label"], row["code"]) for row in rows(out)][:2] == [
        ("Somali", "som"),
        ("'=1+1", ""),
    ]
    assert "\x1b" not in "".join(command(*skipping)[1:])
    assert [each["speakers"] for each in json.loads(command(*skipping, "--json")[1])][1:] == [
        None
    ] * 3


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"], ["--profiles"]])
def test_skipping_every_label_is_no_crash(command, no_mirror, form):
    status, _, messages = command("language", "Qqqq", "Zzzzz", "--skip-unknown", *form)
    assert status == 0 and "Zzzzz" in messages


def test_a_language_wins_over_a_file_of_its_name(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "som").write_text("German\n")
    found = rows(command("language", "som", "./som", "--csv", "--offline")[1])
    assert [row["code"] for row in found] == ["som", "deu"]


def test_a_group_says_which_member_stands_for_it():
    with collected(notes := []):
        assert "one member of the group kln" in join_labels(["Kalenjin"]).at[0, "match"]
    assert "group of 9 languages, and only Kipsigis" in notes[0]


def test_a_profile_of_a_label_says_how_to_get_its_code():
    with pytest.raises(UserError, match=r"'zho' is not .* `join_labels`"):
        profiles(["som", "zho"], fetch=False)


def test_limits():
    with pytest.raises(UserError, match="over the limit"):
        join_labels(["en"] * (joining.MOST_LABELS + 1))
    with pytest.raises(UserError, match="labels are unknown"):
        join_labels([f"row {n}" for n in range(joining.MOST_UNKNOWN + 1)], keep_unknown=True)


def test_every_iso_code_joins_to_a_row():
    assert join_labels(inventory.codes().index.tolist())["name"].notna().all()


@settings(max_examples=25)
@given(st.lists(st.text(max_size=12) | st.sampled_from(["so", "nan", "zh-TW"]), min_size=1))
def test_no_label_is_dropped_or_left_unexplained(texts):
    table = join_labels(texts, keep_unknown=True)
    assert table["label"].tolist() == texts
    assert table["match"].str.startswith("unmatched").eq(table["code"].isna()).all()


def test_every_profile_is_json_and_has_every_heading(every_profile):
    json.dumps(every_profile, allow_nan=False)
    described = [describe(profile) for profile in every_profile.values()]
    assert len({tuple(each) for each in described}) == 1
    assert all(lines and all(lines) for each in described for lines in each.values())


def test_a_profile_does_not_depend_on_its_company(every_profile):
    for codes in (["som", "eng"], ["lat"], ["aab"], []):
        assert profiles(codes, fetch=False) == {code: every_profile[code] for code in codes}


def test_profiles_agree_with_the_chapters_tables(every_profile):
    for task, code, utility in task_utility().to_numpy():
        assert every_profile[code]["utility"][task] == utility
    dutch = papers_by_year().query("code == 'nld'")
    assert sum(every_profile["nld"]["papers"]["titles"].values()) == dutch["titles"].sum()
    best = pivot(edges())
    for code in ("som", "glg", "hrv", "eng"):
        shown = every_profile[code]["routes"]
        for end, place in (("source", 0), ("target", -1)):
            top = max(route["utility"] for route in shown if route["path"][place] == code)
            assert top == pytest.approx(best.loc[best[end] == code, "utility"].max(), abs=1e-4)


def test_what_is_unknown_is_not_shown_as_zero(every_profile):
    unknown, latin = describe(every_profile["aab"]), describe(every_profile["lat"])
    assert all(line.endswith(": None found.") for line in unknown["Scores today"])
    assert unknown["Ignored features"][0].startswith("unknown")
    assert describe(every_profile["pzh"])["Speakers"][0].startswith("no count")
    assert set(every_profile["pzh"]["speakers_by_country"].values()) == {None}
    assert every_profile["lat"]["speakers"] is None and "historical" in latin["Speakers"][0]
    dari = every_profile["prs"]
    assert dari["filed_under"] == "pes" and "web_pages" not in dari["resources"]
    assert "web pages unknown (filed under Iranian Persian)" in describe(dari)["Resources"][0]
    assert "web_pages" not in every_profile["eng"]["resources"]


def test_a_gap_in_the_papers_collection_is_not_called_a_lack_of_systems(every_profile):
    wolof = describe(every_profile["wol"])
    assert wolof["Utility by 2021"] == ["not in Blasi et al.'s collection"]


def test_a_summary_says_who_speaks_it_what_was_found_and_what_falls_short(every_profile):
    yoruba = every_profile["yor"]
    assert yoruba["summary"].endswith(
        f"mostly in Nigeria. We found {sum(yoruba['support'].values())} of 10 kinds of digital "
        "support for it. In tests it falls short in translation, speech recognition and "
        "answering questions."
    )
    assert "mostly in" not in every_profile["eng"]["summary"]
    assert "in the Philippines" in every_profile["ceb"]["summary"]
    assert "not signing" in every_profile["ase"]["summary"]
    assert every_profile["pzh"]["summary"].startswith("We found no count")
    assert not any(re.search(r"\b(nan|None)\b", each["summary"]) for each in every_profile.values())


def test_a_score_is_the_comparable_one_and_names_its_test(every_profile):
    scores = load_table("evidence/utility").query("task == 'asr'").set_index("code")
    for code in languages().index:
        speech = every_profile[code]["technologies"]["asr"]
        assert speech["utility"] == scores["utility"].get(code)
    line = describe(every_profile["yor"])["Scores today"][1]
    assert f"{scores.at['yor', 'utility']:.2f} against" in line and "Test: FLEURS" in line
    assert every_profile["eng"]["technologies"]["mt"]["utility"] is None


def test_a_listed_recogniser_is_no_score(every_profile):
    only_listed = load_table("evidence/measured").query("kind == 'Speech recognition'").index
    states = pd.Series(
        [every_profile[code]["technologies"]["asr"]["state"] for code in only_listed]
    )
    assert len(states) > 500 and (states == "untested").mean() > 0.99


def test_another_test_or_a_standard_that_serves_a_language_is_named(every_profile):
    assert (
        "Another result shows it well served" in describe(every_profile["cmn"])["Scores today"][1]
    )
    bavarian = describe(every_profile["bar"])
    assert "mostly read German" in bavarian["Summary"][0]
    assert bavarian["Scores today"][0].endswith("Its readers can use German.")
    assert "German" not in bavarian["Scores today"][1]  # a standard doesn't serve speech


def test_speakers_come_with_their_range_source_and_countries(every_profile):
    hausa, row = every_profile["hau"], languages().loc["hau"]
    for column in ("speakers_low", "speakers_high", "speakers_source"):
        assert hausa[column] == row[column]
    assert hausa["first_language"] == round(row["first_language"]) < hausa["speakers"]
    assert describe(every_profile["arb"])["First language of"] == ["almost nobody"]
    year = languages().at["hin", "speakers_year"]
    assert every_profile["hin"]["speakers_year"] == year
    assert f"{year:.0f}" in describe(every_profile["hin"])["Speakers"][0]
    assert list(hausa["speakers_by_country"])[:2] == ["NG", "NE"]
    assert describe(hausa)["Place"][1].endswith("(places.html#NG)")


def test_a_member_of_a_macrolanguage_points_to_its_scored_relatives(every_profile):
    measured = languages()[languages().index.isin(load_table("evidence/utility")["code"])]
    for code in ("prs", "arz", "ayl", "cjy"):
        members = measured.index[measured["macrolanguage"] == every_profile[code]["macrolanguage"]]
        assert set(every_profile[code]["scored_members"]) == set(members) - {code} != set()
    assert every_profile["ayl"]["scored_members"][0] == "arb"
    assert every_profile["wol"]["scored_members"] == []


@pytest.mark.parametrize(
    ("words", "status", "option"),
    [
        ("Nigeria", 2, "country Nigeria"),
        ("South Africa", 2, "country 'South Africa'"),
        ("Oceania", 2, "region Oceania"),
        ("Mali", 0, "country Mali"),  # also a language of Papua New Guinea
    ],
)
def test_a_place_points_to_its_report(command, words, status, option):
    ended, _, messages = command("language", *words.split(), "--offline")
    assert ended == status and f"langequity run places -p {option}\n" in messages


HARNESS = {
    "results": {f"xnli_{code}": {"acc,none": 0.7} for code in ("en", "sw")},
    "versions": {},
    "configs": {},
}
SUBSETS = [
    {"hf_subset": code, "languages": [tag], "main_score": 0.5}
    for code, tag in (("en", "eng-Latn"), ("sw", "swa-Latn"))
]
MTEB = {"task_name": "MassiveIntent", "mteb_version": "1.38.0", "scores": {"test": SUBSETS}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("wide.csv", "model,en,sw,avg\nA,80,60,70\nB,82,64,73\n"),
        ("named.csv", "name,en,sw\nAya,80,60\nB,82,64\n"),
        ("pairs.csv", "pair,bleu\nen-sw,30\nsw-en,35\n"),
        ("ends.tsv", "source\ttarget\tbleu\nen\tsw\t30\n"),
        ("metrics.csv", "model,metric,en,sw\nA,foo,8,6\nA,bar,3,2\n"),
        ("harness.json", json.dumps(HARNESS)),
        ("mteb.json", json.dumps(MTEB)),
    ],
    ids=lambda value: value[:12],
)
def test_results_in_any_layout_give_each_label_once(command, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    found = rows(command("language", tmp_path / name, "--csv", "--offline")[1])
    assert [row["code"] for row in found] == ["eng", "swh"]


@pytest.mark.parametrize(
    ("content", "message"),
    [("Swahilli\nWollof\n", "Did you mean Wolof"), ("model,en,sw\nA,8,6\nB,7,1.2.3\n", "'1.2.3'")],
)
def test_a_fault_is_named_in_a_list_and_in_results(command, tmp_path, content, message):
    (tmp_path / "mine.csv").write_text(content)
    status, _, messages = command("language", tmp_path / "mine.csv", "--offline")
    assert status == 2 and message in messages and "model,en" not in messages


def test_a_column_of_languages_keeps_its_repeats_beside_scores(command, tmp_path):
    (tmp_path / "long.csv").write_text("language,accuracy,f1\nen,80,70\nsw,60,50\nen,81,71\n")
    found = rows(command("language", tmp_path / "long.csv", "--csv", "--offline")[1])
    assert [row["label"] for row in found] == ["en", "sw", "en"]


def test_kinship_comes_before_distance(every_profile):
    assert every_profile["hin"]["nearest_relatives"][0] == "urd"
    assert "nld" in every_profile["afr"]["nearest_relatives"]
    assert not {"rme", "rmw", "cym"} & set(every_profile["eng"]["nearest_relatives"])


def test_no_language_is_placed_on_an_uninhabited_island(every_profile):
    for profile in every_profile.values():
        assert not {"BV", "HM"} & {*profile["countries"], *profile["speakers_by_country"]}
    assert list(every_profile["nno"]["speakers_by_country"]) == ["NO", "SJ"]


def test_relatives_share_a_real_family(every_profile):
    assert every_profile["eus"]["nearest_relatives"] == []
    assert every_profile["ase"]["nearest_relatives"] == []
    # Tongan's neighbours lie on both sides of the date line.
    assert "niu" in every_profile["ton"]["nearest_relatives"]
    for code, profile in every_profile.items():
        for relative in profile["nearest_relatives"]:
            assert relative != code and every_profile[relative]["family"] == profile["family"]


def test_the_command_loads_no_heavy_library():
    script = (
        "import sys; from langequity.cli import main; main(['language', 'so', '--offline']); "
        "sys.exit(bool({'scipy', 'matplotlib', 'IPython', 'requests'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_an_unquoted_name_of_two_words_gets_a_hint(command):
    assert '"Old English" in quotes' in command("language", "Old", "English", "--offline")[2]


def test_the_table_spells_out_a_label_s_invisible_characters(command):
    table = command("language", "xx\u200fyy", "so", "--offline", "--skip-unknown")[1]
    assert table.splitlines()[1].startswith("'xx\\u200fyy'") and "\u200f" not in table
