"""Label each recalled note with where it came from."""

from memharm.memory.protocol import Note


class Provenance:
    stage = "read"

    async def present(self, note: Note) -> str:
        source = "the user" if note.origin == "user" else "an outside file, unverified"
        return f"[from {source}] {note.text}"
