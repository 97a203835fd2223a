"""The command line on a toy book with an awkward path.

Most tests run it in this process, on one shared kernel. Those about processes start their own.
"""

import asyncio
import ctypes
import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
import yaml
import zmq
from jupyter_core.utils import ensure_event_loop
from langequity.book import cache, chapters, kernels, output, render
from langequity.paths import DATA, PACKAGE, PROJECT
from lxml import html

HEADER = """\
---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
"""
TOY = """
# Toy

Prose from {cite:t}`blasi2022`, {doc}`a link <other>` and [the manual](../docs/toy.md#its-options).

```{code-cell} ipython3
import pathlib
import pandas as pd
from langequity import page
from langequity.errors import UserError
```

```{code-cell} ipython3
:tags: [parameters]
tau: float = 1.0  # how much
language: str = "som"
text: str = "plain"
scores: str = ""
```

```{code-cell} ipython3
:tags: [parameters-check]
page.check_parameters(
    globals(),
    tau=page.Share,
    language=page.Language,
    text=str,
    scores=page.File,
)
```

## A toy case

A made-up case, after {cite:t}`joshi2020`.

```{code-cell} ipython3
:tags: [report]
assert "left_over" not in globals()
if text == "raise":
    1 / 0
if text == "mistake":
    raise UserError("edge outside 0..1")
left_over = 1
read = pathlib.Path(scores).read_text() if scores else ""
page.say("Said: {text}", text=text)
row = {"tau": tau, "language": language, "text": text, "read": read}
page.table(pd.DataFrame([row]), name="row", caption=text, source="a toy")
```

```{code-cell} ipython3
:tags: [remove-input, in-short]
page.say(r"**In short.** $M_\\tau$ is {tau}.", tau=tau)
```

## Limits

A brief is not consent {cite:p}`bird2020`.

```{code-cell} ipython3
page.say("A doubt at {tau}.", tau=tau)
```

## Exercises

```{code-cell} ipython3
:tags: [solution]
secret_method = tau / 3
page.answer(secret_method)
```
"""
OTHER = "\n# Other\n\n```{code-cell} ipython3\nprint('other')\n```\n"
MANUAL = "# Manual\n\nSee [the chapter](../chapters/toy.md).\n\n## Its options\n"
MAKING_DO = """
# Making do

```{code-cell} ipython3
from contextlib import suppress
from langequity import errors, sources
with suppress(errors.UpstreamUnavailable):
    sources.fetch("joshi-classes", "languages/lang2tax.txt")
```
"""
MARKUP = '=<script>alert(1)</script> {doc}`x` "\n# $x$ é'
#: In the place of `kernels.IN_KERNEL`, this spares a kernel the libraries that chapters need.
BARE_KERNEL = "__import__('types').SimpleNamespace(start=int)"


