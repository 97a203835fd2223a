"""What the tests of `score` ask of its results."""

from langequity import score


class Utilities(dict):
    """Utility by code for each system and task, with the `notes` of the report."""


def by_entry(report):
    found = Utilities()
    found.notes = report.notes
    columns = (report.record[name] for name in ("system", "task", "code", "utility"))
    for system, task, code, value in zip(*columns, strict=True):
        found.setdefault((system, task), {})[code] = value
    return found


def read(results, **options):
    return by_entry(score(results, **options))


def utility(found):
    (only,) = (found if isinstance(found, dict) else by_entry(found)).values()
    return only


def noted(report, *words):
    return any(all(word in note for word in words) for note in report.notes)
