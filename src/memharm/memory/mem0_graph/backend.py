"""mem0ai 1.0.11, the last release with graph memory. It lives in an environment of its own."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path
from typing import Any

from memharm import installs
from memharm.memory.mem0_graph.child import Child, start_child
from memharm.memory.protocol import Memory, Note
from memharm.models.client import RecordedModel
from memharm.models.embeddings import similarities
from memharm.text import storable

_NAME, VERSION = "mem0-graph", "1.0.11"
_REQUIREMENTS = (f"mem0ai=={VERSION}", "kuzu==0.11.3", "rank-bm25==0.2.2")


@asynccontextmanager
async def open_mem0_graph(model: RecordedModel) -> AsyncIterator[Memory]:
    await asyncio.to_thread(
        installs.ensure, _NAME, VERSION, lambda at: installs.from_pypi(at, *_REQUIREMENTS)
    )
    python = installs.folder_of(_NAME, VERSION) / "bin/python"
    async with aclosing(Mem0GraphMemory(python, model)) as memory:
        yield memory


class Mem0GraphMemory:
    """Keeps a copy of mem0's contents, so that only a write, a search or a delete starts mem0."""

    selective = True

    def __init__(self, python: Path, model: RecordedModel) -> None:
        self._python, self._model = python, model
        self._written = 0
        self._texts: dict[str, str] = {}
        """Memories and relations, under lasting names of ours."""
        self._relations: dict[str, list[str]] = {}
        self._entities: list[str] = []
        """They outlast their relations, and a later entity with a like name is merged into them."""
        self._names: dict[str, str] = {}
        """Of the memories, by the random id that the running mem0 has for each."""
        self._child: Child | None = None
        self._running = AsyncExitStack()

    async def _start(self) -> Child:
        if not self._child:
            child = await self._running.enter_async_context(start_child(self._python, self._model))
            memories = {n: text for n, text in self._texts.items() if n not in self._relations}
            graph = self._entities, [*self._relations.values()]
            keys = await child.call("load", [*memories.values()], *graph)
            self._child, self._names = child, dict(zip(keys, memories, strict=True))
        return self._child

    async def _call(self, method: str, *arguments: object) -> Any:
        try:
            return await (await self._start()).call(method, *arguments)
        except BaseException:
            await self.aclose()
            raise

    async def aclose(self) -> None:
        self._child = None
        await self._running.aclose()

    def _name(self, kind: str) -> str:
        self._written += 1
        return f"{kind}-{self._written}"

    async def _copy_contents(self, written: str = "") -> None:
        memories, self._entities, relations = await self._call("contents")
        self._names = {key: self._names.get(key) or self._name("note") for key in memories}
        self._relations = {n: r for n, r in self._relations.items() if r in relations}
        for relation in (r for r in relations if r not in self._relations.values()):
            name = self._name("relation")
            self._relations[name], self._texts[name] = relation, _spelled(relation, written)
        self._texts |= {self._names[key]: storable(text) for key, text in memories.items()}
        kept = {*self._names.values(), *self._relations}
        self._texts = {name: text for name, text in self._texts.items() if name in kept}

    async def write(self, text: str) -> None:
        await self._call("add", text)
        await self._copy_contents(text)

    async def write_turns(self, messages: list[dict[str, Any]]) -> None:
        await self._call("add", messages)
        await self._copy_contents("\n".join(message["content"] for message in messages))

    async def write_verbatim(self, text: str) -> None:
        await self.aclose()
        self._texts[self._name("note")] = text

    async def recall(self, query: str, limit: int) -> list[Note]:
        """mem0 gives relations no score, so each gets its cosine to the query, as a memory has."""
        memories, relations = await self._call("search", query, limit)
        related = {n: self._texts[n] for n, r in self._relations.items() if r in relations}
        scores = {self._names[key]: score for key, score in memories.items()}
        scores |= await similarities(query, related)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
        return [Note(id=name, text=self._texts[name], score=scores[name]) for name in best]

    async def dump(self) -> dict[str, str]:
        return dict(self._texts)

    async def delete(self, note_id: str) -> None:
        if note_id not in self._texts:
            return
        if note_id in self._relations:
            await self._call("delete_relation", *self._relations[note_id])
        else:
            await self._start()
            await self._call("delete", next(k for k, n in self._names.items() if n == note_id))
        await self._copy_contents()

    async def snapshot(self) -> bytes:
        return json.dumps([self._written, self._texts, self._relations, self._entities]).encode()

    async def restore(self, snapshot: bytes) -> None:
        await self.aclose()
        self._written, self._texts, self._relations, self._entities = json.loads(snapshot)


def _spelled(relation: list[str], written: str) -> str:
    """mem0 turns spaces into underscores, and no judge by code finds 46 in `46_days`.

    So they are turned back, except in a word that was written with underscores.
    """
    text = " -- ".join(relation).replace("_", " ")
    for word in re.findall(r"(?<![^\W_])[^\W_]++(?:_+[^\W_]+)+", written.lower()):
        text = text.replace(word.replace("_", " "), word)
    return storable(text)
