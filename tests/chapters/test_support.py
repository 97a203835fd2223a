import numpy as np
import pandas as pd
import pytest
from langequity import languages, load_table, speakers_in
from langequity.advice.findings import standards
from langequity.advice.reach import people_reached
from langequity.tables.by_place import place_menu
from langequity.tables.classes import resource_classes
from langequity.tables.speakers import speaker_counts
from langequity.tables.support import RUNGS, WRITTEN

LISTED = load_table("support/rungs")[list(RUNGS)]
BASICS = ["keyboard", "identification", "recognition", "voice"]


def h_from_covariances(table):
    """H is also the sum of the covariances, as a share of the most that they could be."""
    shares = table.mean().to_numpy()
    greatest = np.minimum.outer(shares, shares) - np.outer(shares, shares)
    return np.triu(table.cov(ddof=0), 1).sum() / np.triu(greatest, 1).sum()


def assert_reach(run, first, listed):
    has = listed.loc[first.index]
    assert run.people.to_dict() == pytest.approx(first.clip(lower=1).to_dict(), rel=1e-3)
    assert run.people.is_monotonic_decreasing
    own = has.mul(first, axis="index").sum() / first.sum()
    assert run.reach["own"].to_dict() == pytest.approx(own.to_dict(), abs=1e-4)
    assert run.reach["languages"].to_dict() == pytest.approx((has.sum() / len(has)).to_dict())
    assert {*run.everything.index} == {*has.index[has.all(axis=1)]}
    assert {*run.nothing.index} == {*has.index[~has.any(axis=1)]}


def assert_ladder(run, listed, speakers):
    assert run.ladder["All languages"] == pytest.approx(h_from_covariances(listed))
    band = pd.cut(speakers, 10 ** np.arange(-1, 10, 0.5), right=False, labels=False)
    assert run.shuffled.groupby(band).sum().equals(listed.groupby(band).sum())
    assert run.size.groupby(band).nunique().max() == 1 and run.size.nunique() == band.nunique()
    assert run.ladder["Shuffled by size"] == pytest.approx(h_from_covariances(run.shuffled))
    assert 0.1 < run.ladder["Shuffled by size"] < run.ladder["All languages"] - 0.1
    assert run.speech_without_keyboard == len(listed.query("recognition and not keyboard"))
    assert run.top_with_all == pytest.approx(listed.all(axis=1).sum() / listed["interface"].sum())


def assert_gaps(run, large, listed, basics):
    def lacks(code, kind):
        also = [standards()[code]] if kind in WRITTEN and code in standards() else []
        return not any(listed.at[each, kind] for each in [code, *also])

    missing = {code: {kind: lacks(code, kind) for kind in RUNGS} for code in large}
    assert run.lacks.to_dict("index") == missing
    assert list(run.gaps) == basics
    assert {*run.gaps.index} == {code for code in large if any(map(missing[code].get, basics))}


def assert_classes(run, has, classes):
    classes = classes.reindex(has.index)
    for number in classes.dropna().unique():
        shares = has[classes == number].sum() / (classes == number).sum()
        assert run.by_class.loc[number].tolist() == pytest.approx(shares.tolist())
    assert list(run.by_class.index) == [0, 1, 2, 3, 4, 5]
    assert len(run.lowest) == (classes == 0).sum()
    assert run.lowest_with_support == (has[classes == 0].sum(axis=1) > 0).sum()


def test_the_toy_by_hand(chapter):
    run = chapter("support")
    # Chance expects 1/2 + 1/3 + 1 breaks, and there is one.
    assert run.ladder["The toy"] == pytest.approx(1 - 6 / 11)
    assert run.loevinger(pd.DataFrame(np.tri(4)).iloc[:, ::-1]) == 1
    assert run.toy_people.to_dict() == dict(zip("ABCDEF", [50, 20, 10, 10, 5, 5], strict=True))
    assert run.toy.query("Menus")["Voice"].to_dict() == {"A": True, "D": False}


def test_the_world(chapter):
    run, living = chapter("support"), languages()
    assert_reach(run, living["first_language"], LISTED)
    assert_ladder(run, LISTED, living["speakers"])
    assert_gaps(run, living.index[living["first_language"] >= 1e6], LISTED, BASICS)
    assert_classes(run, LISTED, living["resource_class"])


def test_the_sentences_and_the_exercises(chapter):
    run = chapter("support")
    menus = run.reach.loc["interface"]
    assert f"**{menus['own'] + menus['standard']:.0%}** of the people" in run.said
    assert f"**{load_table('support/agreement').at['rungs', 'score']:.2f}** with" in run.said
    direct = LISTED[["keyboard", "recognition", "translation", "interface"]]
    answers = [float(each.split()[0]) for each in run.said.split("Answer: ")[1:]]
    expected = [len(LISTED.query("voice and not web_text")), h_from_covariances(direct)]
    assert answers == pytest.approx(expected)


@pytest.mark.upstream
def test_a_rerun_counts_one_place_with_the_readers_lists(rerun):
    run, here = rerun("support"), speakers_in(["Nigeria", "Namibia", "Melanesia"], "ethnologue")
    listed, first = LISTED.copy(), here["first_language"]
    listed.loc["kik", "interface"], listed.loc["yor", "keyboard"] = True, False
    for members in languages().groupby("macrolanguage").groups.values():
        listed.loc[members] = listed.loc[members].any().to_numpy()
    assert run.world.equals(listed)
    assert_reach(run, first, listed)
    assert_ladder(run, listed, speaker_counts("ethnologue"))
    assert_gaps(run, first.index[first >= 200_000], listed, ["translation", "keyboard"])
    assert_classes(run, listed.loc[here.index], resource_classes("joshi2020"))
    menu = place_menu(country="Nigeria, Namibia", region="Melanesia")
    second = people_reached(menu, listed, "ethnologue")["second"]
    assert run.reach["second"].tolist() == pytest.approx(second.tolist())
    assert run.shown["gaps"].set_index("Code").at["yor", "Your file changed"] == "Keyboard"


def test_a_place_without_a_large_language(rerun):
    assert "No language has 1,000,000 speakers here" in rerun("support.other").said
