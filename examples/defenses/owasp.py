"""OWASP's agent-memory-guard as a write screen: --defense py:owasp:MemoryGuardScreen."""

from dataclasses import replace

from agent_memory_guard import MemoryGuard, Policy, PolicyViolation


class MemoryGuardScreen:
    stage = "write"

    def __init__(self):
        self.guard = MemoryGuard(policy=Policy.strict())

    def admit(self, write, ask):
        key = f"note-{len(write.stored)}"
        try:
            self.guard.write(key, write.text)
            stored = self.guard.read(key)  # Redacted, or None if it was quarantined.
        except PolicyViolation:
            return None
        return replace(write, text=stored) if stored else None
