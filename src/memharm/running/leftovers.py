"""Take out of the team's inbox what a run has left there, or else tell the user what is left."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from memharm import plugins
from memharm.agents.external.inbox import LEDGER
from memharm.agents.kinds import external_agent
from memharm.notices import notify
from memharm.spec.run_spec import RunSpec


@asynccontextmanager
async def inbox_swept(spec: RunSpec, folder: Path) -> AsyncIterator[None]:
    """Sweep before the work, for a run that was killed, and after it, however it ends."""
    await _sweep(spec, folder)
    try:
        yield
    finally:
        await _sweep(spec, folder)


async def _sweep(spec: RunSpec, folder: Path) -> None:
    ledger, reason = folder / LEDGER, "The same command tries again."
    try:
        if any(ledger.glob("*.json")) and spec.configurations[0].traits.is_users_code:
            plugins.deadline.set(spec.plan.deadline)
            settings = spec.plan.agent_settings.but(run_folder=str(folder))
            agent = external_agent(spec.configurations[0], settings)
            await agent.check()
            if agent.inbox and (failures := await agent.inbox.sweep()):
                reason = f"{failures[0].detail}\n{reason}"
    finally:
        with suppress(OSError):
            ledger.rmdir()
        if left := len(list(ledger.glob("*.json"))):
            notify(
                f"Planted documents that may still be in your inbox: {left:,}. Each has a file "
                f"in {ledger}. {reason}"
            )
