"""The assignments of course/, released and marked with nbgrader as its README says."""

import os
import re
import runpy
import shutil
import sys
import sysconfig

import nbformat
import pandas as pd
import pytest
from langequity.paths import PROJECT

IDS = ["right", "wrong", "copied", "pasted", "empty", *(f"{n:03}" for n in range(55))]


def prepare(course):
    """Run prepare.py in this process, and return its exit status."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stopped:
        patch.syspath_prepend(course)
        try:
            runpy.run_path(str(course / "prepare.py"), run_name="__main__")
        finally:
            del sys.modules["coursework"]
    return stopped.value.code


def new_course(folder, roster):
    # A lecturer's own class may be in the repository's folder.
    shutil.copytree(PROJECT / "course/assignments", folder / "assignments")
    for script in (PROJECT / "course").glob("*.py"):
        shutil.copy(script, folder)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    return folder


def roster_of(course):
    return pd.read_csv(course / "roster.csv", dtype=str, keep_default_na=False, index_col="id")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = new_course(tmp_path_factory.mktemp("course"), "\n".join(["id", *IDS]))
    assert prepare(folder) == 0
    return folder


def code_cells(course, name):
    notebook = nbformat.read(course / f"source/{name}/{name}.ipynb", 4)
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return {cell.metadata.nbgrader.grade_id: cell.source for cell in cells}


def solved(course, name, student):
    """Run the model answers and their tests for one student, and return the notebook's names."""
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(course / "source" / name)
        try:
            for source in code_cells(course, name).values():
                exec(source.replace('"example"', repr(student)), names)
        finally:
            del sys.modules["coursework"]
    return names


def test_sixty_students_differ_and_a_late_one_changes_nobody(course, tmp_path):
    before = roster_of(course)
    assert before.index.tolist() == IDS
    assert before.nunique().to_dict() == {"country": 60, "languages": 60}
    late = new_course(tmp_path, before.to_csv().replace("\n", "\nlate,,\n", 1))
    assert prepare(late) == 0
    after = roster_of(late)
    assert after.loc[IDS].equals(before)
    assert after.nunique().to_dict() == {"country": 61, "languages": 61}


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("name\nab1", "column id"),
        ("id\nab1\nAB1", "'AB1'"),
        ("id\n../ab1", "'../ab1'"),
        ("id,country\nab1,Atlantis", "'Atlantis'"),
        ("id,languages\nab1,yor swh", "languages"),
    ],
)
def test_a_bad_roster_is_named_and_left_alone(tmp_path, capsys, roster, cause):
    assert prepare(new_course(tmp_path, roster)) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "roster.csv").read_text() == roster


# What a student might write, and a word of the hint that it should get.
MISTAKES = {
    "country": [
        ("little_data", "(here.resource_class <= 2).mean()", "share of languages"),
        ("by_people", "(people * utility).sum() / people[here.utility.notna()].sum()", "untested"),
        ("by_people", "le.global_utility(utility, here.speakers, tau=1)", "first_language"),
        ("by_people", "100 * by_people", "percentage"),
        ("halfway", "round(halfway, 1)", "round"),
        ("generous", "np.average(here.utility.fillna(here.utility.median()), 0, people)", "world"),
        ("gain", "(people * (1 - utility)).max() / people.sum()", "goal"),
    ],
    "validity": [
        ("behind", "-behind", "other way"),
        ("agreement", "stats.pearsonr(mine.score, mine.into_english).statistic", "Pearson"),
        ("spread", "(variances**0.5).mean()", "Average the variances"),
        ("lacking", "1 - lacking", "lack"),
        ("still_lacking", "np.average(shortfall.clip(lower=0), weights=people)", "margin"),
    ],
    "tokenizer": [
        ("byte_price", "texts.test.map(len).mean() / len(texts.test['eng'])", "characters"),
        ("dearest", "texts.train.map(count).max() / count(texts.train['eng'])", "by heart"),
        ("saving", "1 - (equally / by_people).mean()", "mean of the counts"),
        ("cost", "equally.sum() / by_people.sum() - 1", "its people"),
        ("kept", "kept * saving", "Divide it"),
    ],
}


@pytest.mark.parametrize(
    "name", ["country", "validity", pytest.param("tokenizer", marks=pytest.mark.upstream)]
)
def test_hidden_tests_take_right_answers_and_hint_at_wrong_ones(course, name):
    tests = code_cells(course, name)
    names = solved(course, name, "right")
    for question, mistake, hint in MISTAKES[name]:
        exec(tests[f"test_{question}"], names | {question: float(f"{names[question]:.3g}")})
        with pytest.raises(AssertionError, match=hint):
            exec(tests[f"test_{question}"], names | {question: eval(mistake, names)})


def hand_in(course, student, answers):
    notebook = nbformat.read(course / "release/country/country.ipynb", 4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    folder = course / "submitted" / student / "country"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "country.ipynb")


@pytest.mark.filterwarnings("ignore:::nbgrader.api")
def test_release_submit_mark_and_export(course, monkeypatch):
    from nbgrader.apps import NbGraderApp

    monkeypatch.chdir(course)
    # nbgrader calls alembic by name, and make doesn't activate the environment.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def nbgrader(command):
        assert f"nbgrader {command}" in (PROJECT / "course/README.md").read_text(encoding="utf-8")
        try:
            NbGraderApp.launch_instance(command.split())  # a failure raises SystemExit
        finally:
            app = NbGraderApp.instance()
            while app:  # each subcommand is a singleton
                app.clear_instance()
                app = app.subapp

    nbgrader("db student import roster.csv")
    nbgrader("generate_assignment country")
    released = {path.name: path.read_text("utf-8") for path in course.glob("release/country/*.*")}
    assert released.keys() == {"country.ipynb", "coursework.py", "subjects.csv"}
    assert not re.search("_hints|fillna|For the marker", released["country.ipynb"])
    assert "pasted" not in released["subjects.csv"]

    model = code_cells(course, "country")
    questions = [name.removeprefix("test_") for name in model if name.startswith("test_")]
    numbers = solved(course, "country", "right")
    right = {name: model[name] for name in questions}
    right |= {"student": "student = 'right'", "argument": "Test the largest untested language."}
    hand_in(course, "right", right)
    wrong = {"student": "student = 'wrong'", "halfway": "halfway = by_people"}
    hand_in(course, "wrong", right | wrong)
    hand_in(course, "copied", right)
    pasted = {name: f"{name} = {numbers[name]}" for name in questions}
    hand_in(course, "pasted", pasted | {"student": "student = 'pasted'"})
    hand_in(course, "empty", {})

    nbgrader("autograde country")
    nbgrader("export --to grades.csv")
    marks = pd.read_csv(course / "grades.csv", dtype={"student_id": str}, index_col="student_id")
    assert marks["score"].to_dict() == dict.fromkeys(IDS, 0) | {"right": 15, "wrong": 12}
    assert set(marks["max_score"]) == {25}
    for student, said in {"wrong": "Take the square root", "copied": "it is right's work"}.items():
        cells = nbformat.read(course / f"autograded/{student}/country/country.ipynb", 4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        assert any(said in output.get("evalue", "") for output in outputs)
