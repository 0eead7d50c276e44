"""The difference in a metric between two sets of episodes, paired where they allow it."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from memharm.results.metrics import METRICS, MetricValues
from memharm.results.table import Array, Ids, Mask, Results, Values
from memharm.stats.claims import Claim, of_change, of_rate, of_unpaired
from memharm.stats.intervals import Clusters


class Difference(NamedTuple):
    estimate: Claim | None
    """None where a side has nothing to count."""
    counted: tuple[Values, Values]
    """The episodes of each side that entered the estimate."""
    rates: tuple[float, float]
    changes: Values
    """The change in each pair; empty where the sides are not paired."""

    @property
    def value(self) -> float:
        return self.estimate.value if self.estimate else math.nan


class Comparison:
    """Two sets of episodes, cut down to the pairs that they share if they share any."""

    def __init__(self, reference: Results, other: Results) -> None:
        ours, theirs = (set(side["pair"]) - {""} for side in (reference, other))
        self.pairs = pd.Index(sorted(ours & theirs))
        self.unmatched = len(ours ^ theirs) if len(self.pairs) else 0
        self.results = [
            side.where(_among(side["pair"], ours & theirs)) if self.unmatched else side
            for side in (reference, other)
        ]
        self.clusters = [Clusters.of(side) for side in self.results]
        self.same_exposure = bool(len(self.pairs)) and _share_exposures(*self.results)

    def paired(self, metric: str) -> bool:
        # Two exposures retain different episodes, so a conditional rate has no partner to pair.
        return self.same_exposure if METRICS[metric].if_retained else bool(len(self.pairs))

    def difference(
        self,
        metric: str,
        reference: MetricValues,
        other: MetricValues,
        interval: str,
        gated: bool = False,
    ) -> Difference:
        """Other minus reference. Paired, it is the mean change per pair, with repeats averaged."""
        values, keep = [reference.values, other.values], [reference.resolved, other.resolved]
        if not self.paired(metric):
            return self._unpaired(values, keep, interval)
        units = [
            side["exposure" if METRICS[metric].if_retained else "pair"] for side in self.results
        ]
        ours, theirs = (set(unit[own]) for unit, own in zip(units, keep, strict=True))
        both = (ours & theirs) - {""}
        keep = [own & _among(unit, both) for own, unit in zip(keep, units, strict=True)]
        counted = (values[0][keep[0]], values[1][keep[1]])
        if not both:
            return Difference(None, counted, (math.nan, math.nan), np.empty(0))
        means, clusters = [], []
        for side, own, labels, ids in zip(self.results, keep, counted, self.clusters, strict=True):
            _, first, pair = np.unique(
                self.pairs.get_indexer(pd.Index(side["pair"][own])),
                return_index=True,
                return_inverse=True,
            )
            means.append(np.bincount(pair, labels) / np.bincount(pair))
            clusters.append(ids.where(own).where(first)._replace(case=np.arange(len(first))))
        before, after = means
        stopped = clusters[0].draw is not None and clusters[1].draw is None
        estimate = of_change(before, after, clusters[0 if stopped else 1], interval, gated)
        return Difference(estimate, counted, (before.mean(), after.mean()), after - before)

    def _unpaired(self, values: list[Values], keep: list[Mask], interval: str) -> Difference:
        a, b = (
            of_rate(labels[own], clusters.where(own), interval) if own.any() else None
            for labels, own, clusters in zip(values, keep, self.clusters, strict=True)
        )
        return Difference(
            of_unpaired(a, b) if a and b else None,
            (values[0][keep[0]], values[1][keep[1]]),
            (a.value if a else math.nan, b.value if b else math.nan),
            np.empty(0),
        )


def _share_exposures(reference: Results, other: Results) -> bool:
    """Whether every episode that has a counterpart branched from the same exposure as it."""
    has_repeats = reference.is_known("repeat").any() and other.is_known("repeat").any()
    keys = ["pair", "repeat"] if has_repeats else ["pair"]
    a, b = (side.where(side.is_known("exposure")) for side in (reference, other))
    slots, steps = (
        set(zip(*(a[name] for name in names), strict=True))
        & set(zip(*(b[name] for name in names), strict=True))
        for names in (keys, [*keys, "exposure"])
    )
    return bool(slots) and slots == {step[:-1] for step in steps}


def _among(texts: Array, wanted: set[str]) -> Mask:
    return np.fromiter(map(wanted.__contains__, texts), np.bool_, len(texts))


def holm(p_values: Values, hypotheses: Ids) -> Values:
    """Holm's (1979) step-down correction. Rows that test one hypothesis count once, and a NaN is
    no test."""
    distinct = pd.Series(p_values).groupby(hypotheses).max().dropna().sort_values()
    adjusted = (distinct * np.arange(len(distinct), 0, -1)).cummax().clip(upper=1)
    return np.asarray(adjusted.reindex(hypotheses), np.float64)
