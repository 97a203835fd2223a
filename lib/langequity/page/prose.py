"""Prose whose numbers are computed, so that a rerun can't contradict it."""

import inspect
import re
import string
from collections.abc import Iterable
from numbers import Real
from typing import Any

from IPython.display import Markdown, display

from langequity.wording import in_words

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


class _Escaping(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Iterable) and not isinstance(value, str):
            return in_words(self.format_field(each, format_spec) for each in value)
        text = people(value) if format_spec == "people" else format(value, format_spec)
        if isinstance(value, Real):
            return text.replace("-", "−")
        return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def fill(template: str, /, **values: Any) -> str:
    r"""Fill a Markdown template. Values stay text, and a list reads "a, b and c".

    >>> print(fill("{who}: {share:.0%} of {n:people}", who=["*a*", "b"], share=0.5, n=2.5e6))
    \*a\* and b: 50% of 2.5 million
    """
    return _Escaping().format(inspect.cleandoc(template), **values)


def say(template: str, /, **values: Any) -> None:
    """Show a Markdown template, filled as by `str.format`. Values stay text, never markup."""
    display(Markdown(fill(template, **values)))


def people(count: float) -> str:
    """Spell a population to the precision that it deserves.

    >>> people(1_288_700_000), people(42e6), people(8_312)
    ('1.3 billion', '42 million', '8,300')
    """
    rounded = float(f"{count:.2g}" if count < 1e8 or 1e9 <= count < 1e10 else f"{count:.3g}")
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if rounded >= size:
            return f"{rounded / size:g} {word}"
    return f"{rounded:,.0f}"
