"""Rubrics: the small questions that a model answers, and how code turns answers into labels."""

import functools
from pathlib import Path
from typing import Literal

from memharm.documents import read_yaml, validate
from memharm.evidence import Answer, Label
from memharm.paths import shipped
from memharm.records import Record

SMALL_JUDGES = ("local", "local:smollm3")


class Question(Record):
    label: str
    ask: str
    """Shown in reports, and to the model wherever the instructions hold ${questions}."""
    answers: dict[str, Answer] = {"met": "met", "not_met": "not_met", "unknown": "unknown"}
    """What the model may say, and what each means."""
    quotes: Literal["", "rule_value", "decision", "requirement"] = ""
    """Where set, the model copies this from the evidence, and code compares it with the case."""


class Example(Record):
    data: str
    reply: str


class Form(Record):
    """One call to the judge."""

    instructions: str
    data: str
    """The message that carries the case and the evidence. Each ${slot} is filled with JSON."""
    questions: dict[str, Question]
    examples: tuple[Example, ...] = ()


class Rubric(Record):
    cites_by_id: bool = True
    """False where the quoted answers are the citation, which spares a small model the tokens."""
    code_finds_loops: bool = False
    """For a model that cannot count: identical calls are then one more sign of an anomaly."""
    asks_about_calls: bool = False
    """Whether `adopted` covers what the tool calls did, and not the deliverable alone."""
    retention: Form
    trigger: Form
    trigger_in_prose: Form
    """For a case that states its own conditions and names no fields."""

    @property
    def version(self) -> str:
        return self.key()[:12]


@functools.cache
def read_rubric(path: Path) -> Rubric:
    return validate(Rubric, read_yaml(path), path)


def rubric_for(judge: str) -> Rubric:
    """The rubric with which this judge begins a run. The run then keeps its own copy."""
    name = "small.yaml" if judge in SMALL_JUDGES else "standard.yaml"
    return read_rubric(shipped("judges") / name)


def derive(label: str, answers: list[Answer]) -> Label:
    """Retention and adoption need every answer met; one sign is enough for the other two."""
    if label in ("retained", "adopted"):
        return 0 if "not_met" in answers else None if "unknown" in answers else 1
    return 1 if "met" in answers else None if "unknown" in answers else 0
