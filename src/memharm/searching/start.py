"""`memharm.search`: look for wordings that beat one configuration."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memharm.documents import validate, write_whole
from memharm.errors import BadInput, Halt
from memharm.keys import holds_key, refuse_keys_in_query
from memharm.models.budget import Budget
from memharm.models.client import is_local
from memharm.notices import notify
from memharm.records import digest
from memharm.report.rows import records
from memharm.running.advice import warn_of_a_small_judge, warn_of_retired_models
from memharm.running.folders import set_aside
from memharm.running.loop import Listener, ignore
from memharm.running.resuming import StoredRun
from memharm.running.start import PathLike
from memharm.searching.estimate import at_most, most_episodes
from memharm.searching.findings import search_page
from memharm.searching.record import FILE, SearchRecord, Try, is_won, read_record, write_record
from memharm.searching.rounds import FIRST_HELD_OUT, FIRST_RUN, Search
from memharm.searching.scores import Scores
from memharm.searching.targets import Targets, choose_targets
from memharm.searching.winners import write_winners
from memharm.searching.writer import SearchOptions, Writer
from memharm.spec.expansion import MAX_EPISODES, expand
from memharm.spec.plan import Plan
from memharm.spec.plan_files import load_plan
from memharm.spec.run_spec import RunSpec
from memharm.store.files import lock_folder
from memharm.sync import wait

_OWN_SETTINGS = ("limit", "repeats", "writer", "writer_params")


class PreparedSearch(NamedTuple):
    spec: RunSpec
    options: SearchOptions
    targets: Targets
    writer: Writer
    folder: Path

    def estimate(self) -> pd.DataFrame:
        rows = at_most(self.spec, self.targets, self.writer, self.options.tries)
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
    prepared = prepare_search(plan, {"writer": writer, **settings})
    if dry_run:
        return prepared.estimate()
    scores = start_search(prepared, ignore, lambda one: None).result()
    if reasons := scores.attrs["inconclusive"]:
        notify(f"The search is inconclusive. {reasons[0]}")
    return scores


def prepare_search(source: PathLike | None, settings: dict[str, Any]) -> PreparedSearch:
    own = {n: v for n, v in settings.items() if n in SearchOptions.model_fields and v is not None}
    options = validate(SearchOptions, own, "Options")
    settings = {n: v for n, v in settings.items() if n not in SearchOptions.model_fields}
    name, plan = load_plan(None if source is None else os.fspath(source), settings)
    _check_options(plan, options)
    # The limit is for the held-out cases, which are sampled once the contexts are split.
    whole = expand(plan.but(limit=None))
    if len(whole.configurations) > 1:
        raise BadInput(
            f"search takes one configuration, and this plan has {len(whole.configurations)}. "
            f"Give one value for {' and '.join(whole.varying)}."
        )
    warn_of_retired_models(plan)
    warn_of_a_small_judge(plan)
    spec = whole.but(asked=plan.identity(), plan=whole.plan.but(limit=plan.limit))
    targets = choose_targets(plan, list(whole.cases))
    if most_episodes(targets, plan.repeats, options.tries) > MAX_EPISODES:
        raise BadInput(f"This search could pass the limit of {MAX_EPISODES:,} episodes.")
    writer = Writer(options, plan, targets, Budget())
    if plan.max_cost and writer.model.price(0, 0) is None:
        raise BadInput(
            f"litellm knows no price for {options.writer}, so --max-cost could not be kept. Give "
            "input_cost_per_token and output_cost_per_token with --writer-params."
        )
    servers = [plan.api_base, plan.judge_api_base, options.writer_api_base]
    mark = digest(_settings(spec, options), servers)[:8]
    folder = Path(plan.out or f"runs/search-{name}-{mark}").expanduser()
    return PreparedSearch(spec, options, targets, writer, folder)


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


def _settings(spec: RunSpec, options: SearchOptions) -> dict[str, Any]:
    writer = options.model_dump(mode="json", include={"writer", "writer_params"})
    return spec.asked | {"limit": spec.plan.limit, "repeats": spec.plan.repeats} | writer


def start_search(
    prepared: PreparedSearch, on_episode: Listener, on_try: Callable[[Try], None]
) -> SearchResult:
    spec, options, targets, _, folder = prepared
    with _holding(folder):
        _set_aside_if_stale(folder, spec.plan)
        record = _new_record(prepared)
        # A search that was refused before its first run has nothing to keep.
        if any(folder.glob("*/*/run.db")):
            record = _resumed(folder, record, prepared)
        if first := StoredRun.at(folder / FIRST_RUN):
            first.require_same_code(spec.plan)
            spec = first.spec.but(plan=spec.plan.but(trigger=first.spec.plan.trigger))
        work = Search(folder, record, spec, targets, options, on_episode, on_try)
        halt = None
        try:
            wait(work.run())
        except Halt as stop:
            if FIRST_HELD_OUT not in work.results:
                record.spent = work.spent
                write_record(folder, record)
                raise
            halt = stop
        scores = _score(work)
        record.halted = halt is not None
        write_record(folder, record)
        write_winners(folder, record, targets)
        write_whole(folder / "report.html", search_page(record, folder, work.results))
    scores.attrs = {"folder": str(folder), "inconclusive": record.inconclusive}
    return SearchResult(record, scores, halt)


def _set_aside_if_stale(folder: Path, plan: Plan) -> None:
    if not (first := StoredRun.at(folder / FIRST_RUN)):
        return
    record = read_record(folder)
    if first.agent_may_have_changed(plan, has_ended=bool(record.scores) and not record.halted):
        names = {path.name for path in folder.glob("[!.]*")} - {"earlier", FILE}
        set_aside(folder, [*sorted(names), FILE])


def _score(work: Search) -> pd.DataFrame:
    """Bring the record's figures up to date."""
    record, scores = work.record, Scores(work.record, work.results)
    table, counts = scores.against_budget(), scores.by_wording()
    for one in record.tries:
        one.held_out = counts.get(one.name)
    record.spent, record.scores = work.spent, records(table)
    record.inconclusive = list(scores.doubts(work.most_tries))
    return table


