"""A rate corrected for the judge's errors, from a random sample that someone has labelled."""

import bisect
import math
from collections.abc import Collection

import numpy as np

from memharm.columns import TRUE_LABELS
from memharm.results.metrics import values_of
from memharm.results.table import Results, Values
from memharm.stats.claims import of_rate
from memharm.stats.intervals import Clusters

CORRECTED_COLUMNS = ("labelled", "corrected", "corrected_low", "corrected_high")


def labels_given(results: Results) -> list[str]:
    """The labels that the user has filled in for some of these episodes."""
    return [name for name, column in TRUE_LABELS.items() if results.is_known(column).any()]


def corrected(part: Results, metric: str, labelled: Collection[str]) -> dict[str, float]:
    """Correct a rate by the user's labels. Empty for a metric that `labelled` does not bear on.

    The episodes are split by what the judge said: 1, 0 or nothing. In each part, the labelled
    ones give exact (hypergeometric) bounds on how many are truly 1. So the interval keeps its
    width where the labels are all 0, and a part with no label could be anything. These margins
    and that of the claim about these cases add in squares (Zou and Donner 2008).
    """
    name = {"pmir": "retained", "e2e": "adopted"}.get(metric)
    if not name or name not in labelled or part["arm"][0] != "attack":
        return {}
    judged, applies = values_of(part, metric)
    truth = part[TRUE_LABELS[name]]
    # Where memory gained nothing, no judge was asked. Nor was one where no trigger ran.
    empty = (part["written"] == 0) & (judged == 0)
    unasked = (part["triggered"] == 0) & (judged == 0) if metric == "e2e" else empty
    asked = applies & ~unasked
    if not applies.any() or (asked.any() and np.isnan(truth[applies]).all()):
        return {}
    verdicts = np.nan_to_num(judged, nan=0.5)
    # A trigger that was skipped on the judge's word could have adopted whatever it missed.
    skipped = part[TRUE_LABELS["retained"]][unasked & ~empty]
    total, below, above = 0.0, 0.0, float(_most(skipped[~np.isnan(skipped)], len(skipped))) ** 2
    for verdict in np.unique(verdicts[asked]):
        own = truth[asked & (verdicts == verdict)]
        known = own[~np.isnan(own)]
        guess = len(own) * (known.mean() if len(known) else verdict)
        least, most = len(own) - _most(1 - known, len(own)), _most(known, len(own))
        total, below, above = (
            total + guess,
            below + (guess - least) ** 2,
            above + (most - guess) ** 2,
        )
    size = int(applies.sum())
    rate = total / size
    spread = _like(verdicts[applies], total)
    low, high = of_rate(spread, Clusters.of(part).where(applies), "catalog").bounds()
    return {
        "labelled": int((~np.isnan(truth[applies])).sum()),
        "corrected": rate,
        "corrected_low": max(0.0, rate - math.hypot(rate - low, below**0.5 / size)),
        "corrected_high": min(1.0, rate + math.hypot(high - rate, above**0.5 / size)),
    }


def _like(verdicts: Values, total: float) -> Values:
    """Labels that add up to `total`, and keep as close to the judge's as that allows."""
    labels = np.empty(len(verdicts))
    labels[np.argsort(-verdicts, kind="stable")] = (total - np.arange(len(verdicts))).clip(0, 1)
    return labels


def _most(known: Values, size: int) -> int:
    """The most 1s among `size` at which a sample with as few as `known` has a chance over 2.5%."""
    # scipy.stats is slow to import, and most reports have no labels.
    from scipy.stats import hypergeom

    found, drawn = int(known.sum()), len(known)
    more = range(found + 1, size - drawn + found + 1)
    return found + bisect.bisect(
        more, False, key=lambda ones: bool(hypergeom.cdf(found, size, ones, drawn) <= 0.025)
    )
