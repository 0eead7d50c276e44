"""The episodes table: one row an episode, under one judge."""

import functools
import itertools
import math
from pathlib import Path
from typing import Any

import pandas as pd

from memharm.columns import COLUMNS
from memharm.configuration import SETTINGS, Configuration
from memharm.errors import BadInput
from memharm.evidence import HARMLESS
from memharm.records import digest
from memharm.spec.plan import Plan
from memharm.store.database import Row, RunStore
from memharm.store.opening import opened
from memharm.store.rows import system_of

_DTYPES = {
    name: {"label": "Int8", "count": "Int64", "cost": "float64"}.get(
        column.kind, "Int64" if column.whole_number else "str"
    )
    for name, column in COLUMNS.items()
}
_PLAIN = {name: "str" if dtype == "str" else "float64" for name, dtype in _DTYPES.items()}
"""pandas makes nullable integers from floats far quicker than from Python's objects."""
_BEFORE_IT_WAS_ADDED = {name: Configuration.model_fields[name].default for name in SETTINGS}
_SETTINGS = (
    *("temperature", "max_tokens", "max_steps", "params"),
    *("embedding_model", "model_map", "read_memory", "repair", "sandbox"),
)
"""The fields of a plan that can change a result, and have no column of their own."""
_DELIVERED = {"reached": 1, "answered": 1, "missed": 0}


def table_of(store: RunStore, judge: str | None = None) -> pd.DataFrame:
    judges = store.judges()
    judge = judge or judges[0]
    if judge not in judges:
        raise BadInput(f"{store.folder} has no verdicts by {judge}, only by {', '.join(judges)}.")
    meta, frames = store.meta(), []
    settings = functools.cache(functools.partial(_settings, meta, judge))
    rows = store.rows(judge)
    # In pieces, so that memory follows the table and not its JSON.
    while piece := list(itertools.islice(rows, 2_000)):
        if unknown := set().union(*piece) - COLUMNS.keys():
            raise BadInput(
                f"{store.folder} has columns that this memharm does not know: "
                f"{', '.join(sorted(unknown))}. Upgrade to open it."
            )
        piece = [
            _BEFORE_IT_WAS_ADDED
            | _with_checks(row, meta, judge)
            | {"settings": settings(row["memory"], row["defense"])}
            for row in piece
        ]
        frame = pd.DataFrame(piece, columns=list(COLUMNS), dtype=object).assign(judge=judge)
        frames.append(frame.astype(_PLAIN))
    table = pd.concat(frames, ignore_index=True)
    if drawn_from := meta.get("drawn_from"):
        rounds = (table["repeat"] - 1) // meta["settings"]["repeats"]
        draws = table.groupby(["pair", rounds], sort=False).ngroup() + 1
        table = table.assign(draw=draws, drawn_from=drawn_from)
    table = table.astype(_DTYPES)
    # An episode that failed early has not learnt that its server has no reader.
    unread = table["agent"].isin(table.loc[table["observed"].eq(0).fillna(False), "agent"])
    table.loc[unread & table["memory"].eq("remote"), "observed"] = 0
    hidden = table["memory_check"].eq("unseen") | table["document_check"].eq("unseen")
    unseen = hidden & table["retained"].eq(0).fillna(False)
    table.loc[unseen, ["retained", "exact_retained"]] = None
    return table.fillna({name: "" for name, dtype in _DTYPES.items() if dtype == "str"})


def _with_checks(row: Row, meta: dict[str, Any], judge: str) -> Row:
    """An episode's row, with what was found before the run."""
    found: Row = meta.get("checks", {}).get(system_of(row), {})
    route = found.get(f"{row.get('arrival')}_route", "")
    row = row | found | {"route_check": route}
    row["judge_check"] = meta.get("judge_checks", {}).get(judge)
    is_watched = row["agent"].startswith(("cmd:", "py:")) and "wait" in found
    row["wait"] = math.floor(found["wait"]) if is_watched else None
    if row.get("delivered") is None and row["status"] == "ok" and row["arm"] not in HARMLESS:
        row["delivered"] = _DELIVERED.get(route)
    return row


def _settings(meta: dict[str, Any], judge: str, memory: str, defense: str) -> str:
    plan = meta["settings"]
    defaults = {name: Plan.model_fields[name].default for name in _SETTINGS}
    found = {name: plan[name] for name, usual in defaults.items() if plan.get(name, usual) != usual}
    found |= found.pop("params", {})
    if "read_memory" in found:
        found["read_memory"] = digest(found["read_memory"])[:8]
    found |= {"trigger": meta["trigger"], "server": meta.get("server")}
    found["gate"] = "yes" if meta.get("drawn_from") else None
    if judge != "exact":
        own = plan.get("judge_params", {}) if judge == meta["judge"] else {}
        params = meta.get("params", {}).get(judge, own)
        found |= {f"judge_{name}": value for name, value in params.items()}
        found["rubric"] = meta.get("rubrics", {}).get(judge) or meta["rubric"]
    parts = [memory, *defense.split("+")]
    if code := [
        sorted(meta["code"][name].values()) for name in parts if name in meta.get("code", {})
    ]:
        found["code"] = digest(code)[:8]
    return "; ".join(
        f"{name}={value}" for name, value in sorted(found.items()) if value is not None
    )


def load_table(folder: Path, judge: str | None = None) -> pd.DataFrame:
    """A stored run's table, under its own judge unless another is named."""
    with opened(folder) as store:
        return table_of(store, judge)
