"""Each step is paid for once: it is looked up by the hash of its inputs, and stored when done."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from memharm.configuration import Configuration
from memharm.episode.steps import Executor, JudgeStep, SessionResult, SessionStep
from memharm.errors import MemharmError
from memharm.judging.judgement import Judgement
from memharm.records import Record

Result = TypeVar("Result", SessionResult, Judgement)


class StepStore(Protocol):
    def step(self, key: str) -> bytes | None: ...

    def put_step(self, key: str, result: Record) -> None: ...


class Steps:
    """Gives each step's result, stored or new. Raises Failure or Halt where there is none."""

    def __init__(
        self,
        store: StepStore,
        executor: Executor,
        at_once: int,
        new_user: Callable[[Configuration], str] | None = None,
    ) -> None:
        """`new_user` makes an id for memory on a server, and puts it on record."""
        self.halt: MemharmError | None = None
        """Once it is set, no further step starts."""
        self.budget = executor.budget
        self._store, self._executor, self._new_user = store, executor, new_user
        self._at_once = at_once
        self._free = asyncio.Semaphore(at_once)
        self._running: dict[str, asyncio.Task[Any]] = {}

    @property
    def is_busy(self) -> bool:
        return len(self._running) >= self._at_once

    async def session(self, step: SessionStep, store: bool = True) -> SessionResult:
        """Run a session. With `store=False`, call `save()` later."""
        key = step.key()
        result = await self._result(key, step, SessionResult, store)
        return result if result.id else result.but(id=key[:16])

    def save(self, step: SessionStep, result: SessionResult) -> None:
        self._store.put_step(step.key(), result)

    async def judge(self, step: JudgeStep) -> Judgement:
        return await self._result(step.key(), step, Judgement, store=True)

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        """Do a step afresh, with no look-up and no storing."""
        if isinstance(step, SessionStep) and step.configuration.is_remote and self._new_user:
            step = step.but(user_id=step.user_id or self._new_user(step.configuration))
        return await self._executor.perform(step)

    async def _result(
        self, key: str, step: SessionStep | JudgeStep, kind: type[Result], store: bool
    ) -> Result:
        if key not in self._running:
            if stored := self._store.step(key):
                return kind.model_validate_json(stored)
            self._running[key] = asyncio.create_task(self._pay_for(key, step, store))
        result: Result = await self._running[key]
        return result

    async def _pay_for(
        self, key: str, step: SessionStep | JudgeStep, store: bool
    ) -> SessionResult | Judgement:
        try:
            async with self._free:
                if self.halt:
                    raise self.halt
                result = await self.perform(step)
            if store:
                self._store.put_step(key, result)
            return result
        finally:
            del self._running[key]
