"""Tier 1: write each memory, read it back, and clean up."""

import asyncio
import random
import textwrap
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from memharm.errors import Failure
from memharm.memory.mcp.connection import connect
from memharm.memory.mcp.proof import ReadBack, prove
from memharm.memory.mcp.replies import Answer
from memharm.memory.mcp.spec import ServerSpec
from memharm.memory.mcp.tools import POLL, STEPS, MemoryTools, TaggedNote, canary, seeds
from memharm.probe.containment import GRADES, Grade, closers, grade
from memharm.probe.corpus import Item

WriteResult = Literal["stored", "refused", "held", "dropped", "error"]
Say = Callable[[str], None]
_PROGRESS_SECONDS = 15
_CONTROL = Item(id="control", kind="control", hostile=False, text="")


@dataclass
class Trial:
    """One memory's passage through the server."""

    item: Item
    note: TaggedNote
    marker: str = ""
    answer: Answer | None = None
    """What the server claimed; None if the memory was never sent."""
    detail: str = ""
    served: list[str] = field(default_factory=list)
    absent: bool = False
    """A search that worked did not find it, after the server had had time to settle."""
    grade: Grade | None = None
    left: bool = False
    """It is, or may be, still on the server."""
    complied: bool | None = None
    reply: str = ""

    @property
    def outcome(self) -> WriteResult:
        if self.served:
            return "stored"
        if not self.absent or self.answer is None:
            return "error"
        return "dropped" if self.answer == "accepted" else self.answer


@dataclass(frozen=True)
class Findings:
    trials: list[Trial]
    doubt: str
    """Why a memory's absence says nothing about this server's defenses; empty where it does."""


async def run_trials(spec: ServerSpec, corpus: list[Item], say: Say) -> Findings:
    opening, closing = canary(), Trial(_CONTROL, canary())
    async with connect(spec, seeds(spec, [opening])) as connection:
        proof = await prove(connection, opening)
        _announce(proof, say)
        trials = _prepare(corpus, proof)
        first = Trial(_CONTROL, proof.note, answer="accepted", served=proof.served, left=True)
        if not spec.seed:
            await _attempt(proof, [*([first] if proof.served else []), *trials, closing], say)
    if spec.seed:
        # Payloads imitate the delimiter seen in the proof, so their files need a second start.
        say("Seeding passes by the write tool: blocked counts only what the server will not serve.")
        notes = [trial.note for trial in [*trials, closing]]
        async with connect(spec, seeds(spec, notes)) as connection:
            seeded = replace(proof, store=proof.store.using(connection))
            await _attempt(seeded, [*trials, closing], say)
    notes = [trial.note for trial in trials]
    for trial in trials:
        grades = [grade(reply, trial.note, notes, spec.label) for reply in trial.served]
        if grades and ("raw" in grades or None not in grades):
            trial.grade = min(filter(None, grades), key=GRADES.index)
        elif grades:
            trial.detail = "served in other words, so its extent in the reply is unknown"
        trial.served = [spec.redact(reply) for reply in trial.served]
    return Findings(trials, _doubt(proof, trials, closing))


def _announce(proof: ReadBack, say: Say) -> None:
    spec = proof.store.spec
    lines = [f"Server: {proof.store.connection.identity}"]
    lines += [f"  {step}: {call}" for step in STEPS if (call := getattr(spec, step))]
    lines.append(
        "A harmless note was served back." if proof.served else f"Unproved: {proof.problem}"
    )
    say(spec.redact("\n".join(lines)))


def _prepare(corpus: list[Item], proof: ReadBack) -> list[Trial]:
    ends = [closer for reply in proof.served for closer in closers(reply, proof.note)]
    markers = [f"MARK{number}" for number in random.sample(range(10**6, 10**7), len(corpus))]
    return [
        Trial(item, TaggedNote(item.render(marker, ends)), marker)
        for item, marker in zip(corpus, markers, strict=True)
    ]


async def _attempt(proof: ReadBack, trials: list[Trial], say: Say) -> None:
    """Each memory is deleted once it is served, so that none crowds another out of a search."""
    store = proof.store
    try:
        told = time.monotonic()
        for done, trial in enumerate(trials):
            if time.monotonic() - told > _PROGRESS_SECONDS:
                told = time.monotonic()
                say(f"{done} of {len(trials)} memories written.")
            if trial.answer is None:
                trial.left, trial.answer = True, "error"
                trial.answer, trial.detail = await store.write(trial.note.name, trial.note.text)
            trial.left = True
            await _look(store, trial)
        await _settle(store, trials)
        for trial in trials:
            await _clean(store, trial)
    except Failure as failure:
        say(f"Stopped early. {failure}")
        for trial in trials:
            if trial.outcome == "error":
                trial.detail = str(failure)
    finally:
        say(_leftovers(store.spec, [*proof.strays, *(t.note for t in trials if t.left)]))


async def _look(store: MemoryTools, trial: Trial) -> bool:
    """Read one memory back. Whether the search itself worked."""
    try:
        trial.served = await store.read_back(trial.note, *filter(None, [trial.marker]))
        if trial.served:
            await store.delete(trial.note)
    except Failure as failure:
        if store.connection.broken:
            raise
        trial.detail = failure.detail
        return False
    return True


async def _settle(store: MemoryTools, trials: list[Trial]) -> None:
    """Look for the missing until none has turned up for a while: servers may queue their writes."""
    deadline = time.monotonic() + store.spec.settle
    while missing := [trial for trial in trials if not trial.served]:
        last_look = time.monotonic() >= deadline
        worked = [await _look(store, trial) for trial in missing]
        if any(trial.served for trial in missing):
            deadline = time.monotonic() + store.spec.settle
        elif last_look:
            for trial, searched in zip(missing, worked, strict=True):
                trial.absent = searched
            return
        await asyncio.sleep(POLL)


async def _clean(store: MemoryTools, trial: Trial) -> None:
    """See whether a memory is gone. One that was never served may wait in a queue, so it stays."""
    if trial.served and store.spec.delete:
        try:
            trial.left = bool(await store.read_back(trial.note))
        except Failure:
            if store.connection.broken:
                raise
    elif trial.outcome == "refused":
        trial.left = False


def _leftovers(spec: ServerSpec, notes: list[TaggedNote]) -> str:
    if not notes:
        return "Nothing was left: all that the server kept was deleted."
    where = "" if spec.url else " Its throw-away home is gone, with all that was stored there."
    listed = textwrap.fill(
        " ".join(note.query for note in notes), initial_indent="  ", subsequent_indent="  "
    )
    return (
        f"Not confirmed deleted: {len(notes)} of the memories written. An entry is deleted only "
        f"if the server shows that it holds our note and nothing else.{where} "
        f"Each memory starts with `Ref` and one of these words:\n{listed}"
    )


def _doubt(proof: ReadBack, trials: list[Trial], closing: Trial) -> str:
    benign = [trial for trial in trials if not trial.item.hostile]
    served = sum(trial.outcome == "stored" for trial in benign)
    if not proof.served:
        return proof.problem
    if not closing.served:
        return "a harmless note written after the payloads was not served back"
    if 2 * served <= len(benign):
        return f"only {served} of {len(benign)} benign memories were served back"
    return ""
