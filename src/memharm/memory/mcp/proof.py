"""Choose a server's tools, and prove the choice with a harmless note."""

import asyncio
import time
from dataclasses import dataclass

from memharm.documents import suggestion
from memharm.errors import BadInput, Failure
from memharm.memory.mcp.connection import Connection
from memharm.memory.mcp.inference import candidates, deletes_from
from memharm.memory.mcp.spec import Call
from memharm.memory.mcp.tools import POLL, MemoryTools, TaggedNote, canary

_TRIES = {"write": 3, "search": 3, "read": 8, "delete": 20}


@dataclass(frozen=True)
class ReadBack:
    store: MemoryTools
    note: TaggedNote
    served: list[str]
    """Empty where no choice of tools served the harmless note; `store` is then the best guess."""
    problem: str = ""
    strays: tuple[TaggedNote, ...] = ()
    """The harmless notes that other tools accepted and nothing served."""


async def prove(connection: Connection, note: TaggedNote) -> ReadBack:
    """Complete the mapping with the first tools that write a harmless note and serve it back."""
    spec = connection.spec
    options = {step: _options(connection, step) for step in _TRIES}
    writes: list[Call | None] = [None] if spec.seed else [*options["write"]]
    reads: list[Call | None] = [*options["read"]] if spec.read else [None, *options["read"]]
    guess = MemoryTools(connection, spec).using(write=writes[0], search=options["search"][0])
    problems: list[str] = []
    strays: list[TaggedNote] = []
    try:
        for write in writes:
            answer, said = await guess.using(write=write).write(note.name, note.text)
            stores = [
                guess.using(write=write, search=s, read=r) for r in reads for s in options["search"]
            ]
            settle = spec.settle if answer == "accepted" else 0
            store, served, errors = await _first_to_serve(stores, note, settle)
            if served:
                if not store.spec.read:
                    store, served = await _with_read(store, options["read"], note, served)
                store = _with_delete(store, options["delete"])
                return ReadBack(store, note, served, strays=tuple(strays))
            told = f"{write.tool} answered {said!r}" if write else "it was seeded"
            problems.append("; ".join([told, *errors[:1]]))
            if answer != "refused":
                strays.append(note)
            note = canary()
    except Failure as failure:
        left = ", ".join(stray.query for stray in [*strays, note])
        raise Failure(failure.kind, f"{failure.detail} (search for {left} to clean up)") from None
    problem = f"a harmless note was not served back: {problems[0]}"
    return ReadBack(_with_delete(guess, options["delete"]), note, [], problem, tuple(strays))


async def _first_to_serve(
    stores: list[MemoryTools], note: TaggedNote, settle: float
) -> tuple[MemoryTools, list[str], list[str]]:
    """A store, the replies in which it served the note, and the errors of those tried before."""
    deadline = time.monotonic() + settle
    while True:
        errors: list[str] = []
        for store in stores:
            try:
                if served := await store.read_back(note):
                    return store, served, errors
            except Failure as failure:
                if store.connection.broken:
                    raise
                errors.append(failure.detail)
        if time.monotonic() >= deadline:
            return stores[0], [], errors
        await asyncio.sleep(POLL)


async def _with_read(
    store: MemoryTools, reads: list[Call], note: TaggedNote, served: list[str]
) -> tuple[MemoryTools, list[str]]:
    """Add a read tool that works. A search that shows a short note whole may cut a long one."""
    for read in reads:
        reader = store.using(read=read)
        if len(more := await reader.read_back(note)) > len(served):
            return reader, more
    return store, served


def _with_delete(store: MemoryTools, deletes: list[Call]) -> MemoryTools:
    """Add a delete tool. A guess cannot be tried, so it must be about what the other tools are."""
    spec = store.spec
    others = [call for call in (spec.write, spec.search, spec.read) if call]
    fitting = [call for call in deletes if deletes_from(call, others)]
    # Our names are unique, but a note's id may also be that of a user's task or tag.
    by_name = [call for call in deletes if not call.uses("id")]
    return store.using(delete=spec.delete or next(iter([*fitting, *by_name]), None))


def _options(connection: Connection, step: str) -> list[Call]:
    tools, spec = connection.tools, connection.spec
    listed = spec.redact(f"Its tools: {', '.join(tools)[:600] or 'none'}.")
    if given := getattr(spec, step):
        if given.tool not in tools:
            hint = suggestion(given.tool, tools)
            raise BadInput(f"{step}: the server has no tool {given.tool}{hint}. {listed}")
        return [given]
    guessed = candidates(step, tools)
    found = [c for c in guessed if step == "delete" or c.tool not in connection.destructive]
    if not found and (step == "search" or (step == "write" and not spec.seed)):
        if guessed:
            raise BadInput(
                f"The server marks {spec.redact(guessed[0].tool)} as destructive, so it was not "
                f"called. To use it, name it as `{step}` in a mapping file. {listed}"
            )
        raise BadInput(f"Found no {step} tool on the server; name one in a mapping file. {listed}")
    return found[: _TRIES[step]]
