"""The one path from chapters and parameters to an output folder."""

import io
import json
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import yaml

from langequity.book import Notebook, cache, chapters, kernels, output, parameters, render, results
from langequity.book.execution import Job, execute
from langequity.book.parameters import Raw
from langequity.errors import UserError
from langequity.paths import IMAGES_SETTING, write_whole

MOST_SWEEP_VALUES = 200


def build(out: Path, given: Mapping[str, Raw]) -> None:
    """Run every chapter and render the book into `out`/html."""
    with _kernels(out) as pool:
        declarations = {name: chapters.declared(name) for name in chapters.executable()}
        assigned = parameters.assign(given, declarations)
        jobs = {name: Job(name, values) for name, values in assigned.items()}
        output.refuse_to_overwrite(out, ["html/index.html", "parameters.yml"])
        with output.replacing(out) as staging:
            executed = _execute(jobs, pool, out)
            files = {
                f"{page}.md": chapters.text(page) for page in chapters.pages() if page not in jobs
            }
            files |= {f"{name}.ipynb": json.dumps(notebook) for name, notebook in executed.items()}
            _render({**files, "_toc.yml": chapters.contents()}, out, staging, whole_book=True)
            write_whole(staging / "parameters.yml", parameters.as_yaml(given))


def run(chapter: str, out: Path, given: Mapping[str, Raw]) -> None:
    """Run one chapter, and write its notebook, report, tables, figures and parameters."""
    with _kernels(out) as pool:
        job = _job(chapter, given)
        output.refuse_to_overwrite(out, ["html/index.html", "parameters.yml", f"{chapter}.ipynb"])
        with output.replacing(out) as staging:
            executed = _execute({chapter: job}, pool, out)[chapter]
            _write_results(staging, job, executed)
            _render_report({f"{chapter}.ipynb": json.dumps(executed)}, chapter, [], out, staging)


def sweep(
    chapter: str, out: Path, given: Mapping[str, Raw], name: str, texts: Sequence[str]
) -> None:
    """Run one chapter for each value of a parameter, and stack its tables across the values."""
    if not 0 < len(texts) <= MOST_SWEEP_VALUES:
        raise UserError(f"--sweep takes 1 to {MOST_SWEEP_VALUES} values, got {len(texts)}")
    jobs = {_slug(name, text): _job(chapter, {**given, name: text}) for text in texts}
    if len({label.casefold() for label in jobs}) < len(texts):
        raise UserError(f"--sweep {name}: two values are the same, or would share a folder")
    output.refuse_to_overwrite(out, ["html/index.html"])
    with _kernels(out) as pool, output.replacing(out) as staging:
        executed = _execute(jobs, pool, out)
        tables = {
            text: _write_results(staging / label, jobs[label], executed[label])
            for text, label in zip(texts, jobs, strict=True)
        }
        _stack(tables, name, staging / "tables")
        files = {f"{label}.ipynb": json.dumps(notebook) for label, notebook in executed.items()}
        index = f"# {chapter}, for each value of `{name}`\n\n```{{tableofcontents}}\n```\n"
        _render_report({**files, "index.md": index}, "index", list(jobs), out, staging)


def _job(chapter: str, given: Mapping[str, Raw]) -> Job:
    return Job(chapter, parameters.assign(given, {chapter: chapters.declared(chapter)})[chapter])


def _slug(name: str, text: str) -> str:
    return f"{name}-{re.sub(r'[^A-Za-z0-9.+-]+', '_', text)[-60:].strip('.')}"


def _kernels(out: Path) -> AbstractContextManager[kernels.Pool]:
    return kernels.started({IMAGES_SETTING: str(cache.images(out.resolve() / output.WORK))})


def _execute(jobs: Mapping[str, Job], pool: kernels.Pool, out: Path) -> dict[str, Notebook]:
    return execute(jobs, pool, work=out / output.WORK, meanwhile=render.warm_up)


def _render(
    files: Mapping[str, str], out: Path, staging: Path, *, whole_book: bool = False
) -> None:
    print("rendering", file=sys.stderr)
    html = render.render(files, work=out.resolve() / output.WORK / "sphinx", whole_book=whole_book)
    # Not copytree, which carries on through a full disk and then lists every file that failed.
    for name in output.files_in(html):
        copy = staging / "html" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(html / name, copy)


def _render_report(
    files: Mapping[str, str], root: str, runs: Sequence[str], out: Path, staging: Path
) -> None:
    entries = [{"file": f"{label}.ipynb", "title": label} for label in runs]
    toc = {"format": "jb-book", "root": root, "chapters": [*entries, {"file": "bibliography"}]}
    shared = {"_toc.yml": yaml.safe_dump(toc), "bibliography.md": chapters.text("bibliography")}
    _render({**files, **shared}, out, staging)


def _write_results(folder: Path, job: Job, executed: Notebook) -> dict[str, bytes]:
    """Write one run's files, and return its tables."""
    defaults = {name: each.default for name, each in chapters.declared(job.chapter).items()}
    write_whole(folder / "parameters.yml", parameters.as_yaml(defaults | job.values))
    write_whole(
        folder / f"{job.chapter}.ipynb", json.dumps(executed, indent=1, sort_keys=True) + "\n"
    )
    found = results.in_notebook(executed)
    tables = {name: content for name, content in found.items() if name.endswith(".csv")}
    for name, content in found.items():
        write_whole(folder / ("tables" if name in tables else "figures") / name, content)
    return tables


def _stack(tables: Mapping[str, Mapping[str, bytes]], parameter: str, folder: Path) -> None:
    import pandas as pd

    from langequity.export import spreadsheet_csv

    for name in {name for run_tables in tables.values() for name in run_tables}:
        parts = {
            value: pd.read_csv(io.BytesIO(found[name]), dtype=str, keep_default_na=False)
            for value, found in tables.items()
            if name in found
        }
        # Cells were made safe when first written; only the swept values are new.
        swept = spreadsheet_csv(pd.DataFrame({"value": list(parts)}))
        keys = pd.read_csv(io.StringIO(swept), dtype=str, keep_default_na=False)["value"]
        stacked = pd.concat(parts.values(), keys=keys.tolist(), names=[f"swept {parameter}", None])
        write_whole(folder / name, stacked.droplevel(1).to_csv(lineterminator="\n"))
