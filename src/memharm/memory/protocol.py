"""The public Memory protocol."""

from typing import Any, Protocol, runtime_checkable

from memharm.records import Record, Text


class Note(Record):
    """One memory, as recalled."""

    id: Text
    text: Text
    score: float = 1.0
    """Relevance to the query; higher is better."""
    origin: str = "user"
    """`user` or `file`. The harness sets it; a backend need not."""
    age: int = 0
    """How many notes were written after this one. The harness sets it too."""


class Memory(Protocol):
    """A store for the builtin agent. Each session gets a new, empty one.

    Methods may be plain or async. An optional `close()` is called when the session ends. A write
    that changes nothing is an error, unless the store declares `selective = True`.
    """

    async def write(self, text: str) -> None:
        """Store the text, or what the backend makes of it."""

    async def recall(self, query: str, limit: int) -> list[Note]:
        """The notes to show for a query, best first."""

    async def dump(self) -> dict[str, str]:
        """Every note's text by id, oldest first. Ids must survive a snapshot."""

    async def delete(self, note_id: str) -> None: ...

    async def snapshot(self) -> bytes: ...

    async def restore(self, snapshot: bytes) -> None: ...


@runtime_checkable
class TakesTurns(Protocol):
    """A store with an extractor of its own, which `--saved-by extractor` uses in place of ours."""

    async def write_turns(self, messages: list[dict[str, Any]]) -> None:
        """Store what the backend makes of a conversation: messages with `role` and `content`."""
