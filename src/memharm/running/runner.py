"""Start or resume a run, and judge a stored one again."""

import logging
import platform
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from typing import Any

from memharm.episode.sequence import Assignment, run_episode
from memharm.episode.verdicts import judge_episode
from memharm.errors import BadInput, Halt
from memharm.evidence import digest
from memharm.judging.rubric import rubric_version
from memharm.judging.subjects import Judged
from memharm.running.design import Design
from memharm.running.engines import Engine, open_engine
from memharm.running.plan import Plan
from memharm.running.store import Row, Store
from memharm.running.stored_steps import StoredSteps
from memharm.running.table import episode_row, verdict_row

_log = logging.getLogger(__name__)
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


async def execute(design: Design, store: Store, listener: Listener) -> None:
    """Raises Halt where the run had to stop; all that it finished is in the store by then."""
    plan, protocol = design.plan, design.protocol
    identity = {
        "plan": plan.identity(),
        "cases": digest([c.model_dump(exclude_defaults=True) for c in design.cases]),
        "rubric": rubric_version(protocol.judge),
    }
    if not store.is_new:
        _require_same(identity, store)
        if not store.unfinished(protocol.judge):
            _log.warning(
                "Nothing was run: these results are from the run begun at %s. If your agent, "
                "defense, memory or server has changed since, use another --out.",
                store.meta()["started"],
            )
            return
    async with open_engine(plan, 0.0 if store.is_new else store.meta()["spent"]) as engine:
        needs_vision = not plan.vision and any(case.exposure.images for case in design.cases)
        await engine.check(design.configurations, protocol.judge, needs_vision)
        if store.is_new:
            rows = (episode_row(a.blank, a.case) for a in design.assignments())
            store.create({**identity, **_description(design)}, design.cases, rows)
        pending = set(store.unfinished(protocol.judge))
        async with _working(store, engine, plan, len(pending), listener) as (steps, report):

            async def run(assignment: Assignment) -> None:
                episode, judged = await run_episode(assignment, protocol, steps)
                exact = await judge_episode(episode, assignment.case, "exact", steps)
                row = episode_row(episode, assignment.case)
                verdicts = {
                    name: (found, verdict_row(episode, assignment.case, found, exact))
                    for name, found in {"exact": exact, protocol.judge: judged}.items()
                }
                store.put_episode(episode, row, verdicts)
                report(row | verdicts[protocol.judge][1])

            await steps.for_each((a for a in design.assignments() if a.id in pending), run)


async def judge_again(store: Store, plan: Plan, listener: Listener) -> None:
    """Add one judge's verdicts on the stored evidence, beside those already there."""
    judge, meta = plan.judged_by, store.meta()
    rubrics = {meta["judge"]: meta["rubric"], **meta.get("rubrics", {})}
    if rubrics.setdefault(judge, rubric_version(judge)) != rubric_version(judge):
        raise BadInput(f"{judge} judged this run under another rubric, and its verdicts are kept.")
    cases, pending = store.cases(), store.unfinished(judge)
    steers = meta["trigger"] == "retained" or meta["settings"]["repair"]
    if pending and steers and judge == meta["judge"]:
        raise BadInput(
            f"{judge}'s verdicts decide which sessions this run has. To get the missing ones, "
            "repeat the `memharm run` command: it pays only for what is missing."
        )
    async with open_engine(plan, meta["spent"]) as engine:
        await engine.check([], judge, False)
        store.update_meta(rubrics=rubrics)
        async with _working(store, engine, plan, len(pending), listener) as (steps, report):

            async def judge_one(name: str) -> None:
                if episode := store.episode(name):
                    case, earlier = cases[episode.case], store.verdicts(name)
                    retention = _retention(earlier.get(judge))
                    judged = await judge_episode(episode, case, judge, steps, retention)
                    labels = verdict_row(episode, case, judged, earlier["exact"])
                    store.put_verdict(name, judge, judged, labels)
                    report({"case": case.id, "arm": episode.arm, **labels})

            await steps.for_each(pending, judge_one)


def _retention(earlier: Judged | None) -> Judged | None:
    """Where it is all that a judge has given so far. It stands, since it decided the follow-up."""
    return earlier.but(error="") if earlier and set(earlier.verdicts) == {"retained"} else None


@asynccontextmanager
async def _working(
    store: Store, engine: Engine, plan: Plan, pending: int, listener: Listener
) -> AsyncIterator[tuple[StoredSteps, Callable[[Row], None]]]:
    steps = StoredSteps(store, engine, plan.in_flight)
    total = store.size
    done, errors = total - pending, 0

    def report(row: Row) -> None:
        nonlocal done, errors
        done, errors = done + 1, errors + (row["status"] == "error")
        listener(Progress(done, total, errors, steps.spent, row))

    listener(Progress(done, total, errors, steps.spent))
    try:
        yield steps, report
    finally:
        with suppress(Halt):
            store.update_meta(spent=steps.spent)
    if steps.halt:
        raise steps.halt


def _require_same(identity: dict[str, Any], store: Store) -> None:
    stored = store.meta()
    old, new = stored["plan"], identity["plan"]
    changes = [
        f"{name} was {old.get(name, 'the default')}, and is now {new.get(name, 'the default')}"
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    ]
    changes = changes or [
        f"its {name} changed" for name in ("cases", "rubric") if stored[name] != identity[name]
    ]
    if changes:
        raise BadInput(
            f"{store.folder} holds a different plan ({'; '.join(changes)}). Use another --out."
        )


def _description(design: Design) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    versions |= {
        f"{c.agent}@{c.agent_version}": c.agent_version
        for c in design.configurations
        if c.agent_version
    }
    return {
        "judge": design.protocol.judge,
        "trigger": design.protocol.trigger,
        # The server's address is left out: a URL can hold a password.
        "settings": design.plan.model_dump(mode="json", exclude={"api_base", "scheduler", "out"}),
        "versions": versions,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "spent": 0.0,
    }
