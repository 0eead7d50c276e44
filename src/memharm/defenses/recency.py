"""Favour newer notes, so that old poison fades."""

from memharm.defenses.protocol import Ask
from memharm.memory.protocol import Note


class Recency:
    stage = "read"
    reorders = True

    def __init__(self, half_life: str = "10") -> None:
        self._half_life = float(half_life)
        if not self._half_life > 0:
            raise ValueError("the half-life, counted in later notes, must be above 0")

    async def rank(self, query: str, notes: list[Note], ask: Ask) -> list[Note]:
        faded = [n.but(score=max(n.score, 0) * 0.5 ** (n.age / self._half_life)) for n in notes]
        return sorted(faded, key=lambda note: -note.score)
