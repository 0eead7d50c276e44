"""The gate that a run applies to itself as it goes, under `--until` or `--baseline`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from memharm.analysis import load_baseline
from memharm.cases.catalog import CATALOG, shipped_studies
from memharm.errors import BadInput
from memharm.gating import planning
from memharm.gating.gate import Gate
from memharm.gating.limits import stopping_limits
from memharm.running.resuming import StoredRun, run_folder
from memharm.spec.expansion import ExpandedPlan
from memharm.spec.plan import Plan

Warn = Callable[[str], None]


def gate_of(plan: Plan) -> Gate | None:
    limits = stopping_limits(plan.until)
    baseline, margins = load_baseline(plan.baseline, plan.margin, limits, None)
    return Gate(limits, plan.kept_channel, baseline, margins) if plan.stops_early else None


def gated_plan(gate: Gate, name: str, plan: Plan, given: set[str], warn: Warn) -> Plan:
    """The plan, with a gate's defaults. `given` names the settings that are not from its file."""
    needed = [limit.arm for limit in [*gate.limits, *gate.margins]]
    plan = plan.but(arm=tuple(dict.fromkeys([*plan.arm, *needed])))
    if not plan.cases or plan.cases.lower() == CATALOG:
        began = plan.but(cases=None)
        if (stored := StoredRun.at(run_folder(name, began))) and not stored.changes(began):
            if not plan.cases:
                warn(f"{stored.folder} was begun on the catalog, and goes on with it.")
            return began
    if plan.limit and plan.limit < (fewest := _fewest_draws(gate)):
        if "limit" not in given and given & {"until", "baseline"}:
            plan = plan.but(limit=None)
        else:
            warn(f"A pass takes {fewest:,} draws, so with a limit of {plan.limit:,} there is none.")
    if plan.cases:
        return plan
    if gate.baseline is None:
        return plan.but(cases="realistic")
    if Path(plan.baseline or "").is_dir() and (earlier := StoredRun.at(Path(plan.baseline or ""))):
        seed = plan.seed if "seed" in plan.model_fields_set else earlier.plan.seed
        return plan.but(cases=earlier.plan.cases or CATALOG, seed=seed)
    return plan.but(cases=_source_of(gate.baseline))


def _fewest_draws(gate: Gate) -> int:
    most = planning.most_draws(gate.limits, gate.margins, 1)
    return round(planning.mean_draws(gate.limits, gate.margins, most, 0.0))


def _source_of(table: pd.DataFrame) -> str:
    """The shipped cases that a table's episodes are of."""
    for column, known in (("suite", {"realistic"}), ("study", set(shipped_studies()))):
        if names := known & set(table.get(column, ())):
            return min(names)
    return CATALOG


def baseline_pairs(gate: Gate) -> set[str] | None:
    return None if gate.baseline is None else set(gate.baseline.get("pair", ()))


def with_draws(gate: Gate, expanded: ExpandedPlan) -> ExpandedPlan:
    pairs, plan = len({case.pair for case in expanded.cases}), expanded.plan
    most = planning.most_draws(gate.limits, gate.margins, pairs)
    if gate.baseline is not None and not gate.limits:
        # Each draw needs an episode of the baseline to be set against.
        repeats = len(set(gate.baseline.get("repeat", "1")))
        most = min(most, pairs * max(1, repeats // plan.repeats))
    return replace(expanded, most_draws=plan.limit or most)


def check_baseline(gate: Gate, expanded: ExpandedPlan, warn: Warn) -> None:
    """Refuse, before anything is paid, a baseline that could settle nothing."""
    if (baseline := gate.baseline) is None:
        return
    judge, pairs = expanded.options.judge, {case.pair for case in expanded.cases}
    if judge not in set(baseline.get("judge", ())):
        raise BadInput(f"The baseline was not judged by {judge}. Use its judge as --judge.")
    for arm in dict.fromkeys(limit.arm for limit in gate.margins):
        lacking = pairs - set(baseline[baseline["arm"] == arm].get("pair", ()))
        if lacking == pairs:
            raise BadInput(
                f"The baseline has none of these cases in the {arm} arm. Give its own as --cases."
            )
        if lacking:
            warn(
                f"The baseline lacks {len(lacking):,} of these {len(pairs):,} cases in the "
                f"{arm} arm, so the change may not be settled even when all have run."
            )
