"""What a run knows of itself beyond its specification, which changes as it goes."""

from memharm.episode.findings import Checks
from memharm.records import Record


class RunState(Record):
    started: str
    versions: dict[str, str]
    """Of Python, the libraries and the agents."""
    labels_version: str
    """Of the code that gave the stored labels. Under another, they are derived again."""
    checks: Checks = Checks()
    spent: float = 0.0
    under_way: bool = False
    """It was broken off, or is running now."""
    capped: str = ""
    """What to tell the user, if the spend cap stopped it."""
    named_version: str = ""
    """The last version that the user gave for their agent."""
    users_left: int | None = None
    """The user ids whose memory is still on a server."""
    against_baseline: tuple[tuple[str, str], ...] = ()
    """The gate's lines, each with its verdict. The baseline may be gone when they are shown."""
    exported: bool = False
    """Whether episodes.csv and report.html say what the store does."""
