"""Entity embeddings: the fits, and the results that are stored from them.

Results are stored by language, so that classes can be applied afterwards without retraining.
Each table has a set of rows for each `seed`, on the real papers and on `shuffled` ones.
Its option `training` names the fields of `Training`. Any but the stored settings train afresh.
"""

import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from langequity.analysis.venues import JOINT, with_venues
from langequity.errors import UserError
from langequity.readers import anthology
from langequity.store import derived
from langequity.studies.embeddings import entity_model, entity_space
from langequity.tables.mentions import codes_by_paper

SOURCES = ("anthology", "ranathunga")
LAST_YEAR = 2019
#: A language in fewer papers is too noisy to place on the map.
MAPPED_PAPERS = 3
FEWEST_PAPERS = 500
MOST_DIMENSIONS = 1000
_KINDS = ["author", "language", "venue", "edition"]


@dataclass(frozen=True)
class Training:
    """How to train. `papers` is the size of a random sample, or 0 for all of them."""

    dimensions: int = 75
    epochs: int = 10
    papers: int = 0
    first_seed: int = 0
    seeds: int = 3
    retrain: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.dimensions <= MOST_DIMENSIONS:
            raise UserError(f"dimensions must be 2 to {MOST_DIMENSIONS}, got {self.dimensions}")
        if min(self.epochs, self.seeds) < 1:
            raise UserError("epochs and seeds must each be at least 1")
        if not 0 <= self.first_seed <= 2**32 - self.seeds:
            raise UserError(f"first_seed must be 0 to {2**32 - self.seeds}")
        if self.papers and self.papers < FEWEST_PAPERS:
            raise UserError(f"training_papers must be 0 (all) or at least {FEWEST_PAPERS}")


Settings = Mapping[str, Any]
STORED: Settings = asdict(Training())


@derived(*SOURCES, slow=True, digits=3)
def positions(training: Settings = STORED) -> pd.DataFrame:
    """Where t-SNE places each edition of a venue and each language, for each seed."""

    def place(space: pd.DataFrame, papers: pd.Series, seed: int) -> pd.DataFrame:
        editions, languages = space.loc["edition"], space.loc["language"][papers >= MAPPED_PAPERS]
        dates = editions.index.to_series().str.extract("(?P<venue>.+) (?P<year>.+)")
        dates["year"] = dates["year"].astype(int)
        points = entity_space.project(pd.concat([editions, languages]), seed=seed)
        points = entity_space.time_rightwards(points, dates["year"]).round(1)
        return points.join(dates).assign(code=languages.index.to_series())

    return _each_run(Training(**training), place)


@derived(*SOURCES, slow=True, digits=3)
def communities(training: Settings = STORED) -> pd.DataFrame:
    """Each language's language–author–language MRR, for each seed."""

    def measure(space: pd.DataFrame, papers: pd.Series, seed: int) -> pd.DataFrame:
        mrr = entity_space.community_mrr(space.loc["language"], space.loc["author"])
        return mrr.round(3).assign(papers=papers).reset_index(names="code")

    return _each_run(Training(**training), measure)


@derived(*SOURCES, slow=True, text=["hundredths"])
def vectors(training: Settings = STORED) -> pd.DataFrame:
    """The fitted vectors of venues and languages, in hundredths, for each seed."""

    def spell(space: pd.DataFrame, *_: object) -> pd.DataFrame:
        hundredths = (space.loc[["venue", "language"]] * 100).round().astype(int)
        return hundredths.astype(str).agg(" ".join, axis=1).reset_index(name="hundredths")

    return _each_run(Training(**training), spell)


