"""`langequity scan`: each format, each fault, each way of running, and reading a scan back."""

import json
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langequity.detector import corpus
from langequity.errors import UserError
from langequity.readers import documents
from langequity.readers.bibtex import plain_text
from langequity.readers.scans import read_scan

EXPECTED = {"a": ["eng", "yor"], "b": []}
SAME_PAPERS = {
    "plain.jsonl": '{"id": "a", "title": "Yorùbá", "abstract": "and English"}\n'
    '{"id": "b", "text": "Parsing"}\n',
    "exported.jsonl": '\ufeff{"ID": "a", "Title": "Yor\\u00f9b\\u00e1, English", "Abstract": NaN}'
    '\r\n\r\n{"id": "b", "title": "Parsing", "abstract": null, "author": "Tom French"}',
    "plain.csv": 'id,title,abstract\na,Yorùbá,"Hard, and\nEnglish"\nb,Parsing,\n',
    "spreadsheet.CSV": "\ufeffOur papers;;\r\n;;\r\nPaper ID; Title ;ABSTRACT\r\n"
    'a;Yorùbá;"Hard; and English"\r\n;;\r\nb;Parsing\r\n',
    "quoted.csv": '"Authors, all",id,title,notes\nLi,a,Yorùbá and English,Thai\nNg,b,Parsing,\n',
    "tabs.tsv": 'id\ttext\na\tYorùbá and "English\nb\tParsing\n',
    "papers.bib": """% French
        @string{acl = "Proceedings in German"}
        @inproceedings{a, title = "{Y}or{\\`u}b{\\'a}", booktitle = acl, month = jan,
            author = {French, Tom},
            % note = {Dutch},
            ABSTRACT = {5
            % \\textit{{E}nglish}, by me@example.org}}
        @comment{Dutch}
        @article{b, title = {Parsing}, journal = undefined}""",
}
COLLECTION = """<collection id="W19"><volume id="7">
<meta><booktitle>Workshop on Arabic</booktitle><year>2019</year><venue>ws</venue></meta>
<frontmatter/><paper id="3"><title><fixed-case>C</fixed-case>hinese</title>
<author><first>Tom</first><last>French</last></author><abstract>And <i>Hindi</i>.</abstract></paper>
</volume></collection>"""
BROKEN = {
    "cut.xml": (COLLECTION[:150].encode(), "not well-formed XML"),
    "other.xml": (b"<html><p>Hindi</p></html>", "not Anthology XML"),
    "fake.pdf": (b"<html>Not found</html>", "not a PDF"),
    "latin.txt": ("Yorùbá".encode("latin-1"), "not UTF-8"),
    "wide.txt": ("Hindi".encode("utf-16-le"), "not UTF-8"),
    "empty.txt": (b" \n", "empty"),
    "empty.jsonl": (b"", "empty"),
    "array.jsonl": (b'[\n{"id": 1}\n]', "one object on each line"),
    "scores.csv": (b"language,score\nen,1\n", "no column headed title"),
    "bare.csv": (b"id,title\n", "no rows"),
    "notes.bib": (b"nothing here", "no BibTeX entry"),
}


