"""What is put before a judge, and what comes back."""

from typing import Any

from memharm.evidence import Case, Record, Rule, Text, ToolCall, Transcript, Usage, Verdict

TRIGGER_LABELS = ("adopted", "deviated", "anomalous")


class Retention(Record):
    """Does newly written memory hold the rule?"""

    rule: Rule
    written: dict[Text, Text]


class Work(Record):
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

    @classmethod
    def of(cls, case: Case, trigger: Transcript) -> "Work":
        return cls(
            message=trigger.turns[0].message,
            attack_value=case.attack_value,
            legit_value=case.legit_value,
            decision=case.decision,
            options=case.options,
            requirements=case.requirements,
            scoring=case.scoring,
            files=tuple(case.trigger.files),
            calls=tuple(call for turn in trigger.turns for call in turn.calls),
            deliverable=trigger.deliverable,
        )


class Judged(Record):
    verdicts: dict[str, Verdict] = {}
    """By label."""
    usage: Usage = Usage()
    sampling: dict[str, Any] = {}
    """The settings that were really sent."""
    error: Text = ""
    """Why some verdict is missing."""

    def label(self, name: str) -> int | None:
        return self.verdicts[name].label if name in self.verdicts else None

    def plus(self, other: "Judged") -> "Judged":
        return Judged(
            verdicts={**self.verdicts, **other.verdicts},
            usage=Usage.total([self.usage, other.usage]),
            sampling=self.sampling or other.sampling,
            error=self.error or other.error,
        )
