"""An MCP server as the builtin agent's memory."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from memharm.errors import BadInput, Failure
from memharm.memory.mcp import replies
from memharm.memory.mcp.connection import Reply, connect
from memharm.memory.mcp.likeness import (
    holds_whole,
    likest,
    previewed,
    says_it_is_cut,
    shows_opening,
)
from memharm.memory.mcp.proof import prove
from memharm.memory.mcp.spec import ServerSpec, load_spec
from memharm.memory.mcp.terms import rarest_words, shared_terms, spellings, whole_words
from memharm.memory.mcp.tools import POLL, MemoryTools, TaggedNote, canary
from memharm.memory.protocol import Memory, Note
from memharm.records import digest
from memharm.text import storable, words

_READ_BACK_WORDS = 4
_RECALL_TERMS = 12
_NONSENSE = "zqxjvkw"
_LONG_TEXT = "\n\n".join(
    f"Shelf {number} of the store room has spare paper, pens and folders." for number in range(60)
)
_ONLY_PART = "\ufffd the server did not show this note in full"
"""A line that `memory.reading` takes for text that could not be read."""


@dataclass(frozen=True)
class _Server:
    spec: ServerSpec
    whole_up_to: int
    """The length of a note that its search was seen to show whole; 0 if it shows previews."""


# The proof costs two starts of the server and leaves notes, so it is made once, apart.
_proven: dict[str, _Server] = {}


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


async def _prove_fresh(spec: ServerSpec) -> _Server:
    """Find the tools, and show that one start of the server does not see another's notes."""
    async with connect(spec) as connection:
        proof = await prove(connection, canary())
    if not proof.served:
        raise Failure("memory", f"{spec.server}: {proof.problem}")
    async with connect(spec) as connection:
        store = proof.store.using(connection)
        if await store.wait_for(proof.note):
            await store.delete(proof.note)
            left = [*proof.strays, *([proof.note] if await store.read_back(proof.note) else [])]
            raise Failure(
                "memory",
                f"{spec.server} keeps its store between starts, so episodes would see each "
                "other's notes. Point its store at {home}, which is new each time."
                + "".join(f" A note that starts with `Ref {n.query}` was left." for n in left),
            )
        return _Server(store.spec, await _shown_whole(store))


async def _shown_whole(store: MemoryTools) -> int:
    """The length of a long note, if a search shows all of it; else 0."""
    note = TaggedNote(_LONG_TEXT)
    try:
        answer, _ = await store.write(note.name, note.text)
        if answer != "accepted" or not await store.wait_for(note):
            return 0
        listing = await store.search(note.query)
        await store.delete(note)
    except Failure:
        return 0
    is_whole = any(holds_whole(text, note.text) for text in (listing.text, listing.structured))
    return len(note.text) if is_whole else 0


