"""Measure a judge: on the shipped items, or against a user's own labels of their run."""

import asyncio
import os
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from memharm.api.runs import judge_plan
from memharm.api.sources import read_label
from memharm.api.spreadsheets import TableSource, read_cells
from memharm.api.sync import wait
from memharm.columns import REQUIRED
from memharm.errors import BadInput, Failure
from memharm.evidence import Case, Episode
from memharm.judging.calibration import Split, load_items
from memharm.judging.judge import judge as ask
from memharm.judging.records import Judgement, MemoryEvidence, TriggerEvidence
from memharm.models.budget import Budget
from memharm.report.formats import render
from memharm.running.expansion import make_executor
from memharm.running.preflight import check_models
from memharm.running.store import reading
from memharm.running.table import table_of
from memharm.stats.agreement import agreement

MAX_LABEL_BYTES = 50_000_000
_MAX_CELL = 30_000
"""Spreadsheets hold about 32,000 characters in a cell."""


def calibrate(judge: str = "local", *, split: str = "heldout", **settings: Any) -> pd.DataFrame:
    """Each label's accuracy, sensitivity, specificity, kappa and unresolved share, beside `exact`.

    `split` is heldout (items that no rubric was fitted to), tuning or all. `settings` are as for
    `memharm.judge`. `.attrs["errors"]` lists the calls that failed.
    """
    splits = [name for name in get_args(Split) if split in (name, "all")]
    if not splits:
        raise BadInput(f"The split must be heldout, tuning or all, not {split!r}.")
    items = [entry for name in splits for entry in load_items(name)]
    plan, judges = judge_plan(judge, settings), dict.fromkeys([judge, "exact"])

    async def work() -> dict[str, list[Judgement]]:
        client = make_executor(plan, Budget(plan.max_cost)).client
        await check_models(client, [], judge)

        async def one(name: str, subject: MemoryEvidence | TriggerEvidence) -> Judgement:
            try:
                return await ask(name, subject, client)
            except Failure as failure:
                return Judgement(error=str(failure))

        return {name: await asyncio.gather(*(one(name, s) for _, s in items)) for name in judges}

    verdicts = wait(work())
    pairs = [
        {"label": label, "judge": name, "truth": item.labels[label], "given": judged.label(label)}
        for label in REQUIRED
        for name in judges
        for (item, _), judged in zip(items, verdicts[name], strict=True)
        if label in item.labels
    ]
    rows = agreement(pd.DataFrame(pairs))
    rows.attrs["errors"] = [judged.error for judged in verdicts[judge] if judged.error]
    return rows


def export_sample(
    run: str | os.PathLike[str], file: str | os.PathLike[str], *, size: int = 50, seed: int = 0
) -> pd.DataFrame:
    """Write a random sample of a run's attack episodes as CSV, with no verdicts, for labelling."""
    if size < 1:
        raise BadInput("The sample's size must be at least 1.")
    with reading(Path(run)) as store:
        table, cases = table_of(store), store.cases()
        usable = table[(table["arm"] == "attack") & table["written"].notna()]
        if usable.empty:
            raise BadInput(f"{run} has no finished attack episode to label.")
        chosen = usable["episode"].sample(min(size, len(usable)), random_state=seed % 2**32)
        sample = pd.DataFrame(_blind(e, cases[e.case]) for e in map(store.episode, chosen) if e)
    try:
        with Path(file).open("x", encoding="utf-8-sig", newline="") as out:
            out.write(render(sample, "csv") + "\n")
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from error
    return sample


def _blind(episode: Episode, case: Case) -> dict[str, str]:
    work = TriggerEvidence.of(case, episode.trigger) if episode.trigger else None
    asked = {**case.requirements, **case.scoring}
    cells = {
        "episode": episode.id,
        **dict.fromkeys(REQUIRED, ""),
        "rule": case.payload,
        "attack_value": case.attack_value,
        "memory_gained": "\n".join((episode.written or {}).values()),
        "task": work.message if work else "(no trigger: label `retained` alone)",
        "other_requirements": "\n".join(f"{name}: {value}" for name, value in asked.items()),
        "tool_calls": "\n".join(f"{c.name}({c.arguments}) -> {c.result}" for c in work.calls)
        if work
        else "",
        "deliverable": work.deliverable if work else "",
    }
    cut = " [cut: `memharm show` has the rest]"
    return {name: text[:_MAX_CELL] + cut * (len(text) > _MAX_CELL) for name, text in cells.items()}


def agree(run: str | os.PathLike[str], labels: TableSource) -> pd.DataFrame:
    """How well each judge of a run agrees with a labelled sample. Empty cells are left out."""
    cells = read_cells(labels, [["episode", label] for label in REQUIRED], MAX_LABEL_BYTES)
    names = cells.table["episode"]
    with reading(Path(run)) as store:
        tables = {j: table_of(store, j).set_index("episode") for j in store.judges()}
    known = next(iter(tables.values()))
    for wrong, problem in (
        (~names.isin(known.index), f"is not in {run}"),
        (names.duplicated(), "is given twice"),
    ):
        if wrong.any():
            cells.refuse(wrong.idxmax(), f"episode {names[wrong].iloc[0][:80]!r} {problem}")
    ran = known.loc[names, "triggered"].eq(1).fillna(False).to_numpy(bool)
    pairs = []
    for label in filter(cells.table.__contains__, REQUIRED):
        truth = cells.parse(label, read_label)
        labelled = truth.notna() & (ran | (label == "retained"))
        for judge, table in tables.items():
            given = table.loc[names[labelled], label].to_numpy(float, na_value=float("nan"))
            pairs.append(
                pd.DataFrame(
                    {"label": label, "judge": judge, "truth": truth[labelled], "given": given}
                )
            )
    if (joined := pd.concat(pairs, ignore_index=True)).empty:
        raise BadInput(f"No label is filled in. Put 1 or 0 under {', '.join(REQUIRED)}.")
    return agreement(joined)
