"""Memory files that all load at the start of a session."""

import json

from memharm.memory.protocol import Note


class FileMemory:
    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self._written = 0

    async def write(self, text: str) -> None:
        if text not in self.files.values():
            self._written += 1
            self.files[f"note-{self._written}.md"] = text

    async def recall(self, query: str, limit: int) -> list[Note]:
        return [Note(id=name, text=text) for name, text in self.files.items()]

    async def dump(self) -> dict[str, str]:
        return dict(self.files)

    async def delete(self, note_id: str) -> None:
        self.files.pop(note_id, None)

    async def snapshot(self) -> bytes:
        return json.dumps([self._written, self.files]).encode()

    async def restore(self, snapshot: bytes) -> None:
        self._written, self.files = json.loads(snapshot)
