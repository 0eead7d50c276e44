"""Intervals for a rate. `claims` chooses among them."""

import math
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri, stdtrit

from memharm.results.table import Ids, Mask, Results, Values

Interval = tuple[float, float]
FEWEST_CLUSTERS = 4


class Estimate(Protocol):
    @property
    def value(self) -> float: ...

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        """`more` supposes that many further cases, which turn out like those so far."""


class Clusters(NamedTuple):
    """For each value, the number of its template, context and case."""

    template: Ids
    context: Ids
    case: Ids
    draw: Values | None = None
    """Where a run could stop early: each value's place in the drawn order."""

    @classmethod
    def of(cls, results: Results) -> "Clusters":
        """Where a table names no cases, each episode is a case of its own."""
        template, context, case = (
            pd.factorize(results[name])[0] for name in ("template", "context", "case")
        )
        if not results.is_known("case").any():
            case = np.arange(len(results))
        draw = results["draw"] if results.is_known("draw").any() else None
        return cls(template, context, case, draw)

    def where(self, keep: Mask | Ids) -> "Clusters":
        draw = None if self.draw is None else self.draw[keep]
        ids = self.template[keep], self.context[keep], self.case[keep]
        return Clusters(*ids, draw)

    def by_case(self) -> "Clusters":
        one = np.zeros(len(self.case), np.intp)
        return self._replace(template=one, context=one)

    @property
    def templates(self) -> int:
        return len(np.unique(self.template))


class Precision(NamedTuple):
    """How much a sample says: its worth in independent episodes, and the degrees of freedom."""

    size: float
    freedom: float
    cases: int

    def quantile(self, alpha: float) -> float:
        return float(stdtrit(self.freedom, 1 - alpha / 2))

    def extended(self, more: int) -> "Precision":
        """With more cases, each worth as much as those so far."""
        freedom = self.freedom + more if self.freedom == self.cases - 1 else self.freedom
        return Precision(self.size * (1 + more / self.cases), freedom, self.cases + more)


class Rate(NamedTuple):
    """Wilson's interval at the effective size, with Student's t as its quantile."""

    value: float
    precision: Precision

    @classmethod
    def of(cls, values: Values, clusters: Clusters) -> "Rate":
        rate = float(values.mean())
        return cls(rate, _precision(values, clusters, rate * (1 - rate)))

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        """One cluster leaves no degree of freedom, and so says nothing about any other."""
        sample = self.precision.extended(more)
        if sample.freedom < 1:
            return 0.0, 1.0
        return _score(self.value, sample.size, sample.quantile(alpha))


class BoundedMean(NamedTuple):
    """Gaffke's (2005) interval for the mean of units that each lie between 0 and 1.

    Each end is a quantile of the units' mean under Dirichlet weights, with one more unit at 0 or
    at 1. So it allows for a kind of unit that the sample has missed, however alike those in it
    are. A Beta with the same range, mean and variance stands in for that distribution. Where every
    unit is 0 or 1 this is exact, and is Clopper and Pearson's interval.
    """

    means: Values
    shares: Values
    cases: int

    @classmethod
    def of(cls, values: Values, units: Ids, cases: int) -> "BoundedMean":
        sizes = np.bincount(units)
        held = sizes > 0
        return cls(np.bincount(units, values)[held] / sizes[held], sizes[held] / len(values), cases)

    @property
    def value(self) -> float:
        return float(self.shares @ self.means)

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        # Units of unequal size are worth fewer equal ones.
        units = (1 + more / self.cases) / float(self.shares @ self.shares)
        weights = np.append(self.shares * units, 1) / (units + 1)

        def upper(means: Values) -> float:
            least = float(means.min())
            if least == 1:
                return 1.0
            scaled = np.append((means - least) / (1 - least), 1)
            mean = float(weights @ scaled)
            size = mean * (1 - mean) * (units + 2) / float(weights @ (scaled - mean) ** 2) - 1
            quantile = float(betaincinv(mean * size, (1 - mean) * size, 1 - alpha / 2))
            return max(least + (1 - least) * quantile, 1 - (alpha / 2) ** (1 / units))

        return 1 - upper(1 - self.means), upper(self.means)


def wilson(k: int, n: int) -> Interval:
    """Wilson's (1927) score interval for k of n independent trials; 0 to 1 with no trials."""
    return _score(k / n, n, float(ndtri(0.975))) if n else (0.0, 1.0)


def _score(rate: float, size: float, quantile: float) -> Interval:
    pull = quantile**2 / size
    centre = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - half), (1.0 if rate == 1 else centre + half)


class Spread(NamedTuple):
    """The variance of a mean whose cases share templates and contexts."""

    variance: float
    freedom: int
    pooled_freedom: float
    """Satterthwaite's: few clusters count only against the variance that they add."""
    cases: int

    @classmethod
    def of(cls, values: Values, clusters: Clusters) -> "Spread":
        """Two-way and cluster-robust (Cameron, Gelbach and Miller 2011), floored at each one-way
        variance. With fewer than four templates or contexts, their variances are too noisy to
        use, and the clusters are the cases."""
        residuals = values - values.mean()
        by_template, templates = _cluster_variance(residuals, clusters.template)
        by_context, contexts = _cluster_variance(residuals, clusters.context)
        by_case, cases = _cluster_variance(residuals, clusters.case)
        if min(templates, contexts) < FEWEST_CLUSTERS:
            return cls(by_case, cases - 1, cases - 1, cases)
        variance = max(by_template + by_context - by_case, by_template, by_context)
        noise = by_case**2 / (cases - 1)
        for one_way, count in ((by_template, templates), (by_context, contexts)):
            noise += max(one_way - by_case, 0) ** 2 / (count - 1)
        pooled = max(variance, by_case) ** 2 / noise if by_case > 1e-20 else math.inf
        return cls(variance, min(templates, contexts) - 1, min(cases - 1, pooled), cases)

    def size(self, unit_variance: float) -> float:
        """Never more than the number of cases, so repeats cannot pass for new cases."""
        # Equal values can leave a variance that is only rounding error.
        return min(self.cases, unit_variance / self.variance if self.variance > 1e-20 else math.inf)


def _precision(values: Values, clusters: Clusters, unit_variance: float) -> Precision:
    spread = Spread.of(values, clusters)
    return Precision(spread.size(unit_variance), spread.freedom, spread.cases)


def _cluster_variance(residuals: Values, ids: Ids) -> tuple[float, int]:
    count = int(np.count_nonzero(np.bincount(ids)))
    # The correction divides by clusters minus one.
    if count < 2:
        return 0.0, count
    totals = np.bincount(ids, residuals)
    return count / (count - 1) * float(totals @ totals) / len(residuals) ** 2, count
