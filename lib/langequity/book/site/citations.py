"""Citations as running text gives them: Blasi et al. (2022)."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pybtex import plugin
from pybtex.backends import plaintext
from pybtex.richtext import Text
from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

_round = partial(BracketStyle, left="(", right=")")


@dataclass
class RoundCitations(AuthorYearReferenceStyle):
    bracket_textual: BracketStyle = field(default_factory=_round)
    bracket_parenthetical: BracketStyle = field(default_factory=_round)


def connect(_app: Sphinx) -> None:
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round_author_year", RoundCitations)
    # Or pybtex searches every installed package for it, once for each citation.
    for name in ("text", "plaintext"):
        plugin.register_plugin("pybtex.backends", name, plaintext.Backend, force=True)


def authors_and_years(app: Any) -> dict[str, tuple[str, str]]:
    """Return the authors and year of each reference, for the notebooks that readers download."""
    found = {}
    for key, entry in app.env.get_domain("cite").bibdata.data.entries.items():
        people = entry.persons.get("author") or entry.persons["editor"]
        names = [
            str(Text.from_latex(" ".join(each.prelast_names + each.last_names)))
            for each in people[:3]
        ]
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        found[key] = (who, entry.fields["year"])
    return found
