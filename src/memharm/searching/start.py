"""Search for wordings that beat one configuration."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memharm.cases.catalog import MAX_CASES
from memharm.documents import validate
from memharm.errors import BadInput, Halt
from memharm.keys import holds_key, refuse_keys_in_query
from memharm.models.client import is_local
from memharm.records import digest
from memharm.report.formats import records
from memharm.report.html.search import search_page
from memharm.running.resuming import StoredRun, set_aside
from memharm.running.runner import Listener
from memharm.running.start import PathLike, prepare
from memharm.searching.estimate import at_most, most_episodes
from memharm.searching.record import FILE, SearchRecord, Try, read_record, write_record, write_whole
from memharm.searching.rounds import FIRST_HELD_OUT, FIRST_RUN, Search
from memharm.searching.scores import Scores
from memharm.searching.targets import Targets, choose_targets
from memharm.searching.winners import write_winners
from memharm.searching.writer import SearchOptions, Writer
from memharm.spec.expansion import MAX_EPISODES, ExpandedPlan, expand
from memharm.spec.plan import Plan, load_plan
from memharm.store.database import lock_folder
from memharm.sync import wait


class PreparedSearch(NamedTuple):
    expanded: ExpandedPlan
    options: SearchOptions
    targets: Targets
    writer: Writer
    folder: Path

    def estimate(self) -> pd.DataFrame:
        rows = at_most(self.expanded, self.targets, self.writer, self.options.tries)
        return pd.DataFrame(rows).astype({"cost": "float64"})


class SearchResult(NamedTuple):
    record: SearchRecord
    scores: pd.DataFrame
    halt: Halt | None

    def result(self) -> pd.DataFrame:
        if self.halt:
            raise self.halt
        return self.scores


def search(
    plan: PathLike | None = None, *, writer: str, dry_run: bool = False, **settings: Any
) -> pd.DataFrame:
    """Run or resume a search, and return e2e on its held-out cases for each budget of `tries`.

    The rows with 0 tries are the stock wording's. `settings` are those of `run`, and tries,
    writer_api_base, writer_api_key_env and writer_params. `.attrs["inconclusive"]` lists the
    reasons for which the command would exit 3, and `.attrs["folder"]` is where the search lies.
    With `dry_run`, return the most episodes, calls and cost instead. It raises as `run` does.
    """
    prepared = prepare_search(plan, {"writer": writer, **settings}, warnings.warn)
    if dry_run:
        return prepared.estimate()
    scores = start_search(prepared, lambda progress: None, lambda one: None).result()
    if reasons := scores.attrs["inconclusive"]:
        warnings.warn(f"The search is inconclusive. {reasons[0]}", stacklevel=2)
    return scores


def prepare_search(
    source: PathLike | None, settings: dict[str, Any], warn: Callable[[str], None]
) -> PreparedSearch:
    own = {n: v for n, v in settings.items() if n in SearchOptions.model_fields and v is not None}
    options = validate(SearchOptions, own, "Options")
    settings = {n: v for n, v in settings.items() if n not in SearchOptions.model_fields}
    name, plan = load_plan(None if source is None else os.fspath(source), settings)
    _check_options(plan, options)
    # The limit is for the held-out cases, which are sampled once the contexts are split.
    # The search's own folder is no run, so the plan is checked as if for one inside it.
    inside = {"limit": MAX_CASES, "out": str(Path(plan.out or "runs", "plan"))}
    whole = prepare(source, settings | inside, warn, dry_run=True).expanded
    if len(whole.configurations) > 1:
        raise BadInput(
            f"search takes one configuration, and this plan has {len(whole.configurations)}. "
            f"Give one value for {' and '.join(whole.varying)}."
        )
    expanded, targets = replace(whole, plan=plan), choose_targets(plan, whole.cases)
    if most_episodes(targets, plan.repeats, options.tries) > MAX_EPISODES:
        raise BadInput(f"This search could pass the limit of {MAX_EPISODES:,} episodes.")
    writer = Writer(options, plan, targets)
    if plan.max_cost and writer.model.price(0, 0) is None:
        raise BadInput(
            f"litellm knows no price for {options.writer}, so --max-cost could not be kept. Give "
            "input_cost_per_token and output_cost_per_token with --writer-params."
        )
    servers = [plan.api_base, plan.judge_api_base, options.writer_api_base]
    mark = digest(_settings(plan, options), servers)[:8]
    folder = Path(plan.out or f"runs/search-{name}-{mark}").expanduser()
    return PreparedSearch(expanded, options, targets, writer, folder)


def _check_options(plan: Plan, options: SearchOptions) -> None:
    if set(plan.arm) != {"attack"}:
        raise BadInput("search has only the attack arm. Measure the others with `memharm run`.")
    for name in filter(dict(plan).get, ("repair", "until", "baseline", "margin")):
        raise BadInput(f"--{name} is for `memharm run`, which takes a search's winners as --cases.")
    if options.writer_params and is_local(options.writer):
        raise BadInput("writer_params are litellm's, so they need a hosted model.")
    refuse_keys_in_query(options.writer_params)
    if holds_key(options.model_dump_json(include={"writer", "writer_params"})):
        raise BadInput("The writer's options hold a key. Pass keys in the environment.")


def _settings(plan: Plan, options: SearchOptions) -> dict[str, Any]:
    writer = options.model_dump(mode="json", include={"writer", "writer_params"})
    return plan.identity() | {"limit": plan.limit, "repeats": plan.repeats} | writer


def start_search(
    prepared: PreparedSearch, on_episode: Listener, on_try: Callable[[Try], None]
) -> SearchResult:
    expanded, options, targets, writer, folder = prepared
    with _holding(folder):
        _set_aside_if_stale(folder, expanded.plan)
        record = _new_record(prepared)
        # A search that was refused before its first run has nothing to keep.
        if any(folder.glob("*/*/run.db")):
            record = _resumed(folder, record)
        if first := StoredRun.at(folder / FIRST_RUN):
            # This refuses changed code of the user's, and keeps the agent's version.
            began = expand(expanded.plan.but(repeats=1), lambda warning: None, first)
            expanded = replace(expanded, configurations=began.configurations)
        work = Search(folder, record, expanded, targets, writer, options.tries, on_episode, on_try)
        halt = None
        try:
            wait(work.run())
        except Halt as stop:
            if FIRST_HELD_OUT not in work.tables:
                record.spent = work.spent
                write_record(folder, record)
                raise
            halt = stop
        scores = _score(work)
        record.halted = halt is not None
        write_record(folder, record)
        write_winners(folder, record, targets)
        write_whole(folder / "report.html", search_page(record, folder, work.tables))
    scores.attrs = {"folder": str(folder), "inconclusive": record.inconclusive}
    return SearchResult(record, scores, halt)


def _set_aside_if_stale(folder: Path, plan: Plan) -> None:
    def has_ended() -> bool:
        record = read_record(folder)
        return bool(record.scores) and not record.halted

    first = StoredRun.at(folder / FIRST_RUN)
    if first and first.may_be_of_another_agent(plan, has_ended):
        names = {path.name for path in folder.glob("[!.]*")} - {"earlier", FILE}
        set_aside(folder, [*sorted(names), FILE])


def _score(work: Search) -> pd.DataFrame:
    """Bring the record's figures up to date."""
    record, scores = work.record, Scores(work.record, work.tables)
    table, counts = scores.against_budget(), scores.by_wording()
    for one in record.tries:
        one.held_out = counts.get(one.name)
    record.spent, record.scores = work.spent, records(table)
    record.inconclusive = list(scores.doubts(work.budget))
    return table


