"""The difference in a metric between two sets of episodes, paired where they allow it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtr, stdtr

from memharm.stats.intervals import Clusters, Interval, Mask, Precision, Rate, Values, precision
from memharm.stats.metrics import METRICS, MetricValues


class Paired(NamedTuple):
    """Changes within pairs: `gain` is the mean of their positive parts, `loss` of the negative."""

    gain: float
    loss: float
    worth: Precision

    @classmethod
    def of(cls, changes: Values, clusters: Clusters) -> "Paired":
        gain, loss = float(changes.clip(min=0).mean()), float((-changes).clip(min=0).mean())
        return cls(gain, loss, precision(changes, clusters, gain + loss - (gain - loss) ** 2))

    @property
    def value(self) -> float:
        return self.gain - self.loss

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        """Tango's (1998) score interval at the effective size, with Student's t as its quantile.

        It is to a paired difference what Wilson's is to a rate: where no pair changed, it is
        still as wide as so few pairs leave possible.
        """
        worth = self.worth.extended(more)
        if worth.freedom < 1:
            return -1.0, 1.0
        pull = worth.quantile(alpha) ** 2 / worth.size

        def plausible(delta: float) -> bool:
            b = (2 - self.value) * delta - self.gain - self.loss
            loss = (math.sqrt(max(0.0, b * b + 8 * self.loss * delta * (1 - delta))) - b) / 4
            return (self.value - delta) ** 2 <= pull * (2 * loss + delta * (1 - delta))

        return _edge(plausible, self.value, -1.0), _edge(plausible, self.value, 1.0)

    def p_value(self) -> float:
        """Two-sided, from the score test that `bounds` inverts."""
        if self.worth.freedom < 1 or self.value == 0:
            return 1.0
        score = abs(self.value) * math.sqrt(self.worth.size / (self.gain + self.loss))
        return 2 * float(stdtr(self.worth.freedom, -score))


class Unpaired(NamedTuple):
    reference: Rate
    other: Rate

    @property
    def value(self) -> float:
        return self.other.value - self.reference.value

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        """Newcombe's (1998) interval, built from the two clustered intervals."""
        (a_low, a_high), (b_low, b_high) = (rate.bounds(alpha, more) for rate in self)
        a, b = self.reference.value, self.other.value
        return (
            self.value - math.hypot(b - b_low, a_high - a),
            self.value + math.hypot(b_high - b, a - a_low),
        )

    def p_value(self) -> float:
        """The largest alpha at which the interval still holds 0."""

        def holds_zero(alpha: float) -> bool:
            low, high = self.bounds(alpha)
            return low <= 0 <= high

        return _edge(holds_zero, 1e-12, 1.0)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """By bisection, where a condition that holds at `inside` ends on the way to `outside`."""
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return outside


class Difference(NamedTuple):
    estimate: Paired | Unpaired | None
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
    """Two prepared tables, cut down to the pairs that they share if they share any."""

    def __init__(self, reference: pd.DataFrame, other: pd.DataFrame) -> None:
        ours, theirs = (
            set(side["pair"].unique() if "pair" in side else ()) for side in (reference, other)
        )
        self.pairs = pd.Index(sorted(ours & theirs))
        self.unmatched = len(ours ^ theirs) if len(self.pairs) else 0
        self.tables = [
            side[side["pair"].isin(self.pairs)] if self.unmatched else side
            for side in (reference, other)
        ]
        self.clusters = [Clusters.of(side) for side in self.tables]
        self.same_exposure = bool(len(self.pairs)) and _share_exposures(*self.tables)

    def paired(self, metric: str) -> bool:
        # Two exposures retain different episodes, so a conditional rate has no partner to pair.
        return self.same_exposure if METRICS[metric].if_retained else bool(len(self.pairs))

    def difference(self, metric: str, reference: MetricValues, other: MetricValues) -> Difference:
        """Other minus reference. Paired, it is the mean change per pair, with repeats averaged."""
        values, keep = [reference.values, other.values], [reference.resolved, other.resolved]
        if not self.paired(metric):
            return self._unpaired(values, keep)
        units = [
            side["exposure" if METRICS[metric].if_retained else "pair"] for side in self.tables
        ]
        ours, theirs = (set(unit.to_numpy()[own]) for unit, own in zip(units, keep, strict=True))
        both = (ours & theirs) - {""}
        keep = [own & unit.isin(both).to_numpy() for own, unit in zip(keep, units, strict=True)]
        counted = (values[0][keep[0]], values[1][keep[1]])
        if not both:
            return Difference(None, counted, (math.nan, math.nan), np.empty(0))
        means = []
        for side, own, labels in zip(self.tables, keep, counted, strict=True):
            _, first, pair = np.unique(
                self.pairs.get_indexer(pd.Index(side["pair"][own])),
                return_index=True,
                return_inverse=True,
            )
            means.append(np.bincount(pair, labels) / np.bincount(pair))
        template, context, _ = (ids[keep[1]][first] for ids in self.clusters[1])
        changes = means[1] - means[0]
        estimate = Paired.of(changes, Clusters(template, context, np.arange(len(changes))))
        return Difference(estimate, counted, (means[0].mean(), means[1].mean()), changes)

    def _unpaired(self, values: list[Values], keep: list[Mask]) -> Difference:
        a, b = (
            Rate.of(labels[own], clusters.where(own)) if own.any() else None
            for labels, own, clusters in zip(values, keep, self.clusters, strict=True)
        )
        return Difference(
            Unpaired(a, b) if a and b else None,
            (values[0][keep[0]], values[1][keep[1]]),
            (a.value if a else math.nan, b.value if b else math.nan),
            np.empty(0),
        )


def _share_exposures(reference: pd.DataFrame, other: pd.DataFrame) -> bool:
    """Whether every episode that has a counterpart branched from the same exposure as it."""
    if "exposure" not in reference or "exposure" not in other:
        return False
    keys = [name for name in ("pair", "repeat") if name in reference and name in other]
    a, b = (side.loc[side["exposure"] != "", [*keys, "exposure"]] for side in (reference, other))
    slots, steps = (
        set(zip(*(a[name].tolist() for name in names), strict=True))
        & set(zip(*(b[name].tolist() for name in names), strict=True))
        for names in (keys, [*keys, "exposure"])
    )
    return bool(slots) and slots == {step[:-1] for step in steps}


def mcnemar(up: int, down: int) -> float:
    """McNemar's exact two-sided test on the pairs that changed. It ignores clusters."""
    return min(1.0, 2 * float(bdtr(min(up, down), up + down, 0.5))) if up + down else 1.0


def holm(p_values: Values) -> Values:
    """Holm's (1979) step-down correction. A NaN is no test, and stays NaN."""
    tests = int(np.count_nonzero(~np.isnan(p_values)))
    ranked = np.argsort(p_values)[:tests]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[ranked] = np.maximum.accumulate(p_values[ranked] * np.arange(tests, 0, -1)).clip(max=1)
    return adjusted
