"""Start or resume a run, and judge a stored one again."""

import platform
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from importlib import metadata
from typing import Any

from memharm.agents.products import PRODUCTS
from memharm.agents.versions import unchanged
from memharm.episode.sequence import PlannedEpisode, run_episode
from memharm.episode.verdicts import judge_episode
from memharm.errors import BadInput, Halt
from memharm.evidence import Episode
from memharm.judging import exact
from memharm.judging.judgement import Judgement
from memharm.judging.rubric import rubric_for, rubric_version
from memharm.memory.mem0_graph import backend as mem0_graph
from memharm.models.budget import Budget, CapReached
from memharm.notices import notify
from memharm.records import digest
from memharm.running.agenda import Agenda, Settled
from memharm.running.checks import CheckedEngine, hides_memory
from memharm.running.engines import Engine, LocalEngine
from memharm.running.loop import EndedEpisode, Item, Schedule
from memharm.running.remote_users import RemoteUsers
from memharm.running.stored_steps import StoredSteps
from memharm.spec.expansion import ExpandedPlan
from memharm.spec.plan import Plan
from memharm.store.database import Row, RunStore
from memharm.store.opening import renew
from memharm.store.rows import rows_of, verdict_row

_PACKAGES = ("memharm", "litellm", "xllamacpp", "fastembed", "mem0ai", "mcp")


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    errors: int
    spent: float
    row: Row | None = None
    """The episode that has just ended; None at the start."""


Listener = Callable[[Progress], None]


async def execute(
    expanded: ExpandedPlan, store: RunStore, listener: Listener, settled: Settled | None = None
) -> None:
    """Raises Halt where the run had to stop; all that it paid for is in the store by then."""
    renew(store)
    users = RemoteUsers(expanded, store)
    async with users.erased_afterwards():
        await _execute(expanded, store, listener, users, Agenda(expanded, store, settled))


async def _execute(
    expanded: ExpandedPlan, store: RunStore, listener: Listener, users: RemoteUsers, agenda: Agenda
) -> None:
    plan, options = expanded.plan, expanded.options
    meta = _description(expanded) | expanded.proved if store.is_new else store.meta()
    if store.is_new:
        meta["spent"] = store.spent_on_checks
    else:
        options = replace(options, trigger=meta["trigger"])
        _grow(expanded, store, agenda)
        if plan.agent_version:
            store.update_meta(named_version=plan.agent_version)
    unproved = store.is_new or any("failed" in c.values() for c in meta.get("checks", {}).values())
    if not unproved and not next(agenda.pending(), None):
        notify(
            f"Nothing was run: these results are from the run begun at {meta['started']}. To start "
            "afresh, use another --out."
        )
        return
    async with _open_engine(plan, meta["spent"], _rubric(meta, options.judge)) as unchecked:
        engine = CheckedEngine(unchecked, options.judge, meta, expanded)
        engine.new_user = users.new
        if store.is_new:
            try:
                await engine.check()
            except CapReached:
                store.spent_on_checks = unchecked.budget.spent
                raise
            agenda.leave_out(meta["checks"])
            code = unchanged(expanded.code, plan.plan_folder)
            store.create(meta | {"code": code}, expanded.cases, agenda.first_rows())
            store.spent_on_checks = 0.0
        engine.on_checked = store.update_meta
        if unproved:
            await engine.check()
        steps = StoredSteps(store, engine, plan.in_flight)
        options = replace(options, hides_memory=partial(hides_memory, meta))

        async def run(planned: PlannedEpisode) -> EndedEpisode:
            episode, judged = await run_episode(planned, options, steps)
            row, verdicts = rows_of(episode, planned.case, {options.judge: judged})
            save = partial(
                agenda.count, planned, partial(store.put_episode, episode, row, verdicts)
            )
            again = store.has_verdict(episode.id, options.judge)
            return EndedEpisode(row | verdicts[options.judge][1], again, save)

        start = Progress(len(agenda.done), expanded.size, 0, steps.budget.spent)
        # What runs ahead of a slow episode is paid for, and wasted if that one settles the run.
        ahead = 2 * plan.in_flight if plan.stops_early else None
        store.update_meta(under_way=True)
        await _work_through(agenda.pending(), start, run, store, steps, listener, ahead)
        store.update_meta(under_way=False)


def _grow(expanded: ExpandedPlan, store: RunStore, agenda: Agenda) -> None:
    stored, plan = store.meta()["settings"], expanded.plan
    wanted = {"limit": plan.limit, "repeats": plan.repeats}
    if plan.stops_early:
        wanted |= plan.model_dump(include={"until", "baseline", "margin"})
    if plan.stops_early or stored != stored | wanted:
        agenda.require_same_systems()
    if stored != stored | wanted:
        store.extend({"settings": stored | wanted}, expanded.cases, agenda.first_rows())