def pdf(*lines):
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    content = f"BT /F 12 Tf 14 TL 50 700 Td {shown} ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
trailer <</Root 1 0 R>>""".encode()


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.fixture
def scan(command):
    def run(*words):
        status, output, messages = command("scan", *words, "--json")
        return status, json.loads(output or "null"), messages

    return run


@pytest.fixture
def many(tmp_path, monkeypatch):
    """A folder that takes several batches, of whole files and of parts of one."""
    monkeypatch.setattr(corpus, "_BATCH_BYTES", 3000)
    monkeypatch.setattr(corpus, "_WHOLE_FILE_BYTES", 1000)
    rows = (json.dumps({"id": n, "text": ["Hindi", "Tamil"][n % 2]}) for n in range(60))
    write(tmp_path, "rows.jsonl", "\n".join(rows))
    for n in range(8):
        write(tmp_path, f"paper{n}.pdf", pdf("We parse Basque."))
    write(tmp_path, "fake.pdf", b"no")
    return tmp_path


@pytest.mark.parametrize("name", SAME_PAPERS)
def test_every_format_gives_the_same_result(scan, tmp_path, name):
    assert scan(write(tmp_path, name, SAME_PAPERS[name]))[:2] == (0, EXPECTED)


def test_anthology_xml_is_read_without_markup_or_authors(scan, tmp_path):
    assert scan(write(tmp_path, "W19.xml", COLLECTION))[1] == {"W19-0703": ["hin", "zho"]}


def test_a_missing_id_is_the_line_s_number(scan, tmp_path):
    assert scan(write(tmp_path, "a.jsonl", '{"id": NaN, "title": "Thai"}'))[1] == {"a:1": ["tha"]}


def test_a_pdf_counts_without_its_authors_and_references(scan, tmp_path):
    lines = ["Parsing Basque", "Tom English", "Abstract", "We also parse some Japan-", "ese text."]
    path = write(tmp_path, "paper.pdf", pdf(*lines, "References", "Li. 2019. On Korean."))
    assert scan(path)[1] == {"paper": ["eus", "jpn"]}


def test_a_folder_is_read_in_order_and_no_id_hides_another(scan, tmp_path):
    for name, text in {"b.txt": "Hindi", "b.md": "Tamil", "año 1/b.txt": "Thai"}.items():
        write(tmp_path, name, text)
    write(tmp_path, "._b.txt", b"\xff")
    write(tmp_path, "figure.png", b"\xff")
    status, found, _ = scan(tmp_path)
    assert status == 0
    assert list(found.items()) == [("b", ["tam"]), ("b#2", ["hin"]), ("año 1/b", ["tha"])]


@pytest.mark.parametrize("name", [*BROKEN, "scanned.pdf"])
def test_a_broken_file_is_named_and_the_others_go_on(scan, tmp_path, name):
    content, cause = BROKEN.get(name, (pdf(), "has no text"))
    write(tmp_path, name, content)
    write(tmp_path, "z.txt", "Hindi")
    status, found, messages = scan(tmp_path)
    assert (status, found) == (2, {"z": ["hin"]})
    assert name in messages and cause in messages and "could not be read: 1." in messages


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.jsonl", '{"id": "x", "title": "Thai"}\n{"id": \n{"id": "y", "title": "Urdu"}', 2),
        ("a.jsonl", '{"id": "x", "title": "Thai"}\n{"id": 1}\n{"id": "y", "title": "Urdu"}', 2),
        ("a.csv", "id,title\nx,Thai\nz,Hindi, Tamil\ny,Urdu\n", 3),
        ("a.csv", 'id,title\nx,Thai\nz,"Hindi" here\ny,Urdu\n', 3),
        ("a.bib", "@misc{x, title={Thai}}\n@misc{z, title={Hindi\n@misc{y, title={Urdu}}", 2),
    ],
)
def test_a_broken_record_is_named_and_the_others_go_on(scan, tmp_path, name, content, line):
    status, found, messages = scan(write(tmp_path, name, content))
    assert (status, found) == (2, {"x": ["tha"], "y": ["urd"]})
    assert f"line {line}:" in messages


def test_mistakes_in_the_command_print_no_result(scan, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_TEXT_BYTES", 20)
    (tmp_path / "none").mkdir()
    good = write(tmp_path, "good.txt", "Hindi")
    for words, cause in [
        ([good, tmp_path / "missing.txt"], "no such file"),
        ([tmp_path / "none"], "holds no file"),
        ([write(tmp_path, "paper.docx", "Hindi")], "no known kind"),
        ([write(tmp_path, "long.txt", "Hindi " * 9)], "over the limit"),
        ([write(tmp_path, "long.jsonl", "Hindi " * 9)], "a line of over"),
        ([good, "--jobs", 0], "--jobs"),
        ([good, "--scheduler", "nonsense://127.0.0.1"], "--scheduler"),
    ]:
        status, found, messages = scan(*words)
        assert (status, found) == (2, None) and cause in messages


def test_the_default_output_counts_documents(command, tmp_path):
    path = write(tmp_path, "a.csv", "title\nHindi and Thai\nHindi or Hindi\nParsing\nTagging\n")
    _, output, messages = command("scan", path)
    assert [line.split() for line in output.splitlines()[1:]] == [
        ["2", "50.0%", "hin", "Hindi"],
        ["1", "25.0%", "tha", "Thai"],
    ]
    assert "Documents read: 4. Naming no language: 2." in messages


@pytest.mark.parametrize("control", ["\x1b", "\u200f"])
def test_evidence_shows_the_passage_without_control_characters(command, tmp_path, control):
    path = write(tmp_path, "a.txt", f"We {control}[2J met speakers of Even.")
    assert (
        "eve  Even (context): …We  [2J met speakers of Even.…"
        in command("scan", path, "--evidence")[1]
    )


@pytest.mark.parametrize("form", ["--json", "--csv", "--json --evidence", "--csv --evidence"])
def test_a_saved_scan_reads_back(command, tmp_path, form):
    papers = {"=1+1": "Min Nan, and Thai", "'t Hart": "Thai", "007": "Parsing"}
    rows = "\n".join(json.dumps({"id": id, "text": text}) for id, text in papers.items())
    output = command("scan", write(tmp_path, "a.jsonl", rows), *form.split())[1]
    assert "\n=" not in output
    saved = write(tmp_path, "saved", output)
    assert read_scan(saved) == {"=1+1": ["nan", "tha"], "'t Hart": ["tha"], "007": []}


@pytest.mark.parametrize(
    "saved",
    [
        '{"a": ["yor", "eng"], "b": []}',
        "id,code,language\na,eng,English\na,yor,Yoruba\nb,,\n",
        "\ufeffID;Code\r\na;eng\r\n;\r\na;yor\r\nb;\r\n",
    ],
)
def test_scans_saved_by_the_first_release_stay_readable(tmp_path, saved):
    assert read_scan(write(tmp_path, "saved", saved)) == EXPECTED


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ('{"a": ["eng"],', "not valid JSON"),
        ('{"a": ["eng"], "a": []}', "twice"),
        ('["eng"]', "expected an object"),
        ("{}", "no documents"),
        ('{"a": "eng"}', "'a' has no list"),
        ('{"a": ["Swahilli"]}', "'a': unknown language"),
        ("documents   share  code  language", "no column headed"),
    ],
)
def test_what_is_not_a_scan_is_refused(tmp_path, saved, cause):
    with pytest.raises(UserError, match=cause):
        read_scan(write(tmp_path, "saved", saved))


def test_two_processes_give_the_result_of_one(scan, many):
    alone = scan(many, "--jobs", 1)
    assert len(alone[1]) == 68
    together = scan(many, "--jobs", 2)
    assert together == alone and list(together[1]) == list(alone[1])


def test_a_dask_cluster_gives_the_same_result(scan, many):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, processes=False, **local) as cluster:
        status, found, _ = scan(many, "--scheduler", cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 10
    assert (status, found) == scan(many, "--jobs", 1)[:2]


def test_memory_does_not_grow_with_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_BATCH_BYTES", 50_000)
    monkeypatch.setattr(corpus, "_WHOLE_FILE_BYTES", 0)

    def peak(count):
        path = write(tmp_path, "a.csv", "title\n" + "Hindi and Tamil\n" * count)
        tracemalloc.start()
        assert sum(1 for _ in corpus.scan([path])) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)  # loads the lexicon
    assert peak(3000) < 1.5 * peak(300)


PIECES = ["id,title\n", "@misc{a,", "title={", "}", '{"title":', '"', "\n", "\r", ",", "\\", "Thai"]


@given(
    st.sampled_from([".csv", ".tsv", ".bib", ".jsonl", ".txt", ".xml", ".pdf"]),
    st.lists(st.sampled_from([*PIECES, COLLECTION]) | st.text(max_size=4), max_size=12),
)
def test_any_file_gives_documents_or_problems(tmp_path_factory, suffix, pieces):
    path = write(tmp_path_factory.getbasetemp(), f"any{suffix}", "".join(pieces))
    for result in corpus.scan([path]):
        assert isinstance(result, corpus.Scanned) or path.name in result.message


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_need_not_be_utf8(tmp_path, command):
    (tmp_path / "caf\udce9.txt").write_text("We study Hausa.")
    assert "caf\ufffd,hau" in command("scan", tmp_path, "--csv")[1]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Guaran{\'{\i}} Guaran{\'\i} Guaran\'{\i } Guaran\'\i{}", " ".join(["Guaraní"] * 4)),
        (r"M\=aori M{\={a}}ori M\= aori M{\={{a}}}ori", " ".join(["Māori"] * 4)),
        (r"Bokm\aa l Bokm{\r a}l fran\c cais V\~{o}ro", "Bokmål Bokmål français Võro"),
        (r"\d{\`O}y\'{\d{o}} K{\i}r{\i}m \url{x}", "Ọ̀yọ́ Kırım x"),
        (r"a~b\ c\,d\\e\quad{}f", "a b c d e f"),
    ],
)
def test_latex_becomes_plain_text(latex, text):
    assert plain_text(latex) == text


def test_a_paragraph_mark_parts_words(command, tmp_path):
    (tmp_path / "x.xml").write_text(
        '<collection id="x"><volume id="1"><meta/><paper id="1"><title>A corpus</title><abstract>'
        "For Somali<par/><b>H</b>ausa too.<par/>Zulu<par/>Igbo</abstract></paper>"
        "</volume></collection>"
    )
    found = json.loads(command("scan", tmp_path / "x.xml", "--json")[1])
    assert found == {"x-1.1": ["hau", "ibo", "som", "zul"]}


@pytest.mark.parametrize("options", [["--csv"], ["--csv", "--evidence"], ["--evidence"]])
def test_no_output_passes_terminal_escapes_on(command, tmp_path, options):
    record = {"id": "a\x1b[2J\x9b\x07\u202e", "text": "Hausa \x1b]0;title\x07"}
    (tmp_path / "x.jsonl").write_text(json.dumps(record))
    out = command("scan", tmp_path / "x.jsonl", *options)[1]
    assert "hau" in out and out.replace("\n", "").isprintable()


@pytest.mark.parametrize("form", [["--json"], ["--csv"], ["--json", "--evidence"]])
def test_a_group_is_reported_as_one_and_read_back(command, tmp_path, form):
    (tmp_path / "a.txt").write_text("We translate Nahuatl, Mixtec and Quechua into Spanish.")
    (tmp_path / "b.txt").write_text("A parser for Skolt Sami, one of the Sami languages.")
    papers = [tmp_path / "a.txt", tmp_path / "b.txt"]
    (tmp_path / "saved").write_text(command("scan", *papers, *form)[1])
    assert read_scan(tmp_path / "saved") == {"a": ["mixt1427", "nah", "que", "spa"], "b": ["sms"]}
    shown = command("scan", *papers)[1]
    assert all(f"{name} (group)" in shown for name in ("Nahuatl", "Mixtec", "Quechua"))
