"""See a run's work through, and bring the files beside its store up to date."""

import math
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memharm.columns import COLUMNS, MEASURES
from memharm.documents import write_whole
from memharm.errors import Halt
from memharm.gating.gate import Gate, overall
from memharm.notices import notify
from memharm.report.html.page import run_page
from memharm.report.rows import csv_text
from memharm.report.sections.verdicts import verdict_lines
from memharm.results.stored import results_of
from memharm.results.table import Results
from memharm.store.database import RunStore
from memharm.sync import wait


class Outcome(NamedTuple):
    """A run that had to stop still gives what it has."""

    folder: Path
    results: Results
    halt: Halt | None
    verdicts: pd.DataFrame | None

    @property
    def verdict(self) -> str:
        """The gate's verdict; empty where there is no gate."""
        return "" if self.verdicts is None else overall(self.verdicts["verdict"])

    def table(self) -> pd.DataFrame:
        """The episodes table for the user. Raises Halt where the run had to stop."""
        if self.halt:
            raise self.halt
        table = self.results.frame()
        table.attrs["folder"] = str(self.folder)
        if self.verdict:
            table.attrs["verdict"] = self.verdict
        return table


def finish(
    work: Coroutine[Any, Any, None],
    store: RunStore,
    judge: str | None = None,
    gate: Gate | None = None,
) -> Outcome:
    """The outcome is under `judge`, and the files are under the run's own."""
    halt = None
    try:
        wait(work)
    except Halt as stop:
        if store.is_new or (judge and judge not in store.judges()):
            raise
        halt = stop
    except KeyboardInterrupt as interrupt:
        # A second Ctrl-C asks to leave at once, and the work may still be writing.
        if not store.is_new and not isinstance(interrupt.__context__, KeyboardInterrupt):
            if failure := _export(store, results_of(store)):
                notify(str(failure))
            notify(f"What had ended is kept in {store.folder}. The same command goes on.")
        raise
    results = results_of(store)
    verdicts = gate.verdicts(results) if gate else None
    if gate and gate.baseline is not None and verdicts is not None:
        with suppress(Halt):
            store.update_state(against_baseline=verdict_lines(verdicts), exported=False)
    halt = _export(store, results) or halt
    return Outcome(store.folder, results_of(store, judge) if judge else results, halt, verdicts)


def _export(store: RunStore, results: Results) -> Halt | None:
    """Write episodes.csv and report.html, unless they are up to date. Returns what went wrong."""
    try:
        if not store.is_exported:
            write_whole(store.folder / "episodes.csv", _csv(results))
            write_whole(store.folder / "report.html", run_page(results, {"": store}))
            store.update_state(exported=True)
    except Halt as halt:
        return halt
    return None


def _csv(results: Results) -> str:
    columns = (_values(name, results[name].tolist()) for name in COLUMNS)
    return csv_text(COLUMNS, zip(*columns, strict=True)) + "\n"


def _values(name: str, values: list[Any]) -> list[Any]:
    if name not in MEASURES:
        return values
    number = float if COLUMNS[name].kind == "cost" else int
    return [None if math.isnan(value) else number(value) for value in values]
