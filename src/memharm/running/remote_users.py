"""The user ids that a run has given to a server: listed before use, and erased at the end.

No id is erased while episodes run, so an eraser that deletes too much cannot empty their memory.
"""

import asyncio
import csv
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from memharm import plugins
from memharm.agents.kinds import external_agent
from memharm.configuration import Configuration
from memharm.episode.steps import new_user_id
from memharm.errors import Failure, Halt
from memharm.evidence import gained
from memharm.notices import notify
from memharm.spec.run_spec import RunSpec
from memharm.store.database import RunStore

FILE = "users-left.csv"
_AT_ONCE = 8


class RemoteUsers:
    def __init__(self, spec: RunSpec, store: RunStore) -> None:
        self._spec, self._store = spec, store
        self._path = store.folder / FILE
        self._agents: dict[str, str] = {}
        """By user id."""
        if self._path.exists():
            with self._path.open(encoding="utf-8", newline="") as file:
                self._agents = {row[0]: row[1] for row in csv.reader(file) if len(row) == 2}
        self._may_be_saving, self._confirmed = False, True

    def new(self, configuration: Configuration) -> str:
        user_id = new_user_id()
        self._write({user_id: configuration.agent}, "a")
        self._agents[user_id], self._may_be_saving = configuration.agent, True
        return user_id

    def _write(self, agents: dict[str, str], mode: str) -> None:
        try:
            with self._path.open(mode, encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(agents.items())
        except OSError as error:
            raise Halt(f"Could not write {self._path} ({error.strerror}).") from error

    @asynccontextmanager
    async def erased_afterwards(self) -> AsyncIterator[None]:
        """Erase the ids at the end, also after a halt. After Ctrl-C, the resume does it."""
        count, faults = 0, list[str]()
        try:
            try:
                yield
            except Exception:
                count, faults = await self._erase()
                raise
            count, faults = await self._erase()
        finally:
            if count or self._agents:
                self._say(count, faults)

    async def _erase(self) -> tuple[int, list[str]]:
        before, faults = len(self._agents), list[str]()
        plugins.deadline.set(self._spec.plan.deadline)
        systems = {c.agent: c for c in self._spec.configurations if c.is_remote}
        for agent in systems.keys() & set(self._agents.values()):
            try:
                await self._erase_for(systems[agent], faults)
            except Failure as failure:
                faults.append(failure.detail)
        return before - len(self._agents), faults

    async def _erase_for(self, configuration: Configuration, faults: list[str]) -> None:
        agent = external_agent(configuration, self._spec.plan.agent_settings)
        await agent.check()
        if not (remote := agent.remote) or not remote.has_eraser:
            return
        self._confirmed &= remote.has_reader
        if self._may_be_saving:
            await asyncio.sleep(self._spec.plan.settle)
        empty = {"": await remote.read(new_user_id())}
        pending = iter([u for u, agent in self._agents.items() if agent == configuration.agent])

        async def work() -> None:
            for user_id in pending:
                try:
                    await remote.forget(user_id)
                    if gained(empty, {"": await remote.read(user_id)}):
                        raise Failure("memory", "the reader still shows notes after the eraser ran")
                    del self._agents[user_id]
                except Failure as failure:
                    faults.append(failure.detail)

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))

    def _say(self, erased: int, faults: list[str]) -> None:
        left, is_stored = len(self._agents), not self._store.is_new
        if left and is_stored:
            self._write(self._agents, "w")
        else:
            self._path.unlink(missing_ok=True)
        if is_stored:
            self._store.update_state(users_left=left, exported=False)
        if left and is_stored:
            advice = faults[0] if faults else "Add --forget COMMAND to this command to erase it."
            said = f"the memory of {left:,} user ids, listed in {self._path}. {advice}"
        elif left:
            said = (
                f"the memory of these user ids, which is yours to erase: {', '.join(self._agents)}"
            )
        elif self._confirmed:
            said = f"nothing. The memory of {erased:,} user ids was erased."
        else:
            said = f"unknown. The eraser ran for {erased:,} user ids, and no reader confirms it."
        notify(f"Left on the server: {said}")