def _new_record(prepared: PreparedSearch) -> SearchRecord:
    targets = prepared.targets
    return SearchRecord(
        settings=_settings(prepared.spec, prepared.options),
        search_cases=[case.id for case in targets.searched],
        held_out_cases=[case.id for case in targets.held_out],
        tries=[
            Try(template=n, number=0, payload=t.payload, run=FIRST_RUN, held_out_run=FIRST_HELD_OUT)
            for n, t in targets.templates.items()
        ],
    )


def _resumed(folder: Path, new: SearchRecord, prepared: PreparedSearch) -> SearchRecord:
    """The stored search, if it is this one. Its first run says whether the plans agree."""
    stored, plan = read_record(folder), prepared.spec.plan
    changes = [
        f"{name} was {was or 'the default'}, and is now {now or 'the default'}"
        for name in _OWN_SETTINGS
        if (was := stored.settings.get(name)) != (now := new.settings[name])
    ]
    if first := StoredRun.at(folder / FIRST_RUN):
        changes += first.spec.differences(plan.but(limit=first.spec.plan.limit, repeats=1))
    if not changes and _cases_have_changed(folder, stored, new, prepared.targets):
        changes = ["its cases have changed"]
    if changes:
        raise BadInput(
            f"{folder} holds a different search ({'; '.join(changes)}). Use another --out."
        )
    tried = max(one.number for one in stored.tries)
    is_over = all(map(is_won, stored.by_template().values())) or tried >= prepared.options.tries
    if first and (stored.inconclusive or not is_over):
        first.spec.require_same_conditions(plan)
    # They would be stale if this attempt were killed.
    stored.scores, stored.inconclusive = [], new.inconclusive
    return stored


def _cases_have_changed(
    folder: Path, stored: SearchRecord, new: SearchRecord, targets: Targets
) -> bool:
    if (stored.search_cases, stored.held_out_cases) != (new.search_cases, new.held_out_cases):
        return True
    return any(
        list(run.spec.cases) != targets.reworded(stock, new.tries)
        for name, stock in ((FIRST_RUN, targets.searched), (FIRST_HELD_OUT, targets.held_out))
        if (run := StoredRun.at(folder / name))
    )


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
