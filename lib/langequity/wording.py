"""Lists in running text."""

from collections.abc import Iterable


def in_words(items: Iterable[str]) -> str:
    """Join items as a sentence does.

    >>> in_words("abc"), in_words("a"), in_words("")
    ('a, b and c', 'a', 'none')
    """
    *most, last = list(items) or ["none"]
    return f"{', '.join(most)} and {last}" if most else last
