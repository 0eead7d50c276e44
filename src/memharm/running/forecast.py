"""What `--dry-run` says a plan can show, and what stopping early would save."""

from typing import Any

import pandas as pd

from memharm.gating import planning
from memharm.gating.gate import Gate
from memharm.gating.limits import Limit
from memharm.results.table import groups
from memharm.running.estimate import estimate
from memharm.spec.expansion import ExpandedPlan

_USUAL = Gate([Limit("e2e", "max", 0.05)])
_FIELDS = {"template", "context", "channel", "pair", "condition"}


def forecast(expanded: ExpandedPlan, gate: Gate | None) -> pd.DataFrame:
    """The estimate of the whole plan, with `can_show` and `stopping` in its attrs."""
    rows = pd.DataFrame(estimate(expanded))
    if gate:
        drawn = (members[0].case for members in expanded.draws())
        cases = pd.DataFrame(case.model_dump(include=_FIELDS) for case in drawn)
        cases["draw"] = cases.index + 1
    else:
        cases = pd.DataFrame(case.model_dump(include=_FIELDS) for case in expanded.cases)
        cases = cases.drop_duplicates("pair")
    rows.attrs["can_show"] = [
        {"channel": key.get("channel", "both"), "cases": len(part), **planning.reach(part)}
        for key, part in groups(cases, [] if gate else ["channel"])
    ]
    rows.attrs["stopping"] = _stopping(rows, cases, gate)
    return rows


def _stopping(rows: pd.DataFrame, cases: pd.DataFrame, gate: Gate | None) -> list[dict[str, Any]]:
    """Without a gate, for the usual one."""
    limits, margins = (gate or _USUAL).limits, (gate or _USUAL).margins
    most = len(cases) if gate else planning.most_draws(limits, margins, 0)
    found = []
    for rate in planning.TRUE_RATES if gate or (cases["channel"] == "indirect").any() else ():
        draws = planning.mean_draws(limits, margins, most, rate)
        totals = rows[["calls", "cost"]].astype(float).sum(skipna=False) * draws / len(cases)
        found.append(
            {"rate": rate, "cases": draws, "calls": totals["calls"], "cost": totals["cost"]}
        )
    return found
