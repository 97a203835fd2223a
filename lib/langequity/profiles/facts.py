"""Everything that the book's tables say about a language, as plain data."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

from langequity.advice import language_states
from langequity.advice.findings import standards
from langequity.analysis.utility import TASKS
from langequity.errors import UpstreamUnavailable, UserError
from langequity.export import records
from langequity.inventory import FIRST, among, relatives, speakers_by_country
from langequity.profiles.summary import summary
from langequity.tables import benchmarks, evidence, pivoting, second_opinions, support, typology
from langequity.tables.classes import resources
from langequity.tables.language_papers import papers_by_year
from langequity.tables.languages import languages
from langequity.tables.utility import task_utility, without_demand

Profile = dict[str, Any]
TOKENIZER = "GPT-4"
NOT_FETCHED = "not fetched"
# Bouvet, Heard and McDonald Islands have a nominal population in the sources, and no inhabitants.
_UNINHABITED = ["BV", "HM"]
_BASICS = [
    *("name", "glottocode", "kind", "macrolanguage", "family", "resource_class", "speakers_source"),
    *("region", "subregion", "countries", "latitude", "longitude", "first_source"),
]
_COUNTS = ["speakers", "speakers_low", "speakers_high", "speakers_year", *FIRST]


def profiles(codes: Sequence[str], *, fetch: bool = True) -> dict[str, Profile]:
    """Return the profile of each inventory code, ready for JSON.

    A task without a score is absent from `utility`: unmeasured is not zero. With `fetch`,
    `later_utility` and `token_price` are read from upstream. If they can't be had at once,
    they are empty and `status_later` says why. Nothing else needs a network.

    >>> somali = profiles(["som"], fetch=False)["som"]
    >>> somali["family"], "nli" in somali["utility"]
    ('Afro-Asiatic', False)
    """
    wanted = pd.Index(codes, dtype="str", name="code").unique()
    if wanted.empty:
        return {}
    inventory, held = languages(living_only=False), resources()
    for code in wanted.difference(inventory.index):
        raise UserError(f"{code!r} is not one language's code. `join_labels` gives codes.")
    later, prices, status = _published(fetch)
    countries = inventory["countries"].str.replace("|".join(_UNINHABITED), "", regex=True)
    basics = inventory.loc[wanted, _BASICS].join(inventory[_COUNTS].round().astype("Int64"))
    basics = basics.assign(
        countries=_split(countries, wanted),
        standard=standards(),
        evidence=evidence.measured()["kind"],
        filed_under=held["filed_under"],
        median_token_price=benchmarks.price_in_tokens()["price"],
        status_later=status,
        token_price=prices,
        similar_grammar=_split(typology.neighbours()["neighbours"], wanted),
        nearest_relatives=_split(relatives()["relatives"], wanted),
    )
    counts = held[["datasets", "web_pages", "wikipedia_articles"]].astype("Int64")
    early, current = (
        table.pivot(index="code", columns="task", values="utility")
        for table in (pd.concat([task_utility(), without_demand()]), evidence.utility())
    )
    gaps = pd.concat({database: typology.gaps(database) for database in typology.DATABASES})
    parts: dict[str, dict[str, Any]] = {
        "speakers_by_country": _by_code(_countries(), wanted),
        "support": _known(support.rungs()[list(support.RUNGS)], wanted),
        "scored_members": _scored_members(wanted, inventory),
        "resources": _known(counts, wanted),
        "ignored_features": _by_code(gaps.swaplevel(), wanted),
        "papers": _papers(wanted),
        "utility": _known(early[list(TASKS)], wanted),
        "current_utility": _known(current[list(evidence.SINCE_2021)], wanted),
        "technologies": _by_code(_technologies(wanted), wanted),
        "later_utility": _known(later, wanted),
        "routes": _routes(wanted),
    }
    found = {}
    signed = inventory["signed"].to_dict()
    for row in records(basics.reset_index()):
        code = row["code"]
        profile = row | {name: part[code] for name, part in parts.items()}
        found[code] = profile | {"summary": summary(profile, signed=signed[code])}
    return found


def _by_code(rows: pd.DataFrame | pd.Series, codes: pd.Index) -> dict[str, dict[Any, Any]]:
    """Give each code its rows or values, by the second level of their index."""
    rows = rows[among(rows.index.get_level_values(0), codes)]
    values = records(rows) if rows.ndim == 2 else rows.to_numpy(object, na_value=None)
    found: dict[str, dict[Any, Any]] = {code: {} for code in codes.tolist()}
    for (code, key), value in zip(rows.index, values, strict=True):
        found[code][key] = value
    return found


def _known(table: pd.DataFrame, codes: pd.Index) -> dict[str, dict[str, Any]]:
    return _by_code(table[among(table.index, codes)].stack().dropna(), codes)


def _split(spaced: pd.Series, codes: pd.Index) -> pd.Series:
    return spaced.reindex(codes).fillna("").str.split()


def _technologies(codes: pd.Index) -> pd.DataFrame:
    """Give the state that advice starts from in each technology, with the test behind it."""
    states = language_states(tasks=evidence.CURRENT)
    states = states[among(states["code"], codes)]
    tests = evidence.utility().groupby("task")[["benchmark", "systems"]].first()
    others = second_opinions.verdicts().query("verdict == 'served'").sort_values("year")
    served_on = others["systems"] + ", on " + others["test"]
    served_on = served_on.groupby([others["task"], others["code"]]).last().rename("served_on")
    states = states.join(tests, on="task").join(served_on, on=["task", "code"])
    # English has a utility of 1 by convention, as the language that the test translates from.
    is_source = (states["task"] == "mt") & (states["code"] == "eng")
    states.loc[is_source, ["state", "utility", "error"]] = ["not needed", None, None]
    columns = ["state", "utility", "error", "goal", "benchmark", "systems", "served_on"]
    return states.set_index(["code", "task"])[columns]


def _published(fetch: bool) -> tuple[pd.DataFrame, pd.Series, str]:
    """Return the main benchmarks' scores, the prices in tokens, and whether they could be had."""
    nothing = pd.DataFrame(), pd.Series(dtype=float)
    if not fetch:
        return *nothing, NOT_FETCHED
    read = partial(benchmarks.system_utility, correct_chance=False, patient=False)
    try:
        # That recogniser's accuracy, in characters and on its own recordings, is only a listing.
        scored = [name for name in benchmarks.MAIN if name != "Speech recognition"]
        later = pd.DataFrame({name: read(name) for name in scored})
        return later, benchmarks.token_prices(patient=False)[TOKENIZER], "fetched"
    except UpstreamUnavailable as error:
        return *nothing, f"unavailable: {error}"


