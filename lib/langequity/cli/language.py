"""`langequity language`."""

import argparse
import json
import shlex
import sys
import textwrap
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from langequity.errors import UserError
from langequity.resolver import lookup
from langequity.sources import is_remote
from langequity.terminal import aligned

if TYPE_CHECKING:
    import pandas as pd

_MISSED = ("not fetched", "unavailable")
_COLUMNS = [
    *("label", "code", "glottocode", "name", "resource_class", "class_2020", "match"),
    "status_2020",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "One label gives its profile. Several, or a file, give a table of codes."
    parser.add_argument(
        "queries",
        nargs="+",
        metavar="QUERY",
        help="a code, tag or name, or a file of them, or any results that `score` reads",
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="every label's profile, as JSON")
    formats.add_argument("--csv", action="store_true", help="the table, for a spreadsheet")
    formats.add_argument("--profiles", action="store_true", help="every label's profile, in words")
    parser.add_argument(
        "--skip-unknown", action="store_true", help="go on past unknown labels, and list them"
    )
    network = parser.add_mutually_exclusive_group()
    network.add_argument(
        "--fetch",
        action="store_true",
        help="download the 2020 class and named systems' scores, as --json and --csv do",
    )
    network.add_argument("--offline", action="store_true", help="leave out what needs a download")


def run(arguments: argparse.Namespace) -> int:
    from langequity.export import spreadsheet_csv
    from langequity.profiles.joining import join_labels, labels_of, with_2020_classes

    labels, places = labels_of(arguments.queries)
    if not places:
        _hint(labels)
    table = join_labels(labels, places=places, keep_unknown=arguments.skip_unknown)
    # A person at a terminal never waits on the network unasked. A mirror in a folder is no wait.
    wanted = arguments.fetch or arguments.json or arguments.csv or not is_remote()
    table = with_2020_classes(table, fetch=wanted and not arguments.offline)[_COLUMNS]
    unknown = table["code"].isna()
    for row, reason in table.loc[unknown, "match"].items():
        print(f"{places[row]}: {reason}" if places else reason, file=sys.stderr)
    if arguments.json:
        print(json.dumps(_profiles(table), indent=2, ensure_ascii=False, allow_nan=False))
    elif arguments.csv:
        print(spreadsheet_csv(table), end="")
    elif arguments.profiles or (len(labels) == 1 and not places):
        print("\n\n".join(map(_in_words, _profiles(table[~unknown]))))
    else:
        _print_table(table)
    if not wanted and not arguments.offline:
        print("Add --fetch to download the 2020 class and named systems' scores.", file=sys.stderr)
    return 0


def _hint(labels: list[str]) -> None:
    """Say so if the words look like one language's name, or like a place's."""
    from langequity.inventory.place_names import countries_in, place_name

    whole = " ".join(labels)
    if len(labels) > 1 and lookup(whole):
        print(f'Note: for the one language {whole}, write "{whole}" in quotes.', file=sys.stderr)
    for label in dict.fromkeys([whole, *(each for each in labels[:20] if not lookup(each))]):
        with suppress(UserError):
            if (len(label) > 3 or label.isupper()) and (countries := countries_in(label)):
                kind = "country" if len(countries) == 1 else "region"
                name = place_name(country=label)
                command = f"langequity run places -p {kind} {shlex.quote(name)}"
                print(f"Note: for the languages of {name}, use: {command}", file=sys.stderr)
                return


def _profiles(table: "pd.DataFrame") -> list[dict[str, Any]]:
    from langequity.export import records
    from langequity.profiles.facts import profiles

    # After `--offline` or one failed download, no other is tried.
    missed = [each for each in table["status_2020"].dropna() if each.startswith(_MISSED)]
    known = profiles(table["code"].dropna(), fetch=not missed)
    for profile in known.values() if missed else ():
        profile["status_later"] = missed[0]
    return [row | known.get(row["code"], {"speakers": None}) for row in records(table)]


def _in_words(profile: dict[str, Any]) -> str:
    from langequity.profiles import describe

    described = {"Matched by": [profile["match"]]} | describe(profile)
    summary = textwrap.wrap(described.pop("Summary")[0], 96, break_on_hyphens=False)
    width = max(map(len, described)) + 2
    lines = [
        f"  {'' if place else heading:<{width}}{line}"
        for heading, entries in described.items()
        for place, line in enumerate(entries)
    ]
    return "\n".join([profile["name"], *(f"  {line}" for line in summary), "", *lines])


def _print_table(table: "pd.DataFrame") -> None:
    from langequity.profiles.joining import for_reading

    shown = for_reading(table).fillna("–")
    # A label is the user's text: control characters in it must not drive the terminal.
    shown["Label"] = shown["Label"].map(lambda text: text if text.isprintable() else ascii(text))
    print(aligned(([name, *cells], False) for name, cells in shown.items()))
    for status in table["status_2020"].dropna().unique():
        if status.startswith("unavailable"):
            print(f"The 2020 class is {status}", file=sys.stderr)
