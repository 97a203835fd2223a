"""A one-page brief on any place. It carries its own data and script, so it works offline."""

from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Template

from langequity import inventory
from langequity.advice.reach import through_standard
from langequity.page import glance
from langequity.page.glance import whole_percent
from langequity.page.outputs import show_captioned
from langequity.studies.places import wording
from langequity.tables.benchmarks import FACTS
from langequity.tables.support import MEANS, RUNGS

_GROUPS = {"region": "Regions", "subregion": "Subregions", "country": "Countries and territories"}
#: Plain names for the technologies that a brief covers. A reader's own test keeps its name.
NAMES = {task: about["name"] for task, about in FACTS["technologies"].items()}
NAMES |= {"tts": "A voice", "qa": "Answering questions"}


def places_in_words(
    menu: pd.DataFrame,
    counts: pd.DataFrame,
    reach: pd.DataFrame,
    quality: pd.DataFrame,
    advice: pd.DataFrame,
    tasks: list[str],
) -> dict[str, dict[str, Any]]:
    """Return what each place's brief says, from the chapter's tables of those names."""
    lists = defaultdict(list)
    for row in advice.itertuples():
        lists[row.place, row.task].append(row)
    country_names = inventory.places()["name"]
    homes = menu["countries"].explode().map(country_names).rename("country").reset_index()
    rows = homes.merge(counts)
    spoken = rows.groupby("place")
    population, languages = spoken["first_language"].sum(), spoken["code"].nunique()
    shares = rows.assign(share=rows["first_language"] / rows["place"].map(population))
    split, sources = wording.split_languages(shares), wording.sources(shares)
    tested = quality["tested"].map(whole_percent).to_dict()
    places = {}
    for place, name, kind, countries in menu.loc[menu.index.isin(population.index)].itertuples():
        here = reach.loc[place]
        totals = zip(here["own"], here["found"], here["at_most"], strict=True)
        places[place] = {
            "name": name,
            "group": _GROUPS[kind],
            "countries": [country_names[code] for code in countries],
            "codes": countries,
            "summary": wording.summary(name, population[place], languages[place], here),
            "reach": [[*np.round(row, 3), *map(whole_percent, row[1:])] for row in totals],
            "tested": [tested[place, task] for task in tasks if (place, task) in tested],
            "split": split.get(place, ""),
            "steps": [wording.first_step(lists[place, task]) for task in tasks],
            "counts": sources[place],
        }
    return places


def languages_in_words(
    codes: pd.Index, listed: pd.DataFrame, yours: pd.DataFrame, states: pd.DataFrame
) -> dict[str, Any]:
    """Return, in columns, what a brief shows of each language wherever it is spoken."""
    names = inventory.languages()["name"]
    states = states[inventory.among(states["code"], codes)]
    drawn = states.assign(drawn=glance.scores(states, names)).set_index("code")
    return {
        "code": list(codes),
        "name": list(names[codes]),
        "home": list(inventory.languages()["countries"][codes].fillna("")),
        "marks": list(glance.marks(listed, through_standard(listed), yours)[codes]),
        "scores": [list(rows["drawn"][codes]) for _, rows in drawn.groupby("task", sort=False)],
        **glance.points(codes),
    }


def show_briefs(
    places: Mapping[str, Mapping[str, Any]],
    languages: Mapping[str, Any],
    counts: pd.DataFrame,
    *,
    tasks: list[str],
    start: str,
    notes: str,
    source: str,
) -> None:
    """Show the chooser, open at `start`. Its download is that place's rows of `counts`."""
    about = FACTS["technologies"]
    tests = [
        [NAMES[task], f"{about[task]['test']}; {about[task]['systems']}, {about[task]['year']}"]
        if task in about
        else [task, "your results"]
        for task in tasks
        if task != "tts"
    ]
    # In the order of `languages`, a code costs next to nothing once packed.
    rows = counts.drop(columns="language").sort_values(["code", "country"])
    data = {
        "start": start,
        "kinds": list(zip(RUNGS.values(), MEANS.values(), strict=True)),
        "technologies": [NAMES.get(task, task) for task in tasks],
        "tests": tests,
        "notes": notes,
        "places": places,
        "languages": languages,
        "counts": rows.to_dict("list"),
        "land": glance.points(inventory.living()) if len(places) == 1 else None,
    }
    page, style, script = (
        (files(__package__) / f"brief.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    content = Template(page, autoescape=True).render(
        data=glance.packed(data),
        style=glance.joined("glance.css") + style,
        script=glance.joined("glance.js") + script,
        place=places[start],
        several=len(places) > 1,
    )
    show_captioned("interactive", content, "A brief from “Whose Language Counts?”", source, "")
