import pytest
from langequity import global_utility
from langequity.analysis.utility import BRIEF_NAMES
from langequity.inventory.counts import speaker_counts
from langequity.tables.utility import task_utility

pytestmark = pytest.mark.browser


def test_tau_reorders_the_tasks(visit):
    tab = visit("utility")
    chart, counts = tab.locator("#chart-task-race"), speaker_counts()
    scores, orders = task_utility().pivot(index="code", columns="task", values="utility"), set()
    for key, tau in (("End", 1), ("ArrowLeft", 0.99), ("Home", 0)):
        chart.locator("input[type=range]").press(key)
        chart.evaluate("chart => chart.view.runAsync().then(() => null)")
        m = scores.apply(global_utility, speakers=counts, tau=tau).sort_values(ascending=False)
        names = chart.locator(".role-axis-label").last.locator("text").all()
        from_top = [
            name.text_content() for name in sorted(names, key=lambda n: n.bounding_box()["y"])
        ]
        assert from_top == m.index.map(BRIEF_NAMES).tolist()
        shown = chart.locator(".mark-text.role-mark text").all_text_contents()
        assert sorted(shown) == sorted(m.map("{:.1%}".format))
        orders.add(tuple(from_top))
    assert len(orders) > 1
