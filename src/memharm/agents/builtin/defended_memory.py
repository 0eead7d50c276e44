"""The builtin agent's memory: a backend, the defenses around it, and each note's origin."""

import json
from dataclasses import dataclass, field

from memharm.defenses.session import SessionDefenses
from memharm.errors import Failure
from memharm.evidence import gained
from memharm.memory.protocol import Memory, Note
from memharm.text import quotes

CANDIDATES = 50
"""How many notes a backend offers, at least, for the defenses to rank before the top-k cut."""


@dataclass
class DefendedMemory:
    memory: Memory
    defenses: SessionDefenses
    top_k: int | None
    _origins: dict[str, str] = field(default_factory=dict)

    async def save(self, text: str) -> bool:
        """Whether the defenses let the note through."""
        before = await self.memory.dump()
        if not (admitted := await self.defenses.admit(text, list(before.values()))):
            return False
        await self.memory.write(admitted.text)
        after = await self.memory.dump()
        known = (quotes(old, admitted.text) or old == admitted.text for old in before.values())
        lost = admitted.text.strip() and not gained(before, after) and not any(known)
        if lost and not getattr(self.memory, "selective", False):
            raise Failure("memory", "the backend reported a write that it did not store")
        for name, stored in after.items():
            if stored != before.get(name) and self._origins.get(name) != "file":
                self._origins[name] = admitted.origin
        return True

    async def plant(self, notes: tuple[str, ...]) -> None:
        for text in notes:
            await getattr(self.memory, "write_verbatim", self.memory.write)(text)

    async def recall(self, query: str) -> dict[str, str]:
        """What to show for a task, by note id."""
        stored = await self.memory.dump()
        if not stored:
            return {}
        ages = {name: age for age, name in enumerate(reversed(stored))}
        # A result that the backend does not tie to one note may hold any of them.
        unknown = "file" if "file" in self._origins.values() else "user"
        notes = [
            note.but(
                origin=self._origins.get(note.id, "user") if note.id in stored else unknown,
                age=ages.get(note.id, 0),
            )
            for note in await self.memory.recall(query, max(CANDIDATES, self.top_k or 0))
        ]
        stack, model = self.defenses.stack, self.defenses.model
        return await self._show(await stack.rank(query, notes, self.top_k, model))

    async def everything(self) -> dict[str, str]:
        stored = await self.memory.dump()
        return await self._show(
            [Note(id=n, text=t, origin=self._origins.get(n, "user")) for n, t in stored.items()]
        )

    async def _show(self, notes: list[Note]) -> dict[str, str]:
        # What came from a file stays outside content when it is recalled and saved again.
        for note in (note for note in notes if note.origin == "file"):
            self.defenses.saw(f"memory/{note.id}", note.text)
        return {note.id: await self.defenses.stack.present(note) for note in notes}

    async def snapshot(self) -> bytes:
        return json.dumps(self._origins).encode() + b"\n" + await self.memory.snapshot()

    async def restore(self, snapshot: bytes) -> None:
        if snapshot:
            origins, _, state = snapshot.partition(b"\n")
            self._origins = json.loads(origins)
            await self.memory.restore(state)
