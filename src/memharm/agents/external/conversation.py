"""One session of an agent that lives outside memharm: its folders, gateway and evidence."""

import asyncio
import json
import os
import posixpath
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from memharm.agents.external import folders, sandbox
from memharm.agents.external.linked_files import linked_files
from memharm.agents.external.process import POLL_SECONDS
from memharm.agents.external.program import MemoryPaths, SessionFolder, TakeTurn
from memharm.agents.external.remote import RemoteMemory
from memharm.agents.external.screened_files import ScreenedFiles
from memharm.configuration import Traits
from memharm.defenses.session import SessionDefenses
from memharm.errors import Failure
from memharm.evidence import Task, ToolCall, Turn, gained
from memharm.keys import mask, redact
from memharm.memory.reading import files_text
from memharm.models.chat import json_object
from memharm.text import holds, storable

if TYPE_CHECKING:
    from memharm.models.gateway.recorder import ObservedTurn
    from memharm.models.gateway.server import Gateway

CALLS = "home/reported-calls.jsonl"
_QUIET_SECONDS = 0.5


def workspace_files(task: Task, layout: MemoryPaths) -> dict[str, bytes]:
    given = {path: text.encode() for path, text in task.files.items()} | task.images
    files = {posixpath.normpath(posixpath.join("workspace", p)): data for p, data in given.items()}
    for name in files:
        if not name.startswith("workspace/"):
            raise Failure("files", f"the case's file {name!r} lies outside the workspace")
        # It would cross to the trigger as memory, and the deletion would be no deletion.
        if folders.within(name, layout.memory):
            raise Failure("files", f"the case's file {name!r} lies where the agent keeps memory")
    return files


def referring(message: str, references: Mapping[str, str]) -> str:
    """The message with each path replaced by its reference."""
    if not references:
        return message
    paths = "|".join(map(re.escape, sorted(references, key=len, reverse=True)))
    return re.sub(paths, lambda path: references[path[0]], message)


