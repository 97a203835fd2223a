"""Where the book's files are, and how to replace one safely."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the chapters and data inside the package; a checkout keeps them beside lib/.
INSTALLED = (PACKAGE / "_project").is_dir()
PROJECT = PACKAGE / "_project" if INSTALLED else PACKAGE.parents[1]
CHAPTERS = PROJECT / "chapters"
DATA = PROJECT / "data"
DERIVED = DATA / "derived"


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interruption leaves the old file or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
