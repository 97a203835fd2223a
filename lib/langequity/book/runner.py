"""The one path from chapters and parameters to an output folder."""

import io
import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

from langequity.book import (
    REPORT,
    Notebook,
    chapters,
    kernels,
    output,
    parameters,
    published,
    render,
    results,
)
from langequity.book.execution import Job, execute
from langequity.book.parameters import Raw
from langequity.errors import UserError
from langequity.paths import write_whole

MOST_SWEEP_VALUES = 200


class _Run(NamedTuple):
    jobs: dict[str, Job]
    executed: dict[str, Notebook]
    #: The folder whose files become the output.
    staging: Path

    def pages(self) -> dict[str, str]:
        return {f"{label}.ipynb": json.dumps(each) for label, each in self.executed.items()}


def build(out: Path, given: Mapping[str, Raw], *, as_pdf: bool = False) -> None:
    """Run every chapter and render the book into `out`/html and, if asked, `out`/book.pdf."""
    if as_pdf:
        from langequity.book import pdf

        pdf.browsers()  # refuse before the work, not after
    plan = partial(_jobs, chapters.executable(), given)
    with _running(out, given, plan, ["parameters.yml"]) as done:
        plain = [page for page in chapters.pages() if page not in done.jobs]
        files = {f"{page}.md": chapters.text(page) for page in plain}
        files |= done.pages() | {"_toc.yml": chapters.contents()}
        _render(files, out, done, whole_book=True)
        write_whole(done.staging / "parameters.yml", parameters.as_yaml(given))
        if as_pdf:
            print("printing", file=sys.stderr)
            pdf.write(done.staging / "html", done.staging / "book.pdf")


def run(chapter: str, out: Path, given: Mapping[str, Raw]) -> None:
    """Run one chapter, and write its notebook, page, report, tables, figures and parameters."""
    written = ["parameters.yml", f"{chapter}.ipynb", REPORT]
    with _running(out, given, lambda: _jobs([chapter], given), written) as done:
        _write_results(done.staging, done.jobs[chapter], done.executed[chapter])
        _render_runs(done.pages(), chapter, [], out, done)
        from langequity.book import report  # not sooner, which would hold up the kernel

        report.write(done.jobs[chapter], done.staging / f"html/{chapter}.html", done.staging)


def sweep(
    chapter: str, out: Path, given: Mapping[str, Raw], name: str, texts: Sequence[str]
) -> None:
    """Run one chapter for each value of a parameter, and stack its tables across the values."""
    if not 0 < len(texts) <= MOST_SWEEP_VALUES:
        raise UserError(f"--sweep takes 1 to {MOST_SWEEP_VALUES} values, got {len(texts)}")
    swept = {_slug(name, text): text for text in texts}
    if len({label.casefold() for label in swept}) < len(texts):
        raise UserError(f"--sweep {name}: two values are the same, or would share a folder")

    def plan() -> dict[str, Job]:
        return {
            label: _jobs([chapter], {**given, name: text})[chapter] for label, text in swept.items()
        }

    with _running(out, given, plan, [REPORT]) as done:
        tables = {
            text: _write_results(done.staging / label, done.jobs[label], done.executed[label])
            for label, text in swept.items()
        }
        _stack(tables, name, done.staging / "tables")
        index = f"# {chapter}, for each value of `{name}`\n\n```{{tableofcontents}}\n```\n"
        _render_runs({**done.pages(), "index.md": index}, "index", list(swept), out, done)
        from langequity.book import report

        report.write_sweep(done.jobs, name, swept, done.staging)


@contextmanager
def _running(
    out: Path, given: Mapping[str, Raw], plan: Callable[[], dict[str, Job]], written: list[str]
) -> Iterator[_Run]:
    """Execute the jobs that `plan` returns. If the block succeeds, what it stages replaces `out`.

    Planning overlaps a kernel's start. A user's file among those `written` stops the run early.
    """
    published.address()  # refuse a bad one before the work
    work = out.resolve() / output.WORK
    with ExitStack() as publishing:
        with kernels.started() as pool:
            jobs = plan()
            keep = ["parameters.yml"] if _is_edited_to(given, out) else []
            output.replaceable(out, ["html/index.html", *written], keep=keep)
            staging = publishing.enter_context(output.replacing(out, keep=keep))
            warm_up = partial(render.warm_up, {job.chapter for job in jobs.values()})
            executed = execute(jobs, pool, work=work, meanwhile=warm_up)
        yield _Run(jobs, executed, staging)


def _is_edited_to(given: Mapping[str, Raw], out: Path) -> bool:
    """A parameters.yml that the user edited and passed back already records this run."""
    found = output.checksums(out, ["parameters.yml"]).get("parameters.yml")
    if not found or found[0] in output.made(out).get("parameters.yml", []):
        return False
    with suppress(UserError):
        return parameters.read_file(out / "parameters.yml") == given
    return False


def _jobs(names: Sequence[str], given: Mapping[str, Raw]) -> dict[str, Job]:
    assigned = parameters.assign(given, {name: chapters.declared(name) for name in names})
    return {name: Job(name, values) for name, values in assigned.items()}


def _slug(name: str, text: str) -> str:
    return f"{name}-" + re.sub(r"[^\w.+-]+", "_", text)[-60:].strip(".")


def _render(files: Mapping[str, str], out: Path, done: _Run, *, whole_book: bool = False) -> None:
    print("rendering", file=sys.stderr)
    work, inputs = out.resolve() / output.WORK, [job.inputs() for job in done.jobs.values()]
    html = render.render(files, work=work / "sphinx", inputs=inputs, whole_book=whole_book)
    # Not copytree, which carries on through a full disk and then lists every file that failed.
    for name in output.files_in(html):
        copy = done.staging / "html" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(html / name, copy)


def _render_runs(
    files: Mapping[str, str], root: str, runs: Sequence[str], out: Path, done: _Run
) -> None:
    entries = [{"file": f"{label}.ipynb", "title": label} for label in runs]
    toc = {"format": "jb-book", "root": root, "chapters": [*entries, {"file": "bibliography"}]}
    shared = {"_toc.yml": yaml.safe_dump(toc), "bibliography.md": chapters.text("bibliography")}
    _render({**files, **shared}, out, done)


def _write_results(folder: Path, job: Job, executed: Notebook) -> dict[str, bytes]:
    """Write one run's files, and return its tables."""
    defaults = {name: each.default for name, each in chapters.declared(job.chapter).items()}
    write_whole(folder / "parameters.yml", parameters.as_yaml(defaults | job.values))
    notebook = json.dumps(executed, indent=1, sort_keys=True)
    write_whole(folder / f"{job.chapter}.ipynb", notebook + "\n")
    found = results.in_notebook(executed)
    tables = {name: content for name, content in found.items() if name.endswith(".csv")}
    for name, content in found.items():
        if not name.endswith(".phone.png"):
            write_whole(folder / ("tables" if name in tables else "figures") / name, content)
    return tables


def _stack(tables: Mapping[str, Mapping[str, bytes]], parameter: str, folder: Path) -> None:
    import pandas as pd

    from langequity.export import as_text

    for name in {name for run_tables in tables.values() for name in run_tables}:
        # Cells were made safe when first written; only the swept values are new.
        parts = {
            as_text(value): pd.read_csv(io.BytesIO(found[name]), dtype=str, keep_default_na=False)
            for value, found in tables.items()
            if name in found
        }
        stacked = pd.concat(parts, names=[f"swept {parameter}", None])
        write_whole(folder / name, stacked.droplevel(1).to_csv(lineterminator="\n"))
