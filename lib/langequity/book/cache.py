"""Executed chapters, kept under keys of everything that can change them."""

import gzip
import hashlib
import json
import sys
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from langequity.book import Notebook
from langequity.paths import DATA, PACKAGE, PROJECT, write_whole


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:24]


def content_digest(paths: Iterable[Path]) -> str:
    """Return a digest of the names and bytes of these files, and of all files in these folders."""
    digests = []
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                with file.open("rb") as opened:
                    digests.append((file, hashlib.file_digest(opened, "sha256").hexdigest()))
    return digest(digests)


@cache
def environment_digest() -> str:
    """Return a digest of the library, the data, and the versions of installed packages."""
    packages = [
        sorted(each.name for each in Path(folder).glob("*.dist-info")) for folder in sys.path[1:]
    ]
    # A wheel's chapters are inside the package, but each has a key of its own.
    code = [each for each in sorted(PACKAGE.iterdir()) if each != PROJECT]
    return digest(content_digest([*code, DATA, PROJECT / "references.bib"]), sys.version, packages)


def save(path: Path, run: Notebook) -> None:
    # gzip is here for its checksum. The images in a run are compressed already.
    write_whole(path, gzip.compress(json.dumps(run).encode(), compresslevel=0))


def load(path: Path) -> Notebook | None:
    """Return a saved run, or None if there is no intact one."""
    try:
        return json.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):
        return None