@derived(*SOURCES, slow=True, digits=4)
def year_check(training: Settings = STORED) -> pd.DataFrame:
    """How well a paper's vector predicts its year, by the kind of vector and its dimensions."""
    how = Training(**training)
    papers, seed = _papers(how.papers), how.first_seed

    def fit(name: str, space: pd.DataFrame) -> dict[str, object]:
        scores = entity_space.year_fit(space, papers["year"], seed=seed)
        return {"vector": name, "dimensions": space.shape[1], **scores}

    # A paper is its own only entity, so no edition and no year enters the model.
    words, tags = papers["words"].tolist(), [[id_] for id_ in papers.index]
    fits = []
    for size in sorted({max(2, round(how.dimensions * each)) for each in (2 / 15, 1 / 3, 1, 2, 4)}):
        print(f"training paper vectors of {size} dimensions", file=sys.stderr)
        own = entity_model.train(words, tags, dimensions=size, epochs=how.epochs, seed=seed)
        fits.append(fit("paper", own))
    for name, kind in {"authors": "author", "edition": "edition"}.items():
        members = papers[kind].explode().dropna()
        theirs = _space(how, seed, False).loc[kind].loc[members].set_axis(members.index)
        fits.append(fit(name, theirs.groupby(level=0).mean()))
    return pd.DataFrame(fits)


@derived(*SOURCES, slow=True)
def corpus(training: Settings = STORED) -> pd.DataFrame:
    """How many papers, authors and languages the embeddings were trained on."""
    papers = _papers(Training(**training).papers)
    entities = {f"{kind}s": papers[kind].explode().nunique() for kind in ("author", "language")}
    row = {"papers": len(papers), "abstracts": (papers["abstract"] != "").sum()}
    return pd.DataFrame([row | entities])


@cache
def _papers(sample: int) -> pd.DataFrame:
    """The papers to train on, by id, with their `words` and a list for each kind of entity."""
    table = with_venues(anthology.papers().query("year <= @LAST_YEAR")).set_index("id").sort_index()
    if 0 < sample < len(table):
        table = table.sample(sample, random_state=0).sort_index()
    table["words"] = entity_model.content_words(table["title"] + " " + table["abstract"])
    table = table[table["words"].str.len() > 0]
    venues = table["venue"].str.split(JOINT, regex=False)
    editions = venues.combine(table["year"], lambda hosts, year: [f"{at} {year}" for at in hosts])
    named = [codes_by_paper().get(id_, ()) for id_ in table.index]
    return table.assign(author=table["authors"], language=named, venue=venues, edition=editions)


@cache
def _space(training: Training, seed: int, shuffled: bool) -> pd.DataFrame:
    """Return the vector of each entity, by `kind` and `name`."""
    print(f"training seed {seed} on {'shuffled' if shuffled else 'real'} papers", file=sys.stderr)
    papers = _papers(training.papers)
    entities = papers[_KINDS].copy()
    if shuffled:
        # Each language and edition keeps its number of papers, but the papers are random ones.
        random = np.random.default_rng(seed)
        for kinds in (["language"], ["venue", "edition"]):
            entities[kinds] = entities[kinds].to_numpy()[random.permutation(len(entities))]
    tags = [
        [f"{kind}:{name}" for kind, names in zip(_KINDS, row, strict=True) for name in names]
        for row in entities.itertuples(index=False)
    ]
    size = {"dimensions": training.dimensions, "epochs": training.epochs}
    space = entity_model.train(papers["words"].tolist(), tags, **size, seed=seed)
    return space.set_axis(space.index.str.split(":", n=1, expand=True).set_names(["kind", "name"]))


def _each_run(training: Training, measure: Callable[..., pd.DataFrame]) -> pd.DataFrame:
    """Stack what `measure` makes of a run's vectors, the papers per language and the seed."""
    papers = _papers(training.papers)["language"].explode().value_counts().sort_index()
    runs = {
        (int(shuffled), seed): measure(_space(training, seed, shuffled), papers, seed)
        for shuffled in (False, True)
        for seed in range(training.first_seed, training.first_seed + training.seeds)
    }
    return pd.concat(runs, names=["shuffled", "seed", None]).reset_index(["shuffled", "seed"])
