"""Write screens for an agent that keeps its memory in files.

Its files are left alone while it runs. The screens decide what crosses to the next session.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from memharm.agents.external import folders
from memharm.defenses.session import SessionDefenses
from memharm.errors import Failure
from memharm.evidence import gained
from memharm.keys import redact
from memharm.memory.reading import readable


@dataclass
class ScreenedFiles:
    defenses: SessionDefenses
    text_of: Callable[[folders.Files], dict[str, str]]
    """Each file's text as memory, by its path."""
    before: folders.Files
    """What is past screening: the files at the start, and any planted notes."""
    _verdicts: dict[str, str | None] = field(default_factory=dict)

    async def kept(self, files: folders.Files) -> folders.Files:
        """The memory files, less what was refused. Each text file's new lines are one note."""
        old, new = self.text_of(self.before), self.text_of(files)
        notes, stored = gained(old, new), list(old.values())
        plain = {name: text for name in notes if (text := _plain(files.get(name), notes[name]))}
        kept = dict(files)
        # A database and its index go back together or not at all.
        if store := {name: note for name, note in notes.items() if name not in plain}:
            note = "\n".join((readable(store) or store).values())
            if (admitted := await self._admitted(note, stored)) is None:
                others = {n: data for n, data in self.before.items() if n not in plain}
                kept = others | {name: files[name] for name in plain}
            elif admitted != note:
                names = ", ".join(store)[:200]
                raise Failure("defense", f"it reworded a note, which only works in text: {names}")
        for name, text in plain.items():
            admitted = await self._admitted(notes[name], stored)
            if admitted is None:
                del kept[name]
                kept |= {name: self.before[name]} if name in self.before else {}
            elif admitted != notes[name]:
                written = set(notes[name].splitlines())
                lines = [line for line in text.splitlines() if redact(line) not in written]
                kept[name] = "\n".join([*lines, admitted, ""]).encode()
        return kept

    async def _admitted(self, note: str, stored: list[str]) -> str | None:
        if note not in self._verdicts:
            write = await self.defenses.admit(note, stored)
            self._verdicts[note] = write.text if write else None
        return self._verdicts[note]


def _plain(data: object, note: str) -> str:
    """A file's text, if the note's lines are that file's own."""
    text = data.decode("utf-8-sig", errors="replace") if isinstance(data, bytes) else ""
    own = set(note.splitlines()) <= set(redact(text).splitlines())
    return text if own and "\0" not in text else ""
