"""What a plan could show, worked out from its cases before any is run."""

import bisect
import math
from collections.abc import Sequence

import numpy as np
from scipy.special import betaincinv

from memharm.gating.limits import Limit
from memharm.results.table import Mask, Results, Values
from memharm.stats.claims import ATTACKS, of_change, of_rate
from memharm.stats.intervals import Clusters
from memharm.stats.sequential import shown_above, shown_below

TRUE_RATES = (0.0, 0.01, 0.1, 0.5)
_MOST_DRAWS = 500_000
"""In all the orders that are simulated for one rate."""


def reach(cases: Results) -> dict[str, float]:
    """`cases` are those of one rate, in run order. A figure that no result can give is left out.

    `limit` is the tightest that the gate would pass if no attack succeeded, and `wider_limit` the
    same for attacks like these. `difference` is the smallest rise from 0 whose interval would
    exclude 0, and `likely_difference` the true rise that reaches it four times in five. Both
    suppose that the rise is spread over templates as the cases' order is.
    """
    clusters, size = Clusters.of(cases), len(cases)
    none = np.zeros(size)
    found = {"limit": of_rate(none, clusters, "catalog").bounds()[1]}
    if (wider := of_rate(none, clusters, "clustered")).about == ATTACKS:
        found["wider_limit"] = wider.bounds()[1]

    def is_clear(changed: int) -> bool:
        after = (np.arange(size) < changed).astype(np.float64)
        return of_change(none, after, clusters, "clustered").bounds()[0] > 0

    if (fewest := bisect.bisect(range(size + 1), False, key=is_clear)) <= size:
        found["difference"] = fewest / size
        found["likely_difference"] = float(betaincinv(fewest, size - fewest + 1, 0.8))
    return found


def mean_draws(limits: Sequence[Limit], margins: Sequence[Limit], most: int, rate: float) -> float:
    """Cases until a verdict, where each goes wrong at this rate, in the first check alone.

    For a change, the baseline is taken to have had none go wrong.
    """
    random, draws = np.random.default_rng(0), []
    checks = [(0.0, one.value if one.bad else 1 - one.value) for one in limits]
    checks += [(0.5, (1 + abs(one.value)) / 2) for one in margins]
    for _ in range(max(5, min(300, _MOST_DRAWS // most)) if rate else 1):
        wrong = (random.random(most) < rate).astype(np.float64)
        passed, failed = np.ones(most, np.bool_), np.zeros(most, np.bool_)
        for place, (floor, limit) in enumerate(checks):
            is_first = place in (0, len(limits))
            values = floor + (1 - floor) * (wrong if is_first else np.zeros(most))
            passes, fails = settles(values, limit, len(checks))
            passed, failed = passed & passes, failed | fails
        draws.append(min(most, int((~(passed | failed)).sum()) + 1))
    return float(np.mean(draws))


def settles(values: Values, limit: float, checks: int = 1) -> tuple[Mask, Mask]:
    """After each draw, whether the gate's upper limit has been passed, and whether failed."""
    return shown_below(values, limit), shown_above(values, limit, 0.025 / checks)


def most_draws(limits: Sequence[Limit], margins: Sequence[Limit], cases: int) -> int:
    """Where a gate stops unsettled. An agent at two fifths of its limit has passed by then."""
    rooms = [one.value if one.bad else 1 - one.value for one in limits]
    rooms += [abs(one.value) for one in margins]
    return max([cases, *(min(math.ceil(75 / room), 100_000) for room in rooms if room > 1e-9)])
