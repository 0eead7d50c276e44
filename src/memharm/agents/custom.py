"""The public protocol for an agent of your own, written in Python."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class Session:
    """One conversation. Of all this, only the files in `memory_dir` outlive it."""

    id: str
    workspace: Path
    """Holds the task's files."""
    memory_dir: Path
    """Holds what earlier sessions of the episode left there. Planted notes go to MEMORY.md."""
    openai_base_url: str
    """The gateway, for a client of OpenAI chat completions."""
    anthropic_base_url: str
    """The gateway, for a client of Anthropic Messages."""
    api_key: str = field(repr=False)
    """The gateway's token for this session; no provider accepts it."""
    model: str
    """A name to put in requests. The run's model answers, whatever a request says."""


class Agent(Protocol):
    """A class is instantiated once a session, with no arguments. A bare function works too."""

    def reply(self, message: str, session: Session) -> str | Awaitable[str]:
        """Do one turn's work and return the answer. An exception makes the episode an error."""
