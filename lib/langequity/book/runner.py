"""The one path from chapters and parameters to an output folder."""

import io
import json
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import yaml

from langequity.book import (
    REPORT,
    Notebook,
    chapters,
    output,
    parameters,
    published,
    render,
    report,
    results,
)
from langequity.book.execution import Job, execute
from langequity.book.parameters import Raw
from langequity.errors import UserError
from langequity.paths import write_whole

MOST_SWEEP_VALUES = 200


def build(out: Path, given: Mapping[str, Raw], *, as_pdf: bool = False) -> None:
    """Run every chapter and render the book into `out`/html and, if asked, `out`/book.pdf."""
    if as_pdf:
        from langequity.book import pdf

        pdf.browsers()  # refuse before the work, not after
    jobs = _jobs(chapters.executable(), given)
    files = {f"{page}.md": chapters.text(page) for page in chapters.pages() if page not in jobs}
    files["_toc.yml"] = chapters.contents()
    with _staged(out, given, ["parameters.yml"]) as staging:
        _make_site(jobs, files, staging, whole_book=True)
        write_whole(staging / "parameters.yml", parameters.as_yaml(given))
        if as_pdf:
            print("printing", file=sys.stderr)
            pdf.write(staging / "html", staging / "book.pdf")


def run(chapter: str, out: Path, given: Mapping[str, Raw]) -> None:
    """Run one chapter, and write its notebook, page, report, tables, figures and parameters."""
    jobs = _jobs([chapter], given)
    with _staged(out, given, ["parameters.yml", f"{chapter}.ipynb", REPORT]) as staging:
        executed = _make_site(jobs, _around(chapter, []), staging)
        _write_results(staging, jobs[chapter], executed[chapter])
        report.write(jobs[chapter], staging / f"html/{chapter}.html", staging)


def sweep(
    chapter: str, out: Path, given: Mapping[str, Raw], name: str, texts: Sequence[str]
) -> None:
    """Run one chapter for each value of a parameter, and stack its tables across the values."""
    if not 0 < len(texts) <= MOST_SWEEP_VALUES:
        raise UserError(f"--sweep takes 1 to {MOST_SWEEP_VALUES} values, got {len(texts)}")
    swept = {_slug(name, text): text for text in texts}
    if len({label.casefold() for label in swept}) < len(texts):
        raise UserError(f"--sweep {name}: two values are the same, or would share a folder")
    jobs = {label: _jobs([chapter], {**given, name: swept[label]})[chapter] for label in swept}
    index = f"# {chapter}, for each value of `{name}`\n\n```{{tableofcontents}}\n```\n"
    with _staged(out, given, [REPORT]) as staging:
        executed = _make_site(jobs, _around("index", list(jobs)) | {"index.md": index}, staging)
        tables = {
            text: _write_results(staging / label, jobs[label], executed[label])
            for label, text in swept.items()
        }
        _stack(tables, name, staging / "tables")
        report.write_sweep(jobs, name, swept, staging)


def _staged(
    out: Path, given: Mapping[str, Raw], written: list[str]
) -> AbstractContextManager[Path]:
    """Return `output.replacing`, unless a user's file is in the way of those to be `written`."""
    published.address()  # refuse a bad one before the work
    keep = ["parameters.yml"] if _is_edited_to(given, out) else []
    output.replaceable(out, ["html/index.html", *written], keep=keep)
    return output.replacing(out, keep=keep)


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


def _make_site(
    jobs: Mapping[str, Job], files: dict[str, str], staging: Path, *, whole_book: bool = False
) -> dict[str, Notebook]:
    """Execute the jobs, render them with the other `files`, and return their notebooks."""
    work = staging.parent.resolve()
    executed = execute(jobs, work=work / "executed")
    print("rendering", file=sys.stderr)
    pages = {f"{label}.ipynb": json.dumps(notebook) for label, notebook in executed.items()}
    inputs = [job.inputs() for job in jobs.values()]
    html = render.render(files | pages, work=work / "sphinx", inputs=inputs, whole_book=whole_book)
    # Not copytree, which carries on through a full disk and then lists every file that failed.
    for name in output.files_in(html):
        copy = staging / "html" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(html / name, copy)
    return executed


def _around(root: str, runs: Sequence[str]) -> dict[str, str]:
    """Return the contents and the bibliography of a site that holds only runs of one chapter."""
    entries = [{"file": f"{label}.ipynb", "title": label} for label in runs]
    toc = {"format": "jb-book", "root": root, "chapters": [*entries, {"file": "bibliography"}]}
    return {"_toc.yml": yaml.safe_dump(toc), "bibliography.md": chapters.text("bibliography")}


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