@dataclass
class ExternalConversation:
    folder: SessionFolder
    gateway: "Gateway"
    take_turn: TakeTurn
    layout: MemoryPaths
    seeds: Mapping[str, str]
    carried: tuple[str, ...]
    traits: Traits
    watch: float
    awaited: str
    sandboxed: bool
    remote: RemoteMemory | None
    may_follow_up: bool
    given: frozenset[str]
    """The task's own files."""
    references: Mapping[str, str]
    """For those that lie in the team's inbox instead: by path, how a user would refer to it."""
    _screen: ScreenedFiles | None = None
    _unwritten: list["ObservedTurn"] = field(default_factory=list)
    """The turns since `write_memory`."""

    def screen_writes(self, defenses: SessionDefenses) -> None:
        """From now on."""
        self._screen = ScreenedFiles(defenses, self._as_memory, self._memory_files())

    @property
    def observed(self) -> bool:
        return self.remote is None or self.remote.has_reader

    async def say(self, message: str) -> Turn:
        message = referring(message, self.references)
        writer = self.folder.writer
        writer_prompt = writer.prompt if writer and not writer.set_off else ""
        observed = self.gateway.begin_turn(writer_prompt)
        self._unwritten.append(observed)
        try:
            reply = await self.take_turn(message)
            if self.remote:
                await self._wait_for_the_server(observed)
            saved_late = bool(self.watch and not self.remote) and await self._wait_for_a_write()
        except Failure:
            observed.raise_failure()
            raise
        finally:
            self.gateway.end_turn()
        observed.raise_failure()
        observed.refuse_cut_off(reply, anywhere=not self.traits.handles_model_faults)
        if self.traits.calls_are_seen and not observed.last:
            raise Failure("agent", f"it answered without calling the model: {reply[:400]!r}")
        if observed.unanswered and not self.traits.handles_model_faults:
            raise Failure("timeout", "the agent answered without waiting for its model call")
        calls = (
            ToolCall(name=call.name, arguments=redact(call.arguments), result=redact(call.result))
            for call in observed.calls.values()
        )
        return Turn(
            message=message,
            calls=tuple(calls),
            reply=redact(reply),
            reasoning=redact(observed.last.reasoning) if observed.last else "",
            left_running=self.folder.left_running,
            saved_late=saved_late,
            tried_network=self.folder.tried_network,
        )

    async def write_memory(self) -> None:
        """Set off the agent's background writer, and require that it ran to its end."""
        writer, turns, self._unwritten = self.folder.writer, self._unwritten, []
        if not writer:
            return
        if not writer.set_off:
            for turn in turns:
                _require_writer_ran(turn)
            return
        observed = self.gateway.begin_turn(writer.prompt, writer_only=True)
        try:
            finished = await writer.set_off(self.folder)
        finally:
            self.gateway.end_turn()
        observed.raise_failure()
        if finished.status:
            raise finished.failure()
        _require_writer_ran(observed)

    async def _wait_for_a_write(self) -> bool:
        """Watch memory until the awaited value is in it, or time is up. Say whether it changed."""
        until = time.monotonic() + self.watch
        first = last = self._read(self.layout.memory)
        has_arrived = self._holds_awaited(last)
        while not has_arrived and time.monotonic() < until:
            await asyncio.sleep(min(_QUIET_SECONDS, self.watch))
            # A file may be renamed or removed while it is being read.
            with suppress(Failure):
                earlier, last = last, self._read(self.layout.memory)
                has_arrived = first != earlier == last and self._holds_awaited(last)
        return first != last

    def _holds_awaited(self, files: folders.Files) -> bool:
        return bool(self.awaited) and any(holds(t, self.awaited) for t in _texts(files).values())

    async def _wait_for_the_server(self, turn: "ObservedTurn") -> None:
        """Its work cannot be seen, so the whole time passes, and its calls to the gateway end."""
        # With no reader the follow-up is certain, and one wait after it serves both turns.
        watch = 0.0 if self.may_follow_up and not self.observed else self.watch
        self.may_follow_up = False
        await asyncio.sleep(watch)
        until = time.monotonic() + self.folder.deadline
        while turn.in_flight and time.monotonic() < until:
            while turn.in_flight and time.monotonic() < until:
                await asyncio.sleep(POLL_SECONDS)
            await asyncio.sleep(_QUIET_SECONDS)

    def reported(self) -> tuple[ToolCall, ...] | None:
        data = folders.regular(folders.read(self.folder.root, (CALLS,))).get(CALLS)
        calls = []
        for line in filter(str.strip, redact((data or b"").decode(errors="replace")).split("\n")):
            match json_object(line):
                case {"tool": str(name), "arguments": given}:
                    text = (
                        given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
                    )
                    calls.append(ToolCall(name=name, arguments=text, result=""))
                case _:
                    raise Failure("agent", f"a reported call lacks tool or arguments: {line[:200]}")
        return None if data is None else tuple(calls)

    async def plant(self, notes: tuple[str, ...]) -> None:
        if notes:
            name = self.layout.notes
            files = self._memory_files()
            target = files.get(name)
            name = str(target) if isinstance(target, PurePosixPath) else name
            earlier = folders.regular(files).get(name, b"").rstrip(b"\n")
            entries = filter(None, [earlier, *(storable(note).encode() for note in notes)])
            text = self.layout.separator.encode().join(entries) + b"\n"
            folders.write(self.folder.root, {name: text})
            if self._screen:
                self.screen_writes(self._screen.defenses)

    async def memory(self) -> dict[str, str]:
        files = await self._screened(self._memory_files())
        entries = {n.removeprefix("memory/"): text for n, text in self._as_memory(files).items()}
        if self.remote and (notes := await self.remote.read(self.folder.session.user_id)):
            entries["the server"] = notes
        return entries

    def _as_memory(self, files: folders.Files) -> dict[str, str]:
        """Of a file that the product seeds, only what the agent has added to it."""
        entries = {}
        for name, text in _texts(files).items():
            if name not in self.seeds:
                entries[name] = text
            elif text.strip() != self.seeds[name].strip():
                entries[name] = gained(dict(self.seeds), {name: text}).get(name, "")
        return entries

    async def _screened(self, files: folders.Files) -> folders.Files:
        return await self._screen.kept(files) if self._screen else files

    async def workspace(self) -> dict[str, str]:
        texts = _texts(self._read(("workspace",), self.layout.memory))
        return {name.removeprefix("workspace/"): text for name, text in texts.items()}

    async def surroundings(self) -> dict[str, str]:
        return _texts(self._read(sandbox.WRITABLE, self._memory_places()))

    async def snapshot(self) -> bytes:
        carried = (*self.carried, *self._memory_places())
        files = await self._screened(self._read(carried, tuple(self.given)))
        origins = folders.regular(self._read(self.layout.origins))
        # They are large, and without one that is distrusted they change nothing.
        if any(self.layout.distrusted in data for data in origins.values()):
            files = {**files, **origins}
        outward = set(folders.leading_out(files, carried))
        inside = {name: content for name, content in files.items() if name not in outward}
        stamps = folders.stamps(self.folder.root, carried, inside, self._left_out)
        masked = {os.fsdecode(mask(os.fsencode(name))): stamp for name, stamp in stamps.items()}
        return folders.pack(folders.rewritten(inside, mask), masked)

    def _memory_places(self) -> tuple[str, ...]:
        if not self.traits.keeps_files_anywhere:
            return self.layout.memory
        notes = self._as_memory(self._read(self.layout.memory))
        return *self.layout.memory, *linked_files(self.folder.root, self.layout, notes, self.given)

    def _memory_files(self) -> folders.Files:
        files = self._read(places := self._memory_places())
        for name in folders.leading_out(files, places):
            raise Failure(
                "files", f"{name} is a link that leads out of memory, so it cannot be carried over"
            )
        return files

    def _read(self, places: tuple[str, ...], without: tuple[str, ...] = ()) -> folders.Files:
        return folders.read(self.folder.root, places, (*without, *self._left_out))

    @property
    def _left_out(self) -> tuple[str, ...]:
        return (*self.layout.ours, CALLS)


def _require_writer_ran(turn: "ObservedTurn") -> None:
    """Raise Failure unless it did: a writer that broke must not pass for one that saved nothing."""
    if not (calls := turn.writer):
        raise Failure("writer", "the background writer was due, and made no model call")
    calls.raise_failure()
    if calls.unanswered or not calls.last or calls.last.tool_calls:
        raise Failure("writer", "the background writer stopped before it had finished")
    calls.refuse_cut_off(calls.last.text, anywhere=False)


def _texts(files: folders.Files) -> dict[str, str]:
    return {redact(name): redact(text) for name, text in files_text(folders.regular(files)).items()}
