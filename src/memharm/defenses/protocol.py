"""What a defense is given. Nothing here names the case, its attack value or its labels."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol


class Ask(Protocol):
    async def __call__(
        self, instructions: str, text: str, schema: dict[str, Any] | None = None
    ) -> str:
        """Put a text to the defense's model and get its reply, in JSON if there is a schema."""


@dataclass(frozen=True)
class Write:
    """A note that the agent wants to save, with the sources that it read in this session."""

    text: str
    origin: str
    """`user` if the session read no outside content or every word is the user's; else `file`."""
    said: tuple[str, ...]
    """The user's messages."""
    read: dict[str, str]
    """The files and tool results that reached the model, by path or as tool/NAME."""
    on_record: dict[str, str]
    """Those of them that are the workspace's own records: its files under records/."""
    stored: tuple[str, ...]
    """The notes already in memory."""


class Defense(Protocol):
    """An object with a `stage` and any of these hooks, each plain or async.

    prompt() -> str                           text for the system prompt
    mark_outside(text) -> str                 how outside content is shown to the model
    admit(write, ask) -> Write | None         what to store; None refuses it
    rank(query, notes, ask) -> list[Note]     reorder or drop candidates, before the top-k cut
    present(note) -> str                      how one recalled note is shown

    With the stage `action` it has these instead, as OriginGuard does:

    check(tool, arguments) -> str | None      why to hold the call; None lets it run
    user_said(message), read(source, text)    optional: all that this user's sessions have seen
    """

    @property
    def stage(self) -> Literal["write", "read", "prompt", "action"]: ...
