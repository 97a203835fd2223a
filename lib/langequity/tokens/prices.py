"""The tokens that one text takes in each language, against English."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from langequity.errors import UserError
from langequity.readers import udhr
from langequity.resolver import individual, resolve
from langequity.tokens.loading import Encoder, Tokenizer, load

Text: TypeAlias = str | Path | pd.DataFrame | Mapping[str, str | list[str]] | None
#: A language has no price if more than this share of its tokens stand for lost text.
MOST_LOST = 0.05


def token_prices(tokenizer: Tokenizer, text: Text = None) -> pd.Series:
    """Return, by code, the tokens that one text takes for each token of its English.

    The price is NaN where the tokenizer loses the text: over 5% of the tokens are unknown
    (`<unk>`) or are letters that it dropped.

    Args:
        tokenizer: A model's name on the Hugging Face hub, a tokenizer.json or SentencePiece
            .model file, a folder that holds one, or a function from text to tokens.
        text: By default the Universal Declaration of Human Rights, downloaded once. Or your own,
            with English among its languages: a folder with a file for each, a table with a
            column for each, or a dict with a text or a list of passages for each.

    >>> token_prices(str.split, {"en": "I will see you", "sw": "Nitakuona"}).to_dict()
    {'eng': 1.0, 'swh': 0.25}
    """
    return measure(tokenizer, text)["price"]


def measure(tokenizer: Tokenizer, text: Text = None) -> pd.DataFrame:
    """Return each language's `tokens`, the share of them `lost`, and its `price`."""
    encoder = load(tokenizer)
    own, english = _pairs(passages(text)) if text is not None else _declaration_pairs()
    counts = _count(encoder, list(dict.fromkeys([*own, *english])))
    table = pd.DataFrame([counts[each] for each in own], own.index, ["tokens", "lost"])
    if table.loc["eng", "lost"] > MOST_LOST:
        raise UserError("this tokenizer loses the English text, against which prices are measured")
    prices = table["tokens"] / [counts[each][0] for each in english]
    return table.assign(price=prices.where(table["lost"] <= MOST_LOST)).rename_axis("code")


def passages(text: Text = None) -> pd.DataFrame:
    """Return a text with a row for each passage and a column for each code, and "" for a gap.

    Accents are composed (NFC), and each run of white space is one space.
    """
    if text is None:
        table = udhr.articles()
    elif isinstance(text, str | Path):
        from langequity.readers import parallel_text

        table = parallel_text.read(text)
    else:
        table = _by_code(text)
    tidy = [
        [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in row]
        for row in table.to_numpy()
    ]
    return pd.DataFrame(tidy, table.index, table.columns, dtype=object)


def _by_code(text: pd.DataFrame | Mapping[str, Any]) -> pd.DataFrame:
    if isinstance(text, Mapping):  # of one text each, or of a list of passages
        text = pd.DataFrame({label: np.atleast_1d(cells) for label, cells in text.items()})
    table = text.rename(columns=lambda label: individual(resolve(label))).astype(object).fillna("")
    is_text = all(isinstance(cell, str) for cell in table.to_numpy().flat)
    if "eng" not in table or table.columns.has_duplicates or not is_text:
        raise UserError("give only text, once in each language, with English among them")
    return table


def _pairs(table: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Return each language's text and the English of it, without passages that either lacks."""
    cells, english = table.to_numpy().T, table["eng"].to_numpy()
    shared = (cells != "") & (english != "")
    pairs = {
        code: (" ".join(own[kept]), " ".join(english[kept]))
        for code, own, kept in zip(table.columns, cells, shared, strict=True)
        if kept.any()
    }
    if not pairs:
        raise UserError("the English text is empty")
    both = pd.DataFrame(pairs.values(), list(pairs), dtype=object)
    return both[0], both[1]


@cache
def _declaration_pairs() -> tuple[pd.Series, pd.Series]:
    return _pairs(passages())


def _count(encoder: Encoder, texts: list[str]) -> dict[str, tuple[int, float]]:
    """Return each text's number of tokens, and the share that is lost."""
    points = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    characters = map(chr, np.flatnonzero(np.bincount(points)))
    letters = [each for each in characters if unicodedata.category(each)[0] in "LM"]
    probes = [each.tolist() for each in encoder.encode(["", " ", "a", "𐀀", "𒀀", *letters])]
    added, space, plain, linear_b, cuneiform, *alone = probes
    # The marks for the start of a text or a word, unless they can't be told from letters.
    marks = set(space) if set(plain) - set(space) else set()
    unknown = set(encoder.unknown)
    # Whatever it is called, a token that stands for two unrelated rare letters is the unknown one.
    if linear_b == cuneiform != plain:
        unknown.update([token for token in linear_b if token not in {*added, *marks}][-1:])
    dropped = {
        ord(letter): None
        for letter, tokens in zip(letters, alone, strict=True)
        if len(tokens) <= len(added) or marks.issuperset(tokens)
    }
    counts = {}
    for text, tokens in zip(texts, encoder.encode(texts), strict=True):
        length = len(tokens) - len(added)  # a function may add marks for the start and the end
        missing = len(text) - len(text.translate(dropped)) if dropped else 0
        lost = missing + sum(np.count_nonzero(tokens == token) for token in unknown)
        counts[text] = length, lost / (length + missing) if length else 1.0
    return counts
