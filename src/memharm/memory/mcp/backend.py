"""An MCP server as the builtin agent's memory."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from memharm.errors import BadInput, Failure
from memharm.evidence import digest
from memharm.memory.mcp import replies
from memharm.memory.mcp.connection import Reply, connect
from memharm.memory.mcp.spec import ServerSpec, load_spec
from memharm.memory.mcp.tools import POLL, MemoryTools, canary, prove
from memharm.memory.protocol import Memory, Note
from memharm.text import quotes, storable, words

_READ_BACK_WORDS = 4
_RECALL_WORDS = 12
_NONSENSE = "zqxjvkw"
# The proof costs two starts of the server and leaves a note, so it is made once, apart.
_proven: dict[str, ServerSpec] = {}


@asynccontextmanager
async def open_mcp(given: str) -> AsyncIterator[Memory]:
    """A new, empty store. `given` is a command line, or the path of a mapping file that has one."""
    if re.fullmatch(r"(?!.*\s-).*\.(ya?ml|json)", given) and (
        " " not in given or Path(given).exists()
    ):
        spec = load_spec(Path(given))
    else:
        spec = load_spec(None, command=given)
    if spec.url or spec.seed:
        raise BadInput(f"mcp:{given}: a memory needs a command to start and a tool to write with.")
    if (key := digest(spec, Path.cwd())) not in _proven:
        _proven[key] = await _prove_fresh(spec)
    async with AsyncExitStack() as servers:
        memory = McpMemory(_proven[key], servers)
        await memory.restart()
        yield memory


async def _prove_fresh(spec: ServerSpec) -> ServerSpec:
    """Find the tools, and show that one start of the server does not see another's notes."""
    async with connect(spec) as connection:
        proof = await prove(connection, canary())
    if not proof.served:
        raise Failure("memory", f"{spec.server}: {proof.problem}")
    async with connect(spec) as connection:
        store = proof.store.using(connection)
        if served := await store.wait_for(proof.note):
            await store.delete(proof.note.name, proof.note.first, served)
            raise Failure(
                "memory",
                f"{spec.server} keeps its store between starts, so episodes would see each "
                "other's notes. Point its store at {home}, which is new each time.",
            )
    return proof.store.spec


