import numpy as np
import pandas as pd
import pytest
from langequity import inventory, languages, load_table, resolve, speakers_in
from langequity.errors import UpstreamUnavailable, UserError
from langequity.inventory import census_counts, headcount
from langequity.inventory.counts import (
    ethnologue_counts,
    source_name,
    speaker_counts,
    speaker_ranges,
)
from langequity.inventory.place_names import countries_in, place_name
from langequity.readers import censuses, populations, qwanqwa
from langequity.store import own_table
from langequity.tables.classes import resources


def test_punjabi_and_azerbaijani_are_not_counted_twice():
    counts = speaker_counts()
    assert counts["pan"] + counts["pnb"] < 170e6
    assert counts["azj"] < 12e6 < counts["azb"]


@pytest.mark.parametrize(
    ("code", "country", "least"),
    [("hau", "NE", 8e6), ("som", "KE", 2e6), ("aln", "XK", 1e6), ("aln", "AL", 1e6)],
)
def test_a_language_is_found_across_its_borders(code, country, least):
    assert country in languages().loc[code, "countries"].split()
    assert speakers_in(country).loc[code, "speakers"] > least


def test_a_language_is_at_home_where_it_comes_from():
    expected = {
        **{"kaz": "Central Asia", "eng": "Northern Europe", "dan": "Northern Europe"},
        **{"por": "Southern Europe", "nus": "Eastern Africa", "smo": "Polynesia"},
    }
    assert languages()["subregion"][list(expected)].to_dict() == expected


def test_every_count_lies_in_its_range_and_within_its_country():
    rows, places = load_table("inventory/speakers_by_country"), load_table("inventory/places")
    assert rows["speakers"].between(rows["low"], rows["high"]).all()
    assert (rows["low"] > 0).all()
    assert (rows["first_low"] <= rows["low"]).all() and (rows["first_high"] <= rows["high"]).all()
    assert (rows["high"] <= places["population"].reindex(rows.index, level="country")).all()
    assert rows[["source", "split"]].notna().all(axis=None)
    table = languages()
    assert table["speakers"].between(table["speakers_low"], table["speakers_high"]).all()
    room = table["countries"].dropna().str.split().explode().map(places["population"])
    assert (table["speakers"] - room.groupby("code").sum()).max() <= 0


def test_the_regions_add_up_to_the_world():
    regions = inventory.places()["region"].unique()
    summed = (
        pd.concat([speakers_in(region)["speakers"] for region in regions]).groupby("code").sum()
    )
    assert summed.to_dict() == speaker_counts()[summed.index].to_dict()
    assert len(languages()) - len(summed) < 10


def test_every_cited_count_reaches_the_inventory():
    cited = own_table("corrections/speakers").dropna(subset="speakers")
    totals = cited[cited["country"].isna()].set_index("code")["speakers"]
    # A total is not reached if its main country is full, and is passed if first languages are more.
    ratios = speaker_counts()[totals.index] / totals
    assert ratios.min() > 0.85
    # Adamawa Fulfulde is the first language of a fifth of Cameroon, which alone passes its total.
    assert ratios.drop("fub").between(0.85, 1.25).mean() > 0.9
    local = cited.dropna(subset="country").set_index(["code", "country"])["speakers"]
    assert inventory.speakers_by_country()["speakers"][local.index].tolist() == local.tolist()


def test_the_largest_languages_have_been_reviewed():
    reviewed = own_table("corrections/speakers_reviewed")["code"]
    assert set(speaker_counts().nlargest(300).index) <= set(reviewed)


def test_a_census_wins_unless_the_language_is_official_or_common_there(monkeypatch):
    monkeypatch.setattr(headcount, "official", lambda: pd.MultiIndex.from_tuples([("tam", "IN")]))
    rows = pd.DataFrame(
        [
            ("tam", "GB", 1e5, "census", False),
            ("tam", "GB", 2e6, "CLDR", True),
            ("tam", "IN", 7e7, "census", False),
            ("tam", "IN", 8e7, "CLDR", True),
            ("swh", "KE", 15e6, "census", False),
            ("swh", "KE", 30e6, "CLDR", True),
            ("swh", "TZ", 50e6, "census", True),
            ("swh", "TZ", 60e6, "CLDR", True),
        ],
        columns=["code", "country", "speakers", "source", "any_use"],
    ).assign(year=np.nan, split="counted here")
    best = headcount._winners(rows).droplevel("code")
    assert best["speakers"].to_dict() == {"GB": 1e5, "IN": 8e7, "KE": 30e6, "TZ": 50e6}
    assert best.loc["KE", ["low", "high"]].tolist() == [0.5, 1]


