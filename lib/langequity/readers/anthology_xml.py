"""One collection in the ACL Anthology's XML format. It loads without pandas."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from langequity.errors import UserError


def read_collection(path: Path, *, authors: bool = False) -> Iterator[dict[str, Any]]:
    """Yield the papers of one file, holding only one of them in memory.

    Each has its `id`, `type`, `title` and `abstract`, its `volume` with that volume's `booktitle`,
    `year` and `venues`, and if they are asked for, its `authors`: a name and an id or None.
    """
    about = None
    try:
        with path.open("rb") as file:
            elements = etree.iterparse(file, tag=("meta", "paper"), resolve_entities=False)
            for _, element in elements:
                parent = element.getparent()
                if parent is None or parent.tag != "volume":
                    continue
                if element.tag == "meta":
                    ids = parent.getroottree().getroot().get("id", ""), parent.get("id", "")
                    about = {"volume": _paper_id(*ids, None)} | _volume(element)
                elif about is None:
                    raise UserError(f"{path} has a <volume> without <meta>")
                else:
                    paper = {"id": _paper_id(*ids, element.get("id"))} | about | _paper(element)
                    yield paper | {"authors": _authors(element)} if authors else paper
                    element.clear()
    except etree.XMLSyntaxError as error:
        raise UserError(f"{path} is not well-formed XML: {error.msg}") from error
    if elements.root.tag != "collection":
        raise UserError(f"{path} is not Anthology XML: it does not start with <collection>")


def _volume(meta: Any) -> dict[str, Any]:
    year = meta.findtext("year", "").strip()
    return {
        "booktitle": _text(meta.find("booktitle")),
        "year": int(year) if year.isdecimal() else 0,
        "venues": tuple(map(_text, meta.iterfind("venue"))),
    }


def _paper(element: Any) -> dict[str, Any]:
    texts = {child.tag: _text(child) for child in element.iterchildren("title", "abstract")}
    return {"type": element.get("type"), "title": "", "abstract": ""} | texts


def _authors(paper: Any) -> list[tuple[str, str | None]]:
    return [
        (" ".join([part.text or "" for part in each.iterchildren("first", "last")]), each.get("id"))
        for each in paper.iterchildren("author")
    ]


def _paper_id(collection: str, volume: str, paper: str | None) -> str:
    """Write an id as the Anthology does: 2020.acl-main.1, P19-1001, W19-0101."""
    if not (re.fullmatch(r"[A-Z]\d\d", collection) and volume.isdecimal()):
        return f"{collection}-{volume}" + (f".{paper}" if paper else "")
    wide = collection[0] == "W" or collection == "C69" or (collection == "D19" and int(volume) > 4)
    volume_digits = 2 if wide else 1
    number = paper.zfill(4 - volume_digits) if paper else ""
    return f"{collection}-{volume.zfill(volume_digits)}{number}"


def _text(element: Any) -> str:
    """Join the pieces with no space between: markup splits words, as in <b>C</b>hinese."""
    if element is None:
        return ""
    if not len(element):
        return str(element.text or "").strip()
    for gap in element.iter("par", "p", "br"):
        gap.text, gap.tail = f"\n{gap.text or ''}", f" {gap.tail or ''}"
    return "".join(element.itertext()).strip()
