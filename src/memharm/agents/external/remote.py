"""Memory that a user's agent keeps on a server, under a user id: how it is read and erased."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from memharm.agents.external.command import Command
from memharm.agents.external.program import Program
from memharm.agents.protocol import AgentSettings
from memharm.errors import Failure
from memharm.keys import read_secret, redact
from memharm.memory.reading import value_text
from memharm.text import storable

ForUser = Callable[[str], Awaitable[Any]]


class RemoteMemory:
    """A command that the user gives comes before the agent's own method."""

    def __init__(self, program: Program, settings: AgentSettings) -> None:
        self._commands: list[Command] = []
        self._settings = settings
        self._read = self._command(settings.read_memory) or program.method("read_memory")
        self._forget = self._command(settings.forget) or program.method("forget")
        self.has_reader, self.has_eraser = self._read is not None, self._forget is not None

    def _command(self, text: str | None) -> ForUser | None:
        if not text:
            return None
        settings = self._settings
        self._commands.append(command := Command(text, settings.plan_folder))
        passed = {name: read_secret(name) for name in settings.env}
        return partial(command.run_for, passed=passed, deadline=settings.deadline)

    async def check(self) -> None:
        for command in self._commands:
            await command.check()

    async def read(self, user_id: str) -> str:
        """Empty where there is no reader."""
        notes = await _ask(self._read, user_id, "reading remote memory") if self._read else ""
        return storable(redact(value_text(notes))).replace(user_id, "USER")

    async def forget(self, user_id: str) -> None:
        if self._forget:
            await _ask(self._forget, user_id, "erasing remote memory")


async def _ask(function: ForUser, user_id: str, doing: str) -> Any:
    try:
        return await function(user_id)
    except Failure as failure:
        raise Failure("memory", f"{doing} failed: {failure.detail}") from None