@pytest.mark.parametrize(
    ("code", "country", "least", "most"),
    [
        *(("spa", "PH", 1e5, 1e6), ("tam", "GB", 1e5, 1.5e5), ("eng", "ET", 1e5, 3e6)),
        *(("swh", "KE", 3e7, 5e7), ("swh", "UG", 1e6, 1e7), ("mhr", "RU", 2e5, 5e5)),
        *(("ale", "US", 50, 2e3), ("pdt", "BO", 4e4, 1.5e5), ("eng", "PK", 2e7, 8e7)),
        *(("eng", "TZ", 3e6, 2e7), ("fra", "BI", 5e5, 2e6), ("mzg", "VA", 0, 10)),
        *(("spa", "BO", 9e6, 11e6), ("spa", "PE", 31e6, 34e6), ("spa", "MX", 127e6, 131e6)),
        *(("hau", "NG", 8e7, 12e7), ("tgl", "PH", 85e6, 11e7), ("eng", "CH", 3e6, 6e6)),
        *(("rus", "AZ", 1e6, 5e6), ("rus", "GE", 1e6, 3e6), ("rus", "MD", 1e6, 2.3e6)),
        *(("eng", "UG", 5e6, 3e7), ("swc", "CD", 11e6, 44e6), ("twi", "GH", 9e6, 22e6)),
    ],
)
def test_a_count_is_near_the_countrys_own(code, country, least, most):
    assert least < inventory.speakers_by_country().loc[(code, country), "speakers"] < most


@pytest.mark.upstream
def test_a_count_far_from_every_other_source_has_been_settled():
    others = pd.DataFrame({"a": qwanqwa.languoids()["speakers"], "b": ethnologue_counts()})
    ours = speaker_counts()
    others = others.astype(float).reindex(ours.index).dropna()
    ratios = others.rdiv(ours[others.index], axis="index")
    far = (ratios.min(axis=1) > 4) | (ratios.max(axis=1) < 1 / 4)
    large = np.fmax(ours[others.index], others.min(axis=1)) >= 20_000
    settled = pd.concat(
        own_table(f"corrections/{name}") for name in ("speakers", "speakers_reviewed")
    )
    assert set(others.index[far & large]) - set(settled["code"]) == set()


@pytest.mark.upstream
def test_the_ranges_hold_four_fifths_of_outside_counts():
    ranges = speaker_ranges().query("speakers < 1e6").join(ethnologue_counts().rename("theirs"))
    ranges = ranges.dropna()
    assert 0.76 < ranges["theirs"].between(ranges["low"], ranges["high"]).mean() < 0.84


@pytest.mark.upstream
def test_a_tables_rows_go_to_individual_languages():
    shares = pd.Series({"grn/gug/spa": 0.4, "ara": 0.1, "zho": 0.2, "cmn": 0.15, "chm": 0.1})
    labels = shares.index.to_series()
    parts = census_counts._parts(labels, shares, {"arb": 9, "ary": 5, "mhr": 3, "mrj": 1})
    # Chinese is only a subtotal, and Standard Arabic is not spoken.
    assert {code: (part, languages) for _, code, part, languages, _ in parts} == {
        **{"gug": (1, 2), "spa": (1, 2), "cmn": (1, 1), "ary": (1, 1)},
        **{"mhr": (0.75, 1), "mrj": (0.25, 1)},
    }


@pytest.mark.upstream
def test_censuses_give_shares_of_speakers_only():
    rows = censuses.shares()
    pakistan = rows.query("country == 'PK' and year == 2023").set_index("label")
    assert pakistan.loc["lah/skr", "share"] == pytest.approx(28_849_579 / 240_458_089)
    # Kenya's survey has a column of ethnic groups too, in which Kikuyu is 17.7%.
    kikuyu = rows.query("country == 'KE' and year == 2019 and label == 'kik'")
    assert kikuyu["share"].tolist() == [pytest.approx(0.121)]
    nepal = rows.query("table == 'census/official/np2021.tsv:1'").set_index("label")
    assert nepal.loc["nep/dty", "people"] == pytest.approx(647_530)
    assert rows.query("country == 'MA' and label == 'ary'")["people"].max() > 25e6
    assert censuses.populations()["NA"] > 2e6


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("NA", ["NA"]),
        ("nga", ["NG"]),
        ("DRC, ivory coast,USA", ["CD", "CI", "US"]),
        (["Turkey", "TÜRKIYE", "The Gambia"], ["TR", "GM"]),
        ("Korea, Republic of, St. Lucia", ["KR", "LC"]),
        ("United Republic of Tanzania", ["TZ"]),
        ("Congo - Kinshasa, Congo-Brazzaville, Myanmar (Burma)", ["CD", "CG", "MM"]),
        ("Hong Kong SAR China, Macao SAR China, Palestinian Territories", ["HK", "MO", "PS"]),
        ("central asia", ["KG", "KZ", "TJ", "TM", "UZ"]),
    ],
)
def test_places_are_read_as_people_write_them(place, expected):
    assert countries_in(place) == expected


