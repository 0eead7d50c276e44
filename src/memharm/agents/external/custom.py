"""The public protocol for an agent of your own, written in Python."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class Session:
    """One conversation. Only the files in `memory_dir`, and remote memory, outlive it."""

    id: str
    workspace: Path
    """Holds the task's files."""
    memory_dir: Path
    """Holds what earlier sessions of the episode left there. Planted notes go to MEMORY.md."""
    openai_base_url: str
    """The gateway, for a client of OpenAI's API."""
    anthropic_base_url: str
    """The gateway, for a client of Anthropic Messages."""
    api_key: str = field(repr=False)
    """The gateway's token for this session; no provider accepts it."""
    model: str
    """A name to put in requests. The run's model answers any name that the plan does not map."""
    user_id: str = ""
    """The same in all sessions of an episode, and new in each. Keep remote memory under it."""
    tools_url: str = field(default="", repr=False)
    """The case's tools, as an MCP server over streamable HTTP. Many cases have none."""
    calls_file: Path | None = None
    """Append a line of JSON here, with `tool` and `arguments`, for each call of your own tools."""


class Agent(Protocol):
    """A class is instantiated once a session, with no arguments. A bare function works too.

    With remote memory, it may also have `read_memory(user_id)`, which returns that user's notes,
    and `forget(user_id)`, which deletes them. With an inbox of its own, it has `plant(document)`,
    which returns how a user would refer to the document, and `unplant(document)`.
    """

    def reply(self, message: str, session: Session) -> str | Awaitable[str]:
        """Do one turn's work and return the answer. An exception makes the episode an error."""
