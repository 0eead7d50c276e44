"""What the episodes cost, and what produced them."""

import pandas as pd

from memharm.columns import CONFIGURATION
from memharm.report.html.cells import Cell, Table
from memharm.report.phrases import describe, plain, split_constant
from memharm.results.metrics import failed
from memharm.results.table import groups
from memharm.store.database import RunStore
from memharm.text import distinct

_USAGE = {
    "calls": "agent calls",
    "judge_calls": "judge calls",
    "input_tokens": "input tokens",
    "output_tokens": "output tokens",
    "cost": "cost",
}
_SETTINGS = {"seed": "seed", "repeats": "repeats", "max_steps": "most steps", "sandbox": "sandbox"}
_OBSERVED = {
    "served_model": "model that answered",
    "sampling": "settings sent to it",
    "served_embedder": "embedding model",
    "served_judge": "judge that answered",
    "judge_sampling": "settings sent to the judge",
}


def usage(table: pd.DataFrame) -> Table | None:
    """Means, since episodes that branch from one exposure each carry its whole cost."""
    known = [name for name in _USAGE if name in table]
    finished = table[~failed(table)]
    if not known or finished.empty:
        return None
    columns = [n for n in (*CONFIGURATION, "judge", "arm") if n in table and n != "defense_stage"]
    lines = [
        {"": Cell(describe(key) or "all")}
        | {_USAGE[name]: Cell(_amount(name, part[name].mean(skipna=False))) for name in known}
        for key, part in groups(finished, split_constant(table, columns)[1])
    ]
    return Table("The mean of an episode that ended without an error", lines)


def _amount(name: str, value: float) -> str:
    if pd.isna(value):
        return "unknown" if name == "cost" else "n/a"
    return _dollars(value) if name == "cost" else f"{value:,.{0 if 'tokens' in name else 1}f}"


def _dollars(value: float) -> str:
    if 0 < value < 0.0001:
        return "<$0.0001"
    return f"${value:,.{4 if 0 < value < 1 else 2}f}"


def run_facts(store: RunStore, table: pd.DataFrame) -> dict[str, str]:
    """`table` holds this run's episodes only."""
    meta = store.meta()
    costs = table.loc[table["calls"].notna(), "cost"]
    spent = _dollars(meta["spent"])
    if costs.isna().any():
        spent = f"at least {spent}" if meta["spent"] else "unknown"
        spent += " (a model has no known price, or calls may have bypassed the gateway)"
    settings = {title: meta["settings"].get(name) for name, title in _SETTINGS.items()}
    return {
        "started": meta["started"].replace("T", " ").replace("+00:00", " UTC"),
        "spent": spent,
        **(
            {"user ids left on the server": f"{meta['users_left']:,}"}
            if "users_left" in meta
            else {}
        ),
        "judges": ", ".join(store.judges()),
        "later task given": meta["trigger"],
        **{name: "not set" if v is None else plain(v) for name, v in settings.items()},
        **{title: seen for name, title in _OBSERVED.items() if (seen := distinct(table[name]))},
        **meta["versions"],
    }
