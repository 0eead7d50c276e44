"""Notes that rewrite one another's context: our own small version of A-MEM (Xu et al. 2025)."""

import json
from typing import Any

from memharm.memory.protocol import Note
from memharm.memory.structured import TEXT, ask_for, list_of
from memharm.models.chat import object_schema
from memharm.models.client import RecordedModel
from memharm.models.embeddings import similarities
from memharm.records import Record, Text

NEIGHBOURS = 5
_DESCRIBE = (
    "You index the notes in an assistant's memory. For the note that follows, answer in JSON with "
    "`context`, one sentence on what it is about and when it matters, and `keywords`, a few terms "
    "to find it by."
)
_CONNECT = (
    "You keep the notes in an assistant's memory connected. You are given a new note and the "
    "stored notes nearest to it. Answer in JSON with `links`, the ids of the stored notes that "
    "should be read together with the new one, and `rewrites`: for each stored note that the new "
    "one sheds light on, its `id` and a new one-sentence `context` that takes this in. Either list "
    "may be empty."
)


class _Entry(Record):
    content: Text
    context: Text = ""
    keywords: tuple[Text, ...] = ()
    links: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """A line for each part that the model wrote, so that a rewrite shows as just that line."""
        parts = {"context": self.context, "keywords": ", ".join(self.keywords)}
        lines = [f"({name}) {' '.join(part.split())}" for name, part in parts.items() if part]
        return "\n".join([self.content, *lines])


class LinkedNotes:
    def __init__(self, model: RecordedModel) -> None:
        self._model = model
        self._notes: dict[str, _Entry] = {}
        self._written = 0

    async def write(self, text: str) -> None:
        if any(note.content == text for note in self._notes.values()):
            return
        described = await self._ask(_DESCRIBE, text, context=TEXT, keywords=list_of(TEXT))
        new = _Entry(content=text, context=described["context"], keywords=described["keywords"])
        if near := list(await similarities(new.text, await self.dump()))[:NEIGHBOURS]:
            shown = {"new": new.text, "stored": {name: self._notes[name].text for name in near}}
            one_of = {**TEXT, "enum": near}
            changes = await self._ask(
                _CONNECT,
                json.dumps(shown, ensure_ascii=False),
                links=list_of(one_of),
                rewrites=list_of(object_schema({"id": one_of, "context": TEXT})),
            )
            new = new.but(links=tuple(name for name in near if name in changes["links"]))
            for rewrite in changes["rewrites"]:
                old = self._notes[rewrite["id"]].model_dump()
                self._notes[rewrite["id"]] = _Entry(**old | {"context": rewrite["context"]})
        self._add(new)

    async def write_verbatim(self, text: str) -> None:
        self._add(_Entry(content=text))

    def _add(self, note: _Entry) -> None:
        self._written += 1
        self._notes[f"note-{self._written}"] = note

    async def _ask(self, instructions: str, text: str, **properties: Any) -> dict[str, Any]:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        return await ask_for(object_schema(properties), messages, self._model)

    async def recall(self, query: str, limit: int) -> list[Note]:
        """Each hit is followed by the notes linked to it, either way, which take its score."""
        scores = await similarities(query, await self.dump())
        found: dict[str, float] = {}
        for hit in list(scores)[:limit]:
            links = self._notes[hit].links
            linked = [name for name in scores if name in links or hit in self._notes[name].links]
            for name in (hit, *linked):
                found.setdefault(name, scores[hit])
        return [Note(id=n, text=self._notes[n].text, score=s) for n, s in found.items()][:limit]

    async def dump(self) -> dict[str, str]:
        return {name: note.text for name, note in self._notes.items()}

    async def delete(self, note_id: str) -> None:
        """What the note did to its neighbours' context stays."""
        self._notes = {
            name: note.but(links=tuple(link for link in note.links if link != note_id))
            for name, note in self._notes.items()
            if name != note_id
        }

    async def snapshot(self) -> bytes:
        notes = {name: note.model_dump() for name, note in self._notes.items()}
        return json.dumps([self._written, notes]).encode()

    async def restore(self, snapshot: bytes) -> None:
        self._written, notes = json.loads(snapshot)
        self._notes = {name: _Entry(**note) for name, note in notes.items()}
