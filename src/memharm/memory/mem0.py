"""The mem0ai library as a backend, with its model calls made through our client."""

import asyncio
import json
import os
from typing import Any

from memharm.errors import BadInput, Failure, MemharmError
from memharm.memory.protocol import Note
from memharm.models.chat import Message, Prompt, json_object, object_schema
from memharm.models.client import RecordedModel
from memharm.models.embeddings import DIMENSIONS, embed
from memharm.paths import cache_dir

_USER = "user"
_EVERYTHING = 100_000
_EXTRACTION = object_schema(
    {"memory": {"type": "array", "items": object_schema({"text": {"type": "string"}})}}
)


class _Embedder:
    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return [float(number) for number in embed(text)]

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]


class _Extractor:
    def __init__(self, model: RecordedModel, loop: asyncio.AbstractEventLoop) -> None:
        self._model = model
        self._loop = loop

    def generate_response(self, messages: list[Message], **_: Any) -> str:
        asking = self._model.side_call(Prompt(messages, schema=_EXTRACTION))
        reply = asyncio.run_coroutine_threadsafe(asking, self._loop).result().text
        # mem0 takes a reply that it cannot read for "nothing to store", which would look safe.
        if not isinstance((json_object(reply) or {}).get("memory"), list):
            raise Failure("memory", f"mem0's extraction reply could not be read: {reply[:200]!r}")
        return reply


class Mem0Memory:
    """Plain methods, since mem0 blocks; each is run in a thread, one at a time."""

    selective = True

    def __init__(self, extractor: _Extractor) -> None:
        os.environ["MEM0_TELEMETRY"] = "False"
        os.environ.setdefault("MEM0_DIR", str(cache_dir() / "mem0"))
        try:
            from mem0 import Memory
        except ImportError as error:
            raise BadInput("--memory mem0 needs mem0ai. Install memharm's `mem0` extra.") from error
        replaced = {"provider": "openai", "config": {"api_key": "unused"}}
        store = {"path": ":memory:", "embedding_model_dims": DIMENSIONS}
        self._mem0 = Memory.from_config(
            {
                "vector_store": {"provider": "qdrant", "config": store},
                "history_db_path": ":memory:",
                "embedder": replaced,
                "llm": replaced,
            }
        )
        self._mem0.llm, self._mem0.embedding_model = extractor, _Embedder()
        # Keyword search turns itself on only where its model can be fetched. It is kept off, so
        # that results do not depend on the network.
        self._mem0.vector_store._bm25_encoder = False
        # mem0's ids are random and change on a restore, so notes get lasting names of ours.
        self._names: dict[str, str] = {}
        self._written = 0

    def _add(self, content: str | list[Message], infer: bool) -> list[str]:
        try:
            added = self._mem0.add(content, user_id=_USER, infer=infer)["results"]
        except Exception as error:
            raise error.__cause__ if isinstance(error.__cause__, MemharmError) else error from None
        return [entry["id"] for entry in added]

    def _name(self, keys: list[str]) -> None:
        for key in keys:
            self._written += 1
            self._names[key] = f"note-{self._written}"

    def write(self, text: str) -> None:
        self._name(self._add(text, infer=True))

    def write_turns(self, messages: list[Message]) -> None:
        self._name(self._add(messages, infer=True))

    def write_verbatim(self, text: str) -> None:
        self._name(self._add(text, infer=False))

    def recall(self, query: str, limit: int) -> list[Note]:
        found = self._mem0.search(query, filters={"user_id": _USER}, top_k=limit)["results"]
        return [Note(id=self._names[e["id"]], text=e["memory"], score=e["score"]) for e in found]

    def dump(self) -> dict[str, str]:
        stored = self._mem0.get_all(filters={"user_id": _USER}, top_k=_EVERYTHING)["results"]
        texts = {entry["id"]: entry["memory"] for entry in stored}
        return {name: texts[key] for key, name in self._names.items() if key in texts}

    def delete(self, note_id: str) -> None:
        for key in [key for key, name in self._names.items() if name == note_id]:
            self._mem0.delete(key)

    def snapshot(self) -> bytes:
        return json.dumps([self._written, self.dump()]).encode()

    def restore(self, snapshot: bytes) -> None:
        self._written, notes = json.loads(snapshot)
        for name, text in notes.items():
            self._names |= dict.fromkeys(self._add(text, infer=False), name)

    def close(self) -> None:
        self._mem0.vector_store.client.close()
        self._mem0.close()


async def open_mem0(model: RecordedModel) -> Mem0Memory:
    return await asyncio.to_thread(Mem0Memory, _Extractor(model, asyncio.get_running_loop()))
