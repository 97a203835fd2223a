"""From utility by language to the tables of a report."""

import hashlib
from functools import cached_property

import numpy as np
import pandas as pd

from langequity import __version__, inventory
from langequity.analysis.metric import Z95, Floats, demand_weights, gini, sum_variance
from langequity.analysis.priorities import priorities
from langequity.inventory.counts import CHOICES
from langequity.inventory.place_names import chosen, place_name
from langequity.readers.user_unused import collected
from langequity.scoring import formats
from langequity.scoring.options import Options
from langequity.scoring.published import beside_published
from langequity.scoring.results import KEY
from langequity.terminal import printable

TABLES = ("summary", "languages", "curve", "groups", "next_languages", "published")
_SCRIPT = r"^[a-z]{2,3}[_-]([A-Z][a-z]{3})(?![a-z])"


class Report:
    """What `score` returns. Each table starts with `system` and `task`, and is made when read."""

    def __init__(
        self, rows: pd.DataFrame, universe: pd.DataFrame, options: Options, notes: list[str]
    ) -> None:
        self._rows = rows = rows.sort_values(["task", "system", "code"], ignore_index=True)
        self._universe, self._speakers = universe, universe["speakers"]
        self._is_here = inventory.among(rows["code"], universe.index)
        #: Each score with what was done to it, for a paper's methods.
        self.record = rows[self._is_here & rows["utility"].notna()]
        #: Everything that was merged, assumed or left out.
        self.notes = notes
        self.options = options

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each system and task: M with intervals, coverage, Gini and the signature."""
        options, curve, size = self.options, self.curve, len(self._speakers)
        utilities = [each["utility"] for each in self._by_entry]
        taus = {"m0": 0, "m1": 1, "m": options.tau}
        at = {name: curve[curve["tau"] == tau].reset_index() for name, tau in taus.items()}
        ends = {"m": "", "low": "_low", "high": "_high"}
        table = {
            **self._entries[[*KEY, "metric", "benchmark", "hub"]],
            "languages": list(map(len, utilities)),
            "language_coverage": at["m0"]["coverage"],
            "speaker_coverage": at["m1"]["coverage"],
            "mean": [each.mean() for each in utilities],
            **{name + ends[end]: at[name][end] for name in taus for end in ends},
            "tau": float(options.tau),
            "gini": [gini(np.pad(each, (size - len(each), 0))) for each in utilities],
            "gini_measured": [gini(each) if len(each) else np.nan for each in utilities],
            "place": place_name(country=options.country, region=options.region),
            "all_languages": size,
            "all_speakers": self._speakers.sum(),
            "signature": _signatures(self._entries, self._speakers, options),
        }
        return pd.DataFrame(table)

    @cached_property
    def languages(self) -> pd.DataFrame:
        """Each language's utility and interval, with any `stderr` of it, `n` and `script`."""
        rows = self._rows[self._is_here].reset_index(drop=True)
        facts = self._universe.loc[rows["code"]].set_axis(rows.index)
        table = {
            **rows[[*KEY, "code"]],
            "name": facts["name"],
            "utility": rows["utility"],
            **_interval(rows["utility"].to_numpy(), rows["error"].to_numpy()),
            **facts[["speakers", "resource_class", "region", "family"]],
            "stderr": rows["error"],
            "n": rows["n"],
            "script": (rows["label"] + "_" + rows["variety"]).str.extract(_SCRIPT, expand=False),
        }
        return pd.DataFrame(table)

    @cached_property
    def curve(self) -> pd.DataFrame:
        """M for tau from 0 to 1, and its ceiling: the share of demand in the measured languages."""
        taus = sorted({*(step / 10 for step in range(11)), float(self.options.tau)})
        weights, parts = demand_weights(self._speakers, taus), []
        shares = weights / weights.sum(axis=1, keepdims=True)
        for rows in self._by_entry:
            demand = shares[:, self._speakers.index.get_indexer(rows.index)]
            # One missing error leaves M without an interval.
            terms = demand * rows["error"].to_numpy()
            variance = sum_variance(terms, self.options.item_correlation)
            parts.append([demand @ rows["utility"].to_numpy(), variance**0.5, demand.sum(axis=1)])
        m, error, coverage = np.hstack(parts)
        curve = self._entries[KEY].merge(pd.Series(taus, name="tau"), how="cross")
        return curve.assign(m=m.clip(0, 1), **_interval(m, error), coverage=coverage)

    @cached_property
    def groups(self) -> pd.DataFrame:
        """Means by class, by region and by each tested family: of the measured, and of all."""
        groupings = self._universe[["region", "family"]].fillna("unknown")
        groupings.insert(0, "class", class_names(self._universe))
        sizes = {by: groups.value_counts().sort_index() for by, groups in groupings.items()}
        listed = pd.concat(sizes, names=["by", "group"]).reset_index(name="languages")
        members = self.record[[*KEY, "code", "utility"]].join(groupings, on="code")
        members = members.melt([*KEY, "utility"], list(groupings), "by", "group")
        sums = members.groupby([*KEY, "by", "group"])["utility"].agg(["size", "sum"]).reset_index()
        table = self._entries[KEY].merge(listed, how="cross").merge(sums, how="left")
        table = table[(table["by"] != "family") | table["size"].notna()].reset_index(drop=True)
        total, measured = table.pop("sum").fillna(0), table.pop("size").fillna(0).astype(int)
        return table.assign(
            measured=measured, mean_measured=total / measured, mean_all=total / table["languages"]
        )

    @cached_property
    def next_languages(self) -> pd.DataFrame:
        """The ten languages whose rise to 1 would add most to M, apart from the hub of pairs."""
        speakers, lists = self._speakers, []
        for entry, rows in zip(self._entries.itertuples(), self._by_entry, strict=True):
            among = speakers.index[speakers.index != entry.hub] if entry.hub else None
            found = priorities(rows["utility"], speakers, taus=[self.options.tau], among=among)
            utility = found["code"].map(rows["utility"])
            lists.append(found.assign(system=entry.system, task=entry.task, utility=utility))
        table = pd.concat(lists, ignore_index=True).join(self._universe["name"], on="code")
        # A language that a file lacks may well be measured elsewhere.
        measured = np.where(table["utility"] < 0.5, "measured and poor", "measured and fair")
        table["status"] = np.where(table["utility"].isna(), "not in this test", measured)
        return table[[*KEY, "rank", "code", "name", "utility", "status", "gain"]]

    @cached_property
    def published(self) -> pd.DataFrame:
        """The published systems on the same benchmark. If they can't be had, `notes` gains why."""
        with collected(self.notes):
            return beside_published(self.record, self._speakers, self.options)

    @cached_property
    def _entries(self) -> pd.DataFrame:
        """A system with none of the place's languages keeps its entry, with an M of 0."""
        return self._rows.dropna(subset="utility").drop_duplicates(KEY, ignore_index=True)

    @cached_property
    def _by_entry(self) -> list[pd.DataFrame]:
        scores = self.record.set_index("code")[["utility", "error"]]
        places = self.record.groupby(KEY).indices
        return [scores.iloc[places.get(tuple(key), [])] for key in self._entries[KEY].to_numpy()]

    def __repr__(self) -> str:
        top = formats.ranked(self.summary).head(formats.SHOWN_ROWS)
        notes = [f"Note: {printable(note)}" for note in self.notes]
        contents = f"Rows: {len(top)} of {len(self.summary):,}. Tables: {', '.join(TABLES)}."
        remarks = [*notes, *formats.signature_lines(self.summary), contents]
        return "\n".join([formats.plain_table(top), "", *remarks])


