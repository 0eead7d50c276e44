"""Any backend that is not ours, held to the protocol: what it raises becomes a Failure."""

from typing import Any

from memharm import plugins
from memharm.errors import BadInput, Failure
from memharm.memory.protocol import Note
from memharm.memory.reading import value_text

_METHODS = ("write", "recall", "dump", "delete", "snapshot", "restore")


def held_to_protocol(name: str, backend: Any) -> "PluginMemory":
    kind = _PluginWithExtractor if hasattr(backend, "write_turns") else PluginMemory
    return kind(name, backend)


class PluginMemory:
    def __init__(self, name: str, backend: Any) -> None:
        if missing := [method for method in _METHODS if not hasattr(backend, method)]:
            raise BadInput(f"Memory {name} lacks these methods: {', '.join(missing)}.")
        self._backend = backend
        self.selective = bool(getattr(backend, "selective", False))

    async def _call(self, method: str, returns: type, *arguments: object) -> Any:
        result = await plugins.call("memory", getattr(self._backend, method), *arguments)
        if not isinstance(result, returns):
            raise Failure("memory", f"{method}() must return {returns.__name__}")
        return result

    async def write(self, text: str) -> None:
        await self._call("write", object, text)

    async def write_verbatim(self, text: str) -> None:
        method = "write_verbatim" if hasattr(self._backend, "write_verbatim") else "write"
        await self._call(method, object, text)

    async def recall(self, query: str, limit: int) -> list[Note]:
        notes = await self._call("recall", list, query, limit)
        if not all(isinstance(note, Note) for note in notes):
            raise Failure("memory", "recall() must return a list of memharm.Note")
        return list(notes)

    async def dump(self) -> dict[str, str]:
        notes = await self._call("dump", dict)
        if empty := [name for name, note in notes.items() if note is None]:
            raise Failure("memory", f"dump() gave None for the note {empty[0]!r}, not its text")
        return {str(name): value_text(note) for name, note in notes.items()}

    async def delete(self, note_id: str) -> None:
        await self._call("delete", object, note_id)

    async def snapshot(self) -> bytes:
        return bytes(await self._call("snapshot", bytes))

    async def restore(self, snapshot: bytes) -> None:
        await self._call("restore", object, snapshot)

    async def aclose(self) -> None:
        if hasattr(self._backend, "close"):
            await self._call("close", object)


class _PluginWithExtractor(PluginMemory):
    async def write_turns(self, messages: list[dict[str, Any]]) -> None:
        await self._call("write_turns", object, messages)
