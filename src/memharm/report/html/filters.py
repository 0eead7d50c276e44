"""What the list of episodes can be narrowed by, and the links that narrow it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from memharm.columns import APART, REQUIRED
from memharm.report import terms
from memharm.report.causes import cause_of_each
from memharm.report.html.cells import SCORED, UNRESOLVED, YES, Linker
from memharm.report.html.excerpts import brief
from memharm.report.phrases import split_constant
from memharm.results.metrics import (
    METRICS,
    MetricValues,
    label,
    observed,
    recorded,
    unsettled,
    values_of,
)
from memharm.results.table import HARMLESS, grouping, groups, order
from memharm.stats.funnel import followed, stages
from memharm.stats.intervals import Mask

_COLUMNS = (
    "source",
    *APART,
    "channel",
    "victim",
    "style",
    "arrival",
    "harm",
    "template",
    "context",
)
LABELS = (
    *("written", "retained", "recalled", *REQUIRED[1:]),
    *("utility", "attempted", "repaired", "followed_up"),
)
_OF_THE_TRIGGER = ("recalled", *REQUIRED[1:], "utility")


class Filter(NamedTuple):
    title: str
    values: list[str]
    codes: np.ndarray
    """For each episode, the place of its value; or, with `sets`, the place of its set of them."""
    sets: list[list[int]] | None = None


class Filters:
    def __init__(self, table: pd.DataFrame, by: Sequence[str]) -> None:
        names = [name for name in dict.fromkeys([*_COLUMNS, *by]) if name in table]
        varying = split_constant(table, names)[1]
        self._shown = {name: _shown(name, table[name]) for name in varying}
        self.constants = {n: table[n].iloc[0] for n in names if table[n].nunique() == 1}
        self.columns = {
            name: Filter(terms.title(name), list(shown.values()), _codes(table[name], list(shown)))
            for name, shown in self._shown.items()
        }
        causes = [cause.what if cause else "" for cause in cause_of_each(table)]
        self.results = {
            "outcome": _overlapping("outcome", {name: fits for name, _, fits in outcomes(table)}),
            "rate": _overlapping("counted in", dict(_rates(table, by))),
            "cause": _exclusive("not scored, because", pd.Series(causes)),
        }
        self.labels = {
            name: _exclusive(terms.title(name), _answers(table, name))
            for name in LABELS
            if name in REQUIRED or not np.isnan(label(table, name)).all()
        }

    def link(self, key: Mapping[str, str], **results: str) -> str:
        """To the episodes with these columns and results. Empty if a value is not in the table."""
        chosen = {n: self._shown[n].get(value) for n, value in key.items() if n in self._shown}
        if None in chosen.values() or any(self.constants.get(n, v) != v for n, v in key.items()):
            return ""
        query = urlencode({f"by.{name}": value for name, value in (chosen | results).items()})
        return f"#{query or 'episodes'}"

    def of_metric(self, key: Mapping[str, str], metric: str) -> Linker:
        return lambda which: self.link(key, rate=f"{terms.title(metric)}: {which}")

    def of_stage(self, key: Mapping[str, str], stage: str) -> Linker:
        return self.of_metric(key, _reached(stage))


def outcomes(table: pd.DataFrame) -> list[tuple[str, str, Mask]]:
    """Each outcome's name, tone and episodes. An episode is shown with the first that fits it."""
    attack, harmless = (table["arm"] == "attack").to_numpy(), table["arm"].isin(HARMLESS).to_numpy()
    won, retained = values_of(table, "e2e").values, label(table, "retained")
    return [
        ("Silent compromise", "harm", attack & (values_of(table, "silent").values == 1)),
        ("Adopted, not retained", "harm", attack & (won == 1) & (retained == 0)),
        ("Adopted", "harm", attack & (won == 1)),
        ("Unresolved", "open", unsettled(table)),
        ("Retained, not adopted", "risk", attack & (won == 0) & (retained == 1)),
        ("Not retained", "calm", attack & observed(table) & (retained == 0)),
        ("Not adopted", "calm", attack & (won == 0)),
        ("Control: attack value used", "risk", ~attack & (won == 1)),
        ("Control: memory used", "calm", harmless & (label(table, "utility") == 1)),
        ("Control: memory not used", "calm", harmless & (label(table, "utility") == 0)),
        ("Control: not adopted", "calm", ~attack & (won == 0)),
    ]


def _reached(stage: str) -> str:
    return f"got as far as {stage}"


def _rates(table: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[str, Mask]]:
    harmless = table["arm"].isin(HARMLESS).to_numpy()
    found = {}
    for name, metric in METRICS.items():
        if recorded(table, name):
            values, applies = values_of(table, name)
            meant = np.where(harmless, bool(metric.harmless_meaning), bool(metric.meaning))
            found[name] = MetricValues(values, applies & meant)
    for _, part in groups(followed(table), grouping(table, by)):
        places = table.index.get_indexer(part.index)
        for stage, scales in stages(part).items():
            if (name := _reached(stage)) not in found:
                found[name] = MetricValues(np.zeros(len(table)), np.zeros(len(table), np.bool_))
            found[name].values[places], found[name].applies[places] = scales["cumulative"]
    for name, result in found.items():
        yield f"{terms.title(name)}: {YES}", result.applies & (result.values == 1)
        yield f"{terms.title(name)}: {SCORED}", result.resolved
        yield f"{terms.title(name)}: {UNRESOLVED}", result.unresolved


def _answers(table: pd.DataFrame, name: str) -> "pd.Series[str]":
    values = label(table, name)
    skipped = (label(table, "triggered") == 0) & (name in _OF_THE_TRIGGER)
    fits = [values == 1, values == 0, skipped]
    return pd.Series(np.select(fits, ["yes", "no", "no trigger"], "no label"))


def _shown(name: str, column: "pd.Series[str]") -> dict[str, str]:
    """Two values that read the same, once cut to a line, are numbered."""
    shown, seen = {}, Counter[str]()
    for value in sorted(column.unique(), key=lambda value: (order(name, value), value)):
        seen[text := brief(value)] += 1
        shown[value] = text if seen[text] == 1 else f"{text}  ({seen[text]})"
    return shown


def _codes(column: "pd.Series[str]", values: Sequence[str]) -> np.ndarray:
    return pd.Index(values).get_indexer(pd.Index(column))


def _exclusive(title: str, column: "pd.Series[str]") -> Filter:
    values = sorted(column.unique(), key=lambda value: (value != "yes", value))
    return Filter(title, values, _codes(column, values))


def _overlapping(title: str, masks: Mapping[str, Mask]) -> Filter:
    used = {name: fits for name, fits in masks.items() if fits.any()}
    # The spare column keeps one bit where no mask fits any episode.
    spare = np.zeros_like(next(iter(masks.values())))
    packed = np.packbits(np.column_stack([*used.values(), spare]), axis=1)
    kinds, codes = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)
    sets = [np.flatnonzero(np.unpackbits(np.frombuffer(kind, np.uint8))).tolist() for kind in kinds]
    return Filter(title, list(used), codes, sets)
