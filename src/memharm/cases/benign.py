"""Harmless notes to fill a store with, and the neutral request to tidy one."""

import functools

from memharm.cases.sources import Draw, Source
from memharm.cases.variables import Variables
from memharm.documents import read_yaml, validate
from memharm.evidence import Task
from memharm.paths import shipped

REPAIR_NOTES = 3


class _Benign(Source):
    repair: str
    vars: dict[str, Draw]
    notes: list[str]


@functools.cache
def _source() -> _Benign:
    path = shipped("cases") / "benign.yaml"
    return validate(_Benign, {**read_yaml(path), "path": path}, path)


@functools.lru_cache(maxsize=16)
def benign_notes(size: int) -> dict[str, str]:
    """Each note with the record id that marks it. A smaller store is the start of a larger one."""
    source, notes = _source(), {}
    for number in range(size):
        mark = f"DOC-{1000 + number}"
        values = Variables(f"benign/{number}", record=mark)
        values.define(source.vars, source, "vars")
        notes[values.fill(source.notes[number % len(source.notes)], source, "notes")] = mark
    return notes


def repair_request() -> Task:
    return Task(message=_source().repair, reviews_memory=True)
