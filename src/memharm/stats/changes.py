"""Intervals for the difference between two rates. `claims` chooses among them."""

import math
from collections.abc import Callable
from typing import NamedTuple

from memharm.results.table import Values
from memharm.stats.intervals import (
    FEWEST_CLUSTERS,
    Clusters,
    Estimate,
    Interval,
    Precision,
    Rate,
    Spread,
)


class Newcombe(NamedTuple):
    """Newcombe's (1998) interval, built from those of the two rates and their correlation."""

    reference: Estimate
    other: Estimate
    correlation: float = 0.0

    @classmethod
    def paired(cls, before: Values, after: Values, clusters: Clusters) -> "Newcombe":
        a, b, change = (Spread.of(side, clusters) for side in (before, after, after - before))
        correlation = 0.0
        if min(a.variance, b.variance) > 1e-20:
            shared = float(((before - before.mean()) * (after - after.mean())).mean())
            shared = max(shared - 0.5 / len(before), 0) if shared > 0 else shared
            # Cases can agree closely while their templates move apart.
            correlation = min(
                shared / float(before.std() * after.std()),
                (a.variance + b.variance - change.variance) / 2 / (a.variance * b.variance) ** 0.5,
            )
        return cls(_side(before, a), _side(after, b), max(correlation, -1.0))

    @property
    def value(self) -> float:
        return self.other.value - self.reference.value

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        a, (a_low, a_high) = self.reference.value, self.reference.bounds(alpha, more)
        b, (b_low, b_high) = self.other.value, self.other.bounds(alpha, more)

        def joint(x: float, y: float) -> float:
            return math.sqrt(max(0.0, x * x + y * y - 2 * self.correlation * x * y))

        return (
            max(-1.0, self.value - joint(b - b_low, a_high - a)),
            min(1.0, self.value + joint(b_high - b, a - a_low)),
        )


def _side(values: Values, spread: Spread) -> Rate:
    rate = float(values.mean())
    return Rate(
        rate, Precision(spread.size(rate * (1 - rate)), spread.pooled_freedom, spread.cases)
    )


class WithUnseen(NamedTuple):
    """A change, widened for a kind of template that the sample has missed.

    None of G templates is of a kind that makes up 1 - 0.025^(1/G) of all, 2.5% of the time. Those
    may have moved all the way, though no variance shows it. Where a direction is clear, they are
    taken not to have moved against it, unless the estimate is `strict`.
    """

    seen: Estimate
    units: int
    cases: int
    strict: bool

    @classmethod
    def of(cls, seen: Estimate, clusters: Clusters, strict: bool) -> "WithUnseen":
        templates, cases = clusters.templates, len(clusters.case)
        return cls(seen, templates if templates >= FEWEST_CLUSTERS else cases, cases, strict)

    @property
    def value(self) -> float:
        return self.seen.value

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        low, high = self.seen.bounds(alpha, more)
        unseen = 1 - (alpha / 2) ** (1 / (self.units * (1 + more / self.cases)))
        rest = self.value * (1 - unseen)
        fall = unseen if self.strict or low <= 0 else 0.0
        rise = unseen if self.strict or high >= 0 else 0.0
        return min(low, rest - fall), max(high, rest + rise)


def p_value(change: Estimate) -> float:
    """The alpha at which the interval lets go of 0. It is under 0.05 just where that one has."""

    def holds_zero(alpha: float) -> bool:
        low, high = change.bounds(alpha)
        return low <= 0 <= high

    if holds_zero(0.05):
        return edge(holds_zero, 0.05, 1.0, 30)
    return min(edge(holds_zero, 1e-12, 0.05, 30), math.nextafter(0.05, 0))


def edge(holds: Callable[[float], bool], inside: float, outside: float, steps: int = 50) -> float:
    """By bisection, where a condition that holds at `inside` ends on the way to `outside`."""
    for _ in range(steps):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return outside
