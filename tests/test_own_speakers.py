import pandas as pd
import pytest
from langequity import inventory, speakers_in
from langequity.errors import UserError
from langequity.resolver import members
from langequity.tables.by_place import place_menu, speakers_by_place
from langequity.tables.speakers import speaker_counts, speaker_ranges, speaker_table

KENYA = inventory.places().at["KE", "population"]


@pytest.fixture
def saved(tmp_path):
    def save(table):
        path = tmp_path / "mine.csv"
        path.write_text(table if isinstance(table, str) else table.to_csv(index=False), "utf-8")
        return path

    return save


def test_a_countrys_rows_replace_ours_and_leave_the_rest(saved):
    path = saved("language,country,speakers\nSwahili,Kenya,40000000\nSomali,KE,1400000\n")
    ours, mine = speakers_in("Kenya"), speakers_in("Kenya", path)
    assert mine["speakers"].to_dict() == ours["speakers"].to_dict() | {"swh": 40e6, "som": 1.4e6}
    assert mine["first_language"].sum() == pytest.approx(KENYA)
    assert (mine["first_language"] <= mine["speakers"]).all()
    menu = place_menu().loc[["world", "TZ"]]
    after, before = (speakers_by_place(menu, each).set_index("place") for each in (path, "today"))
    assert after.loc["TZ"].equals(before.loc["TZ"])
    assert set(after.loc[after["yours"], "code"]) == {"swh", "som"}
    swahili = after.query("code == 'swh'").at["world", "speakers"]
    assert swahili - speaker_counts()["swh"] == 40e6 - ours.at["swh", "speakers"]
    assert mine.at["swh", "source"] == "your table mine.csv"


def test_the_first_languages_left_out_share_what_is_left(saved):
    path = saved("language,country,first language\nKikuyu,Kenya,20000000\nWelsh,Kenya,50\n")
    ours, mine = speakers_in("Kenya")["first_language"], speakers_in("Kenya", path)
    assert mine.loc["kik", ["speakers", "first_language"]].tolist() == [20e6, 20e6]
    assert speaker_counts(path, country="KE", first=True)["cym"] == 50
    left = (KENYA - 20_000_050) / (KENYA - ours["kik"])
    assert mine.at["luo", "first_language"] == pytest.approx(ours["luo"] * left)
    assert mine.at["luo", "first_source"] == "survey"


def test_no_speakers_takes_a_language_out_of_a_country(saved):
    path = saved("language,country,speakers\nSomali,Kenya,0\n")
    assert "som" not in speaker_counts(path, country="Kenya")


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_downloaded_table_comes_back_unchanged(tmp_path, ending):
    table, path = speaker_table(country="NA, Taiwan"), tmp_path / f"brief{ending}"
    assert {"Namibia", "Taiwan"} == set(table["country"])
    assert "nan" in set(table["code"])
    (table.to_csv if ending == ".csv" else table.to_excel)(path, index=False)
    pd.testing.assert_frame_equal(speaker_table(path), speaker_table())


def test_a_downloaded_table_can_be_edited_without_minding_its_other_cells(saved):
    table = speaker_table(country="NA, Taiwan").set_index("code")
    table.loc["nan", "speakers"] = 1_000_000  # under its first_language and low
    table.loc["her", "first_language"] = 900_000  # over its speakers and first_high
    table.loc["ndo", "first_language"] = 100_000
    path = saved(table.reset_index().replace({"Namibia": "NA"}))
    assert speaker_ranges(path, country="TW").loc["nan"].tolist() == [1e6] * 3
    rows = speakers_by_place(place_menu(country="NA, TW"), path).set_index("code")
    assert rows.at["nan", "first_language"] == 1e6
    assert rows.loc["her", ["speakers", "first_language"]].tolist() == [9e5] * 2
    assert set(rows.index[rows["yours"]]) == {"nan", "her", "ndo"}


@pytest.mark.parametrize("as_file", [True, False])
def test_a_count_for_a_group_goes_to_all_its_members(saved, as_file):
    given = pd.Series({"Kalenjin": 6_000_000, "Luhya": 5_000_000, "Bukusu": 1_000}, name="speakers")
    path = saved(given.rename_axis("language").reset_index())
    counts, ours = speaker_counts(str(path) if as_file else given), speaker_counts()
    assert counts[members("kln")].sum() == pytest.approx(6_000_000)
    assert counts["sgc"] / counts["niq"] == pytest.approx(ours["sgc"] / ours["niq"])
    assert counts["bxk"] == 1_000
    assert counts[members("luy")].sum() == pytest.approx(5_001_000)


@pytest.mark.parametrize(
    ("given", "message"),
    [({"zh": 1, "cmn": 2}, "twice"), ({"lat": 5}, "not a living"), ({"som": "x"}, "positive")],
)
def test_a_bad_series_is_named(given, message):
    with pytest.raises(UserError, match=message):
        speaker_counts(pd.Series(given))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("kik,KE,,30000000\nluo,KE,,30000000", "add up to 60,000,000, more than its population"),
        ("swh,KE,90000000,", "row 2: Swahili .swh. has more speakers than the population of Kenya"),
        ("kik,KE,10,20", "row 2: .* more first-language speakers than speakers"),
        ("kik,KE,10,\nkik,Kenya,10,", "row 3: .* twice"),
        ("kik,Kenia,10,", "row 2: unknown place 'Kenia'. Did you mean Kenya"),
        ("kik,Africa,10,", "row 2: 'country' must name one country"),
        ("kik,KE,10,\nluo,,10,", "row 3: 'country' must name one country"),
        ("kik,KE,-1,", "row 2: .* needs counts from 0"),
        ("kik,KE,,", "row 2: .* has no count"),
    ],
)
def test_a_bad_row_is_named(saved, rows, message):
    with pytest.raises(UserError, match=message):
        speaker_counts(saved(f"language,country,speakers,first_language\n{rows}\n"))
