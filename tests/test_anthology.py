"""The Anthology's ids, traps and name variants."""

import pytest
from langequity.readers import anthology
from langequity.readers.anthology_xml import read_collection


def collection_of(folder, *titles, collection="J90", volume="1"):
    papers = (f'<paper id="5"><title>{title}</title></paper>' for title in titles)
    path = folder / "collection.xml"
    path.write_text(
        f'<collection id="{collection}"><volume id="{volume}"><meta><year>1990</year>'
        f"<venue>acl</venue><venue>ijcnlp</venue></meta><frontmatter/>{''.join(papers)}"
        '<paper id="6" type="backmatter"><title>Maps</title></paper></volume></collection>'
    )
    return path


@pytest.mark.parametrize(
    ("collection", "volume", "id"),
    [
        ("2020.acl", "main", "2020.acl-main.5"),
        ("P19", "1", "P19-1005"),
        ("W19", "1", "W19-0105"),
        ("D19", "3", "D19-3005"),
        ("D19", "50", "D19-5005"),
        ("C69", "1", "C69-0105"),
        ("P19", "main", "P19-main.5"),
    ],
)
def test_ids_are_written_as_the_anthology_does(tmp_path, collection, volume, id):
    path = collection_of(tmp_path, "Parsing", collection=collection, volume=volume)
    paper, _ = read_collection(path)
    assert (paper["id"], paper["year"], paper["venues"]) == (id, 1990, ("acl", "ijcnlp"))
    assert id.startswith(paper["volume"])


def test_reviews_and_indexes_are_not_research(tmp_path, monkeypatch):
    research = ["Authorship Attribution", "Editorial Bias in News", "Program Synthesis"]
    others = ["Book Reviews: Parsing", "Author Index", "Briefly Noted", "Preface"]
    path = collection_of(tmp_path, *others, *research)
    monkeypatch.setattr(anthology, "listing", lambda _, files: [path] if "xml" in files else [])
    monkeypatch.setattr(anthology, "fetch", lambda _, file: file)
    assert anthology.papers.__wrapped__()["title"].tolist() == research


@pytest.mark.upstream
def test_real_collections_give_venues_workshops_and_people(monkeypatch):
    """`derive --check` reads the whole Anthology, and compares its counts of papers."""
    names = ["W97", "P19", "2020.acl", "2021.acl", "2022.tdle"]
    files, listing = [f"data/xml/{name}.xml" for name in names], anthology.listing
    monkeypatch.setattr(anthology, "listing", lambda *at: files if "xml" in at[1] else listing(*at))
    papers = anthology.papers.__wrapped__().set_index("id")
    assert papers.index.is_unique and len(papers) == 2666
    assert papers.loc["2020.acl-main.560", "authors"][0] == "pratik-joshi"
    assert papers.loc["2021.acl-long.1", "venues"] == ("acl", "ijcnlp")
    assert papers.loc[["W97-0109", "2022.tdle-1.4"], "is_workshop"].all()
    assert not papers.loc["P19-1001", "is_workshop"]
    assert anthology._person("Caio Filippo Corro") == "caio-corro"
