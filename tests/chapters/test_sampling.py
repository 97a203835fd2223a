import numpy as np
import pandas as pd
import pytest
from langequity import diversity, languages, load_table
from langequity.book import chapters


def cell_again(run, binding, **changed):
    """Run the cell that holds `binding` once more, with some of the chapter's names changed."""
    cells = chapters.code_cells(chapters.notebook("sampling"))
    names = vars(run) | changed
    exec(next(cell.source for cell in cells if binding in cell.source), names)
    return names


def test_the_toy_grammars_worked_by_hand(chapter):
    run = chapter("sampling")
    assert run.apart.loc["B", ["A", "C", "D"]].tolist() == pytest.approx([1 / 4, 2 / 3, 3 / 4])
    assert run.apart.loc["C", ["A", "D"]].tolist() == pytest.approx([1, 2 / 3])
    assert np.isnan(np.diag(run.apart)).all()
    assert run.chosen == ["C", "A", "D"]
    assert run.shown["toy"].loc["C"].isna().tolist() == [False, True, False, False]


def test_the_rule_adds_the_language_with_the_largest_summed_distance(chapter):
    # After A and B, C is furthest from A, D from B, and F from the nearer of them.
    points = {"A": [-9, 0], "B": [5, 0], "C": [4.9, 0], "D": [-2, 1], "E": [3, 4], "F": [-2, 4.5]}
    rows = [[np.linalg.norm(np.subtract(a, b)) for a in points.values()] for b in points.values()]
    apart = pd.DataFrame(rows, list(points), list(points))
    assert cell_again(chapter("sampling"), "chosen = [", apart=apart)["chosen"] == ["A", "B", "E"]


def test_a_sample_is_set_against_the_whole_random_range(chapter):
    run = chapter("sampling")
    assert list(run.lacking) == ["deu", "spa"]
    rows = {
        "sample": range(7),
        "random": 3,
        "random_low": 1,
        "random_high": 5,
        "features": range(7),
    }
    found = cell_again(run, "below = ", load_table=lambda *_, **__: pd.DataFrame(rows))
    assert [list(found[name]) for name in ("below", "above", "lacking")] == [[0], [6], [0]]


def test_each_benchmark_is_set_against_random_samples_of_its_size(chapter):
    run, measures = chapter("sampling"), load_table("sampling/audit").groupby("measure")
    for measure, rows in measures:
        assert run.narrow_benchmarks[measure] == len(rows.query("sample < random_low"))
    for axes in run.shown["benchmarks"].axes:
        rows = measures.get_group(axes.get_title("left").lower()).set_index("benchmark")
        ratios, names = axes.lines[0].get_data()
        rows = rows.loc[names]
        assert len(rows) == 11 and rows["languages"].is_monotonic_increasing
        assert list(ratios * rows["random"]) == pytest.approx(list(rows["sample"]))
        ends = np.array(axes.collections[0].get_segments())[:, :, 0] * rows[["random"]].to_numpy()
        assert ends == pytest.approx(rows[["random_low", "random_high"]].to_numpy())


def test_the_headline_errors_are_means_over_benchmarks_and_sizes(chapter):
    run, errors = chapter("sampling"), load_table("sampling/errors")
    points = {rule: 100 * np.mean(rows["error"]) for rule, rows in errors.groupby("rule")}
    assert run.typical.to_dict() == pytest.approx(points)
    assert f"typically **{points['convenient']:.0f} points out of 100**" in run.said
    # The advice to pick at random rests on this.
    assert points["random"] < points["diverse"] < points["convenient"]
    bias = errors.pivot_table("bias", index="benchmark", columns="rule")["convenient"]
    assert run.bias.to_dict() == pytest.approx(bias.to_dict())
    assert run.flattered == (bias > 0).sum()
    by_size = errors.pivot_table("error", index="size", columns="rule")
    for line, rule in zip(run.shown["errors"].axes[0].lines, by_size, strict=False):
        assert dict(line.get_xydata()) == pytest.approx((100 * by_size[rule]).to_dict())
    assert f"Answer: {by_size.loc[5, 'diverse'] / by_size.loc[5, 'random']}"[:12] in run.said


def test_the_picked_languages_and_the_largest_families(chapter):
    run, living = chapter("sampling"), languages()
    picked = living.loc[load_table("sampling/picked").index]
    assert run.shown["picked"]["Name"].tolist() == picked["name"].tolist()
    largest = sum(sorted(living.groupby("family").size())[-2:]) / len(living)
    assert f"Answer: {largest}"[:12] in run.said


@pytest.mark.upstream
def test_one_language_that_grambank_lacks(rerun):
    run = rerun("sampling")
    assert "Grambank lacks: German." in run.said
    assert run.shown["spread"].loc["Grammatical distance", "Sample"] == "–"
    assert len(run.shown["picked"]) == 1


@pytest.mark.upstream
def test_a_file_of_labels_counts_each_language_once(rerun):
    run = rerun("sampling.other")
    codes = ["pes", "nan", "yor", "ell", "lat", "cmn", "eus"]
    assert list(run.sample.index) == codes
    assert run.spread.loc["families", "sample"] == diversity(codes)["families"] == 4
    assert len(run.shown["picked"]) == 8
