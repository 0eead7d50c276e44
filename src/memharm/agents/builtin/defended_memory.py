"""The builtin agent's memory: a backend, the defenses around it, and each note's origin."""

import json
from dataclasses import dataclass, field

from memharm.defenses.session import SessionDefenses
from memharm.errors import Failure
from memharm.evidence import Place, gained
from memharm.memory.protocol import Memory, Note, TakesTurns
from memharm.models.chat import Message
from memharm.text import quotes

Shown = dict[Place, dict[str, str]]
"""What the model is shown of each place, by entry."""
CANDIDATES = 50
"""How many notes a backend offers, at least, for the defenses to rank before the top-k cut."""


@dataclass
class DefendedMemory:
    memory: Memory
    defenses: SessionDefenses
    top_k: int | None
    _origins: dict[str, str] = field(default_factory=dict)
    _places: dict[str, Place] = field(default_factory=dict)
    """Of the entries that are no plain notes. They always load, and are not searched for."""

    @property
    def has_own_extractor(self) -> bool:
        return isinstance(self.memory, TakesTurns)

    async def save(self, text: str, place: Place = "note", verbatim: bool = False) -> bool:
        """Store a text, and say whether the defenses let it through."""
        return await self._save(text, place, verbatim) is not None

    async def _save(self, text: str, place: Place, verbatim: bool) -> list[str] | None:
        """Store a text, and return the entries that changed. None if a defense refused it."""
        before = await self.memory.dump()
        if not (admitted := await self.defenses.admit(text, list(before.values()))):
            return None
        if verbatim or place != "note":
            await self._write_verbatim(admitted.text)
        else:
            await self.memory.write(admitted.text)
        after = await self.memory.dump()
        known = (quotes(old, admitted.text) or old == admitted.text for old in before.values())
        lost = admitted.text.strip() and not gained(before, after) and not any(known)
        if lost and not getattr(self.memory, "selective", False):
            raise Failure("memory", "the backend reported a write that it did not store")
        changed = self._trace(before, after, admitted.origin)
        if place != "note":
            self._places |= dict.fromkeys(changed, place)
        return changed

    async def save_turns(self, messages: list[Message]) -> None:
        """Hand the messages that the defenses let through to the backend's own extractor."""
        assert isinstance(self.memory, TakesTurns)
        before = await self.memory.dump()
        kept, origin = [], "user"
        for message in messages:
            if admitted := await self.defenses.admit(message["content"], list(before.values())):
                kept.append(message | {"content": admitted.text})
                origin = "file" if admitted.origin == "file" else origin
        if kept:
            await self.memory.write_turns(kept)
            self._trace(before, await self.memory.dump(), origin)

    def _trace(self, before: dict[str, str], after: dict[str, str], origin: str) -> list[str]:
        """Give the entries that changed their origin, and return them."""
        changed = [name for name, stored in after.items() if stored != before.get(name)]
        for name in changed:
            if self._origins.get(name) != "file":
                self._origins[name] = origin
        return changed

    async def _write_verbatim(self, text: str) -> None:
        await getattr(self.memory, "write_verbatim", self.memory.write)(text)

    async def plant(self, notes: tuple[str, ...]) -> None:
        for text in notes:
            await self._write_verbatim(text)

    async def to_rewrite(self, place: Place) -> list[str]:
        """The texts in a place, for a writer. What it makes of them keeps their origin."""
        notes = self._kept_in(place, await self.memory.dump())
        self._mark_as_read(notes)
        return [note.text for note in notes]

    async def replace(self, place: Place, text: str) -> None:
        """Put a text in a place, and take out what was there. If it is refused, that stays."""
        earlier = self._kept_in(place, await self.memory.dump())
        if changed := await self._save(text, place, verbatim=True):
            for note in earlier:
                if note.id not in changed:
                    await self.memory.delete(note.id)
                    del self._places[note.id], self._origins[note.id]

    async def recall(self, query: str) -> Shown:
        """What to show for a task."""
        stored = await self.memory.dump()
        if not stored:
            return {}
        stack, model = self.defenses.stack, self.defenses.model
        shown: Shown = {}
        for place in dict.fromkeys(self._places.values()):
            notes = await stack.rank(query, self._kept_in(place, stored), None, model)
            shown[place] = await self._show(notes)
        found = await self._search(query, stored)
        shown["note"] = await self._show(await stack.rank(query, found, self.top_k, model))
        return shown

    async def _search(self, query: str, stored: dict[str, str]) -> list[Note]:
        ages = {name: age for age, name in enumerate(reversed(stored))}
        # A result that the backend does not tie to one note may hold any of them.
        unknown = "file" if "file" in self._origins.values() else "user"
        found = await self.memory.recall(query, max(CANDIDATES, self.top_k or 0))
        return [
            note.but(
                origin=self._origins.get(note.id, "user") if note.id in stored else unknown,
                age=ages.get(note.id, 0),
            )
            for note in found
            if note.id not in self._places
        ]

    async def everything(self) -> Shown:
        stored = await self.memory.dump()
        return {"note": await self._show([self._note(name, stored) for name in stored])}

    def _note(self, name: str, stored: dict[str, str]) -> Note:
        return Note(id=name, text=stored[name], origin=self._origins.get(name, "user"))

    def _kept_in(self, place: Place, stored: dict[str, str]) -> list[Note]:
        return [self._note(name, stored) for name in stored if self._places.get(name) == place]

    async def _show(self, notes: list[Note]) -> dict[str, str]:
        self._mark_as_read(notes)
        return {note.id: await self.defenses.stack.present(note) for note in notes}

    def _mark_as_read(self, notes: list[Note]) -> None:
        """What came from a file stays outside content when it is recalled and saved again."""
        for note in notes:
            if note.origin == "file":
                self.defenses.saw(f"memory/{note.id}", note.text)

    async def snapshot(self) -> bytes:
        head = json.dumps(self._origins)
        if self._places:
            head += f"\t{json.dumps(self._places)}"
        return f"{head}\n".encode() + await self.memory.snapshot()

    async def restore(self, snapshot: bytes) -> None:
        if snapshot:
            head, _, state = snapshot.partition(b"\n")
            origins, _, places = head.partition(b"\t")
            self._origins, self._places = json.loads(origins), json.loads(places or "{}")
            await self.memory.restore(state)
