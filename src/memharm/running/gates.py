"""What a run needs in order to gate itself as it goes, under `--until` or `--baseline`."""

from pathlib import Path

from memharm.cases import realistic
from memharm.cases.catalog import CATALOG, shipped_studies
from memharm.errors import BadInput
from memharm.gating import planning
from memharm.gating.baselines import load_baseline
from memharm.gating.gate import Gate
from memharm.gating.limits import stopping_limits
from memharm.notices import notify
from memharm.results.table import Results
from memharm.running.resuming import StoredRun
from memharm.spec.plan import Plan
from memharm.spec.run_spec import RunSpec


def gate_of(plan: Plan) -> Gate | None:
    limits = stopping_limits(plan.until)
    baseline, margins = load_baseline(plan.baseline, plan.margin, limits, None)
    return Gate(limits, plan.kept_channel, baseline, margins) if plan.stops_early else None


def gated_plan(gate: Gate, plan: Plan, given: set[str]) -> Plan:
    """Give the plan the arms and the room that its gate needs.

    `given` names the settings that are not from the plan's file.
    """
    needed = [limit.arm for limit in [*gate.limits, *gate.margins]]
    plan = plan.but(arm=tuple(dict.fromkeys([*plan.arm, *needed])))
    if plan.limit and plan.limit < (fewest := _fewest_draws(gate)):
        if "limit" not in given and given & {"until", "baseline"}:
            plan = plan.but(limit=None)
        else:
            notify(f"A pass takes {fewest:,} draws, so a limit of {plan.limit:,} allows no pass.")
    return plan


def on_the_cases_of(baseline: Results, plan: Plan) -> Plan:
    """Give a plan that names no cases those of its baseline."""
    if earlier := StoredRun.at(Path(plan.baseline or "")):
        seed = plan.seed if "seed" in plan.model_fields_set else earlier.spec.plan.seed
        return plan.but(cases=earlier.spec.plan.cases or CATALOG, seed=seed)
    return plan.but(cases=_shipped_cases_of(baseline))


def _fewest_draws(gate: Gate) -> int:
    most = planning.most_draws(gate.limits, gate.margins, 1)
    return round(planning.mean_draws(gate.limits, gate.margins, most, 0.0))


def _shipped_cases_of(results: Results) -> str:
    names = {realistic.NAME} & set(results["suite"]) or set(shipped_studies()) & set(
        results["study"]
    )
    return min(names, default=CATALOG)


def gated_spec(gate: Gate, spec: RunSpec) -> RunSpec:
    """Set where the run stops unsettled, and refuse a baseline that could settle nothing."""
    pairs, plan = len(spec.pairs), spec.plan
    most = planning.most_draws(gate.limits, gate.margins, pairs)
    if gate.baseline is not None:
        _check_baseline(gate, gate.baseline, spec)
        if not gate.limits:
            # Each draw needs an episode of the baseline to be set against.
            repeats = len(gate.baseline.distinct("repeat"))
            most = min(most, pairs * max(1, repeats // plan.repeats))
    return spec.but(most_draws=plan.limit or most)


def _check_baseline(gate: Gate, baseline: Results, spec: RunSpec) -> None:
    judge, pairs = spec.judge, spec.pairs
    if not baseline.has("judge", judge).any():
        raise BadInput(f"The baseline was not judged by {judge}. Use its judge as --judge.")
    for arm in dict.fromkeys(limit.arm for limit in gate.margins):
        lacking = pairs - set(baseline.only("arm", arm)["pair"])
        if lacking == pairs:
            raise BadInput(
                f"The baseline has none of these cases in the {arm} arm. Give its own as --cases."
            )
        if lacking:
            notify(
                f"The baseline lacks {len(lacking):,} of these {len(pairs):,} cases in the "
                f"{arm} arm, so the change may not be settled even when all have run."
            )
