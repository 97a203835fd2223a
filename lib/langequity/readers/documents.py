"""The files that `langequity scan` reads, as a stream of documents. It loads without pandas."""

import csv
import json
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from langequity.errors import UserError
from langequity.readers.user_file import printable_name

#: The most that one document may take: a text file, a line of JSON or a row of a table.
MAX_TEXT_BYTES = 20_000_000
MAX_PDF_BYTES = 200_000_000
#: A table's headings are looked for among this many lines.
TOP_LINES = 30
_ID_FIELDS = ("id", "paper_id", "paperid", "doc_id", "document_id", "acl_id", "key", "doi")
_TEXT_FIELDS = ("title", "abstract", "abstract_note", "text", "full_text")
_LACKS = {".bib": "holds no BibTeX entry", ".csv": "has no rows", ".tsv": "has no rows"}
# What pandas had as missing may be written as NaN.
_JSON = json.JSONDecoder(parse_constant=lambda _: None)
# PDFium is not thread-safe, and a Dask worker has several threads.
_PDFIUM = threading.Lock()


class Document(NamedTuple):
    id: str
    text: str


class Problem(NamedTuple):
    """A file or a record that could not be read. The others still are."""

    message: str


class Source(NamedTuple):
    """A file, and the id that it gives its document: its path in the folder, less the suffix."""

    path: Path
    name: str


def find_sources(paths: Sequence[Path]) -> Iterator[Source | Problem]:
    """Yield the files named and those in the folders named, in a fixed order."""
    for path in paths:
        if not path.exists():
            raise UserError(f"{path}: no such file or folder")
    for path in dict.fromkeys(paths):
        if not path.is_dir():
            yield Source(path, printable_name(path.stem))
            continue
        found = _walk(path)
        yield next(found, Problem(f"{path} holds no file that ends in {', '.join(_READERS)}"))
        yield from found


def read_documents(source: Source) -> Iterator[Document | Problem]:
    """Yield a file's documents one at a time, with a `Problem` for whatever can't be read."""
    path = source.path
    if path.suffix.lower() not in _READERS:
        yield Problem(f"{path} is of no known kind. Its name must end in {', '.join(_READERS)}")
        return
    try:
        documents = _READERS[path.suffix.lower()](source)
        # The Anthology has files that describe an event and list no paper.
        if path.suffix.lower() != ".xml":
            lack = _LACKS.get(path.suffix.lower(), "is empty")
            yield next(documents, Problem(f"{path} {lack}"))
        yield from documents
    except UnicodeDecodeError:
        yield Problem(f"{path} is not UTF-8 text. Save it again as UTF-8.")
    except OSError as error:
        yield Problem(f"{path}: {error.strerror}")
    except UserError as error:
        yield Problem(str(error))


def _walk(folder: Path) -> Iterator[Source | Problem]:
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        # Hidden files are an editor's or a system's, such as the ._paper.pdf of macOS.
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            path = Path(parent, name)
            if path.suffix.lower() in _READERS and not name.startswith("."):
                stem = path.relative_to(folder).with_suffix("").as_posix()
                yield Source(path, printable_name(stem))
    yield from (Problem(f"{error.filename}: {error.strerror}") for error in errors)


def _anthology(source: Source) -> Iterator[Document]:
    from langequity.readers.anthology_xml import read_collection

    for paper in read_collection(source.path):
        yield Document(paper["id"], f"{paper['title']}\n{paper['abstract']}")


def _bibtex(source: Source) -> Iterator[Document | Problem]:
    from langequity.readers.bibtex import parse_entries, split_entries

    for line, entry in split_entries(_lines(source.path)):
        try:
            for key, fields in parse_entries(entry):
                yield _record({**fields, "id": key}, source, line)
        except ValueError as error:
            yield Problem(f"{source.path}, entry at line {line}: {error}")