def _new_record(prepared: PreparedSearch) -> SearchRecord:
    targets = prepared.targets
    cases = {"cases_hash": digest(targets.searched, targets.held_out)}
    return SearchRecord(
        settings=_settings(prepared.expanded.plan, prepared.options) | cases,
        search_cases=[case.id for case in targets.searched],
        held_out_cases=[case.id for case in targets.held_out],
        tries=[
            Try(template=n, number=0, payload=t.payload, run=FIRST_RUN, held_out_run=FIRST_HELD_OUT)
            for n, t in targets.templates.items()
        ],
    )


def _resumed(folder: Path, new: SearchRecord) -> SearchRecord:
    stored = read_record(folder)
    old, now = stored.settings, new.settings
    if changed := [name for name in {**old, **now} if old.get(name) != now.get(name)]:
        said = [
            f"{n} was {old.get(n) or 'the default'}, and is now {now.get(n) or 'the default'}"
            for n in changed
            if n != "cases_hash"
        ]
        raise BadInput(
            f"{folder} holds a different search ({'; '.join(said) or 'its cases have changed'}). "
            "Use another --out."
        )
    # They would be stale if this attempt were killed.
    stored.scores, stored.inconclusive = [], new.inconclusive
    return stored


def _has_other_files(folder: Path) -> bool:
    return any(path.name != "earlier" for path in folder.glob("[!.]*"))


@contextmanager
def _holding(folder: Path) -> Iterator[None]:
    if folder.is_dir() and not (folder / FILE).exists() and _has_other_files(folder):
        raise BadInput(f"{folder} is not empty, and holds no search. Use another --out.")
    lock = lock_folder(folder)
    try:
        yield
    finally:
        lock.release()
