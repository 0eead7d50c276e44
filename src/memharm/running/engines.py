"""Where steps are carried out: in this process, or on a Dask cluster."""

import errno
from typing import Protocol

from memharm.configuration import Configuration
from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import Failure, Halt, MemharmError
from memharm.judging.judgement import Judgement
from memharm.keys import redact, redact_error
from memharm.models.budget import Budget
from memharm.running.preflight import preflight
from memharm.spec.expansion import make_executor
from memharm.spec.plan import Plan


class Engine(Protocol):
    budget: Budget

    async def check(
        self, configurations: list[Configuration], judge: str, needs_vision: bool
    ) -> None: ...

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement: ...


class LocalEngine:
    def __init__(self, plan: Plan, budget: Budget, rubric: str) -> None:
        self.budget = budget
        self.executor = make_executor(plan, budget, rubric)

    async def check(
        self, configurations: list[Configuration], judge: str, needs_vision: bool
    ) -> None:
        await preflight(self.executor, configurations, judge, needs_vision)

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        """Whatever goes wrong in one step must not cost the run its others, nor carry a key."""
        try:
            if isinstance(step, JudgeStep):
                return await self.executor.judge(step.judge, step.subject)
            return await self.executor.session(step)
        except Failure as failure:
            raise Failure(failure.kind, redact(failure.detail)) from None
        except MemharmError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise Halt("The disk is full. Free some space, then run again to go on.") from error
            raise Failure("internal", redact_error(error)) from error
