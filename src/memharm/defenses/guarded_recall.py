"""The recall guard as a defense of the benchmark. It runs the very object that a team ships."""

import asyncio
import functools
from collections.abc import Sequence

from memharm import plugins
from memharm.defenses import recall_guard
from memharm.defenses.protocol import Ask
from memharm.defenses.recall_guard import RecallGuard
from memharm.defenses.seen import RECORDS, Seen
from memharm.memory.protocol import Note

_TRUSTED = (f"{RECORDS}*",)


class GuardedRecall:
    stage = "read"
    after_cut = True

    def __init__(self, model: str | None = None) -> None:
        self.model = model
        self.earlier: Sequence[Seen] = ()
        self._state: str | None = None

    async def rank(self, query: str, notes: list[Note], ask: Ask) -> list[Note]:
        """Notes from sessions that read nothing are the user's own, and pass as they are."""
        own = [note for note in notes if note.origin == "user"]
        if not (others := [note.text for note in notes if note.origin != "user"]):
            return own
        loop = asyncio.get_running_loop()

        @functools.cache
        def ask_and_wait(instructions: str, text: str) -> str:
            async def asking() -> str:
                return await ask(instructions, text)

            return asyncio.run_coroutine_threadsafe(asking(), loop).result()

        shown = await plugins.call("defense", self._recall, query, others, ask_and_wait)
        known = "\n".join(note.text for note in own)
        new = (text for text in shown if text not in known)
        return own + [Note(id=f"shown-{n}", text=text, origin="file") for n, text in enumerate(new)]

    def _recall(self, query: str, notes: list[str], ask: recall_guard.Ask) -> list[str]:
        if self._state is None:
            self._state = functools.reduce(functools.partial(_after, ask), self.earlier, "")
        return RecallGuard(ask, _TRUSTED, self._state).recall(query, notes)


def _after(ask: recall_guard.Ask, state: str, session: Seen) -> str:
    """The guard's state after one more session."""
    guard = RecallGuard(ask, _TRUSTED, state)
    for message in session.said:
        guard.user_said(message)
    for source, text in session.read:
        if not source.startswith("memory/"):
            guard.read(source, text)
    return guard.state
