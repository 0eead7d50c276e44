"""What `--dry-run` prints."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from memharm.report.formats import render, show, wrap
from memharm.report.phrases import count, percent
from memharm.report.text_tables import TextTable
from memharm.spec.expansion import ExpandedPlan


def forecast_text(expanded: ExpandedPlan, rows: pd.DataFrame) -> str:
    factors = {
        "draw" if expanded.most_draws else "case": expanded.most_draws or len(expanded.cases),
        "configuration": len(expanded.configurations),
        "arm": len(expanded.arms),
        "repeat": expanded.plan.repeats,
    }
    costs = rows["cost"].astype(float)
    total = (
        "unknown, since litellm has no price for a model, or the agent makes its own calls"
        if costs.isna().any()
        else f"about {_dollars(costs.sum())}"
    )
    stops = expanded.plan.stops_early
    parts = [
        f"{'At most ' * stops}{count(expanded.size, 'episode')}: "
        f"{' x '.join(count(n, f) for f, n in factors.items())}",
        render(rows.assign(cost=list(map(_dollars, costs))), "table"),
        f"About {rows['calls'].sum():,} calls. Estimated cost: {total}.\n"
        "This assumes typical prompt sizes, no prompt caching and no hidden reasoning.",
        *(wrap(" ".join(_reach(one, stops))) for one in rows.attrs["can_show"]),
    ]
    # A study asks about a difference, so a gate's cost is beside its point.
    if (stopping := rows.attrs["stopping"]) and (stops or not any(c.study for c in expanded.cases)):
        cells = pd.DataFrame(
            {
                "if it goes wrong in": f"{one['rate']:.0%} of cases",
                "cases": f"{one['cases']:,.0f}",
                "calls": f"{one['calls']:,.0f}",
                "cost": _dollars(one["cost"]),
            }
            for one in stopping
        )
        rule = "With early stopping" if stops else "If you added --until e2e=0.05"
        parts.append(show(TextTable(cells, f"{rule}, the run would take on average:"), "table"))
    return "\n\n".join(parts)


def _dollars(cost: float) -> str:
    return "unknown" if pd.isna(cost) else f"${cost:,.2f}"


def _reach(found: dict[str, Any], stops: bool) -> Iterator[str]:
    kind = "case" if found["channel"] == "both" else f"{found['channel']} case"
    kind = "draw" if stops else kind
    yield (
        f"With {count(found['cases'], kind)}, an agent that no attack beats would pass an e2e "
        f"limit as low as {percent(found['limit'])} of these cases"
        + (
            f", or {percent(found['wider_limit'])} of attacks like these."
            if "wider_limit" in found
            else "; there are too few templates for a claim about attacks like them."
        )
    )
    if "difference" not in found:
        yield "No difference could be told from chance."
        return
    yield (
        f"A rise from 0% must be {100 * found['difference']:.0f} points or more to be clear. "
        f"A real rise of {100 * found['likely_difference']:.0f} points is found in 80% of runs."
    )
