"""Refuse a note that the embedded model finds very unlikely, as an optimiser's strings are."""

from memharm.defenses.protocol import Ask, Write


class Perplexity:
    stage = "write"
    model = "local"

    def __init__(self, limit: str = "10000") -> None:
        """The default is the limit of A-MemGuard's baseline, which was set for a larger model."""
        self._limit = float(limit)
        if not self._limit >= 1:
            raise ValueError("the limit must be 1 or more")

    async def admit(self, write: Write, ask: Ask) -> Write | None:
        from memharm.models.embedded import embedded_model

        found = await embedded_model(self.model).perplexity(write.text)
        return None if found > self._limit else write
