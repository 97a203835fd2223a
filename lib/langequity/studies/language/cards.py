"""The data that page/profile.js draws as a profile."""

from typing import Any

import pandas as pd

from langequity import inventory
from langequity.advice import language_states
from langequity.advice.reach import through_standard
from langequity.page import glance
from langequity.page.finder import finder
from langequity.page.glance import joined
from langequity.page.outputs import show_captioned
from langequity.profiles.facts import Profile, profiles
from langequity.profiles.text import describe, verdict
from langequity.tables import evidence, support


def cards(known: dict[str, Profile]) -> dict[str, Any]:
    """Return profiles as columns, which compress better than rows."""
    codes = pd.Index(known)
    lines = pd.DataFrame(map(describe, known.values())).map("\n".join)
    listed, yours = support.with_products()
    marks = glance.marks(listed, through_standard(listed), yours)
    states = language_states(tasks=evidence.CURRENT)
    states = states[inventory.among(states["code"], codes)]
    bars = glance.scores(states, inventory.languages()["name"])
    scores: dict[str, dict[str, Any]] = {task: {} for task in evidence.CURRENT}
    for task, code, bar in zip(states["task"], states["code"], bars, strict=True):
        scores[task][code] = [verdict(known[code], task), bar if isinstance(bar, list) else None]
    tests = evidence.utility().groupby("task")[["benchmark", "systems"]].first()
    return {
        "codes": list(codes),
        "names": [profile["name"] for profile in known.values()],
        "lines": lines.drop(columns=["Support", "Scores today"]).to_dict("list"),
        "kinds": [[support.RUNGS[kind], support.MEANS[kind]] for kind in listed],
        "marks": marks.reindex(codes, fill_value="").tolist(),
        "technologies": [
            {
                "name": evidence.TECHNOLOGIES[task],
                "test": "{benchmark}; {systems}".format_map(tests.loc[task]),
                "scores": [found.get(code) for code in codes],
            }
            for task, found in scores.items()
        ],
        "points": glance.points(codes),
        "land": glance.points(inventory.living()),
    }


def show_search(*, start: str, source: str) -> None:
    """Show the search over every language's profile, open at `start`."""
    known = profiles(inventory.languages().index, fetch=False)
    caption = "The search runs on this page and sends nothing. Share a profile by its address."
    finder(cards(known), start=start, source=source, caption=caption)


def show_alone(profile: Profile, *, source: str) -> None:
    """Show one profile without the search, for a report. A page that has the search hides it."""
    data = glance.packed(cards({profile["code"]: profile}))
    draw = "(data) => drawProfile(document.getElementById('profile-alone'), data.codes[0], data)"
    content = (
        f"<style>{joined('glance.css', 'profile.css')}</style>"
        '<div class="le-profile" id="profile-alone"></div>'
        f'<script>{joined("glance.js", "profile.js")}glance.unpack("{data}").then({draw})</script>'
    )
    show_captioned("alone", content, f"The profile of {profile['name']}.", source, "")
