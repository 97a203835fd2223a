"""An output folder, in which only files that we made are ever replaced or removed."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from langequity.book import interrupts
from langequity.errors import UserError
from langequity.paths import write_whole

WORK = ".langequity"


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def made(out: Path) -> set[str]:
    """Return the files in `out` that an earlier run wrote."""
    record = out / WORK / "made.json"
    try:
        names = set(json.loads(record.read_bytes())) if record.is_file() else set()
    except ValueError:
        raise UserError(f"{record} is damaged. Use another --out, or remove {out}.") from None
    root = out.resolve()
    return {name for name in names if (root / name).resolve().is_relative_to(root)}


def record(out: Path, names: Iterable[str]) -> None:
    write_whole(out / WORK / "made.json", json.dumps(sorted(names), indent=0))


def refuse_to_overwrite(out: Path, names: Iterable[str]) -> None:
    """Raise if one of these files, or a folder that it needs, would replace a user's file."""
    new = set(names) - made(out)
    folders = {folder for name in new for folder in Path(name).parents}
    taken = [name for name in new if os.path.lexists(out / name)]
    taken += [str(folder) for folder in folders if (out / folder).is_file()]
    if taken:
        raise UserError(
            f"{out / min(taken)} exists and langequity did not make it. "
            "Move it, or choose another --out."
        )


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Yield an empty folder whose files, if the block succeeds, become the content of `out`."""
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
        _publish(staging, out)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()


def _publish(staging: Path, out: Path) -> None:
    """Move the finished files in. Renames need no space, so a full disk has failed before now."""
    new, old = files_in(staging), made(out)
    refuse_to_overwrite(out, new)
    with interrupts.diverted(to=lambda: None):
        record(out, old | new)
        for folder in {(out / name).parent for name in new}:
            folder.mkdir(parents=True, exist_ok=True)
        for name in new:
            (staging / name).replace(out / name)
        for name in old - new:
            (out / name).unlink(missing_ok=True)
            with suppress(OSError):  # a folder that still holds something stays
                for folder in Path(name).parents[:-1]:
                    (out / folder).rmdir()
        record(out, new)
