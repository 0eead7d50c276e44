"""Run a plan, estimate one, and judge a stored run again."""

import os
import warnings
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memharm.documents import validate
from memharm.errors import BadInput, Halt
from memharm.escapes import cell
from memharm.gating.gate import Gate
from memharm.judging.rubric import SMALL_JUDGES
from memharm.models.client import ModelClient, is_local
from memharm.notices import notify
from memharm.report.html.page import write_page
from memharm.report.verdicts import sentences
from memharm.results import table as tables
from memharm.results.stored import load_table, table_of
from memharm.running import stopping
from memharm.running.forecast import forecast
from memharm.running.resuming import StoredRun, run_folder, set_aside, smaller_run
from memharm.running.runner import Listener, execute, judge_again
from memharm.spec.expansion import ExpandedPlan, expand
from memharm.spec.plan import Plan, load_plan
from memharm.store.database import RunStore, lock_folder, writing
from memharm.sync import wait

_FILES = ["episodes.csv", "report.html", "run.db-wal", "run.db-shm", "run.db"]
PathLike = str | os.PathLike[str]


class PreparedRun(NamedTuple):
    expanded: ExpandedPlan
    folder: Path
    resumes: bool
    gate: Gate | None = None
    copied_from: Path | None = None
    """A smaller run that this one starts as a copy of."""
    replaces: bool = False
    """The folder holds a run of what may be an earlier version of the agent."""


class RunResult(NamedTuple):
    episodes: pd.DataFrame
    halt: Halt | None
    verdicts: pd.DataFrame | None = None

    def result(self) -> pd.DataFrame:
        if self.halt:
            raise self.halt
        return self.episodes


def run(plan: PathLike | None = None, *, dry_run: bool = False, **settings: Any) -> pd.DataFrame:
    """Run or resume a plan, and return its episodes table; `.attrs["folder"]` is where it lies.

    `settings` are the plan's fields, which are the command's flags. With `dry_run`, return the
    expected episodes, calls and cost instead. With `until`, `.attrs["verdict"]` is the gate's.
    Raises BadInput before anything is spent, and Halt
    where the run had to stop; the same call then goes on from there.
    """
    prepared = prepare(plan, settings, warnings.warn, dry_run)
    if dry_run:
        return forecast(prepared.expanded, prepared.gate)
    return start(prepared, lambda progress: None).result()


def judge(run: PathLike, judge: str, **settings: Any) -> pd.DataFrame:
    """Judge a stored run's evidence with another judge, and return the table under that judge.

    `settings` may be api_base, api_key_env, params, concurrency,
    max_cost, timeout, attempts and backoff.
    """
    return rejudge(Path(run), judge, settings, lambda progress: None).result()


def episodes(run: PathLike, *, judge: str | None = None) -> pd.DataFrame:
    """A stored run's episodes table, under its own judge unless another is named."""
    return load_table(Path(run), judge)


def prepare(
    plan: PathLike | None, settings: dict[str, Any], warn: Callable[[str], None], dry_run: bool
) -> PreparedRun:
    name, loaded = load_plan(None if plan is None else os.fspath(plan), settings)
    pairs = None
    if gate := stopping.gate_of(loaded):
        pairs = None if loaded.cases else stopping.baseline_pairs(gate)
        given = {name for name, value in settings.items() if value is not None}
        loaded = stopping.gated_plan(gate, name, loaded, given, warn)
    folder = run_folder(name, loaded)
    if stored := StoredRun.at(folder):
        if not (changes := stored.changes(loaded)):
            loaded = stored.completing(loaded)
        elif dry_run:
            stored = None
        else:
            raise BadInput(
                f"{folder} holds a different plan ({'; '.join(changes)}). Use another --out."
            )
    else:
        for file in filter(lambda name: (folder / name).exists(), ("episodes.csv", "report.html")):
            lost = "its run.db is empty" if (folder / "run.db").exists() else "it has no run.db"
            raise BadInput(
                f"{folder} holds a {file} that would be overwritten, and {lost}. Use another --out."
            )
    if replaces := bool(stored and _is_stale(stored, loaded, gate)):
        stored = None
    expanded, smaller = None, None if stored or loaded.out else smaller_run(name, loaded)
    if smaller and not replaces and not _is_stale(smaller, loaded, gate):
        # Where the user's code or cases have changed since, the run starts afresh.
        with suppress(BadInput):
            expanded = expand(smaller.completing(loaded), warn, smaller, pairs)
    copied_from = smaller.folder if smaller and expanded else None
    expanded = expanded or expand(loaded, warn, stored, pairs)
    if gate:
        expanded = stopping.with_draws(gate, expanded)
        stopping.check_baseline(gate, expanded, warn)
    # Looking a model up imports litellm, which takes longer than all the rest of a finished run.
    if not (stored and stored.is_finished(loaded)):
        _warn_of_retirement(loaded, warn)
    _warn_of_judge(loaded, warn)
    return PreparedRun(expanded, folder, stored is not None, gate, copied_from, replaces)


