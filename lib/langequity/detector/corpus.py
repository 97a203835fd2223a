"""Scan many documents in order, on several cores or a Dask cluster, in constant memory."""

import multiprocessing
import os
import signal
import sqlite3
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from langequity.detector.search import Mention, find_languages, find_mentions
from langequity.errors import UserError, import_extra
from langequity.readers.documents import Document, Problem, Source, find_sources, read_documents

_BATCH_BYTES = 1_000_000
# A worker returns a whole file's results at once, so a larger collection is read here in parts.
_WHOLE_FILE_BYTES = 6_000_000
_BATCHES_PER_WORKER = 3
_CONNECT_SECONDS = 10

Item = Source | Document | Problem


class Scanned(NamedTuple):
    """A document's sorted codes, and its mentions if evidence was asked for."""

    id: str
    codes: list[str]
    mentions: list[Mention]


def scan(
    paths: Sequence[Path], *, evidence: bool = False, jobs: int = 1, scheduler: str | None = None
) -> Generator[Scanned | Problem, None, None]:
    """Yield the result for each document in files and folders, in their order.

    A repeated id gets a suffix (`#2`), so that no document hides another.
    """
    if scheduler is not None:  # a cluster's workers have a working folder of their own
        paths = [path.absolute() for path in paths]
    batches = _batches(_items(find_sources(paths)))
    first = list(islice(batches, 2))
    batches = chain(first, batches)
    if scheduler is not None:
        results = _spread(batches, evidence, _cluster(scheduler))
    elif jobs > 1 and len(first) > 1:
        results = _spread(batches, evidence, _processes(jobs))
    else:
        results = (result for batch in batches for result in scan_batch(batch, evidence))
    with closing(results):
        yield from _with_unique_ids(results)


def scan_batch(batch: list[Item], evidence: bool) -> list[Scanned | Problem]:
    """Do one worker's share. The same function runs in this process, a pool and a cluster."""
    results: list[Scanned | Problem] = []
    for item in batch:
        for document in read_documents(item) if isinstance(item, Source) else [item]:
            if isinstance(document, Problem):
                results.append(document)
            elif evidence:
                found = find_mentions(document.text, groups=True)
                results.append(Scanned(document.id, sorted({each.code for each in found}), found))
            else:
                codes = find_languages(document.text, groups=True)
                results.append(Scanned(document.id, sorted(codes), []))
    return results


def _items(sources: Iterable[Source | Problem]) -> Iterator[tuple[Item, int]]:
    """Yield each piece of work with its size."""
    for source in sources:
        if isinstance(source, Problem):
            yield source, 0
            continue
        size = source.path.stat().st_size if source.path.is_file() else 0
        if size <= _WHOLE_FILE_BYTES or source.path.suffix.lower() == ".pdf":
            yield source, size
        else:
            yield from ((each, len(each[-1])) for each in read_documents(source))


def _batches(items: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    batch, total = [], 0
    for item, size in items:
        batch.append(item)
        total += max(size, 1000)
        if total >= _BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _spread(
    batches: Iterable[list[Item]],
    evidence: bool,
    workers: AbstractContextManager[tuple[Executor, int]],
) -> Generator[Scanned | Problem, None, None]:
    """Keep only a few batches under way: `Executor.map` would read the whole corpus first."""
    with workers as (executor, count):
        waiting: deque[Future[list[Scanned | Problem]]] = deque()
        for batch in batches:
            waiting.append(executor.submit(scan_batch, batch, evidence))
            if len(waiting) > count * _BATCHES_PER_WORKER:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    executor = ProcessPoolExecutor(count, initializer=_follow_parent)
    try:
        yield executor, count
    except BrokenExecutor as error:
        raise UserError("a worker died, perhaps for lack of memory. Try --jobs 1.") from error
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    distributed = import_extra("distributed", extra="dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f"--scheduler: no Dask scheduler answers at {address!r}: {error}"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            raise UserError(f"--scheduler: the cluster at {address} has no workers") from error
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (distributed.KilledWorker, CancelledError) as error:
            raise UserError(f"--scheduler: the cluster at {address} failed: {error!r}") from error


def _with_unique_ids(results: Iterable[Scanned | Problem]) -> Iterator[Scanned | Problem]:
    # A nameless database lives in a temporary file, so the ids seen take no memory.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE ids (id BLOB PRIMARY KEY, uses INT) WITHOUT ROWID")
        count = (
            "INSERT INTO ids VALUES (?, 1) ON CONFLICT DO UPDATE SET uses = uses + 1 RETURNING uses"
        )
        for result in results:
            while isinstance(result, Scanned):
                (uses,) = seen.execute(count, [result.id.encode(errors="replace")]).fetchone()
                if uses == 1:
                    break
                result = result._replace(id=f"{result.id}#{uses}")
            yield result
