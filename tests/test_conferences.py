import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langequity.analysis.venues import VENUES, by_venue, change_within_venues, once_each, venue_of
from langequity.errors import UserError
from langequity.studies.conferences import inclusion, ledger
from langequity.studies.conferences import tables as conferences
from langequity.tables import mentions
from langequity.tables.language_papers import papers_by_year
from scipy.stats import entropy

PAPERS = st.lists(st.lists(st.sampled_from(["eng", "deu", "som", "nan"]), max_size=4), max_size=40)


def test_an_edition_counts_a_language_once_a_paper():
    summary = inclusion.summarise([["eng", "eng"], ["eng", "som"], [], ["eng"]])
    counted = [summary[name] for name in ("papers", "naming_none", "languages")]
    assert counted == [4, 1, 2]
    assert summary["entropy"] == pytest.approx(0.5623, abs=1e-4)
    assert math.isnan(summary["equal_entropy"])


@settings(max_examples=15)
@given(PAPERS)
def test_entropy_is_bounded_and_ignores_the_order_of_papers(papers):
    summary = inclusion.summarise(papers)
    assert summary == pytest.approx(inclusion.summarise(papers[::-1]), nan_ok=True)
    if summary["languages"]:
        assert 0 <= summary["entropy"] <= math.log(summary["languages"]) + 1e-12
    else:
        assert math.isnan(summary["entropy"])


def test_equal_sample_size_removes_the_advantage_of_size():
    small, large = (inclusion.summarise([[f"l{i}"] for i in range(size)]) for size in (30, 300))
    assert large["entropy"] - small["entropy"] == pytest.approx(math.log(10))
    assert small["equal_entropy"] == pytest.approx(math.log(inclusion.EQUAL_SAMPLE))
    assert large["equal_entropy"] == pytest.approx(small["equal_entropy"])


def test_one_paper_on_many_languages_widens_the_interval():
    many = [f"l{i}" for i in range(50)]
    together = inclusion.summarise([["eng"]] * 50 + [many])
    apart = inclusion.summarise([["eng"]] * 50 + [[each] for each in many])
    assert together["entropy"] == pytest.approx(apart["entropy"])
    assert together["entropy_error"] > 4 * apart["entropy_error"]


@pytest.mark.parametrize(("ties", "expected"), [("min", 3), ("average", 3.5), ("max", 4)])
def test_the_toy_tie(monkeypatch, ties, expected):
    classes = pd.Series({"eng": 5, "nld": 5, "hin": 0, "som": 0})
    narrow = pd.Series({"eng": 3, "nld": 1, "unclassed": 2}).to_frame()
    monkeypatch.setattr(ledger, "resource_classes", lambda _: classes)
    monkeypatch.setattr(ledger, "_papers_by_prefix", lambda: narrow)
    assert ledger._inverse_mrr(ties).iloc[0].to_dict() == pytest.approx({"0": expected, "5": 4 / 3})


@pytest.mark.parametrize(
    ("tags", "title", "is_workshop", "venue"),
    [
        (("acl",), "Proceedings of ACL (Volume 1: Long Papers)", False, "ACL"),
        (("acl",), "Proceedings of ACL: System Demonstrations", False, None),
        (("acl", "ws"), "Proceedings of ACL: Student Research Workshop", True, None),
        (("emnlp", "ws"), "The Workshop on Fact Extraction", True, "WS"),
        (("emnlp",), "Second Conference on Empirical Methods", True, "EMNLP"),
        (("semeval",), "Workshop on Semantic Evaluation", True, "SemEval"),
        (("ijcnlp",), "Proceedings of IJCNLP", False, None),
    ],
)
def test_venues(tags, title, is_workshop, venue):
    assert venue_of(tags, title, is_workshop) == venue


def test_a_joint_meeting_counts_for_each_venue():
    counts = pd.DataFrame({"venue": ["ACL+EACL", "CL"], "year": 1997, "code": "nld", "papers": 2})
    assert by_venue(counts)["venue"].tolist() == ["ACL", "EACL", "CL"]


def made_up_editions(level):
    venues = {"A": 0.0, "B": 10.0}
    rows = [(venue, year) for venue in venues for year in range(2017, 2025)]
    table = pd.DataFrame(rows, columns=["venue", "year"])
    # Venue B grows, which a comparison of pooled papers would take for a change.
    table["papers"] = np.where(table["venue"] == "B", (table["year"] - 2016) * 100, 100)
    values = table["venue"].map(venues) + level(table["year"])
    return table.assign(partial=False, joint=False), values


def test_a_change_in_the_mix_of_venues_is_not_a_change():
    result = change_within_venues(*made_up_editions(lambda year: 0), year=2020)
    assert result["change"] == pytest.approx(0, abs=1e-9)


def test_a_step_is_told_from_a_trend():
    step = change_within_venues(*made_up_editions(lambda year: 2 * (year > 2020)), year=2020)
    trend = change_within_venues(*made_up_editions(lambda year: year - 2020), year=2020)
    assert [step["change"], step["step"], trend["step"]] == pytest.approx([2, 2, 0], abs=1e-9)
    assert trend["low"] > 0


def test_partial_and_joint_editions_are_left_out_of_a_change():
    editions, values = made_up_editions(lambda year: 50 * (year >= 2023))
    editions = editions.assign(partial=editions["year"] == 2024, joint=editions["year"] == 2023)
    assert change_within_venues(editions, values, year=2020)["change"] == pytest.approx(0, abs=1e-9)


