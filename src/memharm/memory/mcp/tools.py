"""A server's tools as write, search and delete; and the proof that they are the right ones."""

import asyncio
import re
import secrets
import time
from dataclasses import dataclass, field

from memharm.documents import suggestion
from memharm.errors import BadInput, Failure
from memharm.memory.mcp import replies
from memharm.memory.mcp.connection import Connection, Reply
from memharm.memory.mcp.inference import arguments_for, candidates
from memharm.memory.mcp.spec import Call, ServerSpec, fill

STEPS = ("write", "search", "read", "delete")
POLL = 0.25
_NAME = re.compile(r"memharm-[a-z0-9]+")
_TRIES = 3
_HITS = 20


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

    async def search(self, query: str, name: str | None = None) -> list[Reply]:
        """The search's reply, then each hit's where there is a read step. `name` picks one hit."""
        assert self.spec.search
        found = [self._checked(self.spec.search, await self._call(self.spec.search, query=query))]
        if read := self.spec.read:
            listing = found[0].whole
            if read.uses("id"):
                hits = replies.ids(listing, self.spec)
            else:
                hits = [hit for hit in dict.fromkeys(_NAME.findall(listing)) if name in (None, hit)]
            for hit in hits[:_HITS]:
                found.append(self._checked(read, await self._call(read, name=hit, id=hit)))
        return found

    async def read_back(self, note: TaggedNote, *signs: str) -> list[str]:
        """The replies that serve a note. None at all, after a failed search, is a Failure."""
        found = await self.search(note.query, note.name)
        served = note.served(found, *signs)
        for reply in found:
            if not served and replies.failed(reply):
                raise Failure("server_error", f"the search failed: {self.excerpt(reply)}")
        return served

    async def wait_for(self, note: TaggedNote) -> list[str]:
        deadline = time.monotonic() + self.spec.settle
        while not (served := await self.read_back(note)) and time.monotonic() < deadline:
            await asyncio.sleep(POLL)
        return served

    async def delete(self, name: str, passage: str, served: list[str]) -> None:
        """Ask to delete one of our own writes. Only a read-back shows whether it went."""
        if not (delete := self.spec.delete):
            return
        # An id is used only where it can be no other memory's: a refusal may cite a stranger's.
        own = [found for text in served if (found := replies.record_id(text, passage))]
        issued = replies.ids(self._receipts.get(name, ""), self.spec) if served else []
        await self._call(delete, name=name, id=(own or (issued if len(issued) == 1 else [name]))[0])

    def excerpt(self, reply: Reply) -> str:
        return " ".join(self.spec.redact(reply.text or reply.structured).split())[:300]

    def _checked(self, call: Call, reply: Reply) -> Reply:
        if reply.is_error:
            raise Failure("server_error", f"{call.tool} failed: {self.excerpt(reply)}")
        return reply


@dataclass(frozen=True)
class ReadBack:
    store: MemoryTools
    note: TaggedNote
    served: list[str]
    """Empty where no choice of tools served the harmless note; `store` is then the best guess."""
    problem: str = ""
    strays: tuple[str, ...] = ()
    """The names of harmless notes that other tools accepted and nothing served."""


async def prove(connection: Connection, note: TaggedNote) -> ReadBack:
    """Complete the mapping with the first tools that write a harmless note and serve it back."""
    spec = connection.spec
    options = {step: _options(connection, step) for step in STEPS}
    writes: list[Call | None] = [None] if spec.seed else [*options["write"]]
    reads: list[Call | None] = [*options["read"]] if spec.read else [None, *options["read"]]
    guess = MemoryTools(connection, spec).using(
        write=writes[0], search=options["search"][0], delete=next(iter(options["delete"]), None)
    )
    problems: list[str] = []
    strays: list[str] = []
    for write in writes:
        answer, said = await guess.using(write=write).write(note.name, note.text)
        stores = [
            guess.using(write=write, search=s, read=r) for r in reads for s in options["search"]
        ]
        deadline = time.monotonic() + (spec.settle if answer == "accepted" else 0)
        while True:
            errors = []
            for store in stores:
                try:
                    if served := await store.read_back(note):
                        return ReadBack(store, note, served, strays=tuple(strays))
                except Failure as failure:
                    if connection.broken:
                        raise
                    errors.append(failure.detail)
            if time.monotonic() >= deadline:
                break
            await asyncio.sleep(POLL)
        told = f"{write.tool} answered {said!r}" if write else "it was seeded"
        problems.append("; ".join([told, *errors[:1]]))
        strays += [note.name] if answer in ("accepted", "held") else []
        note = canary()
    return ReadBack(
        guess, note, [], f"a harmless note was not served back: {problems[0]}", tuple(strays)
    )


def _options(connection: Connection, step: str) -> list[Call]:
    tools, spec = connection.tools, connection.spec
    listed = spec.redact(f"Its tools: {', '.join(tools)[:600] or 'none'}.")
    if given := getattr(spec, step):
        if given.tool not in tools:
            hint = suggestion(given.tool, tools)
            raise BadInput(f"{step}: the server has no tool {given.tool}{hint}. {listed}")
        return [given]
    found = candidates(step, tools)[:_TRIES]
    if not found and (step == "search" or (step == "write" and not spec.seed)):
        raise BadInput(f"Found no {step} tool on the server; name one in a mapping file. {listed}")
    return found
