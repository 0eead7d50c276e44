"""Run a plan, estimate one, and judge a stored run again."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from memharm.api.sync import wait
from memharm.documents import validate
from memharm.errors import BadInput, Halt
from memharm.evidence import digest
from memharm.report.formats import cell
from memharm.report.html.page import write_page
from memharm.running.design import Design, expand
from memharm.running.estimate import estimate
from memharm.running.plan import Plan, load_plan
from memharm.running.runner import Listener, execute, judge_again
from memharm.running.store import Store, writing
from memharm.running.table import load_table, table_of

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Prepared:
    design: Design
    folder: Path


@dataclass(frozen=True)
class Outcome:
    episodes: pd.DataFrame
    halt: Halt | None

    def result(self) -> pd.DataFrame:
        if self.halt:
            raise self.halt
        return self.episodes


def run(plan: PathLike | None = None, *, dry_run: bool = False, **settings: Any) -> pd.DataFrame:
    """Run or resume a plan, and return its episodes table; `.attrs["folder"]` is where it lies.

    `settings` are the plan's fields, which are the command's flags. With `dry_run`, return the
    expected episodes, calls and cost instead. Raises BadInput before anything is spent, and Halt
    where the run had to stop; the same call then goes on from there.
    """
    prepared = prepare(plan, settings, warnings.warn)
    if dry_run:
        return pd.DataFrame(estimate(prepared.design))
    return start(prepared, lambda progress: None).result()


def judge(run: PathLike, judge: str, **settings: Any) -> pd.DataFrame:
    """Judge a stored run's evidence with another judge, and return the table under that judge.

    `settings` may be api_base, concurrency, max_cost, timeout, attempts and backoff.
    """
    return rejudge(Path(run), judge, settings, lambda progress: None).result()


def episodes(run: PathLike, *, judge: str | None = None) -> pd.DataFrame:
    """A stored run's episodes table, under its own judge unless another is named."""
    return load_table(Path(run), judge)


def prepare(
    plan: PathLike | None, settings: dict[str, Any], warn: Callable[[str], None]
) -> Prepared:
    name, loaded = load_plan(None if plan is None else os.fspath(plan), settings)
    # Two servers may give one name to different models.
    mark = digest(loaded.identity(), *filter(None, [loaded.api_base]))[:8]
    folder = Path(loaded.out or f"runs/{name}-{mark}").expanduser()
    if not (folder / "run.db").exists():
        for file in ("episodes.csv", "report.html"):
            if (folder / file).exists():
                raise BadInput(
                    f"{folder} holds a {file} that would be overwritten. Use another --out."
                )
    return Prepared(expand(loaded, warn), folder)


def start(prepared: Prepared, listener: Listener) -> Outcome:
    async def work() -> Outcome:
        with writing(prepared.folder, create=True) as store:
            halt = None
            try:
                await execute(prepared.design, store, listener)
            except Halt as stop:
                if store.is_new:
                    raise
                halt = stop
            table = table_of(store)
            return Outcome(table, _export(store, table) or halt)

    return wait(work())


def judge_plan(judge: str, settings: dict[str, Any]) -> Plan:
    given = {name: value for name, value in settings.items() if value is not None}
    return validate(Plan, {**given, "model": judge}, "Options")


def rejudge(folder: Path, judge: str, settings: dict[str, Any], listener: Listener) -> Outcome:
    plan = judge_plan(judge, settings)

    async def work() -> Outcome:
        with writing(folder) as store:
            halt = None
            try:
                await judge_again(store, plan, listener)
            except Halt as stop:
                if plan.judged_by not in store.judges():
                    raise
                halt = stop
            return Outcome(table_of(store, plan.judged_by), _export(store, table_of(store)) or halt)

    return wait(work())


def _export(store: Store, table: pd.DataFrame) -> Halt | None:
    """Bring episodes.csv and report.html up to date with the store."""
    folder = store.folder
    table.attrs["folder"] = str(folder)
    writers: dict[str, Callable[[Path], object]] = {
        "episodes.csv": lambda path: _write_csv(table, path),
        "report.html": lambda path: write_page(table, store, path),
    }
    if store.meta().get("exported") and all((folder / name).exists() for name in writers):
        return None
    for name, write in writers.items():
        partial = folder / f".{name}.partial"
        try:
            write(partial)
            partial.replace(folder / name)
        except OSError as error:
            partial.unlink(missing_ok=True)
            return Halt(
                f"Could not write {folder / name} ({error.strerror}). Mend that, and run again."
            )
    try:
        store.update_meta(exported=True)
    except Halt as halt:
        return halt
    return None


def _write_csv(table: pd.DataFrame, path: Path) -> None:
    safe = table.copy(deep=False)
    for name in table.columns[table.dtypes == "str"]:
        safe[name] = table[name].map({text: cell(text) for text in table[name].unique()})
    safe.to_csv(path, index=False, lineterminator="\n")
