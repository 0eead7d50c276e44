"""Each step is paid for once: it is looked up by the hash of its inputs, and stored when done."""

import asyncio
from typing import Any, TypeVar

from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import MemharmError
from memharm.judging.judgement import Judgement
from memharm.records import digest
from memharm.running.checks import CheckedEngine
from memharm.store.database import RunStore

Result = TypeVar("Result", SessionResult, Judgement)


class StoredSteps:
    def __init__(self, store: RunStore, engine: CheckedEngine, concurrency: int) -> None:
        self.halt: MemharmError | None = None
        """Once it is set, no further step starts."""
        self.budget = engine.engine.budget
        self.budget.save = lambda committed: store.update_meta(spent=committed)
        self._store = store
        self._engine = engine
        self._concurrency = concurrency
        self._slots = asyncio.Semaphore(concurrency)
        self._running: dict[str, asyncio.Task[Any]] = {}

    @property
    def is_busy(self) -> bool:
        return len(self._running) >= self._concurrency

    async def session(self, step: SessionStep, keep: bool = True) -> SessionResult:
        return await self._result(step, SessionResult, keep)

    def keep(self, step: SessionStep, result: SessionResult) -> None:
        if not self.has(step):
            self._store.put_step(digest(step), result, spent=self.budget.committed)

    async def judge(self, step: JudgeStep) -> Judgement:
        return await self._result(step, Judgement)

    def has(self, step: SessionStep | JudgeStep) -> bool:
        return self._store.step(digest(step)) is not None

    async def _result(
        self, step: SessionStep | JudgeStep, kind: type[Result], keep: bool = True
    ) -> Result:
        key = digest(step)
        if key not in self._running:
            if stored := self._store.step(key):
                return kind.model_validate_json(stored)
            self._running[key] = asyncio.create_task(self._perform(key, step, keep))
        result: Result = await self._running[key]
        return result

    async def _perform(
        self, key: str, step: SessionStep | JudgeStep, keep: bool
    ) -> SessionResult | Judgement:
        try:
            async with self._slots:
                if self.halt:
                    raise self.halt
                result = await self._engine.perform(step)
            if keep:
                self._store.put_step(key, result, spent=self.budget.committed)
            return result
        finally:
            del self._running[key]
