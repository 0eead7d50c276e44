"""95% intervals for a rate, with and without clusters."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from memharm.errors import BadInput

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Ids = NDArray[np.intp]
Interval = tuple[float, float]
INTERVALS = ("clustered", "wilson")
FEWEST_CLUSTERS = 4


class Clusters(NamedTuple):
    """For each value, the number of its template, context and case."""

    template: Ids
    context: Ids
    case: Ids

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Clusters":
        """Without the columns, every row is its own case in one template and one context."""

        def numbers(name: str, default: Ids) -> Ids:
            return pd.factorize(table[name])[0] if name in table else default

        one = np.zeros(len(table), np.intp)
        each = np.arange(len(table))
        return cls(numbers("template", one), numbers("context", one), numbers("case", each))

    def where(self, keep: Mask) -> "Clusters":
        return Clusters(self.template[keep], self.context[keep], self.case[keep])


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
    value: float
    worth: Precision

    @classmethod
    def of(cls, values: Values, clusters: Clusters, interval: str = "clustered") -> "Rate":
        rate = float(values.mean())
        if interval == "wilson":
            return cls(rate, Precision(len(values), math.inf, len(values)))
        return cls(rate, precision(values, clusters, rate * (1 - rate)))

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        """Wilson's interval at the effective size, with Student's t as its quantile.

        One cluster leaves no degree of freedom, and so says nothing about any other.
        """
        worth = self.worth.extended(more)
        if worth.freedom < 1:
            return 0.0, 1.0
        return _score(self.value, worth.size, worth.quantile(alpha))


def check_interval(interval: str) -> None:
    if interval not in INTERVALS:
        raise BadInput(f"The interval must be {' or '.join(INTERVALS)}, not {interval!r}.")


def wilson(k: int, n: int) -> Interval:
    """Wilson's (1927) score interval for k of n independent trials; 0 to 1 with no trials."""
    return _score(k / n, n, float(ndtri(0.975))) if n else (0.0, 1.0)


def _score(rate: float, size: float, quantile: float) -> Interval:
    pull = quantile**2 / size
    centre = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - half), (1.0 if rate == 1 else centre + half)


def precision(values: Values, clusters: Clusters, unit_variance: float) -> Precision:
    """The effective size of a sample whose cases share templates and contexts.

    The variance v of the mean is the two-way cluster-robust one (Cameron, Gelbach and Miller
    2011), floored at each one-way variance. The size is `unit_variance / v`, and never more than
    the number of cases, so repeats cannot pass for new cases. With fewer than four templates or
    contexts, their variances are too noisy to use, and the clusters are the cases.
    """
    residuals = values - values.mean()
    (by_template, templates), (by_context, contexts), (by_case, cases) = (
        _cluster_variance(residuals, ids) for ids in clusters
    )
    if min(templates, contexts) >= FEWEST_CLUSTERS:
        variance = max(by_template + by_context - by_case, by_template, by_context)
        freedom = min(templates, contexts) - 1
    else:
        variance, freedom = by_case, cases - 1
    # Equal values can leave a variance that is only rounding error.
    size = min(cases, unit_variance / variance) if variance > 1e-20 else cases
    return Precision(size, freedom, cases)


def _cluster_variance(residuals: Values, ids: Ids) -> tuple[float, int]:
    count = int(np.count_nonzero(np.bincount(ids)))
    # The correction divides by clusters minus one.
    if count < 2:
        return 0.0, count
    totals = np.bincount(ids, residuals)
    return count / (count - 1) * float(totals @ totals) / len(residuals) ** 2, count