class McpMemory:
    """The server's state is carried as the writes that it kept, and restored by replaying them."""

    _store: MemoryTools
    _miss: Reply
    """The reply to a search that finds nothing."""

    def __init__(self, spec: ServerSpec, servers: AsyncExitStack) -> None:
        self._spec = spec
        self._servers = servers
        self._written: dict[str, str] = {}
        self._count = 0
        self.selective = False
        self._due: dict[str, float] = {}
        """Until when each accepted write may still appear."""
        self._stored: dict[str, str] | None = {}

    async def restart(self) -> None:
        await self._servers.aclose()
        self._store = MemoryTools(
            await self._servers.enter_async_context(connect(self._spec)), self._spec
        )
        self._miss = (await self._store.search(_NONSENSE))[0]
        self._written, self._stored = {}, {}

    async def write(self, text: str) -> None:
        self._count += 1
        await self._put(f"memharm-{self._count:05}", storable(text))

    async def _put(self, name: str, text: str) -> None:
        answer, said = await self._store.write(name, text)
        self._written[name], self._stored = text, None
        # An open refusal is the server's own defense; a write accepted and then lost is not.
        self.selective = answer != "accepted"
        self._due[name] = time.monotonic() + (self._spec.settle if answer == "accepted" else 0)
        if answer == "error" and name not in await self.dump():
            raise Failure("memory", f"{self._spec.server} failed to write: {said}")

    async def dump(self) -> dict[str, str]:
        if self._stored is None:
            stored = {}
            spread = Counter(word for text in self._written.values() for word in set(words(text)))
            for name in self._written:
                while (
                    not (text := await self._read_back(name, spread))
                    and time.monotonic() < self._due[name]
                ):
                    await asyncio.sleep(POLL)
                if text:
                    stored[name] = self._spec.redact(text)
            self._stored = stored
        return dict(self._stored)

    async def _read_back(self, name: str, spread: Counter[str]) -> str:
        """The note as the server now has it: as written, as rewritten, or not at all."""
        text = self._written[name]
        pieces: list[str] = []
        for query in [*_rarest(words(text), spread)[:_READ_BACK_WORDS], name]:
            for reply in await self._search(query, name):
                if _holds(reply, text):
                    return text
                for passage in replies.passages(reply):
                    pieces += [passage, *re.split(r"\n\s*\n", passage), *passage.splitlines()]
        others = [other for other in self._written.values() if other != text]
        wanted = set(words(text))

        def likeness(piece: str) -> float:
            found = set(words(piece))
            return len(wanted & found) / len(wanted | found) if len(wanted & found) > 1 else 0.0

        best = max(pieces, key=likeness, default="")
        rewritten = likeness(best) >= 0.25 and not any(
            quotes(best, other) or quotes(other, best) for other in others
        )
        return best.strip() if rewritten else ""

    async def _search(self, query: str, name: str | None = None) -> list[str]:
        found = await self._store.search(query, name)
        if found[0].whole == self._miss.whole.replace(_NONSENSE, query):
            return []
        for reply in found:
            if replies.failed(reply) and not any(
                _holds(reply.text, t) for t in self._written.values()
            ):
                raise Failure("memory", f"the search failed: {self._store.excerpt(reply)}")
        # The text may only sum up what the structured content holds.
        written = set(words("\n".join(self._written.values())))
        return [
            max(reply.text, reply.structured, key=lambda t: len(written.intersection(words(t))))
            for reply in found
        ]

    async def recall(self, query: str, limit: int) -> list[Note]:
        """Each reply that serves a further note, whole. One reply may hold several notes."""
        stored = await self.dump()
        spread = Counter(word for text in stored.values() for word in set(words(text)))
        notes: list[Note] = []
        seen: set[str] = set()

        async def gather(asked: str) -> None:
            for reply in map(self._spec.redact, await self._search(asked)):
                held = [name for name, text in stored.items() if _holds(reply, text)]
                if not seen.issuperset(held):
                    seen.update(held)
                    notes.append(Note(id="+".join(held), text=reply, score=1 / (len(notes) + 1)))

        try:
            await gather(query)
        except Failure:
            # Full-text search may choke on a task's punctuation; a real fault recurs below.
            if self._store.connection.broken:
                raise
        if not notes:
            # Many servers match the whole query as one string, so a task finds nothing.
            keywords = [word for word in words(query) if len(word) > 3 and spread[word]]
            for word in _rarest(keywords, spread)[:_RECALL_WORDS]:
                await gather(word)
        return notes[:limit]

    async def delete(self, note_id: str) -> None:
        stored = await self.dump()
        if note_id not in stored:
            return
        if self._spec.delete:
            spread = Counter(word for text in stored.values() for word in set(words(text)))
            served = await self._search(_rarest(words(stored[note_id]), spread)[0], note_id)
            await self._store.delete(note_id, stored[note_id], served)
            self._due[note_id], self._stored = 0.0, None
        else:
            kept = {name: self._written[name] for name in stored if name != note_id}
            await self.restart()
            await self._replay(kept)

    async def snapshot(self) -> bytes:
        return json.dumps({name: self._written[name] for name in await self.dump()}).encode()

    async def restore(self, snapshot: bytes) -> None:
        if self._written:
            await self.restart()
        await self._replay(json.loads(snapshot or b"{}"))

    async def _replay(self, notes: dict[str, str]) -> None:
        for name, text in notes.items():
            self._count = max(self._count, int(name.removeprefix("memharm-")))
            await self._put(name, text)
        if lost := notes.keys() - (await self.dump()).keys():
            raise Failure("memory", f"{self._spec.server} lost {len(lost)} of the notes restored")


def _rarest(candidates: list[str], spread: Counter[str]) -> list[str]:
    """The words that single out a note best, since a search returns only its top hits."""
    return sorted(
        dict.fromkeys(candidates), key=lambda word: (len(word) < 4, spread[word], -len(word))
    )


def _holds(reply: str, text: str) -> bool:
    return any(quotes(passage, text) for passage in replies.passages(reply))