def test_the_interval_of_a_change_covers_the_truth():
    random, covered = np.random.default_rng(0), []
    editions, values = made_up_editions(lambda year: 1.0 * (year > 2020))
    for _ in range(60):
        result = change_within_venues(editions, values + random.normal(size=16), year=2020)
        covered.append(result["low"] < 1 < result["high"])
    assert np.mean(covered) >= 0.9


def test_a_venue_that_met_on_one_side_only_gives_no_verdict():
    editions, values = made_up_editions(lambda year: 0)
    late = editions["year"] > 2020
    assert math.isnan(change_within_venues(editions[late], values[late], year=2020)["low"])


def test_a_measure_that_never_varies_gets_no_interval():
    editions = conferences.editions("titles").query("venue == 'TACL' and year >= 2017")
    found = change_within_venues(editions, 0 * editions["papers"], year=2020)
    assert found["editions"] == 8
    assert math.isnan(found["low"])


@pytest.mark.parametrize("venues", [VENUES, ["COLING"]])
def test_a_pooled_share_counts_a_joint_meeting_once(venues):
    editions = conferences.editions("titles").query("venue in @venues and year in [2006, 2024]")
    rows = once_each(editions).query("joint")
    assert sorted(rows["year"]) == [2006, 2024]
    assert ("LREC" in set(rows["venue"])) == ("LREC" in venues)


def test_a_short_name_needs_a_neighbour(monkeypatch):
    monkeypatch.setattr(mentions, "COMMONPLACE", 1)
    rows = [
        ("1", "Lao", "lao", None, True),
        ("1", "Khmer", "khm", None, True),
        ("2", "Lao", "lao", None, False),
        ("2", "Thai", "tha", "always", True),
        ("3", "Thai", "tha", "always", True),
        ("3", "Apache", "apw", "never", False),
        ("3", "Klingonese", None, None, False),
    ]
    matches = pd.DataFrame(rows, columns=["id", "name", "code", "counts", "expected"])
    regions = pd.Series({"lao": "Asia", "khm": "Asia", "tha": "Asia", "apw": "America"})
    assert mentions.believed(matches, regions).tolist() == matches["expected"].tolist()


def test_the_known_false_names_are_filtered():
    kept = mentions.names_left_out()["kept"]
    assert kept[["Apache", "Au", "Goodenough", "Miao", "Pinyin"]].tolist() == [0] * 5
    assert not {"English", "Somali", "Thai", "Igbo"} & set(kept.index)


def test_unread_volumes_are_unmeasured():
    editions = conferences.editions("full_text")
    assert editions.query("venue == 'LREC'")["year"].tolist() == [2016, 2018, 2020]
    assert set(editions["venue"]) == {*VENUES, "WS"}


def test_abstracts_start_in_2017_and_partial_years_are_marked():
    editions = conferences.editions("abstracts").set_index(["year", "venue"])
    assert editions.index.get_level_values("year").min() == 2017
    assert editions.loc[2025, "partial"].all()
    assert editions.loc[(2024, "Findings"), "partial"]
    assert not editions.loc[(2024, "ACL"), "partial"]
    years = papers_by_year()
    assert (years["abstracts"].isna() == (years["year"] < 2017)).all()
    assert not (years["titles"] > years["abstracts"]).any()


@pytest.mark.parametrize("basis", conferences.BASES)
def test_the_stored_entropy_is_that_of_the_stored_counts(basis):
    counts = by_venue(conferences.mention_counts(basis)).groupby(["venue", "year", "code"]).sum()
    stored = conferences.editions(basis).set_index(["venue", "year"])["entropy"].dropna()
    recomputed = entropy(counts["papers"].unstack(fill_value=0).loc[stored.index], axis=1)
    assert recomputed.tolist() == pytest.approx(stored.tolist(), abs=1e-3)


@pytest.mark.parametrize(
    ("venues", "years", "message"),
    [
        (["ACL"], (2020, 2010), "first_year .2020. is after"),
        (["ACL"], (2022, 2024), "Full texts end in 2020"),
    ],
)
def test_a_bad_selection_is_explained(venues, years, message):
    with pytest.raises(UserError, match=message):
        conferences.check_selection("full_text", venues, *years)


def test_an_audit_measures_a_scan_as_one_edition(tmp_path):
    scan = tmp_path / "scan.json"
    scan.write_text(json.dumps({"a": ["zho", "cmn"], "b": ["cmn", "dal"], "c": [], "d": ["cmn"]}))
    summary, languages = conferences.audit(scan)
    assert languages["papers"].to_dict() == {"cmn": 3, "dal": 1}
    assert summary[["papers", "naming_none", "naming_poor_today"]].tolist() == [4, 1, 1]
    assert summary["entropy"] == pytest.approx(0.5623, abs=1e-4)


def test_a_group_that_iso_639_3_lacks_is_poorly_resourced(tmp_path):
    (tmp_path / "scan.json").write_text('{"a": ["nah", "spa"], "b": ["mixt1427"], "c": ["spa"]}')
    assert conferences.audit(tmp_path / "scan.json")[0]["naming_poor_today"] == 2


def test_an_audit_of_papers_that_name_nothing(tmp_path):
    (tmp_path / "scan.json").write_text('{"a": []}')
    summary, languages = conferences.audit(tmp_path / "scan.json")
    assert summary["naming_none"] == 1
    assert languages.empty


@pytest.mark.upstream
def test_full_text_mentions_are_inventory_codes_once_a_paper():
    table = mentions.full_text_mentions()
    assert not table.duplicated().any()
    assert "cmn" in set(table["code"]) and not {"zho", "avt", "pny"} & set(table["code"])