@pytest.mark.parametrize(
    ("place", "message"),
    [("Nigera", "Did you mean Nigeria"), ("Congo", "CG.*CD"), ([np.nan], "text"), ("", "no place")],
)
def test_an_unclear_place_is_refused(place, message):
    with pytest.raises(UserError, match=message):
        speakers_in(place)


def test_countries_are_shown_by_their_everyday_names():
    assert place_name(country="CD,MM,HK") == "DR Congo, Myanmar and Hong Kong"


def test_every_name_of_a_place_has_countries():
    shared = {"Congo", "Korea", "Virgin Islands"}
    for label in set(own_table("corrections/place_names")["label"]) - shared:
        assert countries_in(label)


def test_a_place_counts_only_the_speakers_there():
    nigeria = speaker_counts(country="Nigeria")
    assert nigeria["eng"] / nigeria.sum() < 0.3
    assert "cmn" not in nigeria
    assert (nigeria > 0).all()
    assert speaker_counts(country="NG", region="Africa").equals(nigeria)
    both = speaker_counts(country="India", region="Western Africa, west africa")
    assert both["eng"] == speakers_in(["IN", "Western Africa"]).loc["eng", "speakers"]
    assert place_name(country="micronesia") == place_name(region="micronesia") == "Micronesia"
    assert len(speaker_counts(country="Micronesia")) < len(speaker_counts(region="Micronesia"))


def test_a_users_table_replaces_its_languages_only(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text('Language,Speakers,Low,High\nSomali,"30,000,000",2e7,4e7\nnan,500,,\n')
    ranges, ours = speaker_ranges(path), speaker_ranges()
    assert ranges.loc[["som", "nan"]].to_numpy().tolist() == [[3e7, 2e7, 4e7], [500, 500, 500]]
    assert ranges.drop(["som", "nan"]).equals(ours.drop(["som", "nan"]))
    in_kenya = speaker_counts(country="KE")["som"] / ours.loc["som", "speakers"]
    assert speaker_counts(str(path), country="KE")["som"] == pytest.approx(3e7 * in_kenya)
    assert source_name(path) == "your table counts.csv"
    assert speaker_counts(pd.Series({"zh": 7}))["cmn"] == 7


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("som,0,", "row 2: Somali .som. needs counts from 1"),
        ("som,24.7,", "whole numbers"),
        ("som,,", "no count"),
        ("som,10,20", "outside its low and high"),
        ("som,10,\nSomali,20,", "rows 2 and 3"),
        ("lat,10,", "not a living language"),
    ],
)
def test_a_faulty_table_is_refused_by_row(tmp_path, rows, message):
    path = tmp_path / "counts.csv"
    path.write_text(f"language,speakers,low\n{rows}\n")
    with pytest.raises(UserError, match=message):
        speaker_counts(path)


def test_a_better_name_is_shown_and_the_old_one_resolves():
    assert languages()["name"][["auq", "iii"]].tolist() == ["Korur", "Nuosu"]
    assert [resolve("Anus"), resolve("Sichuan Yi")] == ["auq", "iii"]
    for code, name in own_table("corrections/names", index_col="code")["name"].items():
        assert resolve(name) == code


def test_web_pages_that_are_not_counted_apart_are_not_none():
    table = resources()
    assert table["web_pages"][["prs", "eng", "acw"]].isna().all()
    assert table["filed_under"][["prs", "acw"]].tolist() == ["pes", "arb"]
    assert table.loc["dal", "web_pages"] == 0
    assert languages().loc["prs", "resource_class"] > 0


def test_an_unknown_or_unavailable_source_is_named(monkeypatch, tmp_path):
    with pytest.raises(UserError, match="Did you mean 'ethnologue'"):
        speaker_counts("ethnolog")
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path))
    with pytest.raises(UpstreamUnavailable, match="ethnologue_all_populations"):
        speaker_counts("ethnologue")


@pytest.mark.upstream
def test_ethnologue_covers_the_same_universe():
    counts, raw = speaker_counts("ethnologue"), populations.ethnologue()
    assert counts.index.equals(languages().index)
    assert (counts > 0).all()
    assert counts["nan"] == raw["nan"]
    assert counts["cmn"] == raw["cmn"]
    assert counts["zsm"] == raw["msa"]
    assert counts["arb"] == raw["ara"]
    assert counts["apc"] == raw["apc"] + raw["ajp"]
    assert counts["mri"] == raw["mri"]


@pytest.mark.upstream
def test_the_sources_seldom_differ_tenfold_on_a_large_language():
    ours = speaker_counts()
    theirs = ethnologue_counts().reindex(ours.index)
    apart = np.log10(ours / theirs).abs()[np.maximum(ours, theirs) > 1e6]
    assert (apart > 1).mean() < 0.03
