"""Run the episodes of a specification that its store still lacks."""

import platform
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from importlib import metadata

from memharm.agents.versions import unchanged
from memharm.episode.findings import Checks
from memharm.episode.paid_once import Steps
from memharm.episode.sequence import PlannedEpisode, run_episode
from memharm.gating.gate import Gate
from memharm.judging import exact
from memharm.memory.mem0_graph import backend as mem0_graph
from memharm.notices import notify
from memharm.running.checks import check_run
from memharm.running.executors import open_executor
from memharm.running.leftovers import inbox_swept
from memharm.running.loop import EndedEpisode, EpisodeLoop, Listener, Progress
from memharm.running.pending import PendingEpisodes, first_rows
from memharm.running.remote_users import RemoteUsers
from memharm.spec.run_spec import RunSpec
from memharm.store.database import RunStore
from memharm.store.labelling import relabel
from memharm.store.rows import rows_of
from memharm.store.state import RunState

_PACKAGES = ("memharm", "litellm", "xllamacpp", "fastembed", "mem0ai", "mcp")
_MAY_GROW = ("limit", "repeats", "until", "baseline", "margin")


async def execute(
    spec: RunSpec,
    store: RunStore,
    listener: Listener,
    gate: Gate | None = None,
    proved: Checks | None = None,
) -> None:
    """Begin or resume a run. Raises Halt where it had to stop; all that it paid for is stored.

    `proved` holds the checks of an earlier run of these configurations, which stand.
    """
    users, plan = RemoteUsers(spec, store), spec.plan
    async with users.erased_afterwards(), inbox_swept(spec, store.folder):
        if not store.is_new and not _resume(spec, store, gate):
            return
        async with open_executor(plan, spec.rubric(spec.judge), store) as executor:
            steps = Steps(store, executor, plan.in_flight, users.new)
            await executor.preflight(spec.configurations, spec.judge, spec.needs_vision)
            known = (proved or Checks()) if store.is_new else store.state.checks
            _record(spec, store, await check_run(spec, steps, known), steps.budget.spent)
            if store.state.checks.has_shared_inbox:
                steps = Steps(store, executor, 1, users.new)
            store.update_state(under_way=True)
            await _run_episodes(spec, store, steps, listener, gate)
            store.update_state(under_way=False)


async def _run_episodes(
    spec: RunSpec, store: RunStore, steps: Steps, listener: Listener, gate: Gate | None
) -> None:
    pending, options = PendingEpisodes(spec, store, gate), spec.options(store.state.checks)
    judge = spec.judge

    async def run(planned: PlannedEpisode) -> EndedEpisode:
        episode, judged = await run_episode(planned, options, steps)
        checked = options.checks.of(planned.configuration)
        row, verdicts = rows_of(episode, planned.case, {judge: judged}, checked)
        save = partial(store.put_episode, episode, row, verdicts)
        return EndedEpisode(
            row | verdicts[judge][1],
            failed_before=store.has_verdict(episode.id, judge),
            save=partial(pending.count, planned, save),
        )

    start = Progress(pending.done, spec.size, may_stop_early=bool(gate))
    # What runs ahead of a slow episode is paid for, and wasted if that one settles the gate.
    ahead = 2 * spec.plan.in_flight if gate else None
    await EpisodeLoop(run, steps, listener, start, ahead).run(pending, store)


def _resume(spec: RunSpec, store: RunStore, gate: Gate | None) -> bool:
    """Give a stored run what its plan has gained, and say whether it has work left."""
    stored, state = store.spec(with_cases=False), store.state
    grows = stored.is_outgrown_by(spec.plan)
    has_work = grows or state.checks.has_failure or any(PendingEpisodes(spec, store, gate))
    if has_work:
        stored.require_same_conditions(spec.plan)
    plan = stored.plan.but(**{name: getattr(spec.plan, name) for name in _MAY_GROW})
    if plan != stored.plan:
        grown = stored.but(plan=plan, asked=spec.asked, cases=spec.cases)
        store.grow(grown, first_rows(spec, state.checks))
    store.update_state(named_version=spec.plan.agent_version or state.named_version)
    if not has_work:
        store.update_state(under_way=False)
        notify(
            f"Nothing was run: these results are from the run begun at {state.started}. To start "
            "afresh, use another --out."
        )
    return has_work


def _record(spec: RunSpec, store: RunStore, checks: Checks, spent: float) -> None:
    """Store what the checks found. A new run is begun only now that it has passed them."""
    if store.is_new:
        state = RunState(
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            versions=_versions(spec),
            labels_version=exact.VERSION,
            checks=checks,
            spent=spent,
        )
        code = unchanged(spec.code, spec.plan.plan_folder)
        store.create(spec.but(code=code), state, first_rows(spec, checks))
    elif checks != store.state.checks:
        store.update_state(checks=checks, labels_version="", exported=False)
        relabel(store)


def _versions(spec: RunSpec) -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    if "mem0-graph" in (spec.plan.memory or ()):
        versions["mem0ai of mem0-graph"] = mem0_graph.VERSION
    agents = sorted({(one.agent, one.agent_version) for one in spec.configurations})
    return versions | {f"{name}@{version}": version for name, version in agents if version}
