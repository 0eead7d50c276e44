"""Open the place where a plan's steps are carried out: this process, or a Dask cluster."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from memharm.episode.executor import LocalExecutor
from memharm.episode.steps import Executor
from memharm.errors import BadInput
from memharm.judging.rubric import Rubric
from memharm.models.budget import Budget
from memharm.models.client import ModelClient
from memharm.spec.plan import Plan
from memharm.store.database import RunStore


@asynccontextmanager
async def open_executor(
    plan: Plan, rubric: Rubric | None, store: RunStore
) -> AsyncIterator[Executor]:
    """What it spends is added to the store's total as it goes."""
    if not (plan.workers or plan.scheduler):
        budget = Budget(plan.max_cost, store.spent, store.save_spent)
        client = ModelClient(plan.client_settings, budget)
        settings = plan.agent_settings.but(run_folder=str(store.folder.absolute()))
        yield LocalExecutor(client, settings, plan.seed, rubric)
        return
    try:
        from memharm.running.cluster import open_cluster
    except ImportError as error:
        raise BadInput(
            "--workers and --scheduler need Dask. Install memharm's `dask` extra."
        ) from error
    async with open_cluster(plan, rubric, store) as cluster:
        yield cluster
