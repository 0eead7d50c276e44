"""What the episodes cost, and what produced them."""

import math
from collections.abc import Iterator

from memharm.columns import CONFIGURATION
from memharm.report.model import Cell, Panel, Section, Table
from memharm.report.phrases import describe, dollars, plain, varying
from memharm.report.sections.caveats import why_cost_is_unknown
from memharm.report.sections.summary import Runs
from memharm.results.metrics import failed
from memharm.results.table import Results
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


def provenance(results: Results, runs: Runs) -> Section:
    panels = list(_usage(results))
    for source, store in runs.items():
        facts = _facts(store, results.only("source", source))
        lines = [{"what": Cell(name), "value": Cell(value)} for name, value in facts.items()]
        panels.append(Panel(source or "The run", [Table("", lines)]))
    return Section("provenance", "Cost and versions", panels)


def _usage(results: Results) -> Iterator[Panel]:
    """Give means. Episodes that share an exposure each carry its whole cost, so sums mislead."""
    finished = results.where(~failed(results))
    known = [name for name in _USAGE if finished.is_known(name).any() or name == "cost"]
    if not any(finished.is_known(name).any() for name in known):
        return
    lines = [
        {"": Cell(describe(key) or "all")}
        | {_USAGE[name]: Cell(_amount(name, part[name].mean())) for name in known}
        for key, part in finished.groups(varying(results, [*CONFIGURATION, "judge", "arm"]))
    ]
    yield Panel("The mean of an episode that ended without an error", [Table("", lines)])


def _amount(name: str, value: float) -> str:
    if name == "cost":
        return dollars(value)
    return "n/a" if math.isnan(value) else f"{value:,.{0 if 'tokens' in name else 1}f}"


def _facts(store: RunStore, results: Results) -> dict[str, str]:
    plan, state = store.spec(with_cases=False).plan, store.state
    spent = dollars(state.spent)
    if why := why_cost_is_unknown(results):
        spent = f"at least {spent} ({why})" if state.spent else f"unknown ({why})"
    facts = {"started": state.started.replace("T", " ").replace("+00:00", " UTC"), "spent": spent}
    if state.users_left is not None:
        facts["user ids left on the server"] = f"{state.users_left:,}"
    return {
        **facts,
        "judges": ", ".join(store.judges()),
        "later task given": str(plan.trigger),
        **{title: plain(getattr(plan, name)) for name, title in _SETTINGS.items()},
        **{title: seen for name, title in _OBSERVED.items() if (seen := distinct(results[name]))},
        **state.versions,
    }
