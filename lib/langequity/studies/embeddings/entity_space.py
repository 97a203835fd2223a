"""Measurements in the space of entity vectors (Joshi et al. 2020, §5.2, A.3 and A.4)."""

import numpy as np
import pandas as pd

NEAREST_AUTHORS = (5, 10, 15, 20)
NEAREST_LANGUAGES = 20


def cosine_distances(rows: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    """Return one minus the cosine between each vector of `rows` and each of `columns`."""
    rows, columns = (each.div(np.linalg.norm(each, axis=1), axis=0) for each in (rows, columns))
    return 1 - rows @ columns.T


def community_mrr(languages: pd.DataFrame, authors: pd.DataFrame) -> pd.DataFrame:
    """Return each language's language–author–language MRR, in a column `mrr_K` for each K.

    Each of the K authors nearest to a language ranks the languages by distance. The author
    gives the language one over its rank, or nothing if it is not among their nearest twenty.
    """
    distances = cosine_distances(languages, authors).to_numpy()
    nearest = np.argsort(distances, axis=1, kind="stable")[:, : max(NEAREST_AUTHORS)]
    ranks = np.array(
        [1 + (distances[:, near] < distances[row, near]).sum(0) for row, near in enumerate(nearest)]
    )
    credit = np.where(ranks <= NEAREST_LANGUAGES, 1 / ranks, 0)
    means = {f"mrr_{k}": credit[:, :k].mean(axis=1) for k in NEAREST_AUTHORS}
    return pd.DataFrame(means, languages.index)


def project(vectors: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    """Return `x` and `y` for each vector, by t-SNE on cosine distances."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    tsne = TSNE(metric="cosine", perplexity=min(30, len(vectors) / 3), random_state=seed)
    with threadpool_limits(1):  # threads change the last bit of a sum, and so the whole map
        return pd.DataFrame(tsne.fit_transform(vectors.to_numpy()), vectors.index, ["x", "y"])


def time_rightwards(points: pd.DataFrame, years: pd.Series) -> pd.DataFrame:
    """Turn a map so that the dated points grow later to the right and the others lie below.

    A t-SNE map has no orientation of its own, and turning it changes no distance.
    """
    centred = points - points.loc[years.index].mean()
    slope = np.linalg.lstsq(centred.loc[years.index], years - years.mean())[0]
    angle = np.arctan2(slope[1], slope[0])
    x, y = centred @ [np.cos(angle), np.sin(angle)], centred @ [-np.sin(angle), np.cos(angle)]
    return pd.DataFrame({"x": x, "y": -y if y.mean() > 0 else y})


def year_fit(vectors: pd.DataFrame, years: pd.Series, *, seed: int) -> dict[str, float]:
    """Regress the year on a vector in 80% of papers, and return `r2` and `mae` on the rest."""
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics import mean_absolute_error, r2_score
    from sklearn.model_selection import train_test_split

    train, test, train_years, test_years = train_test_split(
        vectors.to_numpy(float), years[vectors.index], test_size=0.2, random_state=seed
    )
    guessed = LinearRegression().fit(train, train_years).predict(test)
    return {"r2": r2_score(test_years, guessed), "mae": mean_absolute_error(test_years, guessed)}