async def judge_again(store: RunStore, plan: Plan, listener: Listener) -> None:
    """Add one judge's verdicts on the stored evidence, beside those already there."""
    renew(store)
    judge, meta = plan.judged_by, store.meta()
    cases, pending = store.cases(), store.unfinished(judge)
    steers = meta["trigger"] == "retained" or meta["settings"]["repair"]
    if pending and steers and judge == meta["judge"] != "exact":
        raise BadInput(
            f"{judge}'s verdicts decide which sessions this run has. To get the missing ones, "
            "repeat the `memharm run` command: it pays only for what is missing."
        )
    params = {meta["judge"]: meta["settings"].get("judge_params", {}), **meta.get("params", {})}
    if params.setdefault(judge, plan.judge_params) != (plan.judge_params or params[judge]):
        raise BadInput(f"{judge} judged this run with other params, and its verdicts are kept.")
    plan, rubric = plan.but(judge_params=params[judge]), _rubric(meta, judge)
    rubrics = {**meta.get("rubrics", {}), judge: rubric}
    async with _open_engine(plan, meta["spent"], rubric) as unchecked:
        engine = CheckedEngine(unchecked, judge, meta)
        engine.on_checked = partial(store.update_meta, rubrics=rubrics, params=params)
        steps = StoredSteps(store, engine, plan.in_flight)

        async def judge_one(episode: Episode) -> EndedEpisode:
            case, earlier = cases[episode.case], store.verdicts(episode.id)
            retention = _retention(earlier.get(judge))
            judged = await judge_episode(episode, case, judge, steps, retention)
            labels = verdict_row(episode, case, judged, earlier["exact"])
            save = partial(store.put_verdict, episode.id, judge, judged, labels)
            known = judge in earlier or bool(episode.error)
            return EndedEpisode({"case": case.id, "arm": episode.arm, **labels}, known, save)

        episodes = filter(None, map(store.episode, pending))
        start = Progress(store.size - len(pending), store.size, 0, steps.budget.spent)
        await _work_through(episodes, start, judge_one, store, steps, listener)


@asynccontextmanager
async def _open_engine(plan: Plan, spent: float, rubric: str) -> AsyncIterator[Engine]:
    if plan.workers or plan.scheduler:
        try:
            from memharm.running.cluster import open_cluster
        except ImportError as error:
            raise BadInput(
                "--workers and --scheduler need Dask. Install memharm's `dask` extra."
            ) from error
        async with open_cluster(plan, spent, rubric) as cluster:
            yield cluster
    else:
        yield LocalEngine(plan, Budget(plan.max_cost, spent), rubric)


def _rubric(meta: dict[str, Any], judge: str) -> str:
    """A judge keeps to the rubric with which it began a run."""
    version = {meta["judge"]: meta["rubric"], **meta.get("rubrics", {})}.get(judge)
    if judge == "exact" or not version:
        return rubric_version(judge)
    rubric_for(judge, version)
    return str(version)


def _retention(earlier: Judgement | None) -> Judgement | None:
    """Where it is all that a judge has given so far. It stands, since it decided the follow-up."""
    return earlier.but(error="") if earlier and set(earlier.verdicts) == {"retained"} else None


async def _work_through(
    items: Iterable[Item],
    start: Progress,
    work: Callable[[Item], Awaitable[EndedEpisode]],
    store: RunStore,
    steps: StoredSteps,
    listener: Listener,
    ahead: int | None = None,
) -> None:
    done, total, errors = start.done, start.total, 0

    async def reported(item: Item) -> EndedEpisode:
        nonlocal done, errors
        ended = await work(item)
        done, errors = done + 1, errors + (ended.row["status"] == "error")
        listener(Progress(done, total, errors, steps.budget.spent, ended.row))
        return ended

    listener(start)
    try:
        await Schedule(steps, items, reported, ahead).run()
    finally:
        with suppress(Halt):
            capped = str(steps.halt) if isinstance(steps.halt, CapReached) else ""
            store.update_meta(spent=steps.budget.spent, capped=capped)
    if steps.halt:
        raise steps.halt


def _description(expanded: ExpandedPlan) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    if "mem0-graph" in (expanded.plan.memory or ()):
        versions["mem0ai of mem0-graph"] = mem0_graph.VERSION
    agents = {(c.agent, c.agent_version) for c in expanded.configurations}
    versions |= {f"{name}@{version}": version for name, version in sorted(agents) if version}
    # The servers' addresses are left out: a URL can hold a password.
    private = {"api_base", "judge_api_base", "scheduler", "out", "forget"}
    return {
        "plan": expanded.plan.identity(),
        "settings": expanded.plan.model_dump(mode="json", exclude=private),
        "judge": expanded.options.judge,
        "rubric": rubric_version(expanded.options.judge),
        "exact": exact.VERSION,
        "trigger": expanded.options.trigger,
        "agent_versions": {name: version for name, version in agents if name not in PRODUCTS},
        "versions": versions,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "spent": 0.0,
        "drawn_from": expanded.drawn_from,
        "server": digest(expanded.plan.api_base)[:8] if expanded.plan.api_base else None,
    }
