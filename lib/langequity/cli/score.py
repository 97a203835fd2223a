"""`langequity score`."""

import argparse
import sys
from functools import partial
from typing import Any

from langequity.errors import UserError
from langequity.terminal import printable

_TABLES = ("summary", "languages", "curve", "groups", "next", "published")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    output = parser.add_argument_group("output")
    formats = output.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="everything, by system and task")
    formats.add_argument("--csv", action="store_true", help="one table, for a spreadsheet")
    formats.add_argument("--latex", action="store_true", help="one table, for booktabs")
    formats.add_argument("--bibtex", action="store_true", help="the entries to cite")
    output.add_argument("--table", choices=_TABLES, help="print this table in full")
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the files and the options of `score`, which `compare` takes too."""
    about = "a CSV, TSV, xlsx, Markdown or JSON table, or a harness's results or folder"
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{about}; up to 50 MB")
    # An option that isn't given keeps the default of `Options`.
    group = partial(parser.add_argument_group, argument_default=argparse.SUPPRESS)
    add = group("reading the file").add_argument
    for role in ("system", "task", "metric"):
        again = "" if role == "metric" else "; may be repeated"
        about = f"choose a {role}, or name it if the file doesn't{again}"
        add(f"--{role}", action="append", metavar="NAME", help=about)
    add("--hub", metavar="LANGUAGE", help="score the pairs from and into it; 'none' averages all")
    add("--split", metavar="NAME", help="an MTEB split (default: test, if there is one)")
    add("--sheet", metavar="NAME", help="a workbook's sheet, or the number of a page's table")
    add("--repeats", choices=("refuse", "mean", "best"), help="pool runs, or two scores of a label")
    add("--rename", action="append", nargs=2, metavar=("OLD", "NEW"), help="rename or join systems")
    add("--keep-apart", action="store_true", help="don't join systems whose names look alike")
    add("--skip-unknown", action="store_true", help="list unknown languages and go on")

    add = group("from score to utility").add_argument
    add("--scale", type=float, metavar="N", help="what a score is out of, such as 1 or 100")
    add("--direction", choices=("higher", "lower"), help="which scores are better")
    add("--bounds", type=float, nargs=2, metavar=("WORST", "BEST"), help="the scores worth 0 and 1")
    add("--choices", type=int, metavar="N", help="the number of answers to guess among")
    add("--above-chance", action="store_true", help="give guessing a utility of 0")

    add = group("intervals").add_argument
    add("--test-size", type=int, metavar="N", help="the number of test items in each language")
    add("--errors-from", choices=("stderr", "n"), help="which to trust, where they disagree")
    about = "how alike a system's luck is across languages: from 0 to 1, the safe default"
    add("--item-correlation", type=float, metavar="R", help=about)
    about = "each language has its own items, not translations: a correlation of 0"
    add("--independent-items", action="store_const", const=0, dest="item_correlation", help=about)

    add = group("the report").add_argument
    add("--tau", type=float, help="1 counts people (the default), 0 counts languages")
    add(
        "--speakers", metavar="SOURCE", help="today (default), first, ethnologue, or your own table"
    )
    for kind, about in (("country", "countries"), ("region", "UN regions or subregions")):
        add(f"--{kind}", action="append", help=f"count the speakers in these {about}, with commas")
    add("--taxonomy", choices=("today", "joshi2020"), help="the resource classes")
    add("--benchmark", metavar="NAME", help="compare with its published systems, such as Belebele")


def given_options(arguments: argparse.Namespace) -> dict[str, Any]:
    from langequity.scoring.options import Options

    options = {name: value for name, value in vars(arguments).items() if name in Options._fields}
    if len(metrics := options.pop("metric", [""])) > 1:
        raise UserError("--metric takes one name. Without it, every usual metric is scored.")
    return options | {"metric": metrics[0], "rename": dict(options.get("rename", []))}


def run(arguments: argparse.Namespace) -> int:
    from langequity.export import spreadsheet_csv
    from langequity.scoring import formats, output, score

    if arguments.table and (arguments.json or arguments.bibtex):
        raise UserError("--table goes with --csv, --latex or the terminal's output")
    report = score(arguments.files, **given_options(arguments))
    table = getattr(report, (arguments.table or "summary").replace("next", "next_languages"))
    brief = formats.brief_summary(table) if table is report.summary else table
    if arguments.json:
        text = output.as_json(report)
    elif arguments.csv:
        text = spreadsheet_csv(table)
    elif arguments.latex:
        text = formats.as_latex(brief, report.summary["signature"])
    elif arguments.bibtex:
        text = formats.bibtex()
    else:
        text = formats.plain_table(brief) + "\n" if arguments.table else output.as_text(report)
    print(text, end="", flush=True)
    for note in report.notes:
        print(f"Note: {printable(note)}", file=sys.stderr)
    return 0
