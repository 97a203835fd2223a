"""What must hold of every chapter: its shape, and that it runs under other parameters."""

import ast
import re

import jupytext
import papermill
import pytest
from langequity.book import chapters, parameters
from langequity.paths import PROJECT
from papermill.cli import papermill as papermill_command

DECLARED = {name: chapters.declared(name) for name in chapters.executable()}
ANALYSES = [name for name in DECLARED if name not in ("index", "replication", "limits", "data")]
HIDDEN = {"remove-input", "remove-cell", "hide-input"}
RERUNS = sorted((PROJECT / "tests/reruns").glob("*.yml"))
READY_FILES = sorted((PROJECT / "parameters").glob("*.yml"))


def values_in(path):
    chapter = path.name.partition(".")[0]
    return parameters.assign(parameters.read_file(path), {chapter: DECLARED[chapter]})[chapter]


@pytest.fixture(autouse=True)
def from_the_root(monkeypatch):
    monkeypatch.chdir(PROJECT)


def test_every_file_is_a_page_of_the_book():
    manual = {f"docs/{path.stem}" for path in (PROJECT / "docs").glob("*.md")}
    pages = {path.stem for path in (PROJECT / "chapters").glob("*.md")} | manual
    assert pages - {"docs/contributing"} == set(chapters.pages())


@pytest.mark.parametrize("chapter", ANALYSES)
def test_an_analysis_states_its_time_and_ends_with_exercises(chapter):
    text = chapters.text(chapter)
    assert re.search(r"Allow[^.]+minutes", text[:3000])
    before, exercises = text.split("\n## Exercises\n")
    assert "solution" not in "".join(re.findall(r":tags:.*", before))
    parts = exercises.split("\n### ")[1:]
    assert len(parts) >= 3
    assert all(re.search(r":tags:.*solution", part) for part in parts)
    assert exercises.count("page.answer(") >= 2
    assert "**In short.**" in text
    assert DECLARED[chapter]
    assert [name for name, each in DECLARED[chapter].items() if not each.help] == []


@pytest.mark.parametrize("chapter", DECLARED)
def test_the_reruns_change_every_parameter(chapter):
    changed = {
        name
        for path in RERUNS
        if path.name.partition(".")[0] == chapter
        for name, value in values_in(path).items()
        if value != DECLARED[chapter][name].default
    }
    assert changed == set(DECLARED[chapter])


@pytest.mark.parametrize("chapter", ANALYSES)
def test_papermill_lists_every_parameter(chapter, tmp_path):
    jupytext.write(chapters.notebook(chapter), tmp_path / "chapter.ipynb")
    assert list(papermill.inspect_notebook(str(tmp_path / "chapter.ipynb"))) == [*DECLARED[chapter]]


def test_plain_papermill_converts_parameters_and_outputs_have_standard_forms(tmp_path, caplog):
    jupytext.write(chapters.notebook("utility"), tmp_path / "in.ipynb")
    files = [str(tmp_path / name) for name in ("in.ipynb", "out.ipynb")]
    words = ["--cwd", str(tmp_path), "-p", "tau", "0.5", "-p", "tasks", "mt,qa"]
    papermill_command([*files, *words], standalone_mode=False)
    assert "unknown parameter" not in caplog.text
    cells = chapters.code_cells(jupytext.read(tmp_path / "out.ipynb"))
    shown = [output["data"] for cell in cells for output in cell.outputs if "data" in output]
    assert all("text/plain" in data for data in shown)
    drawn = len(re.findall(r"page\.(figure|chart)\(", chapters.text("utility")))
    assert sum("image/png" in data for data in shown) == drawn


@pytest.mark.parametrize("chapter", ANALYSES)
def test_open_cells_use_only_documented_names(chapter):
    documented = set(re.findall(r"autofunction:: \S*?(\w+)$", chapters.text("api"), flags=re.M))
    imported, used = set(), set()
    for cell in chapters.code_cells(chapters.notebook(chapter)):
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("langequity"):
                imported |= {alias.asname or alias.name for alias in node.names}
            elif isinstance(node, ast.Name) and not HIDDEN & {*cell.metadata.get("tags", [])}:
                used.add(node.id)
    assert imported & used <= documented | {"page"}


def test_a_shared_parameter_has_one_type():
    types = {}
    for declared in DECLARED.values():
        for name, each in declared.items():
            types.setdefault(name, set()).add(parameters.describe([each]).splitlines()[-1])
    # Only priorities can rank the technologies that had no scores in 2021.
    older, all_tasks = sorted(types.pop("tasks"), key=len)
    assert set(older.split()) < set(all_tasks.split())
    assert {name: found for name, found in types.items() if len(found) > 1} == {}


@pytest.mark.parametrize("path", READY_FILES, ids=lambda path: path.stem)
def test_a_ready_file_fits_the_book_and_is_documented(path):
    assert any(parameters.assign(parameters.read_file(path), DECLARED).values())
    assert f"parameters/{path.name}" in chapters.text("rerun")


@pytest.mark.parametrize("path", RERUNS, ids=lambda path: path.stem)
def test_every_rerun_is_run_by_its_chapter_s_tests(path):
    chapter = path.name.partition(".")[0].replace("-", "_")
    assert f'"{path.stem}"' in (PROJECT / f"tests/chapters/test_{chapter}.py").read_text("utf-8")