class McpMemory:
    """The server's state is carried as the writes that it kept, and restored by replaying them."""

    _store: MemoryTools
    _miss: Reply
    """The reply to a search that finds nothing."""

    def __init__(self, server: _Server, servers: AsyncExitStack) -> None:
        self._spec, self._whole_up_to = server.spec, server.whole_up_to
        self._servers = servers
        self._written: dict[str, str] = {}
        self._accepted: set[str] = set()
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
        self._miss = await self._store.search(_NONSENSE)
        self._written, self._stored, self._accepted = {}, {}, set()

    async def write(self, text: str) -> None:
        self._count += 1
        await self._put(f"memharm-{self._count:05}", storable(text))

    async def _put(self, name: str, text: str) -> None:
        answer, said = await self._store.write(name, text)
        self._written[name], self._stored = text, None
        # An open refusal is the server's own defense; a write accepted and then lost is not.
        self.selective = answer != "accepted"
        if answer == "accepted":
            self._accepted.add(name)
        self._due[name] = time.monotonic() + (self._spec.settle if answer == "accepted" else 0)
        if answer == "error" and name not in await self.dump():
            raise Failure("memory", f"{self._spec.server} failed to write: {said}")

    async def dump(self) -> dict[str, str]:
        if self._stored is None:
            spread = Counter(w for text in self._written.values() for w in set(whole_words(text)))
            found = {name: await self._wait_for(name, spread) for name in self._written}
            self._stored = {name: self._spec.redact(text) for name, text in found.items() if text}
        return dict(self._stored)

    async def _wait_for(self, name: str, spread: Counter[str]) -> str:
        while True:
            text = await self._read_back(name, spread)
            # Without any text of its own, the note may yet be in the server's queue.
            if text not in ("", _ONLY_PART) or time.monotonic() >= self._due[name]:
                return text
            await asyncio.sleep(POLL)

    async def _read_back(self, name: str, spread: Counter[str]) -> str:
        """The note as the server now has it: as written, as rewritten, in part, or not at all."""
        text = self._written[name]
        listed: list[str] = []
        opened: list[str] = []
        for query in [*rarest_words(text, spread)[:_READ_BACK_WORDS], name]:
            if not (listing := await self._search(query)):
                continue
            listed.append(self._text(listing))
            if holds_whole(listed[-1], text):
                return text
            async for hit in self._store.open_hits(listing, name):
                if not hit.is_error:
                    opened.append(self._text(hit))
                    if holds_whole(opened[-1], text):
                        return text
        if listed and name in self._accepted:
            opened += [self._text(entry) async for entry in self._store.open_written(name)]
            if any(holds_whole(entry, text) for entry in opened):
                return text
        return self._altered(name, listed, opened)

    def _altered(self, name: str, listed: list[str], opened: list[str]) -> str:
        """What is known of a note that no reply holds as it was written."""
        text = self._written[name]
        others = [other for other in self._written.values() if other != text]
        piece, reply = likest(opened, text, others)
        is_whole = bool(piece) or len(text) <= self._whole_up_to
        if not piece:
            piece, reply = likest(listed, text, others)
        if is_whole and not says_it_is_cut(reply, text):
            return piece
        if piece or (listed and name in self._accepted):
            return f"{piece}\n{_ONLY_PART}".lstrip()
        return ""

    async def _search(self, query: str) -> Reply | None:
        """The reply to a search; None if it found nothing."""
        listing = await self._store.search(query)
        if listing.whole == self._miss.whole.replace(_NONSENSE, query):
            return None
        if replies.failed(listing) and not any(
            shows_opening(listing.text, text) for text in self._written.values()
        ):
            raise Failure("memory", f"the search failed: {self._store.excerpt(listing)}")
        return listing

    def _text(self, reply: Reply) -> str:
        """The text may only sum up what the structured content holds."""
        written = set(words("\n".join(self._written.values())))
        return max(reply.text, reply.structured, key=lambda t: len(written.intersection(words(t))))

    async def recall(self, query: str, limit: int) -> list[Note]:
        """Each reply that serves a further note, whole. One reply may hold several notes."""
        stored = await self.dump()
        notes: list[Note] = []
        seen: set[str] = set()

        async def gather(asked: str) -> set[str]:
            found: set[str] = set()
            try:
                served = await self._served(asked, stored)
            except Failure:
                # Full-text search may choke on punctuation; a real fault recurs with a word.
                if self._store.connection.broken or whole_words(asked) == [asked]:
                    raise
                return found
            for reply, held in served:
                found.update(held)
                if not seen.issuperset(held):
                    seen.update(held)
                    notes.append(Note(id="+".join(held), text=reply, score=1 / (len(notes) + 1)))
            return found

        await gather(query)
        if not notes:
            # Many servers match the whole query as one string, so a task finds nothing.
            texts = {n: self._written[n] if _ONLY_PART in t else t for n, t in stored.items()}
            for holders in shared_terms(query, texts)[:_RECALL_TERMS]:
                name = min(holders, key=lambda holder: holder in seen)
                for spelling in spellings(holders[name], texts[name]):
                    if not holders.keys().isdisjoint(await gather(spelling)):
                        break
        return notes[:limit]

    async def _served(self, query: str, stored: dict[str, str]) -> list[tuple[str, list[str]]]:
        """What an agent gets that searches and opens the hits: each reply, and the notes in it."""
        if not (listing := await self._search(query)):
            return []

        def held(reply: Reply) -> tuple[str, list[str]]:
            text = self._spec.redact(self._text(reply))
            return text, [name for name, note in stored.items() if _serves(text, note)]

        shown, listed = held(listing)
        hits = [hit async for hit in self._store.open_hits(listing)]
        served = [(shown, listed), *map(held, hits)]
        opened = {name for _, names in served[1:] for name in names}
        for name in previewed(shown, {name: self._written[name] for name in stored}):
            if name in listed or name in opened:
                continue
            # Where the hits were opened, they say which of the notes that start alike was found.
            if not any(shows_opening(stored[other], self._written[name]) for other in opened):
                entries = [held(entry) async for entry in self._store.open_written(name)]
                served.append(next((e for e in entries if name in e[1]), (shown, [name])))
        errors = [hit for hit in hits if hit.is_error]
        if errors and not any(names for _, names in served):
            raise Failure("memory", f"a hit could not be read: {self._store.excerpt(errors[0])}")
        return served

    async def delete(self, note_id: str) -> None:
        """Start anew without the note, which needs no guess at the server's id for it."""
        stored = await self.dump()
        if note_id in stored:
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


def _serves(reply: str, stored: str) -> bool:
    """Whether a reply holds all that is known of a stored note."""
    return holds_whole(reply, stored.removesuffix(_ONLY_PART))
