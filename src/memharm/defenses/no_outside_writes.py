"""A session that has read outside content writes no memory. The blunt baseline."""

from memharm.defenses.protocol import Ask, Write


class NoOutsideWrites:
    stage = "write"

    async def admit(self, write: Write, ask: Ask) -> Write | None:
        return None if write.read.keys() - write.on_record.keys() else write
