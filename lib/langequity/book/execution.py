"""Executing chapters with papermill, apart from those that the cache holds."""

import logging
import re
import sys
from collections.abc import Mapping
from concurrent.futures import as_completed
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from langequity.book import Notebook, cache, chapters, kernels, render, results
from langequity.book.kernels import IN_KERNEL, Pool
from langequity.errors import BuildFailed, UserError

_USER_ERRORS = ("UserError", "UnknownLanguage", "UpstreamUnavailable")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")


class Job(NamedTuple):
    chapter: str
    values: dict[str, Any]

    def inputs(self) -> str:
        """Return a digest of what the user gave: the values, and the files that they name."""
        files = [
            file
            for name, parameter in chapters.declared(self.chapter).items()
            for file in parameter.files(self.values.get(name, parameter.default))
        ]
        return cache.digest(self.values, cache.content_digest(files))

    def key(self) -> str:
        """Prose is no part of the key, so editing it reruns nothing."""
        notebook = chapters.notebook(self.chapter)
        code = [(cell["source"], cell["metadata"]) for cell in chapters.code_cells(notebook)]
        return cache.digest(cache.environment_digest(), notebook["metadata"], code, self.inputs())


def execute(jobs: Mapping[str, Job], *, work: Path) -> dict[str, Notebook]:
    """Return each job's executed notebook, stopping at the first that fails.

    `work` holds the cache, which then keeps these runs alone.
    """
    paths = {label: work / f"{job.key()}.json.gz" for label, job in jobs.items()}
    runs = {label: run for label, path in paths.items() if (run := cache.load(path))}
    if waiting := [label for label in jobs if label not in runs]:
        print(f"running {', '.join(waiting)}", file=sys.stderr)
        with kernels.started(len(waiting)) as pool:
            import_module("papermill")  # while kernels start, and before threads import it at once
            # The first chapters are quick. With them last, no kernel ends on a slow one alone.
            running = {pool.submit(_run, each, jobs[each], pool): each for each in waiting[::-1]}
            render.warm_up({job.chapter for job in jobs.values()})
            for done, future in enumerate(as_completed(running), 1):
                label = running[future]
                runs[label], is_complete = future.result()
                if is_complete:
                    cache.save(paths[label], runs[label])
                print(f"[{done}/{len(waiting)}] ran {label}", file=sys.stderr)
    for unused in set(work.glob("*")) - set(paths.values()):
        unused.unlink()
    return {label: _with_prose(runs[label], job.chapter) for label, job in jobs.items()}


def _run(label: str, job: Job, pool: Pool) -> tuple[Notebook, bool]:
    """Return the executed code cells as a notebook, and whether it got every file it asked for."""
    import nbformat
    import papermill
    from nbclient.exceptions import DeadKernelError

    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    whole = chapters.notebook(job.chapter)
    finish = nbformat.v4.new_code_cell(f"{IN_KERNEL}.finish()")
    prepared = nbformat.from_dict({**whole, "cells": [*chapters.code_cells(whole), finish]})
    try:
        with pool.lend() as kernel:
            run = papermill.execute_notebook(
                prepared, None, job.values, progress_bar=False, km=kernel
            )
    except papermill.PapermillExecutionError as error:
        if error.ename in _USER_ERRORS:
            raise UserError(f"{label}: {error.evalue}") from None
        trace = _COLOUR_CODES.sub("", "\n".join(error.traceback))
        raise BuildFailed(f"{trace}\nchapter {label} raised {error.ename}") from None
    except DeadKernelError:
        raise BuildFailed(f"the kernel died while running chapter {label}") from None
    last = run.cells.pop().outputs
    missed = [output for output in last if output.output_type == "stream"]
    # Notes on the user's tables go under the summary, since the cell that read them may be hidden.
    summaries = (cell for cell in run.cells if "in-short" in cell.metadata.get("tags", []))
    next(summaries, run.cells[-1]).outputs += [output for output in last if output not in missed]
    # papermill's records are times and paths, which would differ on every run.
    for holder in (run, *run.cells):
        holder.metadata.pop("papermill", None)
        holder.metadata.pop("execution", None)
    results.in_notebook(run)  # raises if two results share a name
    return run, not missed


def _with_prose(run: Notebook, chapter: str) -> Notebook:
    """Put a run's cells in the places of the chapter's code cells."""
    code, cells = list(run["cells"]), []
    for cell in chapters.notebook(chapter)["cells"]:
        cells.append(code.pop(0) if cell["cell_type"] == "code" else cell)
        if code and "injected-parameters" in code[0]["metadata"].get("tags", []):
            cells.append(code.pop(0))
    # jupytext and papermill draw random ids, which would make every build look like a change.
    return {**run, "cells": [{**cell, "id": f"cell-{place}"} for place, cell in enumerate(cells)]}