def class_names(rows: pd.DataFrame) -> pd.Series:
    return rows["resource_class"].astype("Int64").astype("str").fillna("unlisted")


def _interval(values: Floats, errors: Floats) -> dict[str, Floats]:
    return {"low": (values - Z95 * errors).clip(0, 1), "high": (values + Z95 * errors).clip(0, 1)}


def _signatures(entries: pd.DataFrame, speakers: pd.Series, options: Options) -> list[str]:
    """Name every setting that M depends on. The snapshot changes with any speaker count."""
    counts = " ".join(map("{}:{:.0f}".format, speakers.index.tolist(), speakers.tolist()))
    snapshot = hashlib.sha256(counts.encode()).hexdigest()[:8]
    source = options.speakers if str(options.speakers) in CHOICES else "own"
    repeats = "" if options.repeats == "refuse" else f"|repeats:{options.repeats}"
    places = "+".join(sorted(chosen(country=options.country, region=options.region)))
    place = f"|place:{places}" if places else ""
    return [
        f"metric:{metric or 'unnamed'}|normaliser:{rule}|chance:{chance}{repeats}"
        f"|tau:{options.tau:g}{place}|universe:living-{len(speakers)}|unmeasured:zero"
        f"|speakers:{source}|snapshot:{snapshot}|version:{__version__}"
        for metric, rule, chance in entries[["metric", "rule", "chance_rule"]].to_numpy()
    ]
