"""Each step is paid for once: it is looked up by the hash of its inputs, and stored when done."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import Halt, MemharmError
from memharm.evidence import Usage, digest
from memharm.judging.subjects import Judged
from memharm.running.engines import Engine
from memharm.running.store import Store

Result = TypeVar("Result", SessionResult, Judged)
Item = TypeVar("Item")


class StoredSteps:
    def __init__(self, store: Store, engine: Engine, concurrency: int) -> None:
        self.halt: Halt | None = None
        self._store = store
        self._engine = engine
        self._concurrency = concurrency
        self._slots = asyncio.Semaphore(concurrency)
        self._running: dict[str, asyncio.Task[Any]] = {}
        self._usage = Usage(**store.meta().get("usage", {}))

    @property
    def spent(self) -> float:
        return self._engine.budget.spent

    async def session(self, step: SessionStep) -> SessionResult:
        return await self._result(step, SessionResult)

    async def judge(self, step: JudgeStep) -> Judged:
        return await self._result(step, Judged)

    async def _result(self, step: SessionStep | JudgeStep, kind: type[Result]) -> Result:
        key = digest(step)
        if key not in self._running:
            if stored := self._store.step(key):
                return kind.model_validate_json(stored)
            self._running[key] = asyncio.create_task(self._perform(key, step))
        result: Result = await self._running[key]
        return result

    async def _perform(self, key: str, step: SessionStep | JudgeStep) -> SessionResult | Judged:
        try:
            async with self._slots:
                if self.halt:
                    raise self.halt
                result = await self._engine.perform(step)
            self._usage = Usage.total([self._usage, result.usage])
            self._store.put_step(key, result, spent=self.spent, usage=self._usage.model_dump())
            return result
        finally:
            del self._running[key]

    async def for_each(
        self, items: Iterable[Item], work: Callable[[Item], Awaitable[None]]
    ) -> None:
        """Work through the items until they end or a Halt comes; steps in flight then finish."""
        queue = iter(items)

        async def worker() -> None:
            for item in queue:
                try:
                    await work(item)
                except MemharmError as error:
                    self.halt = self.halt or Halt(str(error))
                if self.halt:
                    return
                await asyncio.sleep(0)

        # Episodes that wait on a shared step hold no slot, so spare ones keep the slots full.
        workers = self._concurrency * 3 if self._concurrency > 1 else 1
        with _collecting_seldom():
            async with asyncio.TaskGroup() as group:
                for _ in range(workers):
                    group.create_task(worker())


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Calls in flight outlive the collector's young passes, which cost an eighth of the CPU."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 2, 4)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
