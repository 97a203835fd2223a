"""Building and rerunning the book, in a copy of the project."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from langequity.book import chapters, output
from langequity.paths import PROJECT

from benchmarks.timing import Ratio, langequity, python, seconds

CHAPTER = "utility"
NEW_CELL = "\n```{code-cell} ipython3\n1 + 1\n```\n"
ANALYSES = [name for name in chapters.executable() if "\n## Exercises" in chapters.text(name)]


def timed(folder: Path, *words: str) -> tuple[float, float]:
    """Return a command's seconds, and the peak memory of all its processes in GB."""
    scripts = Path(sys.executable).parent
    settings = {
        "PYTHONPATH": str(folder / "lib"),
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
    }
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(words, cwd=folder, env=os.environ | settings, **quiet)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"{words} failed")
    return time.perf_counter() - start, peak / 1e9


def measure() -> list[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "book"
        shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".*", "_build", "_runs"))
        taus = ",".join(str(step / 10) for step in range(10))
        sweep, _ = timed(
            copy, "langequity", "run", CHAPTER, "--sweep", "tau", taus, "--out", "../s"
        )
        # Outside the copy: stock Jupyter Book slows down with every file in the book's folder.
        runs = {
            name: timed(copy, "langequity", "run", name, "--out", f"../{name}") for name in ANALYSES
        }
        stock, _ = timed(copy, "jupyter-book", "build", ".", "--path-output", "../stock")
        cold, memory = timed(copy, "langequity", "build")

        def after_adding(text: str, chapter: str = CHAPTER) -> float:
            with (copy / "chapters" / f"{chapter}.md").open("a", encoding="utf-8") as file:
                file.write(text)
            return timed(copy, "langequity", "build")[0]

        prose = after_adding("\nOne more sentence.\n")
        code = [after_adding(NEW_CELL, name) for name in ANALYSES]
        # Each rebuild draws its own chapter's figures again, as an edit to all of them would.
        redrawn = []
        for name in ANALYSES:
            shutil.rmtree(copy / "_build" / output.WORK / "images", ignore_errors=True)
            redrawn.append(after_adding(NEW_CELL, name))
    slowest, memory_of_a_run = max(runs, key=runs.get), max(peak for _, peak in runs.values())
    single = runs[CHAPTER][0]
    bare = seconds(python("-c", "pass"))
    return [
        Ratio(
            f"cold `build` ({memory:.1f} GB)", cold, "`jupyter-book build .`", stock, "≤ 0.5, 2 GB"
        ),
        Ratio(
            "rebuild, one chapter's code edited: median",
            median(code),
            "cold `build`",
            cold,
            "≤ 0.25",
        ),
        Ratio("the same, slowest chapter", max(code), "cold `build`", cold, "≤ 0.25"),
        Ratio(
            "the same, every figure of it redrawn: median", median(redrawn), "cold `build`", cold
        ),
        Ratio("the same, slowest chapter", max(redrawn), "cold `build`", cold),
        Ratio("rebuild, one chapter's prose edited", prose, "cold `build`", cold, "≤ 0.25"),
        Ratio(
            f"`run {slowest}`, the slowest chapter (any: at most {memory_of_a_run:.1f} GB)",
            runs[slowest][0],
            f"`run {CHAPTER}`",
            single,
            "15 s, 1 GB",
        ),
        Ratio("sweep of ten values", sweep, "one `run`", single, "≤ 4"),
        Ratio("`langequity --help`", seconds(langequity("--help")), "bare Python", bare, "0.3 s"),
        Ratio(
            "`import langequity`",
            seconds(python("-c", "import langequity")),
            "bare Python",
            bare,
            "0.3 s",
        ),
    ]