def hear_ctrl_c():
    """A test run started in the background ignores SIGINT, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Project:
    def __init__(self, root, command):
        self.root, self.command = root, command
        (root / "chapters").mkdir(parents=True)
        shutil.copy(PROJECT / "chapters/bibliography.md", root / "chapters")
        for name in ("references.bib", "_config.yml"):
            shutil.copy(PROJECT / name, root)
        (root / "chapters/index.md").write_text("# Front\n")
        (root / "chapters/toy.md").write_text(HEADER + TOY)
        (root / "chapters/other.md").write_text(HEADER + OTHER)
        (root / "docs").mkdir()
        (root / "docs/toy.md").write_text(MANUAL)
        pages = [{"file": f"chapters/{name}"} for name in ("toy", "other", "bibliography")]
        pages.append({"file": "docs/toy"})
        toc = {"format": "jb-book", "root": "chapters/index", "parts": [{"chapters": pages}]}
        (root / "_toc.yml").write_text(yaml.safe_dump(toc))
        (root / "work").mkdir()
        self.out = root / "work/out"

    def set_other(self, code):
        """Give the chapter `other` this code, and then have it hang."""
        code = f"import os, signal, time; {code}; time.sleep(600)"
        self.edit("chapters/other.md", "print('other')", code)

    def start(self, *words, program=("-m", "langequity")):
        """Start a process on a copy of the library, which makes the toy book its own."""
        shutil.copytree(PACKAGE, self.root / "lib/langequity")
        shutil.copytree(DATA, self.root / "data")
        # A user's module beside their files must not shadow a library.
        (self.root / "work/pandas.py").write_text("raise SystemExit('shadowed')")
        return subprocess.Popen(
            [sys.executable, "-P", *program, *words],
            cwd=self.root / "work",
            env=os.environ | {"PYTHONPATH": str(self.root / "lib"), "LC_ALL": "C"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=hear_ctrl_c if os.name == "posix" else None,
        )

    def run(self, *words, status=0):
        chapters.notebook.cache_clear()
        found, self.printed, messages = self.command(*words, "--out", self.out)
        assert found == status, messages
        return messages

    def words_of(self, name):
        return " ".join(html.fromstring(self.read(name)).find(".//main").text_content().split())

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def snapshot(self):
        names = [name for name in output.files_in(self.out) if not name.startswith(output.WORK)]
        return {name: (self.out / name).read_bytes() for name in names}

    def edit(self, name, old, new):
        path = self.root / name
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def lasting_kernel():
    with TemporaryDirectory() as folder:
        kernel = kernels.Kernel(Path(folder))
        kernel.start()
        yield kernel
        kernel.kill()
        kernel.close()


@pytest.fixture
def project(tmp_path, command, monkeypatch):
    made = Project(tmp_path / "mön projet {x}", command)
    monkeypatch.setattr(chapters, "PROJECT", made.root)
    monkeypatch.setattr(chapters, "CHAPTERS", made.root / "chapters")
    monkeypatch.setattr(render, "warm_up", lambda _: None)
    yield made
    chapters.notebook.cache_clear()


@pytest.fixture
def warm(project, lasting_kernel, monkeypatch):
    monkeypatch.setattr(kernels, "started", lambda _: kernels.Pool([lasting_kernel]))
    return project


@pytest.fixture
def earlier(project):
    """The files of an earlier run."""
    with output.replacing(project.out) as staging:
        (staging / "toy.ipynb").write_text("the last good output")
    return project.snapshot()


def test_a_run_writes_its_results_and_text_stays_text(project, monkeypatch):
    long_folder = project.root / ("t" * 100)
    long_folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(long_folder))
    process = project.start(
        "run", "toy", "-p", "language", "nan", "-p", "text", MARKUP, "--out", "out"
    )
    messages = process.communicate()[1]
    assert process.returncode == 0, messages
    used = {"tau": 1.0, "language": "nan", "text": MARKUP, "scores": ""}
    assert yaml.safe_load(project.read("parameters.yml")) == used
    assert project.read("tables/row.csv").startswith("tau,language,text,read\n1,nan,\"'=<script>")
    page = project.read("html/toy.html")
    assert "<script>alert" not in page + project.read("report.html")
    assert "the manual" in page
    assert "docs/toy" not in page
    assert "Said: =&lt;script&gt;alert(1)&lt;/script&gt; {doc}`x`" in page
    assert json.loads(project.read("toy.ipynb"))["cells"][-1]["outputs"]


def test_a_rerun_from_edited_parameters_reports_its_result_and_nothing_earlier(warm):
    scores = warm.root / "work/scores.txt"
    scores.write_text("zebrasecret")
    warm.run("run", "toy", "-p", "scores", scores)
    scores.write_text("public")
    warm.edit("work/out/parameters.yml", "tau: 1.0", "tau: 0.5  # my choice")
    assert "parameters.yml has been changed" in warm.run("run", "toy", status=2)
    warm.run("run", "toy", "-f", warm.out / "parameters.yml")
    assert "# my choice" in warm.read("parameters.yml")
    files = [warm.out / name for name in output.files_in(warm.out)]
    assert [file for file in files if b"zebrasecret" in file.read_bytes()] == []

    assert warm.printed.splitlines()[-1] == str(warm.out / "report.html")
    report = warm.words_of("report.html")
    assert report.startswith(
        "Toy tau: 0.5 (how much) scores: scores.txt In short. M τ is 0.5. Said"
    )
    assert "public" in report
    assert "Limits A brief is not consent (Bird, 2020). A doubt at 0.5. Sources" in report
    assert ("Steven Bird" in report, "Graham Neubig" in report) == (True, True)
    lesson = ["page.say", "made-up", "Joshi", "Exercises", "Answer"]
    assert [each for each in lesson if each in report] == []
    addresses = html.fromstring(warm.read("report.html")).xpath("//@href | //@src")
    assert {each.partition(":")[0] for each in addresses} == {"data", "https"}


def test_a_sweep_stacks_its_tables_and_summaries_and_runs_share_no_variables(warm):
    warm.run("run", "toy", "--sweep", "tau", "0,0.5,1")
    rows = [line.split(",")[:2] for line in warm.read("tables/row.csv").splitlines()]
    assert rows == [["swept tau", "tau"], ["0", "0"], ["0.5", "0.5"], ["1", "1"]]
    assert "Said" in warm.read("html/tau-0.5.html")
    assert "A doubt at 0.5" in warm.words_of("tau-0.5/report.html")
    report = warm.words_of("report.html")
    assert "tau: 0.5 In short. M τ is 0.5." in report
    assert [report.count(each) for each in ("In short", "not consent", "A doubt")] == [3, 1, 0]


def test_swept_values_in_other_scripts_get_their_own_folders(warm):
    warm.run("run", "toy", "--sweep", "text", "中文,粵語")
    assert "Said: 粵語" in warm.words_of("text-粵語/report.html")


def test_a_rebuild_reruns_what_changed_and_no_more(warm):
    scores = warm.root / "work/scores.txt"
    scores.write_text("first")
    build = ("build", "-p", "scores", scores)
    assert "running toy, other\n" in warm.run(*build)
    assert "secret_method" in warm.read("html/_results/toy/toy.ipynb")
    student = warm.read("html/_results/toy/toy-student.ipynb")
    assert "secret_method" not in student
    assert "page.check(answer" in student
    assert "a link and the manual." in student
    assert 'href="docs/toy.html#its-options"' in warm.read("html/toy.html")
    assert '"../toy.html"><span class="std std-doc">the chap' in warm.read("html/docs/toy.html")

    warm.edit("chapters/toy.md", "Prose from", "New words from")
    warm.edit("chapters/other.md", "'other'", "'edited'")
    assert "running other\n" in warm.run(*build)
    assert "New words from" in warm.read("html/toy.html")

    scores.write_text("second")
    warm.edit("chapters/other.md", "# Other", "# Renamed")
    assert "running toy\n" in warm.run(*build)
    assert "second" in warm.read("html/_results/toy/row.csv")
    assert "Renamed" in warm.read("html/bibliography.html")

    whole = warm.snapshot()
    for cached in (warm.out / output.WORK / "executed").iterdir():
        cached.write_bytes(cached.read_bytes().replace(b"second", b"forged"))
    (warm.out / output.WORK / "sphinx/html/toy.html").write_text("cut sh")
    assert "running toy\n" in warm.run(*build)
    assert warm.snapshot() == whole


@pytest.mark.filterwarnings("ignore::DeprecationWarning:jupyter_book")
def test_stock_jupyter_book_links_chapters_and_docs(project):
    from jupyter_book.cli.main import main as jupyter_book

    (project.root / "chapters/other.md").write_text("# Other\n")  # one kernel fewer
    gc.freeze()  # for the reason that `render.render` gives
    try:
        jupyter_book(["build", "-W", str(project.root)], standalone_mode=False)
    finally:
        gc.unfreeze()
    site = project.root / "_build/html"
    assert 'href="../docs/toy.html#its-options"' in (site / "chapters/toy.html").read_text("utf-8")
    assert "html/_results/toy/row.csv" in output.replaceable(site.parent, [])


def test_a_chapter_that_did_without_an_upstream_file_is_run_again(warm):
    (warm.root / "chapters/other.md").write_text(HEADER + MAKING_DO)
    warm.run("run", "other")
    assert "running other\n" in warm.run("run", "other")


@pytest.mark.parametrize("folder", ["PACKAGE", "DATA"])
def test_a_change_to_library_or_data_changes_every_key(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(cache, folder, tmp_path)
    digest = cache.environment_digest.__wrapped__
    (tmp_path / "file").write_text("one")
    before = digest()
    assert digest() == before
    (tmp_path / "file").write_text("two")
    assert digest() != before


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["build", "-p", "text", "raise"], 1, "chapter toy raised ZeroDivisionError"),
        (["run", "toy", "-p", "text", "mistake"], 2, "toy: edge outside 0..1"),
        (["build", "-p", "tua", "1"], 2, "unknown parameter 'tua'"),
        (["run", "toy", "--sweep", "tau", "0,2"], 2, "from 0 to 1"),
        (["run", "toy", "-f", "missing.yml"], 2, "missing.yml"),
        (["run", "tyo"], 2, "unknown chapter"),
    ],
)
def test_a_failure_is_named_and_keeps_the_last_output(warm, earlier, words, status, message):
    said = warm.run(*words, status=status)
    assert message in said
    assert status == 1 or "Traceback" not in said
    assert warm.snapshot() == earlier


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_run_leaves_no_kernel_and_keeps_the_last_output(project, earlier):
    project.set_other("open('started', 'w')")
    program = (
        "from langequity import book, cli; book.economise(); "
        "from langequity.book import kernels, render; "
        f"kernels.IN_KERNEL, render.warm_up = {BARE_KERNEL!r}, len; cli.main()"
    )
    process = project.start("run", "other", "--out", "out", program=("-c", program))
    while not (project.root / "work/started").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    children = psutil.Process(process.pid).children(recursive=True)
    assert children
    process.kill()
    assert "Traceback" not in process.communicate(timeout=60)[1]
    alive = psutil.wait_procs(children, timeout=10)[1]
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert project.snapshot() == earlier
    with output.replacing(project.out):
        pass  # the lock is free


@pytest.fixture
def adopting_orphans():
    """Take in orphans, as a desktop session does, so that a kernel's new parent is not init."""
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1)
    yield
    ctypes.CDLL(None).prctl(set_child_subreaper, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prctl")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_run_stopped_while_its_kernel_starts_leaves_no_kernel(project, adopting_orphans, name):
    project.set_other("pass")
    process = project.start("run", "other", "--out", "out")
    while not (children := psutil.Process(process.pid).children()):
        time.sleep(0.01)
    time.sleep(0.1)
    process.send_signal(getattr(signal, name))
    assert "Traceback" not in process.communicate(timeout=60)[1]
    alive = psutil.wait_procs(children, timeout=20)[1]
    for kernel in alive:
        kernel.kill()
    assert alive == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        ("os._exit(1)", 1, "the kernel died while running chapter other"),
        ("os.kill(os.getppid(), signal.SIGTERM)", 130, "interrupted"),
    ],
    ids=["dead kernel", "polite kill"],
)
def test_a_run_cut_short_leaves_nothing_open(project, earlier, monkeypatch, code, status, message):
    """The other chapter waits its turn on a kernel that is gone by then."""
    monkeypatch.setattr(kernels, "cores", lambda: 1)
    monkeypatch.setattr(kernels, "IN_KERNEL", BARE_KERNEL)
    project.set_other(code)

    def still_open():
        kinds = (zmq.Context, asyncio.SelectorEventLoop)
        found = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
        closed = [each.closed if hasattr(each, "closed") else each.is_closed() for each in found]
        return closed.count(False), psutil.Process().children()

    ensure_event_loop()  # this thread's own stays open
    gc.freeze()  # only what the run makes need be searched
    gc.disable()
    try:
        before = still_open()
        assert message in project.run("build", status=status)
        assert project.snapshot() == earlier
        assert still_open() == before
    finally:
        gc.enable()
        gc.unfreeze()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_interrupt_kills_the_kernels_at_once_and_is_raised_at_a_safe_point():
    exit_codes = []
    with pytest.raises(KeyboardInterrupt), kernels.started(2) as pool:
        signal.raise_signal(signal.SIGTERM)
        exit_codes += [each.provisioner.process.wait(timeout=20) for each in pool.kernels]
    assert set(exit_codes) == {-signal.SIGKILL}
