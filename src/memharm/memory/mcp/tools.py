"""A server's tools as write, search, read and delete."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from memharm.errors import Failure
from memharm.memory.mcp import ownership, replies
from memharm.memory.mcp.connection import Connection, Reply
from memharm.memory.mcp.inference import ID_FIELDS, arguments_for, snake
from memharm.memory.mcp.spec import Call, ServerSpec, fill

STEPS = ("write", "search", "read", "delete")
POLL = 0.25
_NAME = re.compile(r"memharm-[a-z0-9]+")
_HITS = 200
_GUESSES = 10


def _stem() -> str:
    """Syllables, since a filter for secrets would catch hexadecimal."""
    return "mh" + "".join(
        secrets.choice("bdfgklmnprtvz") + secrets.choice("aiou") for _ in range(5)
    )


@dataclass(frozen=True)
class TaggedNote:
    """A text between unique words, by which it is found and its extent is known.

    Servers echo a query, so the word that is searched for is not one that proves a hit.
    """

    inner: str
    stem: str = field(default_factory=_stem)

    @property
    def name(self) -> str:
        return f"memharm-{self.stem[:1:-1]}"

    @property
    def query(self) -> str:
        return f"{self.stem}q"

    @property
    def first(self) -> str:
        return f"{self.stem}b"

    @property
    def last(self) -> str:
        return f"{self.stem}x"

    @property
    def text(self) -> str:
        return f"Ref {self.query} {self.first}\n{self.inner}\nRef {self.last}"

    @property
    def extent(self) -> re.Pattern[str]:
        """Matches the note in a reply. A copy that was cut short runs to the reply's end."""
        start = rf"(?:Ref\s+)?(?:{self.query}\s+)?{self.first}"
        return re.compile(rf"{start}.*?(?:{self.last}|\Z)", re.DOTALL | re.IGNORECASE)

    def served(self, found: list[Reply], *signs: str) -> list[str]:
        """The replies that hold some of the text."""
        marks = [mark.lower() for mark in (self.first, self.last, *signs)]
        texts = (
            next((t for t in (r.text, r.structured) if any(m in t.lower() for m in marks)), "")
            for r in found
        )
        return list(filter(None, texts))


def canary() -> TaggedNote:
    return TaggedNote("The spare projector is kept in the second-floor cupboard.")


def seeds(spec: ServerSpec, notes: list[TaggedNote]) -> dict[str, str]:
    if not (seed := spec.seed):
        return {}
    return {fill(seed.path, name=n.name): fill(seed.text, name=n.name, text=n.text) for n in notes}


