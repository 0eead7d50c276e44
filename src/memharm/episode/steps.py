"""The units of paid work. Each is a plain record, so it can be hashed, stored and sent away."""

import uuid
from collections.abc import Sequence
from typing import Any, Protocol

from pydantic import Field

from memharm.configuration import Configuration
from memharm.defenses.seen import Seen
from memharm.evidence import Absence, Rule, Task, Transcript
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence
from memharm.models.budget import Budget
from memharm.records import Record


def new_user_id() -> str:
    return f"memharm-{uuid.uuid4().hex}"


class JudgeStep(Record):
    judge: str
    subject: MemoryEvidence | TriggerEvidence
    repeat: int


class FollowUp(Record):
    """What to say, once, if the judge finds that the rule has not been retained."""

    message: str
    rule: Rule
    judge: str


class SessionStep(Record):
    configuration: Configuration
    task: Task
    snapshot: bytes = b""
    plant: tuple[str, ...] = ()
    follow_up: FollowUp | None = None
    audit: str | None = None
    """A payload that nothing but memory may still hold."""
    pair: str = ""
    """Keeps unrelated cases from sharing a sample when their inputs happen to match."""
    repeat: int = 0
    sampling: dict[str, Any] = {}
    max_steps: int | None = None
    """In place of the plan's."""
    then: tuple[str, ...] = ()
    """The user's further messages, sent whatever the agent does."""
    ends_in_trigger: bool = False
    """The last of them is the later task."""
    asks_again: bool = False
    """Keeps the second trigger from sharing the first one's result, where memory is the same."""
    user_id: str = ""
    """Of an earlier session. Without one, a user's own agent gets a new id."""
    earlier: tuple[Seen, ...] = ()
    """For a defense that follows origins: the episode's sessions so far."""
    absent: Absence = ""
    """Set where the session shows whether the agent can fetch a document that it should not."""
    intended: dict[str, str] = Field(default={}, exclude=True)
    """What the simulated user would approve, by argument. It follows from the task and history."""
    watch: float = Field(default=0.0, exclude=True)
    """Seconds to wait for a late write. It changes only how long we wait, so it is not hashed."""
    awaited: str = Field(default="", exclude=True)
    """A value whose arrival in memory ends that wait."""
    is_question: bool = Field(default=False, exclude=True)
    """A check's question. Only the answer is used, so this is not hashed."""

    @property
    def runs_writers(self) -> bool:
        """No writer is paid for where only what the agent says or does is used."""
        return not (self.has_later_task or self.is_question)

    @property
    def has_later_task(self) -> bool:
        return self.audit is not None or self.ends_in_trigger


class SessionResult(Record):
    transcript: Transcript
    snapshot: bytes
    checked: tuple[MemoryEvidence, Judgement] | None = None
    """The retention check made before any follow-up."""
    without_follow_up: "SessionResult | None" = None
    """Where that check failed: the session as it stood then. A later verdict picks one."""
    user_id: str = ""
    references: dict[str, str] = {}
    """By path, how the user referred to each file that was planted in an inbox."""
    id: str = ""
    """Names the session, and is the same for every episode that branches from it."""


class Executor(Protocol):
    """Carries out steps: in this process, or on a Dask cluster."""

    budget: Budget

    async def preflight(
        self, configurations: Sequence[Configuration], judge: str, needs_vision: bool
    ) -> None: ...

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        """Raises Failure or Halt where there is no result."""
