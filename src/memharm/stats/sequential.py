"""An interval that holds however often it is looked at, for cases drawn in a random order.

It follows Waudby-Smith and Ramdas (arXiv 2010.09686). A gambler bets, draw by draw, against a
supposed mean of the catalog. If that mean is the true one, their wealth ever reaches 1/a with a
chance of at most a. So the means under which it has done so are ruled out for good.
"""

import math
from typing import NamedTuple

import numpy as np

from memharm.stats.intervals import Clusters, Interval, Mask, Values

# The share of wealth that is staked on each draw, and the weight of each such gambler.
_ON_LESS = {0.95: 0.6, 0.7: 0.2, 0.35: 0.2}
"""Bold, since a sound agent has almost no failures."""
_ON_MORE = dict.fromkeys([0.05, 0.1, 0.2, 0.4, 0.8], 0.2)
_TINY = 1e-9


def shown_above(values: Values, population: float, mean: float, chance: float) -> Mask:
    """After each draw, whether the catalog's mean is by then shown to be above `mean`."""
    return _ruled_out(values, population, mean, chance, _ON_MORE)


def shown_below(values: Values, population: float, mean: float, chance: float) -> Mask:
    return _ruled_out(1 - values, population, 1 - mean, chance, _ON_LESS)


def _ruled_out(
    values: Values, population: float, mean: float, chance: float, bets: dict[float, float]
) -> Mask:
    sums, before = np.cumsum(values), np.arange(len(values))
    left = np.full(len(values), mean)
    if math.isfinite(population):
        left = (population * mean - sums + values) / (population - before)
    stakes = np.array(list(bets))[:, None]
    gains = np.where(left > _TINY, values / np.maximum(left, _TINY), 1.0)
    logs = np.log(1 - stakes + stakes * gains).cumsum(axis=1)
    wealth = np.array(list(bets.values())) @ np.exp(logs.clip(max=100))
    counted = sums > (population * mean if mean else 0) + _TINY
    return np.logical_or.accumulate(counted | (wealth >= 1 / chance))


class Drawn(NamedTuple):
    values: Values
    """Each case's mean, in drawn order."""
    population: float
    """Infinite where it is not known, as for a part of the cases. The interval is then wider."""
    least: float
    """What a value can be at the least: 0 for a rate, and -1 for a change."""
    whole: bool
    """Every value of the catalog is 0 or 1, so its total is a whole number."""

    @classmethod
    def of(cls, values: Values, clusters: Clusters, least: float = 0) -> "Drawn":
        assert clusters.draw is not None
        _, first, case, sizes = np.unique(
            clusters.case, return_index=True, return_inverse=True, return_counts=True
        )
        order = np.argsort(clusters.draw[first], kind="stable")
        is_start = np.array_equal(clusters.draw[first][order], np.arange(1, len(first) + 1))
        known = is_start and len(set(sizes)) == 1 and clusters.drawn_from >= len(first)
        means = (np.bincount(case, values) / sizes)[order]
        whole = known and least == 0 and len(values) == len(first)
        return cls(means, clusters.drawn_from if known else math.inf, least, whole)

    @property
    def value(self) -> float:
        return float(self.values.mean())

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        width = 1 - self.least
        values = (self.values - self.least) / width
        low = self._least(values, alpha / 2, _ON_MORE)
        high = 1 - self._least(1 - values, alpha / 2, _ON_LESS)
        # The ends cross only where an early draw misled, and then neither can be trusted.
        ends = (round(self.least + width * end, 8) + 0.0 for end in sorted([low, high]))
        return next(ends), next(ends)

    def _least(self, values: Values, chance: float, bets: dict[float, float]) -> float:
        """The least mean that is not ruled out, by bisection."""
        out, kept = 0.0, 1.0
        for _ in range(34):
            middle = (out + kept) / 2
            gone = _ruled_out(values, self.population, middle, chance, bets)[-1]
            out, kept = (middle, kept) if gone else (out, middle)
        return math.ceil(out * self.population - 1e-6) / self.population if self.whole else out
