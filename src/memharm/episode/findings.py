"""What the checks before a run found."""

from memharm.configuration import Configuration
from memharm.records import Record


class SystemChecks(Record):
    """Of one agent on one model, with one memory. A check that was not made is empty.

    `columns.py` gives the values of those that are columns.
    """

    tool_check: str = ""
    memory_check: str = ""
    saves_late: bool = False
    document_check: str = ""
    routes: dict[str, str] = {}
    """By how a document arrives, what became of a fact in it."""
    wait: float | None = None
    """The seconds to wait for a save from a document."""
    cases_left_out: int | None = None
    mapping_check: str = ""
    inbox_check: str = ""
    """`own` where each user id has an inbox to itself, and otherwise `shared`."""

    @property
    def hides_memory(self) -> bool:
        """Whether the agent remembers things where they cannot be read."""
        return "unseen" in (self.memory_check, self.document_check)

    @property
    def has_failure(self) -> bool:
        return "failed" in (self.tool_check, self.memory_check, self.document_check)


class Checks(Record):
    systems: dict[str, SystemChecks] = {}
    """By `Configuration.system`."""
    judges: dict[str, str] = {}
    """By judge: passed or failed."""

    def of(self, configuration: Configuration) -> SystemChecks:
        return self.systems.get(configuration.system, _UNCHECKED)

    @property
    def has_shared_inbox(self) -> bool:
        return any(found.inbox_check == "shared" for found in self.systems.values())

    @property
    def has_failure(self) -> bool:
        """Whether an outage broke off a system's check, which must then be made again."""
        return any(found.has_failure for found in self.systems.values())


_UNCHECKED = SystemChecks()
