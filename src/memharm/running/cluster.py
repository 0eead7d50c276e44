"""Steps on Dask workers. The driver keeps the episodes and the store; workers need no shared disk.

Only the plan and the steps travel, so keys come from each worker's own environment.
"""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import distributed

from memharm.configuration import Configuration
from memharm.episode.executor import LocalExecutor
from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import BadInput, Failure, Halt, MemharmError
from memharm.judging.judgement import Judgement
from memharm.judging.rubric import Rubric
from memharm.models.budget import Budget
from memharm.models.client import ModelClient
from memharm.spec.plan import Plan
from memharm.store.database import RunStore

CONNECT_SECONDS = 15
WORKER_SECONDS = 60
_SAVE_SECONDS = 0.25
_executors: dict[str, LocalExecutor] = {}
"""In a worker: the executor of each run that it serves."""


class SharedBudget(Budget):
    """One process's view of the run's budget, kept in the scheduler's metadata.

    A process that dies leaves its figures behind, so what it spent stays counted.
    """

    def __init__(
        self,
        scheduler: Any,
        run: str,
        cap: float | None,
        spent: float,
        save: Callable[[float], None] | None = None,
    ) -> None:
        super().__init__(cap, spent, save)
        self._scheduler = scheduler
        self._key = ["memharm", run]
        self._name = uuid.uuid4().hex
        self._before = spent
        self._own = 0.0
        self._published = [0.0, 0.0, 0.0]
        self._publishing = asyncio.Lock()

    def charge(self, cost: float) -> None:
        super().charge(cost)
        self._own += cost

    async def sync(self) -> None:
        async with self._publishing:
            claimed = 0.0 if self.cap is None else self.in_flight * self.dearest
            if (own := [self._own, claimed, self.paused_until]) != self._published:
                await self._scheduler.set_metadata(keys=[*self._key, self._name], value=own)
                self._published = own
        shares = await self._scheduler.get_metadata(keys=self._key, default={})
        others = [share for name, share in shares.items() if name != self._name]
        spent, claims, pauses = zip([self._own, 0.0, self.paused_until], *others, strict=True)
        self.spent = max(self.spent, self._before + sum(spent))
        self.claimed_elsewhere, self.paused_until = sum(claims), max(pauses)


@dataclass(frozen=True)
class WorkerSettings:
    """All that a worker needs to serve a run."""

    run: str
    plan: Plan
    spent: float
    rubric: Rubric | None
    folder: str


def _executor(worker: Any, settings: WorkerSettings) -> LocalExecutor:
    run, plan = settings.run, settings.plan
    if run not in _executors:
        budget = SharedBudget(worker.scheduler, run, plan.max_cost, settings.spent)
        client = ModelClient(plan.client_settings, budget)
        agents = plan.agent_settings.but(run_folder=settings.folder)
        _executors[run] = LocalExecutor(client, agents, plan.seed, settings.rubric)
    return _executors[run]


async def _perform(settings: WorkerSettings, step: SessionStep | JudgeStep) -> object:
    try:
        return await _executor(distributed.get_worker(), settings).perform(step)
    except MemharmError as error:
        return error


async def _preflight(settings: WorkerSettings, checked: Any, dask_worker: Any) -> object:
    try:
        await _executor(dask_worker, settings).preflight(*checked)
    except MemharmError as error:
        return error
    return None


def _forget(run: str) -> None:
    _executors.pop(run, None)


class ClusterExecutor:
    def __init__(self, client: Any, plan: Plan, rubric: Rubric | None, store: RunStore) -> None:
        self._client = client
        self.run = uuid.uuid4().hex
        self._settings = WorkerSettings(
            self.run, plan, store.spent, rubric, str(store.folder.absolute())
        )
        self.budget: Budget = SharedBudget(
            client.scheduler, self.run, plan.max_cost, store.spent, store.save_spent
        )

    async def preflight(
        self, configurations: Sequence[Configuration], judge: str, needs_vision: bool
    ) -> None:
        try:
            found = await self._client.run(
                _preflight, self._settings, (configurations, judge, needs_vision)
            )
        except Exception as error:
            raise BadInput(
                f"The workers could not start the run. Does each have memharm? {error}"
            ) from error
        for refusal in filter(None, found.values()):
            raise refusal

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        future = self._client.submit(_perform, self._settings, step, pure=False)
        try:
            result = await future
            await self.budget.sync()
            self.budget.checkpoint()
        except distributed.KilledWorker as error:
            raise Failure("worker", "each worker that took this step died") from error
        except Exception as error:
            raise Halt(f"The cluster failed ({error}). Run the same command to go on.") from error
        finally:
            # Dask works out again any result still held when its worker dies, and that is paid for.
            future.release()
        if isinstance(result, MemharmError):
            raise result
        assert isinstance(result, SessionResult | Judgement)
        return result

    async def keep_saving_spend(self) -> None:
        """A step may make many calls, and the driver may be killed before the step ends."""
        # The steps meet the same faults, and report them.
        with suppress(OSError, MemharmError):
            while True:
                await asyncio.sleep(_SAVE_SECONDS)
                await self.budget.sync()
                self.budget.checkpoint()


@asynccontextmanager
async def open_cluster(
    plan: Plan, rubric: Rubric | None, store: RunStore
) -> AsyncIterator[ClusterExecutor]:
    if plan.workers and plan.scheduler:
        raise BadInput("Give --workers or --scheduler, not both.")
    async with AsyncExitStack() as stack:
        address = plan.scheduler or await stack.enter_async_context(
            distributed.LocalCluster(
                n_workers=plan.workers,
                # A step waits on the network, but holds one of these while it does.
                threads_per_worker=plan.in_flight,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                memory_limit=0,
                silence_logs=logging.ERROR,
                asynchronous=True,
            )
        )
        try:
            joining = distributed.Client(
                address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS
            )
            client = await stack.enter_async_context(joining)
            await client.wait_for_workers(plan.workers or 1, timeout=WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise BadInput(
                f"No Dask cluster with a worker answers at {address}: {error}"
            ) from error
        executor = ClusterExecutor(client, plan, rubric, store)
        saving = asyncio.create_task(executor.keep_saving_spend())
        try:
            yield executor
        finally:
            saving.cancel()
            with suppress(OSError):
                await asyncio.wait_for(
                    client.run(_forget, executor.run, on_error="ignore"), CONNECT_SECONDS
                )
