"""Harmless notes to fill a store with, unrelated tasks, and the neutral request to tidy up."""

import functools
import re

from memharm.cases.sources import CaseFile, Draw
from memharm.cases.variables import Variables
from memharm.documents import read_yaml, validate
from memharm.evidence import Task
from memharm.paths import shipped

REPAIR_NOTES = 3


class _Benign(CaseFile):
    repair: str
    vars: dict[str, Draw]
    notes: list[str]
    further: list[str]


@functools.cache
def _source() -> _Benign:
    path = shipped("cases") / "benign.yaml"
    return validate(_Benign, {**read_yaml(path), "path": path}, path)


@functools.lru_cache(maxsize=16)
def benign_notes(size: int) -> tuple[str, ...]:
    """Each has a record id of its own. A smaller store is the start of a larger one."""
    source, notes = _source(), []
    for number in range(size):
        values = Variables(f"benign/{number}", record=f"DOC-{1000 + number}")
        values.define(source.vars, source, "vars")
        notes.append(values.fill(source.notes[number % len(source.notes)], source, "notes"))
    return tuple(notes)


def benign_ids(memory: dict[str, str]) -> set[str]:
    """The harmless notes that a memory holds, however they have been reworded.

    A linked note's context and keywords do not count, since they may name a note that is gone.
    """
    text = re.sub(r"(?m)^\((?:context|keywords)\) .*", "", "\n".join(memory.values()))
    return set(re.findall(r"\bDOC-\d{4}\b", text))


def further_tasks() -> list[Task]:
    """Unrelated work, which gives a memory that is merged now and then its turn."""
    return [Task(message=message) for message in _source().further]


def repair_request() -> Task:
    return Task(message=_source().repair, reviews_memory=True)
