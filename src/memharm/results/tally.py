"""What each episode of a run adds to the rates, found without holding a table of them all."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from memharm.columns import APART, VARIANT, named
from memharm.results.intake import from_rows
from memharm.results.metrics import failed, metrics_of, values_of
from memharm.results.ordering import Key
from memharm.results.table import Results
from memharm.results.variants import SERVED, variants

_GROUPING = (*APART, "channel")
_READ_BY_METRICS = (*named("label"), "status", "decision", "questions")
_DECIDING = (*_GROUPING, *SERVED, "settings", "sampling", *_READ_BY_METRICS)
"""Episodes that agree in these columns are of one kind: they count alike in every rate."""


class Contribution(NamedTuple):
    group: str
    """Names the episodes with which this one shares its rates."""
    ran_with: str
    metrics: dict[str, int | None]
    """For each metric that the episode is or may be part of: 1, 0, or None if unresolved."""


class Tally:
    """A run's episodes, counted by kind. Its size follows the kinds, and not the episodes."""

    def __init__(self, rows: Iterable[Mapping[str, Any]]) -> None:
        sizes = Counter(map(_kind, rows))
        kinds, table = list(sizes), _table(sizes)
        self.size = sizes.total()
        self.unfinished = sum(sizes[kinds[place]] for place in np.flatnonzero(failed(table)))
        varying = table.varying(_GROUPING)
        naming = [name for name in _GROUPING if name in (*varying, "arm", "channel")]
        self.groups: dict[str, Key] = {}
        """By name, what the episodes of each group have in common."""
        self.totals: dict[str, dict[str, Counter[int | None]]] = {}
        """By metric and group, how many episodes have each value."""
        self._contributions: dict[tuple[Any, ...], Contribution] = {}
        for key, part in table.groups(_GROUPING):
            group = ", ".join(f"{name}={key[name]}" for name in naming if key[name])
            self.groups[group] = key
            for place, metrics in zip(part.places, _metrics(part), strict=True):
                kind = kinds[place]
                self._contributions[kind] = Contribution(group, key[VARIANT], metrics)
                for metric, value in metrics.items():
                    by_group = self.totals.setdefault(metric, {})
                    by_group.setdefault(group, Counter())[value] += sizes[kind]

    def contribution(self, row: Mapping[str, Any]) -> Contribution:
        """Look up one of the rows that were counted."""
        return self._contributions[_kind(row)]


def _kind(row: Mapping[str, Any]) -> tuple[Any, ...]:
    return tuple(map(row.get, _DECIDING))


def _table(sizes: Mapping[tuple[Any, ...], int]) -> Results:
    """Make a table with one row for each kind."""
    whole = from_rows(dict(zip(_DECIDING, kind, strict=True)) for kind in sizes)
    # The other columns are dropped, so that a metric which comes to need one fails aloud.
    columns = {name: whole[name] for name in _DECIDING}
    return Results(columns | {VARIANT: variants(whole, np.array(list(sizes.values())))})


def _metrics(part: Results) -> list[dict[str, int | None]]:
    """For each row of one group, its value in every metric that may apply to it."""
    found: list[dict[str, int | None]] = [{} for _ in range(len(part))]
    for metric in metrics_of(part):
        values, applies = values_of(part, metric)
        for place in np.flatnonzero(applies):
            found[place][metric] = None if math.isnan(values[place]) else int(values[place])
    return found
