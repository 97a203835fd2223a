"""`langequity compare`."""

import argparse
import sys
from pathlib import Path

from langequity.cli.score import add_options, given_options
from langequity.errors import UserError
from langequity.terminal import printable

_ROWS_AT_ONCE = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    output = parser.add_argument_group("output")
    formats = output.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="a table's rows, as objects")
    formats.add_argument("--csv", action="store_true", help="a table, for a spreadsheet")
    output.add_argument("--table", choices=("differences", "wins"), help="print it in full")
    about = "write tables, a figure, an appendix and a methods paragraph for a paper"
    output.add_argument("--out", type=Path, metavar="DIR", help=about)
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        return _compare(arguments)
    except MemoryError:
        pass  # Leaving this block frees the memory that the traceback holds.
    raise UserError("out of memory. Compare fewer at once, with --system or --task.")


def _compare(arguments: argparse.Namespace) -> int:
    from langequity.comparison import tables, text, wins
    from langequity.export import json_lines, records, spreadsheet_csv
    from langequity.scoring import formats, score

    report = score(arguments.files, **given_options(arguments))
    differences = tables.differences(report)
    notes, differences.attrs = differences.attrs["notes"], {}
    if report.options.item_correlation == 1 and differences["low"].notna().any():
        notes.append(
            "The intervals allow for translations of one test, which share their items. If each "
            "language has its own, --independent-items narrows them."
        )
    if arguments.out:
        from langequity.book import output
        from langequity.comparison import paper

        out = arguments.out.expanduser()
        if (made := output.made(out)) and "methods.tex" not in made:
            raise UserError(f"{out} holds a chapter or the book. Choose another --out.")
        with output.replacing(out) as folder:
            paper.write(report, differences, folder, notes)
        notes.append(f"The files for a paper are in {out}.")
    table = wins(report) if arguments.table == "wins" else differences
    # The text of all pairs at once would fill the memory.
    parts = (table[start : start + _ROWS_AT_ONCE] for start in range(0, len(table), _ROWS_AT_ONCE))
    if arguments.json:
        print("[", end="")
        for number, part in enumerate(parts):
            print("," if number else "", json_lines(records(part)).strip("[]\n"), sep="\n", end="")
        print("\n]")
    elif arguments.csv:
        print(spreadsheet_csv(table), end="")
    elif arguments.table:
        for part in parts:
            print(formats.plain_table(part))
    else:
        print(text.overview(report, table))
    for note in notes:
        print(f"Note: {printable(note)}", file=sys.stderr)
    return 0
