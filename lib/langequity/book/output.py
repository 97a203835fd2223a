"""An output folder, in which a file is replaced or removed only if it is as we wrote it."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from langequity.book import interrupts
from langequity.errors import UserError
from langequity.paths import write_whole

WORK = ".langequity"
#: The checksums that each file may have, by its name. While it is being replaced, it has two.
#: A file of version 1 has none.
Record = dict[str, list[str]]


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def checksums(folder: Path, names: Iterable[str]) -> Record:
    """Return a record of those files that exist. A link is never one of ours."""
    return {
        name: [hashlib.sha256((folder / name).read_bytes()).hexdigest()]
        for name in names
        if (folder / name).is_file() and not (folder / name).is_symlink()
    }


def made(out: Path) -> Record:
    """Return the files in `out` that an earlier run wrote."""
    path, root = out / WORK / "made.json", out.resolve()
    try:
        found = json.loads(path.read_bytes()) if path.is_file() else {}
    except ValueError:
        raise UserError(f"{path} is damaged. Use another --out, or remove {out}.") from None
    if isinstance(found, list):  # version 1 kept no checksums
        found = {name: [] for name in found}
    return {name: found[name] for name in found if (root / name).resolve().is_relative_to(root)}


def record(out: Path, files: Record) -> None:
    write_whole(out / WORK / "made.json", json.dumps(files, indent=0, sort_keys=True))


def replaceable(out: Path, names: Iterable[str], *, keep: Collection[str] = ()) -> Record:
    """Return an earlier run's files. Raise if writing `names` over them would lose a user's work.

    Files in `keep` will be left alone, whoever wrote them.
    """
    recorded = made(out)
    old = checksums(out, recorded.keys() - keep)
    if edited := [name for name in old if recorded[name] and old[name][0] not in recorded[name]]:
        raise UserError(
            f"{out / min(edited)} has been changed since langequity wrote it. "
            "Rename it to keep your changes, delete it, or choose another --out."
        )
    new = {*names} - {*old, *keep}
    folders = {folder for name in new for folder in Path(name).parents}
    taken = [name for name in new if os.path.lexists(out / name)]
    taken += [str(folder) for folder in folders if (out / folder).is_file()]
    if taken:
        raise UserError(
            f"{out / min(taken)} exists and langequity did not make it. "
            "Move it, or choose another --out."
        )
    return old


@contextmanager
def replacing(out: Path, *, keep: Collection[str] = ()) -> Iterator[Path]:
    """Yield an empty folder in `WORK`. If the block succeeds, its files become those of `out`."""
    if out.exists() and not out.is_dir():
        raise UserError(f"--out must name a folder, and {out} is a file")
    staging = out / WORK / "staging"
    staging.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / WORK / "lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"another run is writing to {out}. Wait, or use another --out.") from None
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        yield staging
        _publish(staging, out, keep)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()


def _publish(staging: Path, out: Path, keep: Collection[str]) -> None:
    """Move the finished files in. Renames need no space, so a full disk has failed before now."""
    new = checksums(staging, files_in(staging) - {*keep})
    old = replaceable(out, new, keep=keep)
    recorded = made(out)
    with interrupts.diverted(to=lambda: None):
        _set_aside(out, [name for name in old if not recorded[name] and old[name] != new.get(name)])
        record(out, {name: old.get(name, []) + new.get(name, []) for name in old | new})
        for folder in {(out / name).parent for name in new}:
            folder.mkdir(parents=True, exist_ok=True)
        for name in new:
            (staging / name).replace(out / name)
        for name in old.keys() - new:
            (out / name).unlink(missing_ok=True)
            with suppress(OSError):  # a folder that still holds something stays
                for folder in Path(name).parents[:-1]:
                    (out / folder).rmdir()
        record(out, new)


def _set_aside(out: Path, names: Collection[str]) -> None:
    """Keep files that have no checksum on record. A copy's times can't show if they were edited."""
    if not names:
        return
    folder = Path(tempfile.mkdtemp(prefix="kept-", dir=out))
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).replace(folder / name)
    print(f"The earlier files may hold your edits, so they are kept in {folder}", file=sys.stderr)
