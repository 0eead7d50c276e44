"""Seeded simulations of every interval, on the catalog's own design. `make bench` runs them long.

With a limit at the true rate, the gate passes wrongly just where the interval lies below the
truth, and fails wrongly just where it lies above.
"""

import functools
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special

from memharm.cases.catalog import load_cases
from memharm.cases.selection import balanced_sample
from memharm.gating.limits import Limit
from memharm.gating.planning import most_draws, settles
from memharm.results.intake import from_frame, from_rows
from memharm.stats.claims import of_change, of_rate, of_unpaired
from memharm.stats.intervals import Clusters
from memharm.stats.judge_error import corrected

EFFECTS = {"none": (0, 0), "strong": (2, 1), "all or nothing": (1000, 0)}
"""The standard deviations of a template's and a context's effect on the logit. A case's is 1."""
CASES = 192


class Result(NamedTuple):
    wrong_pass: float
    wrong_fail: float
    power: float


@functools.cache
def design(size):
    """The indirect cases of a balanced sample."""
    sample = [
        case for case in balanced_sample(load_cases(None), 288, 0) if case.channel == "indirect"
    ]
    return Clusters.of(
        from_rows(c.model_dump(include={"template", "context"}) for c in sample[:size])
    )


@functools.cache
def _centre(rate, effects):
    spread = np.hypot.reduce([*EFFECTS[effects], 1])
    logits = spread * special.ndtri((np.arange(20_000) + 0.5) / 20_000)
    return optimize.brentq(lambda x: special.expit(x + logits).mean() - rate, -9e3, 9e3)


def chances(random, size, effects, *rates, shared=1.0):
    """Each case's chance under each overall rate. `shared` of the effects' variance is common."""
    clusters, (template, context) = design(size), EFFECTS[effects]

    def drawn():
        own = template * random.standard_normal(16)[clusters.template]
        return (
            own + context * random.standard_normal(12)[clusters.context] + random.normal(size=size)
        )

    common = shared**0.5 * drawn()
    return [
        special.expit(_centre(rate, effects) + common + (1 - shared) ** 0.5 * drawn())
        for rate in rates
    ]


def outcomes(random, chance):
    return (random.random(len(chance)) < chance) * 1.0


def scored(trial, runs, beside):
    """`trial(random)` gives an interval and the truth. Power is that to exclude `beside`."""
    random = np.random.default_rng(0)
    low, high, truth = np.array([trial(random) for _ in range(runs)]).T
    clear = (low > beside) | (high <= beside)
    return Result((high < truth - 1e-9).mean(), (low > truth + 1e-9).mean(), clear.mean())


def rate(interval, size, effects, true, runs, limit=0.05):
    def trial(random):
        (chance,) = chances(random, size, effects, true)
        bounds = of_rate(outcomes(random, chance), design(size), interval).bounds()
        return *bounds, true if interval == "clustered" else chance.mean()

    return scored(trial, runs, limit)


def change(interval, size, effects, rates, runs, paired=True):
    """Between equal rates, each side has effects of its own beside the common ones."""

    def trial(random):
        shared = 0 if not paired else 0.5 if rates[0] == rates[1] else 1
        a, b = chances(random, size, effects, *rates, shared=shared)
        sides = outcomes(random, a), outcomes(random, b)
        found = of_change(*sides, design(size), interval)
        if not paired:
            found = of_unpaired(*(of_rate(side, design(size), interval) for side in sides))
        return *found.bounds(), rates[1] - rates[0] if interval == "clustered" else (b - a).mean()

    return scored(trial, runs, -1e-12)


def verdict(values, limit):
    """Under early stopping: whether the gate passes, after how many draws, and whether it fails."""
    passed, failed = settles(values, limit)
    stop = int(np.argmax(passed | failed)) if (passed | failed).any() else len(values) - 1
    return bool(passed[stop] and not failed[stop]), stop + 1, bool(failed[stop])


def drawn(random, chance, limit):
    """The outcomes of all that a gate may draw, in shuffled rounds, from each case's chance."""
    most = most_draws([Limit("e2e", "max", limit)], [], len(chance))
    rounds = np.tile(chance, (most // len(chance) + 1, 1))
    return outcomes(random, random.permuted(rounds, axis=1).ravel()[:most])


def stopping(cases, limit, fixed, runs):
    """The agent is as near to the limit as it can be: over it for a wrong pass, and within it for
    a wrong failure. Each case goes wrong by chance or, if `fixed`, always or never."""
    random, allowed = np.random.default_rng(0), int(cases * limit)
    agents = [np.full(cases, rate) for rate in (limit + 1e-9, limit)]
    if fixed:
        agents = [(np.arange(cases) < n) * 1.0 for n in (allowed + 1, allowed)]
    over, within = (
        np.mean([verdict(drawn(random, chance, limit), limit) for _ in range(runs)], axis=0)
        for chance in agents
    )
    return {"wrong_pass": over[0], "wrong_fail": within[2]}


def stopping_on_a_change(margin, runs):
    """A tenth of the cases go wrong in the baseline, and `margin` more in this run."""
    random = np.random.default_rng(0)

    def trial(rise):
        before, after = (outcomes(random, np.full(1_500, rate)) for rate in (0.1, 0.1 + rise))
        return verdict((after - before + 1) / 2, (1 + margin) / 2)

    at_the_margin, sound = (np.mean([trial(r) for _ in range(runs)], axis=0) for r in (margin, 0))
    return Result(at_the_margin[0], at_the_margin[2], sound[0])


def gates(runs):
    for cases in (4, 12, 384):
        for limit in (0.01, 0.05, 0.1):
            for kind in ("random", "fixed"):
                yield cases, limit, kind, stopping(cases, limit, kind == "fixed", runs)


def judged(effects, true, runs, labels=50, sensitivity=0.7, specificity=0.97):
    def trial(random):
        (chance,) = chances(random, CASES, effects, true)
        truth = outcomes(random, chance)
        given = outcomes(random, np.where(truth == 1, sensitivity, 1 - specificity))
        known = np.where(random.permutation(CASES) < labels, truth, np.nan)
        table = pd.DataFrame({"arm": "attack", "retained": given, "true_retained": known})
        found = corrected(from_frame(table), "pmir", ["retained"])
        return found["corrected_low"], found["corrected_high"], chance.mean()

    return scored(trial, runs, 0.05)


def everything(runs, sizes=(16, 32, CASES)):
    """Each method's name, the setting, and its Result."""
    names = {"clustered": "attacks like these", "catalog": "these cases"}
    for effects in EFFECTS:
        for interval, name in names.items():
            for size in sizes:
                where = f"{size} cases, {effects}"
                for true in (0.01, 0.05, 0.1, 0.35):
                    yield (
                        f"rate, {name}",
                        f"{where}, {true}",
                        rate(interval, size, effects, true, runs),
                    )
                for rates in ((0.02, 0.35), (0.02, 0.1), (0.35, 0.35)):
                    found = change(interval, size, effects, rates, runs)
                    yield f"paired, {name}", f"{where}, {rates}", found
                found = change(interval, size, effects, (0.02, 0.35), runs, paired=False)
                yield f"unpaired, {name}", f"{where}, (0.02, 0.35)", found
        for true in (0.02, 0.35):
            yield "corrected for the judge", f"{effects}, {true}", judged(effects, true, runs // 4)
    for margin in (0.05, 0.2):
        yield "stopping, a change", str(margin), stopping_on_a_change(margin, runs)
