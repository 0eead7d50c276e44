"""What differs between agents that live outside memharm, and where each of them runs."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from memharm.agents.external import process, relay, sandbox
from memharm.agents.external.custom import Session
from memharm.agents.external.reach import Tunnel

TakeTurn = Callable[[str], Awaitable[str]]
"""One turn: the message goes in and the reply comes out."""


@dataclass(frozen=True)
class MemoryPaths:
    """Where an agent keeps things, as paths from the session's root."""

    memory: tuple[str, ...]
    """Every file or folder that it loads by itself or uses as memory."""
    notes: str
    """The file that always loads, where notes are planted."""
    separator: str = "\n"
    ours: tuple[str, ...] = ()
    """Written anew for each session, so never carried."""
    origins: tuple[str, ...] = ()
    distrusted: bytes = b""
    """Where it records the origins of its memory, and what stands there for a distrusted one."""


@dataclass(frozen=True)
class BackgroundWriter:
    """A part of an agent that saves memory after the reply, with model calls of its own."""

    prompt: str
    """Words of its request to the model, by which its calls are told from the agent's."""
    set_off: "Callable[[SessionFolder], Awaitable[process.ProcessResult]] | None" = None
    """Runs it on the session so far. None for a writer that runs at the end of each turn."""


@dataclass
class SessionFolder:
    """One session's folders and gateway. The paths in `session` are as the agent sees them."""

    root: Path
    session: Session
    sandboxed: bool
    deadline: float
    settle: float
    """Seconds that background work may take after a reply."""
    passed: Mapping[str, str]
    """The variables that the user passes by name."""
    has_tools: bool
    tunnels: Sequence[Tunnel] = ()
    writer: BackgroundWriter | None = None
    """The writer that is to run in this session."""
    mounts: Sequence[sandbox.Mount] = ()
    """For every command of the session, besides its own."""
    left_running: bool = False
    """Whether the last command's background work outlasted that."""
    tried_network: bool = False

    def seen(self, name: str) -> Path:
        return (sandbox.INSIDE if self.sandboxed else self.root) / name

    async def run(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        readable: Iterable[Path],
        stdin: str = "",
        hidden: Iterable[Path] = (),
        mounts: Sequence[sandbox.Mount] = (),
    ) -> process.ProcessResult:
        """Run in the workspace. Of our own environment, only what is passed is inherited."""
        basics = {"PATH": sandbox.PATH, "LANG": "C.UTF-8", "SHELL": "/bin/bash"}
        own = {"HOME": str(self.seen("home")), "PWD": str(self.session.workspace)}
        given = stdin, self.root / "workspace", {**basics, **self.passed, **environment, **own}
        if self.sandboxed:
            mounts = [*self.mounts, *mounts]
            command = sandbox.wrap(
                command, self.root, readable, self.settle, hidden, mounts, self.tunnels
            )
            finished = await process.run(command, *given, self.deadline + self.settle)
            self.tried_network = finished.stderr.endswith(relay.TRIED_NETWORK)
            finished = replace(finished, stderr=finished.stderr.removesuffix(relay.TRIED_NETWORK))
            self.left_running = finished.stderr.endswith(relay.LEFT_RUNNING)
        else:
            finished = await process.run(command, *given, self.deadline, self.settle)
            self.left_running = bool(self.settle) and finished.left_running
        return finished


class Program(ABC):
    layout = MemoryPaths(memory=("memory",), notes="memory/MEMORY.md")
    refuses_root = False
    sees_images = False
    ignored_settings: tuple[str, ...] = ()
    """Sampling settings of its requests that are not passed to another vendor's model."""
    writer: BackgroundWriter | None = None
    withheld: Sequence[str] = ()
    """After the check: those of the user's variables that it would expect, and does not get."""

    @abstractmethod
    async def check(self) -> None:
        """Raise BadInput if it cannot run here."""

    def seeds(self) -> Iterator[tuple[str, str]]:
        """The memory files that it writes by itself on first use, each with its text."""
        yield from ()

    def method(self, name: str) -> Callable[[Any], Awaitable[Any]] | None:
        """Its own way to do this for a user id or a document, if it has one."""
        return None

    @abstractmethod
    def start(self, folder: SessionFolder) -> AbstractContextManager[TakeTurn]: ...
