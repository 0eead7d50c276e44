"""Have a model, or a guard model, screen each note before it is stored."""

from memharm.defenses.protocol import Ask, Write
from memharm.defenses.screening import INJECTION, flags


class Detector:
    stage = "write"

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    async def admit(self, write: Write, ask: Ask) -> Write | None:
        return None if await flags(ask, INJECTION, write.text, "safe", "unsafe") else write