def _countries() -> pd.Series:
    rows = speakers_by_country().drop(_UNINHABITED, level="country")
    uncounted = (rows["source"] == "stand-in") | (rows["split"] == "no count here")
    counts = rows["speakers"].astype("Int64").mask(uncounted)
    return counts.sort_values(ascending=False, kind="stable")


def _scored_members(codes: pd.Index, inventory: pd.DataFrame) -> dict[str, list[str]]:
    """Give the other members of a macrolanguage that have scores, the most scored first."""
    scores = evidence.utility()["code"].value_counts()
    ranked = inventory.assign(scores=scores).dropna(subset="scores")
    ranked = ranked.sort_values(["scores", "speakers"], ascending=False)
    members = ranked.groupby("macrolanguage").groups
    wholes = inventory.loc[codes, "macrolanguage"].items()
    return {code: [one for one in members.get(whole, ()) if one != code] for code, whole in wholes}


def _papers(codes: pd.Index) -> dict[str, dict[str, dict[int, int]]]:
    table = papers_by_year().set_index(["code", "year"])
    titles, abstracts = (
        _by_code(table.loc[table[basis] > 0, basis].astype(int), codes)
        for basis in ("titles", "abstracts")
    )
    return {code: {"titles": titles[code], "abstracts": abstracts[code]} for code in titles}


def _routes(codes: pd.Index) -> dict[str, list[dict[str, Any]]]:
    """Give the best routes from and into English, then the best from and into any language."""
    english = pivoting.language_routes("eng")
    # A pivot only lowers utility, so the best route of all is a direct system.
    direct = pivoting.edges().sort_values("utility", ascending=False, kind="stable")
    direct["path"] = direct[["source", "target"]].to_numpy().tolist()
    found: dict[str, list[dict[str, Any]]] = {code: [] for code in codes}
    for rows, end in (
        (english[english["source"] == "eng"], "target"),
        (english[english["target"] == "eng"], "source"),
        (direct.drop_duplicates("target"), "target"),
        (direct.drop_duplicates("source"), "source"),
    ):
        for code, path, utility in rows[[end, "path", "utility"]].to_numpy().tolist():
            if code in found and all(route["path"] != path for route in found[code]):
                found[code].append({"path": path, "utility": round(utility, 4)})
    return found
