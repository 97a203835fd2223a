"""Vectors for the entities of papers, trained to predict the papers' words (Joshi et al., §5.1)."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from langequity.errors import import_extra

#: Words drawn from a paper on each pass, so that a bare title weighs as much as an abstract.
WORDS_DRAWN = 16
#: Twice gensim's learning rate, since an entity with one paper gets few updates.
RATE = 0.05
#: A word in fewer papers than this says little about what entities share.
MIN_PAPERS = 5
#: Letters only: the digits of "SemEval-2019" would give the year away.
_WORD = re.compile(r"[^\W\d_]{2,}")


def content_words(texts: pd.Series) -> pd.Series:
    """Return each text's words in lower case, without stop words, digits or rare words."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    words = texts.str.lower().map(_WORD.findall)
    papers = words.map(set).explode().value_counts()
    vocabulary = set(papers.index[papers >= MIN_PAPERS]) - ENGLISH_STOP_WORDS
    return words.map(lambda text: [word for word in text if word in vocabulary])


def train(
    words: Sequence[Sequence[str]],
    entities: Sequence[Sequence[str]],
    *,
    dimensions: int,
    epochs: int,
    seed: int,
) -> pd.DataFrame:
    """Return a vector for each entity, given each paper's words and entities.

    The model is gensim's distributed bag of words with the entities as a document's tags. It
    runs on one thread, which makes a seed give the same vectors each time.
    """
    doc2vec = import_extra("gensim.models.doc2vec", extra="embeddings")
    model = doc2vec.Doc2Vec(
        dm=0, vector_size=dimensions, alpha=RATE, min_count=1, sample=0, workers=1, seed=seed
    )
    model.build_vocab(list(map(doc2vec.TaggedDocument, words, entities)))
    pool = np.array([word for text in words for word in text], dtype=object)
    lengths = np.array([len(text) for text in words])
    starts = lengths.cumsum() - lengths
    random = np.random.default_rng(seed)
    rates = np.linspace(model.alpha, model.min_alpha, epochs + 1)
    for epoch in range(epochs):
        # In publication order, the falling learning rate would itself encode the year.
        order = random.permutation(len(words))
        places = random.integers(lengths[order, None], size=(len(words), WORDS_DRAWN))
        drawn = pool[starts[order, None] + places].tolist()
        model.train(
            [doc2vec.TaggedDocument(w, entities[i]) for w, i in zip(drawn, order, strict=True)],
            total_examples=len(words),
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )
    return pd.DataFrame(model.dv.vectors, index=model.dv.index_to_key).sort_index()
