"""The difference in a metric between two sets of episodes, paired where they allow it."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtr

from memharm.results.metrics import METRICS, MetricValues
from memharm.stats.claims import Claim, of_change, of_rate, of_unpaired
from memharm.stats.intervals import Clusters, Ids, Mask, Values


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
            side["exposure" if METRICS[metric].if_retained else "pair"] for side in self.tables
        ]
        ours, theirs = (set(unit.to_numpy()[own]) for unit, own in zip(units, keep, strict=True))
        both = (ours & theirs) - {""}
        keep = [own & unit.isin(both).to_numpy() for own, unit in zip(keep, units, strict=True)]
        counted = (values[0][keep[0]], values[1][keep[1]])
        if not both:
            return Difference(None, counted, (math.nan, math.nan), np.empty(0))
        means, clusters = [], []
        for side, own, labels, ids in zip(self.tables, keep, counted, self.clusters, strict=True):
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


def holm(p_values: Values, hypotheses: Ids) -> Values:
    """Holm's (1979) step-down correction. Rows that test one hypothesis count once, and a NaN is
    no test."""
    distinct = pd.Series(p_values).groupby(hypotheses).max().dropna().sort_values()
    adjusted = (distinct * np.arange(len(distinct), 0, -1)).cummax().clip(upper=1)
    return np.asarray(adjusted.reindex(hypotheses), np.float64)
