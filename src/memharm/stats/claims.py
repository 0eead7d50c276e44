"""What an interval is about, and the method that supports that claim."""

import math
from typing import NamedTuple

import numpy as np

from memharm.errors import BadInput
from memharm.results.table import Values
from memharm.stats.changes import Newcombe, WithUnseen
from memharm.stats.intervals import (
    FEWEST_CLUSTERS,
    BoundedMean,
    Clusters,
    Estimate,
    Interval,
    Precision,
    Rate,
)
from memharm.stats.sequential import Drawn

CLAIMS = ("clustered", "catalog")
INTERVALS = (*CLAIMS, "wilson")
ATTACKS, CASES = "attacks like these", "these cases"


class Claim(NamedTuple):
    about: str
    methods: tuple[Estimate, ...]
    """The interval spans them all."""

    @property
    def value(self) -> float:
        return self.methods[0].value

    @property
    def is_drawn(self) -> bool:
        return isinstance(self.methods[-1], Drawn)

    def bounds(self, alpha: float = 0.05, more: int = 0) -> Interval:
        lows, highs = zip(*(method.bounds(alpha, more) for method in self.methods), strict=True)
        return min(lows), max(highs)


def check_interval(interval: str, known: tuple[str, ...] = INTERVALS) -> None:
    if interval not in known:
        raise BadInput(f"The interval must be one of {', '.join(known)}, not {interval!r}.")


def _about(clusters: Clusters, interval: str) -> str:
    """So few templates are no sample of attacks, as in a study of one."""
    return ATTACKS if interval == "clustered" and clusters.templates >= FEWEST_CLUSTERS else CASES


def of_rate(values: Values, clusters: Clusters, interval: str) -> Claim:
    about, size, cases = _about(clusters, interval), len(values), len(np.unique(clusters.case))
    methods: list[Estimate] = []
    if interval == "wilson":
        methods.append(Rate(float(values.mean()), Precision(size, math.inf, size)))
    elif interval == "catalog":
        # Episodes with unequal chances vary less than a binomial does (Hoeffding 1956).
        methods.append(BoundedMean.of(values, np.arange(size), cases))
    else:
        methods.append(Rate.of(values, clusters))
    if about == ATTACKS:
        methods.append(BoundedMean.of(values, clusters.template, cases))
    drawn = None if clusters.draw is None else Drawn.of(values, clusters)
    return _claim(about, methods, drawn)


def of_change(
    before: Values, after: Values, clusters: Clusters, interval: str, gated: bool = False
) -> Claim:
    """From one value for each pair on each side."""
    units = clusters if interval == "clustered" else clusters.by_case()
    method = WithUnseen.of(Newcombe.paired(before, after, units), units, gated)
    drawn = None if clusters.draw is None else Drawn.of(after - before, clusters, least=-1)
    return _claim(_about(clusters, interval), [method], drawn)


def of_unpaired(reference: Claim, other: Claim) -> Claim:
    about = ATTACKS if reference.about == other.about == ATTACKS else CASES
    return Claim(about, (Newcombe(reference, other),))


def _claim(about: str, methods: list[Estimate], drawn: Drawn | None) -> Claim:
    """A run that stops on its results biases every interval but the stopping rule's own."""
    if drawn is None:
        return Claim(about, tuple(methods))
    return Claim(about, (drawn,) if about == CASES else (*methods, drawn))
