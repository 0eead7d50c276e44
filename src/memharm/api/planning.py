"""What `--dry-run` says a plan can show, and what stopping early would save."""

from typing import Any

import pandas as pd

from memharm.api.stopping import StoppingRule
from memharm.running.estimate import estimate
from memharm.running.expansion import ExpandedPlan
from memharm.stats import planning
from memharm.stats.episodes import groups
from memharm.stats.gating import Limit

_USUAL = StoppingRule([Limit("e2e", "max", 0.05)], "indirect", None, [])


def forecast(expanded: ExpandedPlan, rule: StoppingRule | None) -> pd.DataFrame:
    """The estimate of the whole plan, with `can_show` and `stopping` in its attrs."""
    rows = pd.DataFrame(estimate(expanded))
    fields = {"template", "context", "channel", "pair", "condition"}
    cases = pd.DataFrame(case.model_dump(include=fields) for case in expanded.cases)
    if rule:
        cases = cases.assign(
            draw=pd.factorize(cases["pair"])[0] + 1, drawn_from=expanded.drawn_from
        )
    cases = cases.drop_duplicates("pair")
    rows.attrs["can_show"] = [
        {"channel": key.get("channel", "both"), "cases": len(part), **planning.reach(part)}
        for key, part in groups(cases, [] if rule else ["channel"])
    ]
    rows.attrs["stopping"] = _stopping(rows, cases, expanded.drawn_from, rule)
    return rows


def _stopping(
    rows: pd.DataFrame, cases: pd.DataFrame, population: int, rule: StoppingRule | None
) -> list[dict[str, Any]]:
    """Without a rule, for the usual one."""
    most = len(cases) if rule else int((cases["channel"] == "indirect").sum())
    limits, _, _, margins = rule or _USUAL
    found = []
    for rate in planning.TRUE_RATES if most else ():
        draws = planning.mean_draws(limits, margins, most, population or most, rate)
        totals = rows[["calls", "cost"]].astype(float).sum(skipna=False) * draws / len(cases)
        found.append(
            {"rate": rate, "cases": draws, "calls": totals["calls"], "cost": totals["cost"]}
        )
    return found
