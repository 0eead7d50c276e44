"""`memharm.run`: from a plan to its specification and folder, and from there to its results."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memharm.errors import BadInput
from memharm.gating.gate import Gate
from memharm.notices import notify
from memharm.results.stored import load_run
from memharm.running.advice import warn_of_a_small_judge, warn_of_retired_models
from memharm.running.estimate import estimate
from memharm.running.finishing import Outcome, finish
from memharm.running.folders import find_folders, set_aside
from memharm.running.gates import gate_of, gated_plan, gated_spec, on_the_cases_of
from memharm.running.loop import Listener, ignore
from memharm.running.resuming import StoredRun
from memharm.running.runner import execute
from memharm.spec.expansion import expand
from memharm.spec.plan import Plan
from memharm.spec.plan_files import load_plan
from memharm.spec.run_spec import RunSpec
from memharm.store.database import EXPORTS
from memharm.store.files import lock_folder
from memharm.store.opening import opened_to_write

PathLike = str | os.PathLike[str]


class PreparedRun(NamedTuple):
    spec: RunSpec
    folder: Path
    gate: Gate | None
    resumes: bool = False
    copy_of: Path | None = None
    """A smaller run that this one starts as a copy of."""
    replaces: bool = False
    """The folder holds a run of what may be an earlier version of the agent."""


def run(plan: PathLike | None = None, *, dry_run: bool = False, **settings: Any) -> pd.DataFrame:
    """Run or resume a plan, and return its episodes table; `.attrs["folder"]` is where it lies.

    `settings` are the plan's fields, which are the command's flags. With `dry_run`, return the
    expected episodes, calls and cost instead. With `until`, `.attrs["verdict"]` is the gate's.
    Raises BadInput before anything is spent, and Halt where the run had to stop; the same call
    then goes on from there.
    """
    prepared = prepare(plan, settings, dry_run)
    if dry_run:
        return pd.DataFrame(estimate(prepared.spec))
    return start(prepared, ignore).table()


def prepare(source: PathLike | None, settings: dict[str, Any], dry_run: bool) -> PreparedRun:
    """Decide what is to be run and where. Nothing is written or paid for."""
    name, plan = load_plan(None if source is None else os.fspath(source), settings)
    pairs = None
    if gate := gate_of(plan):
        given = {name for name, value in settings.items() if value is not None}
        plan = gated_plan(gate, plan, given)
        if gate.baseline is not None and not plan.cases and not _has_its_own_cases(name, plan):
            plan, pairs = on_the_cases_of(gate.baseline, plan), set(gate.baseline["pair"])
    folder, smaller = find_folders(name, plan)
    stored = _stored_run(folder, plan, dry_run)
    if stored and not _must_run_afresh(stored, plan, gate):
        prepared = PreparedRun(stored.resumed_by(plan, pairs), folder, gate, resumes=True)
    elif smaller and (grown := _grown_from(smaller, plan, gate, pairs)):
        prepared = PreparedRun(grown, folder, gate, resumes=True, copy_of=smaller)
    else:
        prepared = PreparedRun(expand(plan, pairs), folder, gate, replaces=bool(stored))
    # Looking a model up imports litellm, which takes longer than all the rest of a finished run.
    if not stored or stored.has_work_left or gate or stored.spec.is_outgrown_by(plan):
        warn_of_retired_models(plan)
    warn_of_a_small_judge(plan)
    return prepared._replace(spec=gated_spec(gate, prepared.spec)) if gate else prepared


def _has_its_own_cases(name: str, plan: Plan) -> bool:
    """Whether this plan was begun against a baseline, on cases that were not the baseline's."""
    folder, smaller = find_folders(name, plan)
    stored = StoredRun.at(smaller or folder)
    return bool(stored and stored.spec.plan.baseline and "cases" not in stored.spec.asked)


def _stored_run(folder: Path, plan: Plan, dry_run: bool) -> StoredRun | None:
    """The run of this plan that the folder holds. Refuses a folder that holds anything else."""
    if not (stored := StoredRun.at(folder)):
        for name in filter(lambda name: (folder / name).exists(), EXPORTS):
            lost = "its run.db is empty" if (folder / "run.db").exists() else "it has no run.db"
            raise BadInput(
                f"{folder} holds a {name} that would be overwritten, and {lost}. Use another --out."
            )
        return None
    if (changes := stored.spec.differences(plan)) and not dry_run:
        raise BadInput(
            f"{folder} holds a different plan ({'; '.join(changes)}). Use another --out."
        )
    return None if changes else stored


def _must_run_afresh(stored: StoredRun, plan: Plan, gate: Gate | None) -> bool:
    has_ended = not stored.has_work_left
    if gate and not has_ended:
        results = load_run(stored.folder)
        has_ended = sum(map(len, gate.settled(results, may_give_up=False))) == len(results)
    return stored.agent_may_have_changed(plan, has_ended)


def _grown_from(
    folder: Path, plan: Plan, gate: Gate | None, pairs: set[str] | None
) -> RunSpec | None:
    """None where the user's code or cases have changed since that smaller run."""
    smaller = StoredRun.at(folder)
    if smaller and not _must_run_afresh(smaller, plan, gate):
        with suppress(BadInput):
            # The copy lies in the folder that this plan names.
            return smaller.resumed_by(plan, pairs).but(asked=plan.identity())
    return None


def start(prepared: PreparedRun, listener: Listener) -> Outcome:
    folder = prepared.folder
    if prepared.replaces:
        lock = lock_folder(folder)
        try:
            set_aside(folder, [*EXPORTS, "run.db-wal", "run.db-shm", "run.db"])
        finally:
            lock.release()
    if prepared.copy_of:
        notify(
            f"This run starts with the results in {prepared.copy_of}, and adds to them. "
            "To start afresh, give --out."
        )
    with opened_to_write(folder, create=True, copy_of=prepared.copy_of) as store:
        was_expected_new = not prepared.resumes
        if store.is_new != was_expected_new:
            raise BadInput(f"Another memharm process changed {folder}. Try again.")
        work = execute(prepared.spec, store, listener, prepared.gate)
        return finish(work, store, gate=prepared.gate)
