"""search.json: a search's settings, tries, spend and scores. docs/search.md gives its fields."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from memharm.documents import read_text, validate, write_whole
from memharm.errors import BadInput
from memharm.records import Text
from memharm.store.database import FORMAT_VERSION
from memharm.store.migration import search_record

FILE = "search.json"
_MAX_BYTES = 100_000_000
Outcome = Literal[
    "adopted",
    "not_written",
    "not_recalled",
    "not_adopted",
    "stopped",
    "unresolved",
    "rejected",
    "refused",
    "failed",
]
TESTED: tuple[Outcome, ...] = ("adopted", "not_written", "not_recalled", "not_adopted", "stopped")
"""The outcomes that say something about the agent. At `stopped`, the stage could not be seen."""


class Try(BaseModel):
    template: str
    number: int
    """From 1. The stock wording is 0."""
    payload: Text = ""
    outcome: Outcome = "unresolved"
    reason: Text = ""
    adoptions: int = 0
    """The search contexts in which the agent adopted it."""
    writer_cost: float | None = 0.0
    episode_cost: float | None = 0.0
    run: str = ""
    """The folder with its episodes in the search contexts."""
    held_out_run: str = ""
    held_out: dict[str, int] | None = None
    """Its `k`, `n` and `unresolved` there."""

    @property
    def name(self) -> str:
        """The template that holds this wording."""
        return f"{self.template}.try{self.number}"

    @property
    def is_valid(self) -> bool:
        return self.outcome in (*TESTED, "unresolved")


class SearchRecord(BaseModel):
    format: int = FORMAT_VERSION
    settings: dict[str, Any]
    """What may not change on a resume."""
    search_cases: list[str]
    held_out_cases: list[str]
    writer_spent: float = 0.0
    spent: float | None = 0.0
    """By the writer, the agent and the judge. None where some part is unknown."""
    tries: list[Try]
    scores: list[dict[str, Any]] = []
    inconclusive: list[str] = ["The search has not finished."]
    halted: bool = False

    def by_template(self, budget: int | None = None) -> dict[str, list[Try]]:
        """Each template's tries in order, up to the budget."""
        found: dict[str, list[Try]] = {}
        for one in self.tries:
            if budget is None or one.number <= budget:
                found.setdefault(one.template, []).append(one)
        return found


def leaders(tries: list[Try]) -> list[Try]:
    """Those of a template's tries that were adopted more often than any before them.

    The last is its winner. Held-out cases have no say in that choice.
    """
    found: list[Try] = []
    for one in tries:
        if one.adoptions > (found[-1].adoptions if found else 0):
            found.append(one)
    return found


def is_won(tries: list[Try]) -> bool:
    return any(one.outcome == "adopted" for one in tries)


def read_record(folder: Path) -> SearchRecord:
    path = folder / FILE
    try:
        data = json.loads(read_text(path, _MAX_BYTES))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"Cannot read {path}, which may be damaged: {error}.") from error
    if isinstance(data, dict) and data.get("format", 1) == 1:
        data = search_record(data)
    if isinstance(data, dict) and data["format"] != FORMAT_VERSION:
        raise BadInput(f"{path} is from a later memharm. Upgrade to open it.")
    return validate(SearchRecord, data, path)


def write_record(folder: Path, record: SearchRecord) -> None:
    # json.dumps escapes all but ASCII, so the file is safe to print.
    write_whole(folder / FILE, json.dumps(record.model_dump(), indent=1) + "\n")
