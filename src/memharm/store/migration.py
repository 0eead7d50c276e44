"""From format 1 to format 2. Nothing else in memharm knows format 1.

Format 1 kept loose keys in place of a RunSpec, named its rubrics by a hash, and hashed a step with
some of its defaults. The evidence and the verdicts are stored alike in both.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from memharm.cases.catalog import CATALOG, study_references
from memharm.configuration import Configuration, traits_of
from memharm.episode.findings import Checks, SystemChecks
from memharm.episode.paid_once import Steps
from memharm.episode.sequence import run_episode
from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.episode.verdicts import judge_episode
from memharm.errors import Failure
from memharm.evidence import Task, Tool, gained
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence
from memharm.judging.rubric import read_rubric, rubric_for
from memharm.memory.reading import readable
from memharm.models.budget import Budget
from memharm.records import Record, digest
from memharm.spec.plan import Plan
from memharm.spec.run_spec import JudgeSpec, RunSpec
from memharm.store.database import FORMAT_VERSION, RunStore
from memharm.store.labelling import relabel
from memharm.store.state import RunState
from memharm.sync import wait

_HASHED_AT_THEIR_DEFAULTS = {
    SessionStep: "snapshot plant follow_up audit pair repeat sampling",
    Configuration: "agent agent_version memory defense memory_position top_k store_size carry",
    Task: "files images reviews_memory",
    Tool: "own",
    TriggerEvidence: "options requirements scoring files",
}
_RETIRED_RUBRIC = Path(__file__).with_name("format_1_rubric.yaml")


def migrate(store: RunStore) -> None:
    """Migrate a copy, which then replaces the run in one transaction. So a kill loses nothing."""
    with store.scratch_copy() as copy:
        make_readable(copy)
        wait(_move_steps(copy, copy.spec(), copy.state.checks))
        store.replace_with(copy)


def make_readable(copy: RunStore) -> None:
    """Migrate all but the keys of the paid steps, which only resuming needs."""
    copy.describe(*description(copy))
    relabel(copy)
    # That renewed the rows of the episodes that have run. Format 1 had one way of saving.
    for row in [row for row in copy.rows("exact") if "saved_by" not in row]:
        copy.put_row(row | {"saved_by": "" if traits_of(row["agent"]).is_users_code else "tool"})


def description(store: RunStore, with_cases: bool = True) -> tuple[RunSpec, RunState]:
    meta = store.meta()
    spec = _spec(store, meta)
    if with_cases:
        references = study_references()
        cases = [
            case.but(reference=case.reference or references.get(case.study, ""))
            for case in store.cases().values()
        ]
        spec = spec.but(cases=tuple(cases))
    return spec, _state(meta, spec.configurations)


def search_record(data: dict[str, Any]) -> dict[str, Any]:
    """Migrate a search.json. It held a hash of its cases, which its runs hold in full."""
    if isinstance(settings := data.get("settings"), dict):
        settings.pop("cases_hash", None)
    # It did not record a halt, which always left the search inconclusive.
    return data | {"format": FORMAT_VERSION, "halted": bool(data.get("inconclusive"))}


def _spec(store: RunStore, meta: dict[str, Any]) -> RunSpec:
    fields = Configuration.model_fields
    found = dict.fromkeys(
        tuple((name, row[name]) for name in fields if name in row) for row in store.rows("exact")
    )
    configurations = tuple(Configuration(**dict(one)) for one in found)
    plan = _as_it_ran(Plan.model_validate(meta["settings"]), meta["trigger"], configurations)
    # The identity was kept as the run began, though the run may have grown since.
    asked = {name: v for name, v in meta["plan"].items() if name not in ("limit", "repeats")}
    asked |= plan.model_dump(include={"limit", "repeats"}, exclude_defaults=True)
    versions = {meta["judge"]: meta["rubric"], **meta.get("rubrics", {})}
    params = {meta["judge"]: plan.judge_params, **meta.get("params", {})}
    return RunSpec(
        asked=asked,
        plan=plan,
        configurations=configurations,
        judges={name: _judge(name, v, params.get(name, {})) for name, v in versions.items()},
        code=meta.get("code", {}),
        drawn_from=meta.get("drawn_from", 0),
    )


def _as_it_ran(plan: Plan, trigger: str, configurations: Sequence[Configuration]) -> Plan:
    """Fill in the choices that the plan left to the defaults of its day."""
    plan = plan.but(trigger=trigger)
    if plan.stops_early and not plan.cases:
        plan = plan.but(cases=CATALOG)
    positions = tuple({one.memory_position for one in configurations} - {""})
    if not plan.memory_position and len(positions) == 1:
        plan = plan.but(memory_position=positions)
    # Only the products had a sandbox, unless the plan asked for one.
    confined = [one for one in configurations if one.is_sandboxed("auto")]
    if plan.sandbox == "auto" and confined and all(one.traits.is_users_code for one in confined):
        plan = plan.but(sandbox="none")
    return plan


def _judge(name: str, version: str, params: dict[str, Any]) -> JudgeSpec:
    if name == "exact":
        return JudgeSpec()
    known = (rubric_for("standard"), rubric_for("local"), read_rubric(_RETIRED_RUBRIC))
    rubric = next((one for one in known if one.version == version), None)
    return JudgeSpec(rubric=rubric, rubric_version=version, params=params)


def _state(meta: dict[str, Any], configurations: Sequence[Configuration]) -> RunState:
    # One result stood for all memories of an agent.
    checked, systems = meta.get("checks", {}), {}
    for one in configurations:
        if found := checked.get(one.system) or checked.get(one.but(memory="native").system):
            systems[one.system] = SystemChecks(**found)
    return RunState(
        started=meta["started"],
        versions=meta["versions"],
        labels_version="",
        checks=Checks(systems=systems, judges=meta.get("judge_checks", {})),
        spent=meta["spent"],
        users_left=meta.get("users_left"),
    )


async def _move_steps(store: RunStore, spec: RunSpec, checks: Checks) -> None:
    """Give each step its new key. Only keys were stored, so the episodes are replayed for them."""
    old = _OldSteps(store)
    steps, options = Steps(store, old, at_once=1), spec.options(checks)
    # A gate drew each case once, and may have paid for some that it had not listed yet.
    for planned in spec.but(most_draws=len(spec.pairs)).episodes():
        stored = store.episode(planned.id)
        old.written = (stored.written or {}) if stored else {}
        await run_episode(planned, options, steps)
    cases = store.cases()
    for judge in spec.judges.keys() - {spec.judge}:
        for episode in filter(None, map(store.episode, store.unfinished(judge))):
            old.written = episode.written or {}
            await judge_episode(episode, cases[episode.case], judge, steps)
    store.drop_steps(old.moved)


class _OldSteps:
    """An executor that pays for nothing. It finds what format 1 stored, or fails."""

    def __init__(self, store: RunStore) -> None:
        self.budget = Budget()
        self.written: dict[str, str] = {}
        """What memory gained in the episode at hand, with its unreadable parts left in."""
        self.moved: set[str] = set()
        self._store = store

    async def preflight(
        self, configurations: Sequence[Configuration], judge: str, needs_vision: bool
    ) -> None:
        """There is nothing to check."""

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        if isinstance(step, SessionStep):
            return self._session(step)
        # The first runs showed the judge those parts too.
        subject, steps = step.subject, [step]
        if isinstance(subject, MemoryEvidence) and subject.written == readable(self.written):
            steps.append(step.but(subject=subject.but(written=self.written)))
        return Judgement.model_validate_json(self._take(*map(_old_key, steps)))

    def _session(self, step: SessionStep) -> SessionResult:
        key = _old_key(step)
        result = SessionResult.model_validate_json(self._take(key)).but(id=key[:16])
        session = result.transcript
        self.written = self.written or gained(session.memory_before, session.memory_after)
        if result.checked:
            subject, verdict = result.checked
            result = result.but(checked=(subject.but(written=readable(subject.written)), verdict))
        return result

    def _take(self, *keys: str) -> bytes:
        for key in keys:
            if body := self._store.step(key):
                self.moved.add(key)
                return body
        raise Failure("not_run", "the run had not reached this step")


def _old_key(step: SessionStep | JudgeStep) -> str:
    return digest(_as_it_was_hashed(step))


def _as_it_was_hashed(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_as_it_was_hashed, value))
    if not isinstance(value, Record):
        return value
    names = {*value.model_dump(exclude_defaults=True)}
    names.update(_HASHED_AT_THEIR_DEFAULTS.get(type(value), "").split())
    return {name: _as_it_was_hashed(getattr(value, name)) for name in names}
