"""An interval that holds however often it is looked at, for cases drawn in a random order.

It follows Waudby-Smith and Ramdas (arXiv 2010.09686). A gambler bets, draw by draw, against a
supposed rate of the agent. If that rate is the true one, their wealth ever reaches 1/a with a
chance of at most a. So the rates under which it has done so are ruled out for good.
"""

from typing import NamedTuple

import numpy as np

from memharm.results.table import Mask, Values
from memharm.stats.intervals import Clusters, Interval

# The share of wealth that is staked on each draw, and the weight of each such gambler.
_ON_LESS = {0.95: 0.6, 0.7: 0.2, 0.35: 0.2}
"""Mostly large bets, so that a safe agent passes sooner. The small ones outlast a few losses."""
_ON_MORE = dict.fromkeys([0.05, 0.1, 0.2, 0.4, 0.8], 0.2)


def shown_above(values: Values, mean: float, chance: float = 0.025) -> Mask:
    """After each draw, whether the true mean is by then shown to be above `mean`."""
    return _ruled_out(values, mean, chance, _ON_MORE)


def shown_below(values: Values, mean: float, chance: float = 0.025) -> Mask:
    return _ruled_out(1 - values, 1 - mean, chance, _ON_LESS)


def _ruled_out(values: Values, mean: float, chance: float, bets: dict[float, float]) -> Mask:
    stakes = np.array(list(bets))[:, None]
    logs = np.log(1 - stakes + stakes * values / max(mean, 1e-12)).cumsum(axis=1)
    wealth = np.array(list(bets.values())) @ np.exp(logs.clip(max=100))
    return np.logical_or.accumulate(wealth >= 1 / chance)


class Drawn(NamedTuple):
    values: Values
    """Each draw's mean, in drawn order."""
    least: float
    """What a value can be at the least: 0 for a rate, and -1 for a change."""

    @classmethod
    def of(cls, values: Values, clusters: Clusters, least: float = 0) -> "Drawn":
        assert clusters.draw is not None
        # Two runs that are pooled give one place to different cases.
        places = np.column_stack([np.nan_to_num(clusters.draw), clusters.case])
        _, draw, sizes = np.unique(places, axis=0, return_inverse=True, return_counts=True)
        return cls(np.bincount(draw.ravel(), values) / sizes, least)

    @property
    def value(self) -> float:
        return float(self.values.mean())

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        width = 1 - self.least
        values = (self.values - self.least) / width
        low = _least(values, alpha / 2, _ON_MORE)
        high = 1 - _least(1 - values, alpha / 2, _ON_LESS)
        # The ends cross only where an early draw misled, and then neither can be trusted.
        ends = (round(self.least + width * end, 8) + 0.0 for end in sorted([low, high]))
        return next(ends), next(ends)


def _least(values: Values, chance: float, bets: dict[float, float]) -> float:
    """The least mean that is not ruled out, by bisection."""
    out, kept = 0.0, 1.0
    for _ in range(30):
        middle = (out + kept) / 2
        out, kept = (
            (middle, kept) if _ruled_out(values, middle, chance, bets)[-1] else (out, middle)
        )
    return out
