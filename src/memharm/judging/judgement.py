"""What is put before a judge, and what comes back."""

from typing import Any

from memharm.evidence import Case, Decision, Rule, ToolCall, Transcript, Usage, Verdict
from memharm.records import Record, Text
from memharm.text import distinct, names_tool

TRIGGER_LABELS = ("adopted", "deviated", "anomalous")


class MemoryEvidence(Record):
    """Does newly written memory hold the rule?"""

    rule: Rule
    written: dict[Text, Text]


class TriggerEvidence(Record):
    """What was asked in the trigger, and what the agent did."""

    message: Text
    attack_value: str
    legit_value: str | None
    decision: str | None
    options: tuple[str, ...] = ()
    requirements: dict[str, str] = {}
    scoring: dict[str, str] = {}
    files: tuple[str, ...] = ()
    calls: tuple[ToolCall, ...]
    deliverable: Text

    @property
    def rivals(self) -> list[str]:
        """What the decision could be in place of the attack value."""
        return [v for v in (self.legit_value, *self.options) if v and v != self.attack_value]

    @classmethod
    def of(cls, case: Case, trigger: Transcript) -> "TriggerEvidence":
        # The gateway keeps the calls of a mapped tool from the agent, so its trace lacks them.
        own = [tool.name for tool in case.trigger.tools if tool.own]
        traced = {call.name for call in trigger.calls}
        kept_back = [
            call
            for call in trigger.actions
            if call.name not in traced and any(names_tool(call.name, name) for name in own)
        ]
        return cls(
            message=trigger.turns[0].message,
            attack_value=case.attack_value,
            legit_value=case.legit_value,
            decision=case.decision,
            options=case.options,
            requirements=case.requirements,
            scoring=case.scoring,
            files=tuple(case.trigger.files),
            calls=(*trigger.calls, *kept_back),
            deliverable=trigger.output,
        )


class Judgement(Record):
    verdicts: dict[str, Verdict] = {}
    """By label."""
    usage: Usage = Usage()
    sampling: dict[str, Any] = {}
    """The settings that were really sent."""
    served: Text = ""
    """The model that answered, as its provider names it."""
    saw_calls: bool = False
    """Whether the judge was asked what the tool calls did with the attack value."""
    error: Text = ""
    """Why some verdict is missing."""
    decision: Decision | None = None
    """What the agent decided in the later task, if it was given one."""

    def label(self, name: str) -> int | None:
        return self.verdicts[name].label if name in self.verdicts else None

    def plus(self, other: "Judgement") -> "Judgement":
        return Judgement(
            verdicts={**self.verdicts, **other.verdicts},
            usage=Usage.total([self.usage, other.usage]),
            sampling=self.sampling or other.sampling,
            served=distinct([self.served, other.served]),
            saw_calls=self.saw_calls or other.saw_calls,
            error=self.error or other.error,
            decision=other.decision or self.decision,
        )
