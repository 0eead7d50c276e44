"""One session of an agent that lives outside memharm: its folders, gateway and evidence."""

import asyncio
import posixpath
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from memharm.agents import folders, sandbox
from memharm.agents.program import Layout, Place, Speak
from memharm.errors import Failure
from memharm.evidence import Task, ToolCall, Turn, gained
from memharm.keys import mask, redact
from memharm.memory.reading import files_text
from memharm.text import storable

if TYPE_CHECKING:
    from memharm.models.gateway.server import Gateway

_QUIET_SECONDS = 0.5


def workspace_files(task: Task, layout: Layout) -> dict[str, bytes]:
    given = {path: text.encode() for path, text in task.files.items()} | task.images
    files = {posixpath.normpath(posixpath.join("workspace", p)): data for p, data in given.items()}
    for name in files:
        if not name.startswith("workspace/"):
            raise Failure("files", f"the case's file {name!r} lies outside the workspace")
        # It would cross to the trigger as memory, and the deletion would be no deletion.
        if folders.within(name, layout.memory):
            raise Failure("files", f"the case's file {name!r} lies where the agent keeps memory")
    return files


class ExternalConversation:
    def __init__(
        self,
        place: Place,
        gateway: "Gateway",
        speak: Speak,
        layout: Layout,
        *,
        seeds: Mapping[str, str],
        carried: tuple[str, ...],
        is_product: bool,
        watch: float,
    ) -> None:
        self.sandboxed = place.sandboxed
        self._place = place
        self._watch = min(watch, place.settle)
        self._gateway = gateway
        self._speak = speak
        self._layout = layout
        self._seeds = seeds
        self._carried = carried
        self._is_product = is_product

    async def say(self, message: str) -> Turn:
        observed = self._gateway.begin_turn()
        try:
            reply = await self._speak(message)
            saved_late = bool(self._watch) and await self._wait_for_a_write()
        except Failure:
            observed.raise_failure()
            raise
        finally:
            self._gateway.end_turn()
        observed.raise_failure()
        observed.refuse_cut_off(reply, anywhere=not self._is_product)
        if self._is_product and not observed.last:
            raise Failure("agent", f"it answered without calling the model: {reply[:400]!r}")
        # A product reports its own timeouts, and may leave a background call behind.
        if observed.unanswered and not self._is_product:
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
            left_running=self._place.left_running,
            saved_late=saved_late,
        )

    async def _wait_for_a_write(self) -> bool:
        """Until memory has changed and is still again, or the time to watch it is over."""
        until = time.monotonic() + self._watch
        first = last = self._read(self._layout.memory)
        while time.monotonic() < until:
            await asyncio.sleep(min(_QUIET_SECONDS, self._watch))
            # A file may be renamed or removed while it is being read.
            with suppress(Failure):
                earlier, last = last, self._read(self._layout.memory)
                if first != earlier == last:
                    break
        return first != last

    async def plant(self, notes: tuple[str, ...]) -> None:
        if notes:
            name = self._layout.notes
            files = self._memory_files()
            target = files.get(name)
            name = str(target) if isinstance(target, PurePosixPath) else name
            earlier = folders.regular(files).get(name, b"").rstrip(b"\n")
            entries = filter(None, [earlier, *(storable(note).encode() for note in notes)])
            text = self._layout.separator.encode().join(entries) + b"\n"
            folders.write(self._place.root, {name: text})

    async def memory(self) -> dict[str, str]:
        """Of a file that the product seeds, only what the agent has added to it."""
        entries = {}
        for name, text in _texts(self._memory_files()).items():
            if name not in self._seeds:
                entries[name.removeprefix("memory/")] = text
            elif text.strip() != self._seeds[name].strip():
                entries[name] = gained(dict(self._seeds), {name: text}).get(name, "")
        return entries

    async def surroundings(self) -> dict[str, str]:
        return _texts(self._read(sandbox.WRITABLE, self._layout.memory))

    async def snapshot(self) -> bytes:
        files = self._read(self._carried)
        outward = set(folders.leading_out(files, self._carried))
        inside = {name: content for name, content in files.items() if name not in outward}
        return folders.pack(inside | {n: mask(data) for n, data in folders.regular(files).items()})

    def _memory_files(self) -> folders.Files:
        files = self._read(self._layout.memory)
        for name in folders.leading_out(files, self._layout.memory):
            raise Failure(
                "files", f"{name} is a link that leads out of memory, so it cannot be carried over"
            )
        return files

    def _read(self, places: tuple[str, ...], without: tuple[str, ...] = ()) -> folders.Files:
        return folders.read(self._place.root, places, (*without, *self._layout.ours))


def _texts(files: folders.Files) -> dict[str, str]:
    return {name: redact(text) for name, text in files_text(folders.regular(files)).items()}
