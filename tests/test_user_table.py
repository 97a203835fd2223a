import csv
import math
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity import languages
from langequity.errors import UserError
from langequity.readers import user_file
from langequity.readers.costs import read_projects
from langequity.readers.own_counts import own_counts
from langequity.readers.own_speakers import own_speakers
from langequity.readers.user_labels import match_labels, summaries
from langequity.readers.user_numbers import parse_numbers
from langequity.readers.user_table import read_labels, read_table
from langequity.readers.user_unused import collected
from openpyxl import Workbook

WANTED = {"code": ["language"], "cost": ["price"]}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def write(content, name="costs.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


def costs(path):
    table = read_table(path, columns=WANTED, numbers=["cost"], languages=["code"])
    return dict(zip(table["code"], table["cost"], strict=True))


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "language,cost\nsom,1234.5\nnan,0.25\n",
        "\ufeffLANGUAGE ;Price\r\nSomali;1.234,5\r\nMin Nan Chinese;0,25\r\n;\r\n",
        'language,cost\rso,"1,234.5"\rnan,2.5e-1',
        "sep=|\nlanguage|cost\nsom|1\u00a0234,5\nnan|,25\n",
        "Costs, first draft\nBy the team, May\n\nlanguage;cost\nsom;1234,5\n\nnan;0,25\n",
        "# exported\n\t\t\n\tcost\tremark\tlanguage\t\n\t1'234.5\tok\tsom\t\n\t0.25\t\tnan\t\n",
        "```\n| language | cost |\n|---|--:|\n| som | １２３４.５ |\n| nan | 0.25 |\n```\n",
        'language, cost, note\n"som", 1234.5, "a; b"\n"nan", 0.25, "two\nlines"\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(save, text):
    assert costs(save(text)) == {"som": 1234.5, "nan": 0.25}


def test_rows_keep_their_numbers_and_an_optional_column_may_be_absent(save):
    path = save("Title\n\nlanguage,note\nzh,x\n\nla,y\n")
    table = read_table(path, columns=WANTED, optional=["cost"], languages=["code"])
    assert table.to_dict() == {"code": {4: "cmn", 6: "lat"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("language,cost\n", "no rows"),
        ("language,amount\nsom,1\n", "no column headed 'price' or 'cost'"),
        ("language,cost,cost\nsom,1,2\n", "two columns"),
        ("language,cost\nsom,0,5\n", "row 2: more cells"),
        ('language,cost\nsom,"1,234"\n', "row 2.*may mean 1.234 or 1234"),
        ("language;cost\nsom;1.234\n", "row 2.*may mean"),
        ("language,cost\nsom,1\neng,about 2\n", "row 3, column 'cost': 'about 2' is not a number"),
        ("language,cost\nsom,inf\n", "not a number"),
        ("language,cost\nsom,1e999\n", "not a number"),
        ("language,cost\nsom,85²\n", "not a number"),
        ("language,cost\nsom,5%\neng,5\n", "row 3.*percent sign"),
        ("language,cost (%)\nsom,0.5\n", "heading says percent"),
        ("language,cost\nSwahilli,1\n", "row 2.*Swahili"),
        ("language,cost\nsom,1\n,2\n", "row 3: no language"),
        ("language,cost\nsom,1\nNA,2\n", "row 3: no language"),
        ("language,cost\nsom,1\nAll,1\n", "row 3.*summary"),
        ('language,cost\n"som,1\neng,2\n', "row 2.*quote"),
        ("language,cost\nBokmål,1\n".encode("cp1252"), "UTF-8"),
        ("language,cost\nsom,1\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(save, text, message):
    with pytest.raises(UserError, match=rf"costs\.csv.*{message}"):
        costs(save(text))


def test_percent_signs_and_missing_values(save):
    found = costs(save("language,cost\nsom,90 %\neng,n/a\nfra,0\n"))
    assert (found["som"], found["fra"]) == (0.9, 0) and math.isnan(found["eng"])
    assert costs(save("language,Cost (%)\nsom,90\n")) == {"som": 0.9}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["0,123", "−2"], [0.123, -2]),
        (["12,34,567"], [1234567]),
    ],
)
def test_clear_numbers_settle_the_doubtful(cells, values):
    assert parse_numbers(pd.DataFrame(cells), where=str)[0].tolist() == values


def test_a_workbook_is_found_among_notes_and_keeps_its_numbers(tmp_path):
    table = [[], [None, "Language", "Cost"], [None, "som", 1.234], [None, "nan", "0,5"]]
    path = workbook(tmp_path / "a.XLSX", notes=[["Read me"]], data=table)
    assert costs(path) == {"som": 1.234, "nan": 0.5}
    with pytest.raises(UserError, match="several tables: 'one', 'two'"):
        costs(workbook(tmp_path / "b.xlsx", one=table, two=table))


def test_other_files_are_refused(save, tmp_path):
    with zipfile.ZipFile(tmp_path / "other.xlsx", "w") as archive:
        archive.writestr("a.txt", "a")
    for path, message in [
        (save("language,cost", "text.xlsx"), "not a readable"),
        (tmp_path / "other.xlsx", "not a readable"),
        (save("x", "old.xls"), "Save it as"),
        (tmp_path / "absent.csv", "no such file"),
        (tmp_path, "not a file"),
    ]:
        with pytest.raises(UserError, match=message):
            costs(path)


def test_limits(save, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(user_file.MAX_BYTES + 1)
    with pytest.raises(UserError, match="limit of 50 MB"):
        costs(tmp_path / "huge.csv")
    monkeypatch.setattr(user_file, "MAX_CELLS", 5)
    with pytest.raises(UserError, match="limit of 5 cells"):
        costs(save("language,cost\nsom,1\neng,2\n"))


@pytest.mark.parametrize(
    ("labels", "codes"),
    [
        (["En", "De", "Ga", "Fr"], ["eng", "deu", "gle", "fra"]),
        (["En", "De"], ["eng", "deu"]),
        (["Eng", "Ben", "Mon"], ["eng", "ben", "mon"]),
        (["English", "Ga", "Mon"], ["eng", "gaa", "mnw"]),
        (["english", "ga"], ["eng", "gaa"]),
        (["ENGLISH", "GA"], ["eng", "gaa"]),
        (["eng", "ga"], ["eng", "gle"]),
        (["eng", "Ga"], ["eng", "gaa"]),
    ],
)
def test_the_column_decides_between_code_and_name(labels, codes):
    assert [each.code for each in match_labels(labels).values()] == codes


def test_summaries_are_told_from_languages():
    assert summaries(["eng", "All", "Avg.", "macro avg", "std", "n"]) == {
        *("All", "Avg.", "macro avg", "std", "n")
    }
    assert summaries(["sd", "se", "id", "min", "med", "all_Mlym", "Even"]) == set()
    assert summaries(["eng", "min", "max"]) == {"min", "max"}
    assert summaries([f"{n:02}a" for n in range(100)] * 2 + ["all", "eng"]) == {"all"}


@pytest.mark.parametrize(
    "text",
    ["so\nGreek, Modern\n", 'Language\nso\n"Greek, Modern"', "n;name\n1;so\n2;Greek, Modern\n"],
)
def test_a_list_of_labels_needs_no_heading(save, text):
    assert len(read_labels(save("eng\niso\nyor\n"))) == 3
    assert list(read_labels(save(text, "labels.txt")).values()) == ["so", "Greek, Modern"]


@given(
    amounts=st.lists(st.integers(0, 10**9), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u202f", ",")]),
    title=st.sampled_from([[], [["Costs; a draft, for now"], []], [["Year", "2026"]]]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_dialect_gives_back_the_numbers(
    save, amounts, separator, marks, title, quoting, line_end
):
    expected = {
        code: cents / 100
        for code, cents in zip(["som", "nan", "eng", "ind"], amounts, strict=False)
    }
    spelling = str.maketrans({",": marks[0], ".": marks[1]})
    rows = [[code, f"{cost:,.2f}".translate(spelling)] for code, cost in expected.items()]
    with (path := save("")).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=line_end)
        writer.writerows([*title, ["Language", "Cost"], *rows])
    assert costs(path) == expected


@given(st.text(alphabet='som1.,;\t|"\n %-e\0#', max_size=30))
def test_any_text_is_read_or_refused_but_never_crashes(save, body):
    try:
        table = read_table(save(f"language,cost\n{body}"), columns=WANTED, numbers=["cost"])
    except UserError as error:
        assert "costs.csv" in str(error)
    else:
        assert pd.api.types.is_float_dtype(table["cost"]) and table.index.min() >= 2


def test_a_workbook_with_one_far_cell_is_refused_before_it_is_loaded(tmp_path):
    book = Workbook()
    book.active.append(["language"])
    book.active["XFD1000000"] = "stray"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(UserError, match="over the limit"):
        read_labels(tmp_path / "far.xlsx")


def test_a_table_over_the_limit_is_refused_before_it_is_parsed(save, monkeypatch):
    monkeypatch.setattr(user_file, "MAX_CELLS", 100)
    monkeypatch.delattr(csv, "reader")
    for text in ("language,cost\n" + "som,1\n" * 60, "language,cost,a,b\n" + "som\n" * 30):
        with pytest.raises(UserError, match="limit of 100 cells"):
            costs(save(text))


LIVING = languages().index


def speakers(path):
    return own_speakers(path, living=LIVING)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Speakers in millions\nlanguage,speakers\nsom,22\n", "title .* says 'millions'"),
        ("Table 4 ('000)\nlanguage,speakers\nsom,22\n", "title .* says"),
        ("language,speakers\nsom,22\n# in thousands\n", "says 'thousands'"),
        ("language,speakers\n,%\nsom,22\n", "says '%'"),
        ("Census of Kenya\nlanguage,speakers\nsom,22\n", "names Kenya"),
        ("language,speakers,unit\nsom,22,M\n", "column 'unit' says 'M'"),
        ("language,speakers,unit\nsom,22,percent\n", "numbers of people"),
        ("language,speakers,note\nsom,22,in millions\n", "column 'note' says 'in millions'"),
        ("language,speakers,Nation\nsom,22,Kenya\n", "'Nation' gives places"),
        ("language,speakers,pays\nsom,22,KE\n", "'pays' gives places"),
        ("language,speakers,county\nsom,22,Garissa\n", "'county' gives places"),
        ("language,speakers,Low estimate\nsom,22,20\n", "Head it 'low'"),
        ("language,speakers,year\nsom,22,2009\nsom,25,2019\n", "'year' .* tells some rows apart"),
    ],
)
def test_what_would_change_a_count_is_asked_about(save, text, message):
    with pytest.raises(UserError, match=message):
        speakers(save(text))


def test_what_is_harmless_is_named_once(save, caplog):
    text = "Over 1 million\ncode,name,speakers,year,unit,note,\nar,x,9,2019,people,2 million,\n"
    for _ in range(2):
        assert speakers(save(text, "harmless.csv"))["speakers"].tolist() == [9]
    assert caplog.messages == [
        "Note: In harmless.csv, Arabic [ara] counts as its standard, Standard Arabic [arb].",
        "Note: Not used in harmless.csv: the column 'year', the column 'unit', the column 'note', "
        "the title 'Over 1 million'.",
    ]


def test_one_thread_s_notes_stay_out_of_another_s_report(save, caplog):
    path, notes = save("language,speakers,remark\nsom,22,x\n", "other.csv"), []
    with collected(notes), ThreadPoolExecutor(1) as threads:
        threads.submit(speakers, path).result()
    assert notes == [] and "other.csv" in caplog.text


def test_a_column_that_describes_a_missing_one_is_harmless(save):
    assert len(speakers(save("language,speakers,low_year\nsom,22,2019\n"))) == 1


def test_a_key_lets_a_language_repeat(save):
    text = "Kenya\nlanguage,country,speakers\nsom,Kenya,2\nsom,Somalia,9\n"
    assert speakers(save(text))["country"].tolist() == ["Kenya", "Somalia"]
    with pytest.raises(UserError, match="rows 3 and 5: both are Somali"):
        speakers(save(f"{text}som,Kenya,3\n"))


def projects(path):
    return read_projects(path, names={"mt": "Translation", "asr": "Speech"}, task="mt", goal=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("language,cost,currency\nsom,22,USD\nhau,880,NGN\n", "both 'NGN' and 'USD'"),
        ("language,cost,paid in\nsom,22,USD\nhau,880,NGN\n", "both 'NGN' and 'USD'"),
        ("language,cost,currency\nsom,22,USD thousands\n", "out in full"),
        ("Budget ($k)\nlanguage,cost\nsom,22\n", "out in full"),
        ("language,cost,task type\nsom,22,asr\n", "Head it 'task'"),
        ("language,cost,work\nsom,22,asr\n", "Head it 'task'"),
        ("language,cost,year\nsom,22,1\nsom,30,2\n", "tells some rows apart"),
    ],
)
def test_what_would_change_a_cost_is_asked_about(save, text, message):
    with pytest.raises(UserError, match=message):
        projects(save(text))


def test_costs_in_one_currency_with_a_plural_heading(save):
    text = "language,cost,tasks,currency,country\nsom,120,asr,USD,Kenya\nsom,80,mt,usd,Somalia\n"
    assert projects(save(text))["task"].tolist() == ["asr", "mt"]


def test_a_group_is_asked_about_kept_or_named(save, caplog):
    with pytest.raises(UserError, match=r"row 2: 'Kalenjin' is a group.*Kipsigis"):
        costs(save("language,cost\nKalenjin,9\n"))
    path = save("language,speakers\nKalenjin,9\nzh,9\n", "groups.csv")
    assert speakers(path)["code"].tolist() == ["kln", "cmn"]
    assert "Kalenjin" not in caplog.text
    assert own_counts(save("language,pages\nKalenjin,9\nzh,9\n")).index.tolist() == ["sgc", "cmn"]
    assert "Kalenjin [kln] is a group" in caplog.text


def test_the_prose_round_a_page_s_table_is_its_title(save):
    table = "| language | speakers |\n|-|-|\n| **Somali** | 22 |\n"
    assert speakers(save(f"# Counts\n\n{table}\nThanks.", "a.md"))["speakers"].to_dict() == {5: 22}
    for page in (f"In millions:\n\n{table}", f"{table}\n*In millions*"):
        with pytest.raises(UserError, match="says 'millions'"):
            speakers(save(page, "a.md"))
