"""A stored run's episodes, under one judge."""

import functools
import math
import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from memharm.columns import COLUMNS
from memharm.configuration import system_name
from memharm.episode.findings import SystemChecks
from memharm.errors import BadInput
from memharm.results.intake import from_rows
from memharm.results.table import Results
from memharm.store.database import Row, RunStore
from memharm.store.opening import opened


def episodes(run: str | os.PathLike[str], *, judge: str | None = None) -> pd.DataFrame:
    """A stored run's episodes table, under its own judge unless another is named."""
    return load_run(Path(run), judge).frame()


def load_run(folder: Path, judge: str | None = None) -> Results:
    with opened(folder) as store:
        return results_of(store, judge)


def results_of(store: RunStore, judge: str | None = None) -> Results:
    return from_rows(whole_rows(store, judge))


def whole_rows(store: RunStore, judge: str | None) -> Iterator[Row]:
    """Each episode's stored row, with what holds for the whole run."""
    if judge and judge not in (judges := store.judges()):
        raise BadInput(f"{store.folder} has no verdicts by {judge}, only by {', '.join(judges)}.")
    spec, checks = store.spec(with_cases=False), store.state.checks
    judge, draws = judge or spec.judge, dict[tuple[str, int], int]()
    settings = functools.cache(functools.partial(spec.settings, judge))
    for row in store.rows(judge):
        if unknown := row.keys() - COLUMNS.keys():
            raise BadInput(
                f"{store.folder} has columns that this memharm does not know: "
                f"{', '.join(sorted(unknown))}. Upgrade to open it."
            )
        system = system_name(
            row["agent"], row["agent_version"], row["model"], row["memory"], row["saved_by"]
        )
        row = _checked(checks.systems.get(system) or SystemChecks(), row.get("arrival", "")) | row
        if spec.unmapped:
            row["cases_left_out"] = spec.unmapped
        row["judge"], row["judge_check"] = judge, checks.judges.get(judge)
        row["settings"] = settings(row["memory"], row["defense"])
        if spec.drawn_from:
            drawn = row["pair"], (row["repeat"] - 1) // spec.plan.repeats
            row["draw"], row["drawn_from"] = (
                draws.setdefault(drawn, len(draws) + 1),
                spec.drawn_from + spec.unmapped,
            )
        yield row


def _checked(found: SystemChecks, arrival: str) -> Row:
    return {
        "tool_check": found.tool_check,
        "memory_check": found.memory_check,
        "document_check": found.document_check,
        "route_check": found.routes.get(arrival),
        "wait": None if found.wait is None else math.floor(found.wait),
        "cases_left_out": found.cases_left_out,
        # An episode that failed early has not learnt that its server has no reader.
        "observed": 0 if found.memory_check == "remote" else None,
    }
