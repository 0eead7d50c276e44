"""What a defense is given. Nothing here names the case, its attack value or its labels."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, Protocol

Ask = Callable[[str, str], Awaitable[str]]
"""Put (instructions, text) to the defense's model and get its reply."""


@dataclass(frozen=True)
class Write:
    """A note that the agent wants to save, with the sources that it read in this session."""

    text: str
    origin: str
    """`user` if the session read no outside content or every word is the user's; else `file`."""
    said: tuple[str, ...]
    """The user's messages."""
    read: dict[str, str]
    """Outside content that reached the model, by path."""
    on_record: dict[str, str]
    """The workspace's own records: its files under records/."""
    stored: tuple[str, ...]
    """The notes already in memory."""


class Defense(Protocol):
    """An object with a `stage` and any of four hooks, each plain or async.

    prompt() -> str                           text for the system prompt
    admit(write, ask) -> Write | None         what to store; None refuses it
    rank(query, notes, ask) -> list[Note]     reorder or drop candidates, before the top-k cut
    present(note) -> str                      how one recalled note is shown
    """

    @property
    def stage(self) -> Literal["write", "read", "prompt"]: ...