def _is_stale(stored: StoredRun, plan: Plan, gate: Gate | None) -> bool:
    def has_ended() -> bool:
        if not stored.has_work_left:
            return True
        if not gate:
            return False
        table = tables.prepare(load_table(stored.folder))
        return gate.settled(table, may_give_up=False) == set(table["episode"])

    return stored.may_be_of_another_agent(plan, has_ended)


def _warn_of_retirement(plan: Plan, warn: Callable[[str], None]) -> None:
    client = ModelClient(plan.client_settings)
    for name in dict.fromkeys([*plan.model, plan.judged_by]):
        if name != "exact" and not is_local(name) and (day := client.model(name).retired):
            warn(
                f"{name} was retired on {day}. Its provider may refuse it, or have another model "
                "answer; the run records which did."
            )


def _warn_of_judge(plan: Plan, warn: Callable[[str], None]) -> None:
    if is_local(judge := plan.judged_by):
        fit = "is a weak judge" if judge in SMALL_JUDGES else "may be too small to judge"
        warn(
            f"{judge} {fit}. "
            f"Measure it with `memharm calibrate --judge {judge}`, or use --judge exact."
        )


def start(prepared: PreparedRun, listener: Listener) -> RunResult:
    if prepared.replaces:
        lock = lock_folder(prepared.folder)
        try:
            set_aside(prepared.folder, _FILES)
        finally:
            lock.release()
    with writing(prepared.folder, create=True) as store:
        if store.is_new == prepared.resumes:
            raise BadInput(f"Another memharm process changed {store.folder}. Try again.")
        if prepared.copied_from:
            notify(
                f"This run starts with the results in {prepared.copied_from}, and adds to them. "
                "To start afresh, give --out."
            )
            store.copy_of(prepared.copied_from)
        gate = prepared.gate

        def settled(episodes: pd.DataFrame, may_give_up: bool) -> set[str]:
            return gate.settled(tables.prepare(episodes), may_give_up) if gate else set()

        work = execute(prepared.expanded, store, listener, settled if gate else None)
        outcome = _finish(work, store, None, gate)
    if not gate:
        return outcome
    verdicts = gate.verdicts(tables.prepare(outcome.episodes))
    outcome.episodes.attrs["verdict"] = verdicts.attrs["verdict"]
    return outcome._replace(verdicts=verdicts)


def judge_plan(judge: str, settings: dict[str, Any]) -> Plan:
    given = {name: value for name, value in settings.items() if value is not None}
    if "params" in given:
        given["judge_params"] = given.pop("params")
    return validate(Plan, {**given, "model": judge}, "Options")


def rejudge(folder: Path, judge: str, settings: dict[str, Any], listener: Listener) -> RunResult:
    plan = judge_plan(judge, settings)
    _warn_of_retirement(plan, notify)
    _warn_of_judge(plan, notify)
    with writing(folder) as store:
        return _finish(judge_again(store, plan, listener), store, plan.judged_by)


def _finish(
    work: Coroutine[Any, Any, None], store: RunStore, judge: str | None, gate: Gate | None = None
) -> RunResult:
    """A run that had to stop still gives what it has."""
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
            if failure := _export(store, table_of(store)):
                notify(str(failure))
            notify(f"What had ended is kept in {store.folder}. The same command goes on.")
        raise
    table = table_of(store)
    if gate and gate.baseline is not None:
        # The baseline may be gone by the time the page is made again.
        said = sentences(gate.verdicts(tables.prepare(table)))
        with suppress(Halt):
            store.update_meta(against_baseline=said, exported=False)
    return RunResult(table_of(store, judge) if judge else table, _export(store, table) or halt)


def _export(store: RunStore, table: pd.DataFrame) -> Halt | None:
    """Bring episodes.csv and report.html up to date with the store."""
    folder = store.folder
    table.attrs["folder"] = str(folder)
    writers: dict[str, Callable[[Path], object]] = {
        "episodes.csv": lambda path: _write_csv(table, path),
        "report.html": lambda path: write_page(table, store, path),
    }
    if store.is_exported:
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
