"""Cache files that carry their own checksum, so that a damaged one counts as missing."""

import hashlib
from pathlib import Path

from langequity.paths import write_whole


def write(path: Path, content: bytes) -> None:
    write_whole(path, _checksum(content) + b"\n" + content)


def read(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    checksum, _, content = path.read_bytes().partition(b"\n")
    return content if checksum == _checksum(content) else None


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
