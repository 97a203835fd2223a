"""The ACL Anthology: its XML collections, joined to its venue and name-variant files."""

import re
import unicodedata
from functools import cache
from pathlib import PurePosixPath
from typing import Any

import pandas as pd
import yaml

from langequity.readers.anthology_xml import read_collection
from langequity.sources import fetch, listing, year

#: The snapshot's own year is incomplete, and it holds early versions of the later Findings files.
PARTIAL_YEAR = year("anthology")
PARTIAL_FINDINGS_FROM = 2023
# What the Anthology files as papers although it reports no research.
_NOT_RESEARCH = re.compile(
    r"book reviews?\b|briefly noted|(books|publications) received|advertise?ments?$"
    r"|(authors?|subject|title|keyword|author and subject) index|index of authors"
    r"|abstracts of current literature|the finite string|announcements?$|calls? for "
    r"|guidelines for submission|reviewers for volume|letters? to the editor|errat(um|a)\b"
    r"|obituar|(preface|préface|foreword|editorial)\b(?![ -]\w)|(preface|foreword) to "
    r"|(front|back) ?matter|(table of )?contents$|program(me)?( committee$|$| of the )"
    r"|list of (participants|attendees|delegates)|biographical notes|personal notes$"
    r"|proceedings(,| of the )|minutes of the |introduction$",
    re.IGNORECASE,
)


@cache
def papers() -> pd.DataFrame:
    """Return every paper of the pinned Anthology, without front matter, reviews and indexes.

    Columns: `id` and `volume` as the Anthology writes them, the volume's `booktitle`, `year`,
    `venues` (a tuple of lower-case venue ids, several for a joint volume), `is_workshop`,
    `title`, `abstract` (empty where there is none: ACL has none before 2016, LREC has them
    from 2006) and `authors` (a tuple of person ids such as "graham-neubig", with the variants of
    a name merged).
    """
    table = pd.DataFrame(
        paper | {"authors": tuple(id_ or _person(name) for name, id_ in paper["authors"])}
        for path in sorted(listing("anthology", "data/xml/*.xml"))
        for paper in read_collection(fetch("anthology", path), authors=True)
        if paper["type"] != "backmatter" and not _NOT_RESEARCH.match(paper["title"])
    ).drop(columns="type")
    workshops = {
        PurePosixPath(path).stem
        for path in listing("anthology", "data/yaml/venues/*.yaml")
        if (venue := _yaml(path)).get("type") == "workshop" or "workshop" in venue["name"].lower()
    }
    # The `ws` tag alone misses most workshops. Until 2019 their ids began with W.
    tagged = ~table["venues"].map(workshops.isdisjoint)
    return table.assign(is_workshop=tagged | table["id"].str.startswith("W"))


def slug(name: str) -> str:
    """Return a name as a person id, so that accents, case and punctuation don't split a person.

    >>> slug("Ondřej  Bojar"), slug("Fernando C. N. Pereira")
    ('ondrej-bojar', 'fernando-c-n-pereira')
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return "-".join(re.findall(r"\w+", plain.lower()))


@cache
def _person(name: str) -> str:
    return _people().get(form := slug(name), form)


@cache
def _people() -> dict[str, str]:
    """Map each listed form of a name to its person, unless several people share that form."""
    owners: dict[str, set[str]] = {}
    for person in _yaml("data/yaml/name_variants.yaml"):
        forms = [
            slug(f"{name.get('first') or ''} {name['last']}")
            for name in [person["canonical"], *person.get("variants", [])]
        ]
        for form in forms:
            owners.setdefault(form, set()).add(person.get("id", forms[0]))
    return {form: people.pop() for form, people in owners.items() if len(people) == 1}


def _yaml(path: str) -> Any:
    return yaml.load(fetch("anthology", path).read_bytes(), Loader=yaml.CSafeLoader)