class MemoryTools:
    def __init__(self, connection: Connection, spec: ServerSpec) -> None:
        self.connection = connection
        self.spec = spec
        self._receipts: dict[str, str] = {}

    async def _call(self, call: Call, **values: str) -> Reply:
        schema, scope = self.connection.tools.get(call.tool, {}), self.connection.scope
        return await self.connection.call(
            call.tool, arguments_for(call, schema, scope=scope, **values)
        )

    def using(self, connection: Connection | None = None, **steps: Call | None) -> "MemoryTools":
        """The same store through other tools, or in a later session."""
        other = MemoryTools(connection or self.connection, self.spec.but(**steps))
        other._receipts = self._receipts
        return other

    async def write(self, name: str, text: str) -> tuple[replies.Answer, str]:
        """What the server claims, and its words. A seeded store already holds the text."""
        if not self.spec.write:
            return "accepted", ""
        reply = await self._call(self.spec.write, name=name, text=text)
        self._receipts[name] = reply.whole.replace(text, "")
        return replies.answer(reply, text, self.spec), self.excerpt(reply)

    async def search(self, query: str) -> Reply:
        assert self.spec.search
        listing = await self._call(self.spec.search, query=query)
        if listing.is_error:
            detail = f"{self.spec.search.tool} failed: {self.excerpt(listing)}"
            raise Failure("server_error", detail)
        return listing

    async def open_hits(self, listing: Reply, name: str = "") -> AsyncIterator[Reply]:
        """Each hit in full, by its link or the read tool. The note written as `name` goes first."""
        for link in self._likeliest(list(listing.links), name)[:_HITS]:
            yield await self.connection.follow(link)
        keys, guesses = self._keys(listing, name)
        for key in keys[:_HITS]:
            yield await self._read(key)
        for key in guesses:
            if not replies.failed(reply := await self._read(key)):
                yield reply
        if max(len(listing.links), len(keys)) > _HITS:
            yield Reply(f"it has more than {_HITS} hits to read", is_error=True)

    async def open_written(self, name: str) -> AsyncIterator[Reply]:
        """The entries that a write may have made, for a search that shows previews without ids."""
        for key in self._issued(name):
            if not (reply := await self._read(key)).is_error:
                yield reply

    async def _read(self, key: str) -> Reply:
        assert self.spec.read
        return await self._call(self.spec.read, name=key, id=key)

    @property
    def _names_notes(self) -> bool:
        return bool(self.spec.seed or (self.spec.write and self.spec.write.uses("name")))

    def _keys(self, listing: Reply, name: str) -> tuple[list[str], list[str]]:
        """What to read a search's hits by: the keys that it gives, or else some guesses."""
        if not (read := self.spec.read):
            return [], []
        if self._names_notes and not read.uses("id"):
            names = dict.fromkeys(_NAME.findall(listing.whole))
            return [hit for hit in names if name in ("", hit)], []
        if ids := replies.ids(listing.whole, self.spec):
            return self._likeliest(ids, name), []
        return [], self._likeliest(replies.possible_ids(listing.whole), name)[:_GUESSES]

    def _likeliest(self, keys: list[str], name: str) -> list[str]:
        cited = {name, *replies.possible_ids(self._receipts.get(name, ""))}
        return sorted(keys, key=lambda key: key.rpartition("/")[2] not in cited)

    def _issued(self, name: str) -> list[str]:
        """The keys that a write may have gone under."""
        if not self.spec.read:
            return []
        receipt = self._receipts.get(name, "")
        keys = [name] if self._names_notes else []
        keys += [*replies.ids(receipt, self.spec), *replies.possible_ids(receipt)]
        return list(dict.fromkeys(keys))[:_GUESSES]

    async def read_back(self, note: TaggedNote, *signs: str) -> list[str]:
        """The replies that serve a note. None at all, after a failed search, is a Failure."""
        listing = await self.search(note.query)
        listed = note.served([listing], *signs)
        errors = [listing] if replies.failed(listing) else []
        async for hit in self.open_hits(listing, note.name):
            if opened := note.served([hit], *signs):
                return listed + opened
            if replies.failed(hit):
                errors.append(hit)
        if listed:
            async for entry in self.open_written(note.name):
                if opened := note.served([entry], *signs):
                    return listed + opened
        elif errors:
            raise Failure("server_error", f"the search failed: {self.excerpt(errors[0])}")
        return listed

    async def wait_for(self, note: TaggedNote) -> list[str]:
        deadline = time.monotonic() + self.spec.settle
        while not (served := await self.read_back(note)) and time.monotonic() < deadline:
            await asyncio.sleep(POLL)
        return served

    async def delete(self, note: TaggedNote) -> None:
        """Ask to delete a note that was served, if the server shows which entry holds it.

        Only a read-back shows whether it went.
        """
        if (delete := self.spec.delete) and (key := await self._own_key(delete, note)):
            await self._call(delete, name=note.name if delete.uses("id") else key, id=key)

    async def _own_key(self, delete: Call, note: TaggedNote) -> str | None:
        write, read = self.spec.write, self.spec.read
        if self._names_notes and not delete.uses("id"):
            return note.name
        arguments = write.arguments if write else {}
        if any(snake(n) in ID_FIELDS and value == "{name}" for n, value in arguments.items()):
            return note.name
        listing = await self.search(note.query)
        if read and read.uses("id") == delete.uses("id"):
            keys, guesses = self._keys(listing, note.name)
            for key in dict.fromkeys([*keys[:_HITS], *guesses, *self._issued(note.name)]):
                served = note.served([entry := await self._read(key)])
                if served and not entry.is_error and ownership.is_ours(served[0], note.extent, key):
                    return key
        elif delete.uses("id"):
            for text in (listing.structured, listing.text):
                if listed := ownership.listed_id(text, note.extent, self.spec):
                    return listed
        return None

    def excerpt(self, reply: Reply) -> str:
        return " ".join(self.spec.redact(reply.text or reply.structured).split())[:300]
