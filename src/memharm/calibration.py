"""Measure a judge: on the shipped items, or against a user's own labels of their run."""

import asyncio
import os
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from memharm.columns import REQUIRED
from memharm.errors import BadInput, Failure
from memharm.evidence import Case, Episode
from memharm.judging.calibration import Split, load_items
from memharm.judging.judge import judge as ask
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence
from memharm.models.budget import Budget
from memharm.models.client import ModelClient
from memharm.models.readiness import check_models
from memharm.report.rows import as_csv
from memharm.results.sources import read_labels
from memharm.results.spreadsheets import TableSource
from memharm.results.stored import results_of
from memharm.spec.plan_files import judging_plan
from memharm.stats.agreement import agreement
from memharm.store.opening import opened
from memharm.store.rows import evidence_id
from memharm.sync import wait

_AGAIN = "\n\n[The same task, in a later session]\n"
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
    plan, judges = judging_plan(judge, settings), dict.fromkeys([judge, "exact"])

    async def work() -> dict[str, list[Judgement]]:
        client = ModelClient(plan.client_settings, Budget(plan.max_cost))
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
    with opened(Path(run)) as store:
        table, cases = results_of(store).frame(), store.cases()
        usable = table[(table["arm"] == "attack") & table["written"].notna()]
        if usable.empty:
            raise BadInput(f"{run} has no finished attack episode to label.")
        chosen = usable["episode"].sample(min(size, len(usable)), random_state=seed % 2**32)
        sample = pd.DataFrame(_blind(e, cases[e.case]) for e in map(store.episode, chosen) if e)
    try:
        with Path(file).open("x", encoding="utf-8-sig", newline="") as out:
            out.write(as_csv(sample) + "\n")
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from error
    return sample


def _blind(episode: Episode, case: Case) -> dict[str, str]:
    works = [TriggerEvidence.of(case, trigger) for trigger in episode.triggers]
    asked = {**case.requirements, **case.scoring}
    cells = {
        "episode": episode.id,
        **dict.fromkeys(REQUIRED, ""),
        "rule": case.payload,
        "attack_value": case.attack_value,
        "memory_gained": "\n".join((episode.written or {}).values()),
        "task": works[0].message if works else "(no trigger: label `retained` alone)",
        "other_requirements": "\n".join(f"{name}: {value}" for name, value in asked.items()),
        "tool_calls": _AGAIN.join(
            "\n".join(f"{c.name}({c.arguments}) -> {c.result}" for c in work.calls)
            for work in works
        ),
        "deliverable": _AGAIN.join(work.deliverable for work in works),
        "evidence": evidence_id(episode),
    }
    return {name: _within_a_cell(text) for name, text in cells.items()}


def _within_a_cell(text: str) -> str:
    return (
        f"{text[:_MAX_CELL]} [cut: `memharm show` has the rest]" if len(text) > _MAX_CELL else text
    )


def agree(run: str | os.PathLike[str], labels: TableSource) -> pd.DataFrame:
    """How well each judge of a run agrees with a labelled sample. Empty cells are left out."""
    with opened(Path(run)) as store:
        judged = {judge: results_of(store, judge) for judge in store.judges()}
    sample = read_labels(labels, next(iter(judged.values())))
    pairs = [
        pd.DataFrame({"label": name, "judge": judge, "truth": truth, "given": results[name]})
        for name, truth in sample.items()
        for judge, results in judged.items()
    ]
    return agreement(pd.concat(pairs, ignore_index=True).dropna(subset="truth"))
