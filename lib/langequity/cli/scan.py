"""`langequity scan`."""

import argparse
import csv
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from langequity.detector.corpus import Scanned, scan
from langequity.errors import UserError
from langequity.readers.documents import Problem
from langequity.resolver import is_group, name_of
from langequity.terminal import printable

# Beyond this, reading and printing in one process can't keep the workers busy.
_MOST_JOBS_BY_DEFAULT = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "Anthology XML, BibTeX, JSON Lines, CSV, text or PDF files, or folders of them"
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=kinds)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print document id → list of codes")
    form.add_argument("--csv", action="store_true", help="print a row per document and language")
    parser.add_argument("--evidence", action="store_true", help="show the passage of each mention")
    jobs = min(os.cpu_count() or 1, _MOST_JOBS_BY_DEFAULT)
    about = f"processes to use (default: {jobs})"
    parser.add_argument("--jobs", type=int, default=jobs, metavar="N", help=about)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.epilog = "An unreadable file is named, the others go on, and the exit status is 2."


def run(arguments: argparse.Namespace) -> int:
    if arguments.jobs < 1:
        raise UserError(f"--jobs must be at least 1, got {arguments.jobs}")
    workers = {"jobs": arguments.jobs, "scheduler": arguments.scheduler}
    results = scan(arguments.paths, evidence=arguments.evidence, **workers)
    tally: Counter[str] = Counter()
    with closing(results):
        documents = _reporting(results, tally)
        first = next(documents, None)
        if first is None:
            raise UserError("no document could be read")
        write = _json if arguments.json else _csv if arguments.csv else _counts
        write(chain([first], documents), arguments.evidence)
    summary = f"Documents read: {tally['read']:,}. Naming no language: {tally['silent']:,}."
    if tally["unread"]:
        summary += f" Files or records that could not be read: {tally['unread']:,}."
    print(summary, file=sys.stderr)
    return 2 if tally["unread"] else 0


def _reporting(results: Iterable[Scanned | Problem], tally: Counter[str]) -> Iterator[Scanned]:
    """Pass the documents on, and name each problem on standard error."""
    for result in tqdm(results, unit=" documents", delay=2, leave=False, disable=None):
        if isinstance(result, Problem):
            tally["unread"] += 1
            tqdm.write(f"langequity: {printable(result.message)}", file=sys.stderr)
        else:
            tally["read"] += 1
            tally["silent"] += not result.codes
            yield result


def _json(documents: Iterable[Scanned], evidence: bool) -> None:
    opening = "{"
    for document in documents:
        found = [each._asdict() for each in document.mentions] if evidence else document.codes
        sys.stdout.write(f"{opening}\n  {json.dumps(document.id)}: {json.dumps(found)}")
        opening = ","
    print("\n}")


def _csv(documents: Iterable[Scanned], evidence: bool) -> None:
    from langequity.export import as_text

    headings = ["id", "code", "language", *(["name", "rule", "passage"] if evidence else [])]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(headings)
    for document in documents:
        found = document.mentions if evidence else [(code,) for code in document.codes]
        rows = [[code, _name(code), *rest] for code, *rest in found]
        # A document that names no language still has a row.
        for row in rows or [[""] * (len(headings) - 1)]:
            writer.writerow(as_text(printable(cell)) for cell in [document.id, *row])


def _counts(documents: Iterable[Scanned], evidence: bool) -> None:
    counts: Counter[str] = Counter()
    total = 0
    for document in documents:
        total += 1
        counts.update(document.codes)
        if document.mentions:
            print(printable(document.id))
            for code, name, rule, passage in document.mentions:
                print(printable(f"  {code}  {name} ({rule}): …{passage}…"))
            print()
    width = max(map(len, ["code", *counts]))
    if counts:
        print(f"documents   share  {'code':<{width}}  language")
    for code, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        print(f"{count:>9,}  {count / total:>6.1%}  {code:<{width}}  {_name(code)}")


def _name(code: str) -> str:
    return f"{name_of(code)} (group)" if is_group(code) else name_of(code)
