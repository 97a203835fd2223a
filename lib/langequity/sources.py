"""The registry of upstream files, each pinned by commit and checksum and fetched on first use."""

import csv
import hashlib
import io
import os
import re
import sys
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from langequity.errors import UpstreamUnavailable, UserError
from langequity.paths import DATA, write_whole

GITHUB = "https://raw.githubusercontent.com"
#: All the time that a file gets if the caller can do without it.
IMPATIENT_SECONDS = 3
#: The files that could not be had. A chapter that did without one is run again next time.
missed: set[str] = set()
_WEB_PAGE = re.compile(rb"(?is).{0,200}?<(!doctype html|html|head|body)[\s>]")


class Pin(NamedTuple):
    source: str
    commit: str
    path: str
    sha256: str

    @property
    def address(self) -> str:
        return f"{credits()[self.source]['repository']}/{self.commit}/{self.path}"

    @property
    def local(self) -> Path:
        """Where the file is read: in a mirror that is a folder, or else in the cache."""
        if not is_remote():
            return Path(_mirror()).expanduser() / self.address
        # With the repository and the commit, a path could pass Windows' 260 characters.
        return cache_folder() / self.sha256[:8] / self.path


@cache
def credits() -> dict[str, dict[str, str]]:
    """Return each source's title, makers, date, terms and repository, by source name."""
    return tomllib.loads((DATA / "sources.toml").read_text(encoding="utf-8"))


def date(source: str) -> str:
    """Return the date of a source's snapshot: a year, or a month and a year."""
    return credits()[source]["date"]


def year(source: str) -> int:
    """Return the year of a source's snapshot."""
    return int(date(source)[-4:])


@cache
def pins() -> dict[tuple[str, str], Pin]:
    """Return every pinned file, by source name and path."""
    with (DATA / "pins.csv").open(encoding="utf-8", newline="") as file:
        return {(row["source"], row["path"]): Pin(**row) for row in csv.DictReader(file)}


def listing(source: str, pattern: str = "*") -> list[str]:
    """Return the pinned paths of a source that match a shell pattern."""
    return [path for owner, path in pins() if owner == source and fnmatchcase(path, pattern)]


def fetch(source: str, path: str, *, patient: bool = True) -> Path:
    """Return a local copy of an upstream file, its checksum verified on every call.

    `LANGEQUITY_MIRROR`, a folder or a URL, stands in for GitHub. A folder is read in place.
    For a file that the caller can do without, `patient=False` tries once, and briefly.
    """
    pin = pins()[source, path]
    if not pin.local.is_file() or _checksum(pin.local.read_bytes()) != pin.sha256:
        content = _content(pin, patient)
        if _checksum(content) != pin.sha256:
            copy = "the download" if is_remote() else f"the copy in {_mirror()}"
            raise _unavailable(pin, f"{copy} is damaged (its checksum differs)")
        write_whole(pin.local, content)
    return pin.local


def pinned_at(source: str, commit: str, path: str) -> Pin:
    """Return the pin of a file as it is at a commit. A download stays in the cache."""
    pin = Pin(source, commit, path, sha256="")
    content = _content(pin)
    pin, old = pin._replace(sha256=_checksum(content)), pins().get((source, path))
    # A commit's bytes can't change. At a new commit, only a page in the file's place can be told.
    is_changed = old and old.commit == commit and old.sha256 != pin.sha256
    if is_changed or (_WEB_PAGE.match(content) and not path.endswith((".html", ".htm"))):
        raise UserError(
            f"{pin.address} came {'with another checksum' if is_changed else 'as a web page'}, so "
            "it is damaged or a login page. Check LANGEQUITY_MIRROR and your connection. "
            "Nothing was changed."
        )
    if is_remote():
        write_whole(pin.local, content)
    return pin


def save_pins(new: Iterable[Pin]) -> None:
    """Add pins to the registry, in place of any for the same files, in one step."""
    merged = pins() | {(pin.source, pin.path): pin for pin in new}
    rows = [merged[file] for file in sorted(merged)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([Pin._fields, *rows])
    write_whole(DATA / "pins.csv", text.getvalue())
    pins.cache_clear()


def cache_folder() -> Path:
    """Return the folder for downloads: `LANGEQUITY_CACHE`, or the system's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("LANGEQUITY_CACHE") or user_cache_path("langequity")).expanduser()


def _mirror() -> str:
    return os.environ.get("LANGEQUITY_MIRROR") or GITHUB


def is_remote() -> bool:
    """Say whether upstream files come over the network, and not from a folder."""
    return _mirror().startswith(("http://", "https://"))


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _content(pin: Pin, patient: bool = True) -> bytes:
    if not is_remote():
        if not pin.local.is_file():
            raise _unavailable(pin, f"it is not in {_mirror()}")
        return pin.local.read_bytes()
    from langequity.download import DownloadFailed, download

    if patient:
        print(f"downloading {pin.path}", file=sys.stderr)
    url = f"{_mirror().rstrip('/')}/{quote(pin.address)}"
    try:
        return download(url, within=None if patient else IMPATIENT_SECONDS)
    except DownloadFailed as error:
        # The errors behind it show the whole address, which may hold a password.
        raise _unavailable(pin, str(error)) from None


def _unavailable(pin: Pin, cause: str) -> UpstreamUnavailable:
    missed.add(pin.address)
    return UpstreamUnavailable(
        f"can't get {pin.address}: {cause}. "
        "Set LANGEQUITY_MIRROR to a folder or URL that holds the upstream files."
    )
