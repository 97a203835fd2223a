"""What a user's table says beside the columns that are read: it is named, or asked about."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import pandas as pd

from langequity.errors import UserError
from langequity.readers.user_numbers import is_missing, is_number
from langequity.terminal import printable

# "in millions", "('000)" and "x1000" are units, while the million of "over 1 million" is not.
_MULTIPLE = re.compile(
    r"(?<![\d.,])(?<!\d )(\b(thousand|[mb]illion|lakh|crore|millier|milliard|tausend)(s|en)?\b"
    r"|\b(millones|milhões|milhares|milioni|en miles|mio|mln|mn|bn|tsd|000s)\b|['’]000|\(000\)"
    r"|[x×] ?1[,. ]?000|\b1,?000s\b|[($€£][km]\b|\bin [km]\b|\b[km](usd|eur)\b"
    r"|\bin 1[,. ]?000\b|\b10(\^[36]|[³⁶])|\[[km]\]|\b(mil|juta|ribu|тыс|млн)\b"
    r"|[万萬千][人元円]?\b)",
    re.IGNORECASE,
)
_SHARE = re.compile(r"(?<!\d)(?<!\d )(%|\bper ?cent)|\b(share|proportion)s? of\b", re.IGNORECASE)
#: A currency's sign, as in US$ or €.
SIGN = r"[A-Z]{0,3}[$¢-¥₠-⃀]"
HEAD_IT = "isn't read. Head it {!r} if it is that, or delete it."
_PLACES = {"country", "nation", "territory", "state", "province", "county", "district"}
_UNITS = {"unit", "units", "scale", "multiplier", "currency", "ccy", "metric", "measure"}
_REMARKS = {"year", "date", "source", "sources", "note", "notes", "comment", "comments"}
_PERIODS = {"year", "period", "phase", "quarter"}

#: The notes that were logged so far. The runner shows them on the page, and empties this.
told: list[str] = []
_notes: ContextVar[list[str]] = ContextVar("notes", default=told)


def tell(note: str) -> None:
    """Give a note to whoever is collecting them, or else log it once."""
    notes = _notes.get()
    if note not in notes:
        notes.append(note)
        if notes is told:
            logging.getLogger("langequity").warning("Note: %s", printable(note))


@contextmanager
def collected(notes: list[str]) -> Iterator[None]:
    """Add the notes on the tables that are read meanwhile to a report's own."""
    token = _notes.set(notes)
    try:
        yield
    finally:
        _notes.reset(token)


def check_title(where: str, title: str, *, of_people: bool, has_places: bool) -> None:
    """Ask about a title that gives the numbers a unit, or counts of people a place."""
    if found := _MULTIPLE.search(title) or (of_people and _SHARE.search(title)):
        raise UserError(
            f"{where} says {found[0].lstrip('(')!r}, but numbers are read as they stand. "
            "Write them out in full, such as 22000000, and take that out."
        )
    if of_people and not has_places:
        for name in _names("territories").values():
            if re.search(rf"\b{re.escape(name)}(\b|\w{{1,3}} [Cc]ensus)", title):
                raise UserError(
                    f"{where} names {name}, but the counts would be read as the world's. If they "
                    "are, take it out. If not, give each row's country in a column 'country'."
                )


def check_column(
    where: str,
    cells: pd.Series,
    subjects: Sequence[object],
    absent: Mapping[str, Sequence[str]],
    *,
    numbers: Collection[str],
    of_people: bool,
) -> None:
    """Ask about a column that isn't read, if reading it could change the answer.

    `subjects` says what each row is about, and `absent` has the headings of the optional columns
    that the table lacks.
    """
    words = re.findall(r"[^\W_]+", cells.name.casefold())
    values = {cell for cell in cells if not is_missing(cell)}
    is_numeric = all(map(is_number, values))
    is_unit = not _UNITS.isdisjoint(words)
    for text in sorted(values):
        is_factor = is_unit and re.fullmatch(r"[km]|10+|1(,000)+|1e\d", text, re.IGNORECASE)
        is_code = len(text) <= 3 and len(values) > 1 and not is_unit  # bn is Bengali
        if is_factor or (len(text.split()) <= 3 and not is_code and _MULTIPLE.search(text)):
            raise UserError(f"{where} says {text!r}. Write the numbers out in full, and delete it.")
        if is_unit and of_people and _SHARE.search(text):
            raise UserError(f"{where} says {text!r}. Give numbers of people, and delete it.")
    moneys = {word.casefold() for pair in _names("currencies").items() for word in pair}
    moneys |= {name.split()[-1] + ending for name in moneys for ending in ("", "s")}
    is_money = all(text.casefold() in moneys or re.fullmatch(SIGN, text) for text in values)
    if (is_unit or is_money) and len({text.casefold() for text in values}) > 1:
        first, second = sorted(values)[:2]
        raise UserError(
            f"{where} has both {first!r} and {second!r}, whose numbers can't be set side by side. "
            "Convert every row to one of them."
        )
    countries = _names("territories")
    is_place = not _PLACES.isdisjoint(words) or values <= {*countries, *countries.values()}
    if is_place and of_people and not is_numeric:
        raise UserError(
            f"{where} gives places, but isn't read. Countries go in a column headed 'country'. "
            "If the counts are the world's, delete it."
        )
    # `speakers_year` and `task notes` describe a column, and don't stand for one.
    spellings = [" ".join(words), *words] if _REMARKS.isdisjoint(words) else []
    for name, accepted in absent.items():
        is_near = any(get_close_matches(each, accepted, cutoff=0.8) for each in spellings)
        if is_near and is_numeric == (name in numbers):
            raise UserError(f"{where} {HEAD_IT.format(name)}")
    splits_rows = len(set(zip(subjects, cells, strict=True))) > len(set(subjects))
    if splits_rows and (is_place or not _PERIODS.isdisjoint(words)):
        raise UserError(
            f"{where} isn't read, yet it is all that tells some rows apart. "
            "Add those rows up or keep one of them, and delete it."
        )


def ask_about(path: str | Path, table: pd.DataFrame, pattern: str, advice: str) -> None:
    """Ask about a title or a column of `read_table` that isn't read, and matches `pattern`."""
    for part, words in table.attrs["unread"].items():
        is_remark = words.casefold().partition(" ")[0] in _REMARKS
        if not is_remark and re.search(pattern, words.replace("_", " "), re.IGNORECASE):
            raise UserError(f"{path}: {part} isn't read. {advice}")


@cache
def _names(kind: str) -> dict[str, str]:
    """Return the English names of CLDR's "territories" or "currencies", by code."""
    from babel import Locale

    return {code: name for code, name in getattr(Locale("en"), kind).items() if code.isalpha()}
