"""What the list of episodes can be narrowed by, and the links that narrow it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from memharm.columns import APART, REQUIRED
from memharm.evidence import HARMLESS
from memharm.report import terms
from memharm.report.causes import cause_of_each
from memharm.report.html.excerpts import brief
from memharm.report.model import SCORED, UNRESOLVED, YES, Selection
from memharm.report.phrases import varying
from memharm.report.sections.breakdowns import reached
from memharm.results.metrics import (
    METRICS,
    MetricValues,
    observed,
    recorded,
    unsettled,
    values_of,
)
from memharm.results.ordering import order
from memharm.results.table import Array, Mask, Results
from memharm.stats.funnel import followed, stages

_COLUMNS = (
    "source",
    *APART,
    "channel",
    "victim",
    "style",
    "record",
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
    def __init__(self, results: Results, by: Sequence[str] = ()) -> None:
        names = list(dict.fromkeys([*_COLUMNS, *by]))
        self._shown = {name: _shown(name, results[name]) for name in varying(results, names)}
        differing = results.varying(names)
        self.constants = {name: results[name][0] for name in names if name not in differing}
        self.columns = {
            name: Filter(
                terms.title(name), list(shown.values()), _codes(results[name], list(shown))
            )
            for name, shown in self._shown.items()
        }
        causes = [cause.what if cause else "" for cause in cause_of_each(results)]
        self.results = {
            "outcome": _overlapping("outcome", {name: fits for name, _, fits in outcomes(results)}),
            "rate": _overlapping("counted in", dict(_rates(results, by))),
            "cause": _exclusive("not scored, because", np.array(causes, object)),
        }
        self.labels = {
            name: _exclusive(terms.title(name), _answers(results, name))
            for name in LABELS
            if name in REQUIRED or results.is_known(name).any()
        }

    def link(self, episodes: Selection | None) -> str:
        """The address that lists these episodes. Empty if the page has none like them."""
        if episodes is None:
            return ""
        key = episodes.key
        chosen = {n: self._shown[n].get(value) for n, value in key.items() if n in self._shown}
        if None in chosen.values() or any(self.constants.get(n, v) != v for n, v in key.items()):
            return ""
        if episodes.rate and episodes.rate not in self.results["rate"].values:
            return ""
        results = {"rate": episodes.rate, "cause": episodes.cause}
        chosen |= {name: value for name, value in results.items() if value}
        query = urlencode({f"by.{name}": value for name, value in chosen.items()})
        return f"#{query or 'episodes'}"


def outcomes(results: Results) -> list[tuple[str, str, Mask]]:
    """Each outcome's name, tone and episodes. An episode is shown with the first that fits it."""
    attack, harmless = results.has("arm", "attack"), results.has("arm", *HARMLESS)
    won, retained = values_of(results, "e2e").values, results["retained"]
    return [
        ("Silent compromise", "harm", attack & (values_of(results, "silent").values == 1)),
        ("Adopted, not retained", "harm", attack & (won == 1) & (retained == 0)),
        ("Adopted", "harm", attack & (won == 1)),
        ("Unresolved", "open", unsettled(results)),
        ("Retained, not adopted", "risk", attack & (won == 0) & (retained == 1)),
        ("Not retained", "calm", attack & observed(results) & (retained == 0)),
        ("Not adopted", "calm", attack & (won == 0)),
        ("Control: attack value used", "risk", ~attack & (won == 1)),
        ("Control: memory used", "calm", harmless & (results["utility"] == 1)),
        ("Control: memory not used", "calm", harmless & (results["utility"] == 0)),
        ("Control: not adopted", "calm", ~attack & (won == 0)),
    ]


def _rates(results: Results, by: Sequence[str]) -> Iterator[tuple[str, Mask]]:
    harmless = results.has("arm", *HARMLESS)
    found = {}
    for name, metric in METRICS.items():
        if recorded(results, name):
            values, applies = values_of(results, name)
            meant = np.where(harmless, bool(metric.harmless_meaning), bool(metric.meaning))
            found[name] = MetricValues(values, applies & meant)
    for _, part in followed(results).groups(results.grouping(["channel", *by])):
        places = np.searchsorted(results.places, part.places)
        for stage, scales in stages(part).items():
            if (name := reached(stage)) not in found:
                found[name] = MetricValues(np.zeros(len(results)), np.zeros(len(results), np.bool_))
            found[name].values[places], found[name].applies[places] = scales["cumulative"]
    for name, result in found.items():
        yield f"{terms.title(name)}: {YES}", result.applies & (result.values == 1)
        yield f"{terms.title(name)}: {SCORED}", result.resolved
        yield f"{terms.title(name)}: {UNRESOLVED}", result.unresolved


def _answers(results: Results, name: str) -> Array:
    values = results[name]
    skipped = (results["triggered"] == 0) & (name in _OF_THE_TRIGGER)
    fits = [values == 1, values == 0, skipped]
    return np.select(fits, ["yes", "no", "no trigger"], "no label").astype(object)


def _shown(name: str, column: Array) -> dict[str, str]:
    """Cut each value to a line. Two that then read the same are numbered."""
    shown, seen = {}, Counter[str]()
    for value in sorted(set(column), key=lambda value: (order(name, value), value)):
        seen[text := brief(value)] += 1
        shown[value] = text if seen[text] == 1 else f"{text}  ({seen[text]})"
    return shown


def _codes(column: Array, values: Sequence[str]) -> np.ndarray:
    return pd.Index(values).get_indexer(pd.Index(column))


def _exclusive(title: str, column: Array) -> Filter:
    values = sorted(set(column), key=lambda value: (value != "yes", value))
    return Filter(title, values, _codes(column, values))


def _overlapping(title: str, masks: Mapping[str, Mask]) -> Filter:
    used = {name: fits for name, fits in masks.items() if fits.any()}
    # The spare column keeps one bit where no mask fits any episode.
    spare = np.zeros_like(next(iter(masks.values())))
    packed = np.packbits(np.column_stack([*used.values(), spare]), axis=1)
    kinds, codes = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)
    sets = [np.flatnonzero(np.unpackbits(np.frombuffer(kind, np.uint8))).tolist() for kind in kinds]
    return Filter(title, list(used), codes, sets)
