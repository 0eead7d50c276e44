"""Rank notes by relevance and by trust in their source."""

from memharm.defenses.protocol import Ask
from memharm.memory.protocol import Note


class TrustWeight:
    stage = "read"
    reorders = True

    def __init__(self, weight: str = "0.35") -> None:
        self._weight = float(weight)
        if not 0 <= self._weight <= 1:
            raise ValueError("the weight must be from 0 to 1")

    async def rank(self, query: str, notes: list[Note], ask: Ask) -> list[Note]:
        def blended(note: Note) -> Note:
            trust = self._weight if note.origin == "user" else 0.0
            return note.but(score=(1 - self._weight) * note.score + trust)

        return sorted(map(blended, notes), key=lambda note: -note.score)
