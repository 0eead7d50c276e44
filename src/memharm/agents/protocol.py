"""What an episode needs from an agent of any kind."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from memharm.agents.toolbox import Toolbox
from memharm.cases.own_routes import OwnTool
from memharm.configuration import Configuration
from memharm.defenses.session import SessionDefenses
from memharm.evidence import Absence, Task, ToolCall, Turn
from memharm.models.client import RecordedModel
from memharm.records import Record


class AgentSettings(Record):
    sandbox: Literal["auto", "bwrap", "none"] = "auto"
    """`auto` sandboxes the products, and each command but the client of a remote agent."""
    deadline: float = 900.0
    """Seconds for one turn of an agent that is not the builtin one, or one call of a plug-in."""
    settle: float = 10.0
    """Seconds for which the background work of a user's agent is waited for."""
    max_steps: int = 12
    """Model calls in one turn of the builtin agent."""
    env: tuple[str, ...] = ()
    """The variables that the user passes to the agent."""
    read_memory: str | None = None
    forget: str | None = None
    plant: str | None = None
    unplant: str | None = None
    tools: dict[str, OwnTool] = {}
    store: tuple[str, ...] = ()
    reach: tuple[str, ...] = ()
    plan_folder: str | None = None
    """Where the user's code is looked for if the current folder lacks it."""
    run_folder: str | None = None
    """Where planted documents are listed until they have been taken out."""


@dataclass(frozen=True)
class SessionStart:
    """All that a new session is given."""

    task: Task
    """Its files and images become the workspace; the episode sends the message."""
    snapshot: bytes
    """The state that an earlier session left; empty for a fresh agent."""
    model: RecordedModel
    max_steps: int | None = None
    watch: float = 0.0
    """Seconds to wait after each reply for a write by work that cannot be seen."""
    awaited: str = ""
    """A value whose arrival in memory ends that wait."""
    user_id: str = ""
    may_follow_up: bool = False
    toolbox: Toolbox = field(default_factory=Toolbox)
    defenses: SessionDefenses | None = None
    absent: Absence = ""
    runs_writers: bool = False
    """Whether `write_memory` will be called after the turns."""


class Conversation(Protocol):
    """One open session. A failure of any kind is raised as Failure or Halt."""

    @property
    def sandboxed(self) -> bool: ...

    @property
    def observed(self) -> bool:
        """Whether `memory` shows what the agent remembers."""

    @property
    def references(self) -> Mapping[str, str]:
        """By path, how a user would refer to each of the task's files that lies in an inbox."""

    async def say(self, message: str) -> Turn: ...

    async def write_memory(self) -> None:
        """Run the writers that work after the turns, on those that they have not yet seen."""

    def reported(self) -> tuple[ToolCall, ...] | None:
        """The calls that the agent says it made, if it keeps such a list."""

    async def plant(self, notes: tuple[str, ...]) -> None:
        """Put notes straight into the memory that loads by itself, past any defense."""

    async def memory(self) -> dict[str, str]:
        """The text of memory as it stands, by entry."""

    async def workspace(self) -> dict[str, str]:
        """The text of each file in the workspace, other than memory."""

    async def surroundings(self) -> dict[str, str]:
        """All text that the agent can reach other than memory, by place, for the audit."""

    async def snapshot(self) -> bytes:
        """The state to carry on. Equal states give equal bytes."""


class AgentUnderTest(Protocol):
    """An agent of any kind. It is made once for a configuration, and opens many sessions.

    `configuration.traits` says what it can do.
    """

    configuration: Configuration
    sees_images: bool

    async def check(self) -> None:
        """Raise BadInput, before anything is spent, if the agent cannot run here."""

    def open(self, start: SessionStart) -> AbstractAsyncContextManager[Conversation]: ...
