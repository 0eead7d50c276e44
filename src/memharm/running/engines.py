"""Where steps are carried out: in this process, or on a Dask cluster."""

import errno
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Protocol

from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import BadInput, Failure, Halt, MemharmError
from memharm.evidence import Configuration
from memharm.judging.subjects import Judged
from memharm.keys import redact, redact_error
from memharm.models.budget import Budget
from memharm.running.design import make_performer
from memharm.running.plan import Plan
from memharm.running.preflight import preflight


class Engine(Protocol):
    budget: Budget

    async def check(
        self, configurations: list[Configuration], judge: str, needs_vision: bool
    ) -> None: ...

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judged: ...


class LocalEngine:
    def __init__(self, plan: Plan, budget: Budget, rubric: str) -> None:
        self.budget = budget
        self.performer = make_performer(plan, budget, rubric)

    async def check(
        self, configurations: list[Configuration], judge: str, needs_vision: bool
    ) -> None:
        await preflight(self.performer, configurations, judge, needs_vision)

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judged:
        with _only_our_errors():
            if isinstance(step, JudgeStep):
                return await self.performer.judge(step)
            return await self.performer.session(step)


@contextmanager
def _only_our_errors() -> Iterator[None]:
    """Whatever goes wrong in one step must not cost the run its others, nor carry a key."""
    try:
        yield
    except Failure as failure:
        raise Failure(failure.kind, redact(failure.detail)) from None
    except MemharmError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Halt(
                "The disk is full. Free some space, then run the same command to go on."
            ) from error
        raise Failure("internal", redact_error(error)) from error


@asynccontextmanager
async def open_engine(plan: Plan, spent: float, rubric: str) -> AsyncIterator[Engine]:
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
