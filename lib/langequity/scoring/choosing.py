"""One name for each system, task and metric, and the choice among them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from langequity.errors import UserError, one_of
from langequity.readers.user_table import heading_key
from langequity.readers.user_unused import tell
from langequity.scoring.metrics import find_metric, metric_in, plain_name
from langequity.scoring.notes import left_out, without
from langequity.scoring.options import Options
from langequity.terminal import printable
from langequity.wording import quoted

_CELL = ["task", "metric", "label", "target", "variety", "run"]


def chosen(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Return the scores of the systems, tasks and metrics that the options choose."""
    table["metric"] = table["metric"].map(plain_name)
    for role in ("system", "task", "metric", "run", "variety"):
        table[role] = _one_spelling(table[role])
    table["system"] = _joined(table, options)
    # What the file's other systems say about the scale holds even if they are not chosen.
    is_percent = (table["score"].abs() > 1 + 1e-6) | (table["unit"] == "percent")
    table["beside_percent"] = is_percent.groupby([table["file"], table["metric"]]).transform("any")
    table = _among(_chosen_runs(table, options), "task", options.task)
    return _chosen_metrics(table, plain_name(options.metric))


def _one_spelling(names: pd.Series) -> pd.Series:
    """Give names that differ only in letter case or spacing their commonest spelling."""
    first: dict[str, str] = {}
    spelt = {}
    for name, _ in Counter(names.tolist()).most_common():
        plain = " ".join(printable(unicodedata.normalize("NFC", name)).split())
        spelt[name] = first.setdefault(unicodedata.normalize("NFKC", plain).casefold(), plain)
    return names.map(spelt.get)


def _joined(table: pd.DataFrame, options: Options) -> pd.Series:
    """Return each row's system. Names that look alike get the first file's spelling."""
    names = table["system"].unique()
    renamed = {one_of("system", old, names): new for old, new in options.rename.items()}
    alike: dict[tuple[str, ...], list[str]] = {}
    for name in [] if options.keep_apart else [each for each in names if each not in renamed]:
        alike.setdefault(_key(name), []).append(name)
    for spellings in (each for each in alike.values() if len(each) > 1):
        # One file's author, or two scores for one test, tell two systems apart.
        rows = table[table["system"].isin(spellings)]
        in_one_file = rows.groupby("file")["system"].nunique().max() > 1
        scores = rows.dropna(subset="score").groupby(_CELL)[["system", "score"]].nunique()
        if in_one_file or (scores > 1).all(axis="columns").any():
            tell(f"Kept apart: {quoted(spellings)}. --rename OLD NEW joins systems.")
        else:
            tell(f"Taken as one system: {quoted(spellings)}. --keep-apart undoes this.")
            renamed |= dict.fromkeys(spellings, spellings[0])
    return table["system"].replace(renamed)


def _key(name: str) -> tuple[str, ...]:
    """Return a name's numbers, and its other characters without spaces, hyphens or underscores.

    >>> _key("Qwen 2.5 7B") == _key("qwen2.5-7b"), _key("Qwen2 1.5B") == _key("Qwen2 15B")
    (True, False)
    """
    return tuple(re.findall(r"\d+(?:\.\d+)*|[^\s_\-‐–]", name.casefold()))


def _chosen_runs(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Unless they are pooled, runs become systems, which --system picks singly or together."""
    given = options.system[0] if len(options.system) == 1 else "your system"
    systems = runs = table["system"].replace("", given)
    if options.repeats == "refuse" and (is_run := table["run"] != "").any():
        tell("Each run is scored apart. --repeats mean or --repeats best pools them.")
        runs = systems.mask(is_run, systems + " (" + table["run"] + ")")
    asked = [_spelt(name, "system", pd.concat([systems, runs])) for name in options.system]
    picked = runs[systems.isin(asked) | runs.isin(asked)].unique().tolist()
    return _among(table.assign(system=runs), "system", picked)


def _chosen_metrics(table: pd.DataFrame, asked: str) -> pd.DataFrame:
    names = [name for name in table["metric"].unique() if name]
    if asked and "/" not in metric_in(asked):
        # --metric f1 finds a file's only kind of F1, such as macro-F1.
        kinds = [name for name in names if (known := find_metric(name)) and known.name == asked]
        return _among(table, "metric", kinds if len(kinds) == 1 else [asked])
    # Where some metrics have a known scale, those that would need options are left out.
    others = [name for name in names if not (known := find_metric(name)) or known.best is None]
    if others != names:
        return without(table, "metric", others, "having no known scale (--metric chooses one)")
    if len(others) > 1:
        raise UserError(f"{table['file'].iloc[0]}: choose one of {quoted(others)} with --metric")
    return table


def _among(table: pd.DataFrame, role: str, asked: Sequence[str]) -> pd.DataFrame:
    """An option picks among the names that the file gives, or supplies the one that it lacks."""
    if not asked:
        return table
    names = table[role].replace("", asked[0])
    is_chosen = names.isin([_spelt(name, role, names) for name in asked])
    is_read = is_chosen.groupby(table["file"]).transform("any")
    names = names.where(is_read, names + " in " + table["file"])
    return left_out(table.assign(**{role: names}), names[~is_chosen], f"by --{role}")


def _spelt(asked: str, role: str, names: pd.Series) -> str:
    """Return the file's own spelling of a name."""
    distinct: list[str] = names.unique().tolist()
    alike = [name for name in distinct if heading_key(name) == heading_key(asked)]
    return alike[0] if len(alike) == 1 else one_of(role, asked, distinct)