def _json_lines(source: Source) -> Iterator[Document | Problem]:
    lines = (each for each in enumerate(_lines(source.path), start=1) if each[1].strip())
    for place, (number, line) in enumerate(lines):
        try:
            record = _JSON.decode(line)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            yield _record({_field(name): value for name, value in record.items()}, source, number)
        elif place == 0 and line.strip()[0] in "[{" and line.strip()[-1] in "[]{,":
            raise UserError(f"{source.path} is not JSON Lines: write one object on each line")
        else:
            yield Problem(f"{source.path}, line {number}: not a JSON object")


def _table(source: Source) -> Iterator[Document | Problem]:
    lines = _lines(source.path)
    csv.field_size_limit(MAX_TEXT_BYTES)
    above, separator, headings = _headings(lines, source.path)
    # Not strict, an unclosed quotation mark would swallow the rows after it without a word.
    rows = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        line = above + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            break
        except csv.Error as error:
            yield Problem(f"{source.path}, line {line}: a quotation mark is astray ({error})")
            continue
        if not "".join(row).strip() or list(map(_field, row[: len(headings)])) == headings:
            continue
        if "".join(row[len(headings) :]).strip():
            yield Problem(f"{source.path}, line {line}: more cells than headings")
        else:
            yield _record(dict(zip(headings, row, strict=False)), source, line)


def _headings(lines: Iterable[str], path: Path) -> tuple[int, str, list[str]]:
    """Read up to the headings. Return their line number, the separator and the field names."""
    for number, line in enumerate(islice(lines, TOP_LINES), start=1):
        for separator in sorted(",;\t|", key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            headings = list(map(_field, cells))
            if not set(headings).isdisjoint(_TEXT_FIELDS):
                return number, separator, headings
    raise UserError(f"{path} has no column headed title, abstract or text")


def _field(name: str) -> str:
    return "_".join(name.lower().split())


def _record(fields: Mapping[str, Any], source: Source, line: int) -> Document | Problem:
    given = {name: value for name, value in fields.items() if value is not None}
    texts = [given[name] for name in _TEXT_FIELDS if name in given]
    if not all(isinstance(text, str) for text in texts):
        return Problem(f"{source.path}, line {line}: title, abstract and text must be strings")
    if not "".join(texts).strip():
        return Problem(f"{source.path}, line {line}: no title, abstract or text")
    ids = (str(given[name]).strip() for name in _ID_FIELDS if name in given)
    return Document(next(filter(None, ids), f"{source.name}:{line}"), "\n".join(texts))


def _text(source: Source) -> Iterator[Document]:
    _refuse_beyond(source.path, MAX_TEXT_BYTES)
    text = source.path.read_text(encoding="utf-8-sig")
    if "\0" in text[:100]:
        raise UserError(f"{source.path} is not UTF-8 text. Save it again as UTF-8.")
    if text.strip():
        yield Document(source.name, text)


def _pdf(source: Source) -> Iterator[Document]:
    import pypdfium2

    _refuse_beyond(source.path, MAX_PDF_BYTES)
    pages = []
    try:
        with _PDFIUM, source.path.open("rb") as file, pypdfium2.PdfDocument(file) as document:
            for page in document:
                pages.append(page.get_textpage().get_text_range())
                page.close()
    except pypdfium2.PdfiumError as error:
        raise UserError(f"{source.path} is damaged, locked or not a PDF: {error}") from error
    text = "\r\n".join(pages)
    if not any(map(str.isalpha, text)):
        raise UserError(f"{source.path} has no text. If it is a scan, run OCR on it first.")
    yield Document(source.name, text)


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        while line := file.readline(MAX_TEXT_BYTES):
            if len(line) == MAX_TEXT_BYTES:
                raise UserError(f"{path} has a line of over {MAX_TEXT_BYTES // 10**6} MB")
            yield line


def _refuse_beyond(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise UserError(f"{path} is over the limit of {limit // 10**6} MB for one document")


_READERS = {
    ".xml": _anthology,
    ".bib": _bibtex,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".csv": _table,
    ".tsv": _table,
    ".txt": _text,
    ".md": _text,
    ".pdf": _pdf,
}
