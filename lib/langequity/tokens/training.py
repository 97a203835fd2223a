"""Byte-pair encoding (BPE), learnt from languages that count unequally."""

import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from langequity.errors import UserError

# SentencePiece takes whole numbers for weights, so the heaviest language is counted this often.
_MOST_REPEATS = 1_000_000


def train(
    passages: pd.DataFrame, weights: pd.Series, *, size: int = 16_000
) -> Callable[[str], list[str]]:
    """Learn a BPE tokenizer, and return its function from a text to tokens.

    It loses no text: a character that has no token is written as bytes.

    Args:
        passages: A row for each passage and a column for each language, as `passages` returns.
        weights: By language, how much its text counts, such as `speakers**tau`.
        size: The most tokens in the vocabulary, of which 256 are bytes.
    """
    import sentencepiece

    weights = weights.reindex(passages.columns)
    if len(unusable := weights.index[~(weights >= 0)]) or not weights.any():
        raise UserError(f"weights must be 0 or more, and not all 0. Check {list(unusable)}")
    repeats = (_MOST_REPEATS * weights[weights > 0] / weights.max()).round().clip(lower=1)
    lines = [
        f"{word}\t{count * times:.0f}\n"
        for code, times in repeats.items()
        for word, count in Counter(" ".join(passages[code]).split()).most_common()
    ]
    model = io.BytesIO()
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "words.tsv")
        corpus.write_text("".join(lines), encoding="utf-8", newline="\n")
        try:
            sentencepiece.SentencePieceTrainer.train(
                input=[str(corpus)],
                input_format="tsv",
                model_writer=model,
                model_type="bpe",
                vocab_size=size,
                hard_vocab_limit=False,
                byte_fallback=True,
                normalization_rule_name="identity",
                max_sentence_length=60_000,  # in bytes; Chinese has no spaces to cut at
                num_threads=1,
                minloglevel=2,
            )
        except RuntimeError as error:
            raise UserError(f"can't learn {size:,} tokens from this text: {error}") from error
    tokenizer = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return lambda text: tokenizer.encode(text, out_type=str)
