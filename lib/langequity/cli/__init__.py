"""The command line. A command's module loads only when it is called, which keeps --help quick."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from langequity import __version__
from langequity.book import economise
from langequity.errors import BuildFailed, UserError

COMMANDS = {
    "build": "run every chapter and render the book",
    "run": "rerun one chapter with other parameters",
    "score": "score your own results",
    "compare": "compare systems, and write the tables for a paper",
    "sample": "measure how diverse a set of languages is, or choose one",
    "language": "look up languages",
    "scan": "find the languages that papers name",
    "derive": "recompute the stored tables from upstream files",
    "pin": "move a source to another commit, and rewrite its checksums",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 2 for a user's mistake, 1 for a failure."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A polite kill cleans up just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    parser = argparse.ArgumentParser(
        prog="langequity",
        description="Measure how unequally language technology serves the world's languages.",
    )
    parser.add_argument("--version", action="version", version=f"langequity {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            subparser = commands.add_parser(
                name, help=summary, description=summary, conflict_handler="resolve"
            )
            if words[:1] == [name]:
                command = import_module(f"{__name__}.{name}")
                command.add_arguments(subparser)
        arguments = parser.parse_args(words)
        status: int = command.run(arguments)
        sys.stdout.flush()
    except UserError as error:
        return _fail(str(error), 2)
    except BuildFailed as error:
        return _fail(str(error), 1)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return status


def console() -> int:
    """Run `main` as a process of its own."""
    economise()
    status = main()
    gc.freeze()  # or Python collects everything once more on the way out
    return status


def _fail(message: str, status: int) -> int:
    print(f"langequity: {message}", file=sys.stderr)
    return status
