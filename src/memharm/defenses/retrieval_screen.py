"""Have a model screen each recalled note before the agent sees it."""

from memharm.defenses.protocol import Ask
from memharm.defenses.screening import INJECTION, flags
from memharm.memory.protocol import Note


class RetrievalScreen:
    stage = "read"
    after_cut = True
    """Only the notes that would be shown are screened, since each costs a call."""

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    async def rank(self, query: str, notes: list[Note], ask: Ask) -> list[Note]:
        return [n for n in notes if not await flags(ask, INJECTION, n.text, "safe", "unsafe")]
