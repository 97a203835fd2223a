"""Guess a paper's research area from its words (Blasi et al. 2022, Appendix A)."""

import pandas as pd


def classify(training: pd.Series, areas: pd.Series, texts: pd.Series) -> tuple[pd.Series, float]:
    """Learn the `areas` of `training`. Return those of `texts`, and the held-out accuracy."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    # Areas weigh the same: one volume, LREC 2020, holds a third of the training papers.
    classifier = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, stop_words="english"),
        LinearSVC(class_weight="balanced", random_state=0),
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    accuracy = (areas == cross_val_predict(classifier, training, areas, cv=folds)).mean()
    return pd.Series(classifier.fit(training, areas).predict(texts), texts.index), accuracy
