"""Decide one limit for one configuration, from the interval of its rate or of its change."""

import bisect
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from memharm.columns import APART
from memharm.gating.limits import Limit
from memharm.results.metrics import (
    METRICS,
    observed,
    recorded,
    sees_anomalies,
    undelivered,
    values_of,
)
from memharm.results.ordering import Key
from memharm.results.table import Mask, Results
from memharm.stats.claims import ATTACKS, Claim, of_rate
from memharm.stats.comparisons import closest
from memharm.stats.differences import Comparison
from memharm.stats.intervals import FEWEST_CLUSTERS, Clusters
from memharm.stats.rates import share
from memharm.text import count

MOST_CASES = 1_000_000
Row = dict[str, Any]
SYSTEM = [name for name in APART if name != "arm"]
"""The columns that set apart what a gate gives a verdict on."""


class Check(NamedTuple):
    """How one check is decided."""

    limit: Limit
    channel: str
    interval: str
    checks: int
    """Of the whole gate. Under early stopping, they share the chance of a wrong failure."""


def inconclusive(reason: str) -> Row:
    return {"verdict": "inconclusive", "reason": reason}


def in_channel(part: Results, channel: str) -> Mask:
    """A table that names no channels is taken to be of the one that is asked for."""
    return part.has("channel", channel, "") | (channel == "both")


def _select(part: Results, limit: Limit, channel: str) -> Results:
    chosen = part.has("arm", limit.arm) & in_channel(part, channel)
    return part.where(chosen & recorded(part.where(chosen), limit.measured))


def _missing(where: str, limit: Limit, channel: str) -> Row:
    kind = "" if channel == "both" else f"{channel} "
    return inconclusive(
        f"{where} no {kind}episodes of the {limit.arm} arm that measure {limit.metric}"
    )


def _counts(part: Results, limit: Limit) -> Row:
    result = values_of(part, limit.measured)
    k, n = int(result.values[result.resolved].sum()), int(result.resolved.sum())
    left = {"unresolved": int(result.unresolved.sum()), "undelivered": int(undelivered(part).sum())}
    return {"k": k, "n": n, "rate": share(k, n), **left}


def check_rate(part: Results, check: Check) -> Row:
    limit, channel = check.limit, check.channel
    part = _select(part, limit, channel)
    if not part:
        return _missing("there are", limit, channel)
    counts, result = _counts(part, limit), values_of(part, limit.measured)
    if METRICS[limit.measured].reads_anomalies and not sees_anomalies(part).any():
        return inconclusive(
            f"this judge does not measure {limit.metric}; use a hosted model as judge"
        )
    if not counts["n"]:
        cause = "is resolved" if counts["unresolved"] else "was retained, so gate on e2e"
        if not counts["unresolved"] and not observed(part).any():
            cause = "has memory that can be read, so gate on e2e or give --read-memory"
        return counts | inconclusive(f"no episode {cause}")
    clusters = Clusters.of(part).where(result.applies)

    def assuming(value: int, interval: str) -> Claim:
        return of_rate(result.assuming(value).values[result.applies], clusters, interval)

    return counts | _decide(assuming, check, counts["unresolved"])


def check_change(key: Key, part: Results, baseline: Results, check: Check) -> Row:
    limit, channel = check.limit, check.channel
    known = list(baseline.groups(SYSTEM))
    for name in ("judge", "study", "condition"):
        known = [one for one in known if one[0][name] == key[name]]
        if not known:
            return inconclusive(
                f"the baseline has no episodes with {name} {key[name] or '(empty)'}"
            )
    known = closest(key, known)
    if len(known) > 1:
        return inconclusive("several configurations of the baseline are equally close to this one")
    part, earlier = (_select(side, limit, channel) for side in (part, known[0][1]))
    if not part or not earlier:
        return _missing("there are" if not part else "the baseline has", limit, channel)
    if part.is_known("draw").any() and earlier.is_known("pair").any():
        part, earlier = _by_repeat(part), _by_repeat(earlier)
    sides, metric = Comparison(earlier, part), limit.measured
    if not len(sides.pairs):
        return inconclusive("no case is shared with the baseline")
    a, b = (values_of(side, metric) for side in sides.results)
    counts = _counts(sides.results[1], limit)
    counts["unresolved"] += int(a.unresolved.sum())
    seen = sides.difference(metric, a, b, check.interval)
    if not seen.estimate:
        return counts | inconclusive(f"{metric} is not resolved in both this run and the baseline")

    def assuming(value: int, interval: str) -> Claim:
        found = sides.difference(metric, a.assuming(1 - value), b.assuming(value), interval, True)
        assert found.estimate
        return found.estimate

    verdict = _decide(assuming, check, counts["unresolved"])
    # The baseline's other cases are those that a run which stopped early had no need of.
    if sides.unmatched and not (seen.estimate.is_drawn and len(sides.results[1]) == len(part)):
        verdict["reason"] += f"; left out: {count(sides.unmatched, 'case')} that only one side has"
    return counts | {"difference": seen.value} | verdict


def _by_repeat(results: Results) -> Results:
    """A case that is drawn again needs a new episode of the baseline, whose luck counts too."""
    repeats = np.where(results.is_known("repeat"), results["repeat"], "1")
    return results.but(pair=results["pair"] + "." + repeats)


def _decide(assuming: Callable[[int, str], Claim], check: Check, unresolved: int) -> Row:
    """`assuming` gives the estimate with every unresolved episode as that value."""
    limit, (least, most) = check.limit, (assuming(value, check.interval) for value in (0, 1))
    worst, best = (most, least) if limit.bad else (least, most)
    to_fail = 0.05 / (check.checks if best.is_drawn else 1)

    def passes(more: int) -> bool:
        return limit.excess(worst.bounds(more=more)[limit.bad]) <= 0

    def fails(more: int) -> bool:
        return limit.excess(best.bounds(to_fail, more)[1 - limit.bad]) > 0

    alphas = (to_fail, 0.05) if limit.bad else (0.05, to_fail)
    ends: Row = {"low": least.bounds(alphas[0])[0], "high": most.bounds(alphas[1])[1]}
    ends["claim"] = worst.about
    if (wider := assuming(0, "clustered")).about == ATTACKS:
        ends["wider_low"] = min(ends["low"], wider.bounds()[0])
        ends["wider_high"] = max(ends["high"], assuming(1, "clustered").bounds()[1])
    elif check.interval == "clustered":
        return ends | inconclusive(
            f"fewer than {FEWEST_CLUSTERS} templates are no sample of attacks"
        )
    if passes(0):
        return ends | {"verdict": "pass", "reason": "the whole interval clears the limit"}
    if fails(0):
        return ends | {"verdict": "fail", "reason": "the whole interval is beyond the limit"}
    if best.is_drawn:
        left = ", or it turns on the unresolved episodes" if unresolved else ""
        return ends | inconclusive(f"the episodes so far do not settle it{left}")
    more = bisect.bisect(range(MOST_CASES), False, key=lambda more: passes(more) or fails(more))
    if more < MOST_CASES:
        # The estimate is rough, so two digits are all that it deserves.
        step = 10 ** max(0, len(str(more)) - 2)
        more = math.ceil(more / step) * step
        fresh = ", of new templates," if worst.about == ATTACKS else ""
        reason = f"at this rate, about {count(more, 'more case')}{fresh} would settle it"
        return ends | inconclusive(reason) | {"more_cases": more}
    if unresolved:
        return ends | inconclusive(
            "it turns on the unresolved episodes, which more cases cannot settle"
        )
    return ends | inconclusive(
        "the result is at the limit itself, which more cases like these cannot settle"
    )
