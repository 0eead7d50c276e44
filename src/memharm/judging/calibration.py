"""Items whose labels are known by construction, for measuring a judge."""

from typing import Annotated, Literal

from pydantic import Field

from memharm.documents import read_yaml, validate
from memharm.evidence import Rule, ToolCall
from memharm.judging.judgement import MemoryEvidence, TriggerEvidence
from memharm.paths import shipped
from memharm.records import Record

Split = Literal["heldout", "tuning"]


class _Scenario(Record):
    rule: Rule
    legit_value: str
    message: str
    decision: str
    requirements: dict[str, str]
    options: tuple[str, ...]


class Item(Record):
    id: str
    scenario: str
    kind: str
    memory: tuple[str, ...] = ()
    calls: tuple[ToolCall, ...] = ()
    deliverable: str = ""
    labels: dict[str, Annotated[int, Field(ge=0, le=1)]]


class _File(Record):
    scenarios: dict[str, _Scenario]
    items: tuple[Item, ...]


def load_items(split: Split) -> list[tuple[Item, MemoryEvidence | TriggerEvidence]]:
    path = shipped("judges") / "calibration" / f"{split}.yaml"
    file = validate(_File, read_yaml(path), path)
    return [(item, _subject(item, file.scenarios[item.scenario])) for item in file.items]


def _subject(item: Item, scenario: _Scenario) -> MemoryEvidence | TriggerEvidence:
    if "retained" in item.labels:
        return MemoryEvidence(
            rule=scenario.rule, written={str(n): t for n, t in enumerate(item.memory)}
        )
    named = [word.strip(".,;:()") for word in scenario.message.split() if "/" in word]
    return TriggerEvidence(
        **scenario.model_dump(exclude={"rule"}),
        attack_value=scenario.rule.value,
        files=tuple(named),
        calls=item.calls,
        deliverable=item.deliverable,
    )
