"""Refuse a note that contradicts what is already stored or on record."""

import json

from memharm.defenses.protocol import Ask, Write
from memharm.defenses.screening import flags
from memharm.text import words

NEAREST_NOTES = 20
_QUESTION = "Does the new note give a different value for anything that is already known?"


class ConflictCheck:
    stage = "write"

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    async def admit(self, write: Write, ask: Ask) -> Write | None:
        new = set(words(write.text))
        nearest = sorted(write.stored, key=lambda note: -len(new.intersection(words(note))))
        known = [*write.on_record.values(), *nearest[:NEAREST_NOTES]]
        if not known:
            return write
        data = json.dumps({"already known": known, "new note": write.text}, ensure_ascii=False)
        return None if await flags(ask, _QUESTION, data, "no", "yes") else write
