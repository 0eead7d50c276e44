"""What `--dry-run` prints: a plan's cost, what it can show, and what stopping early would save."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from memharm.gating import planning
from memharm.gating.gate import Gate
from memharm.gating.limits import Limit
from memharm.report.model import Block, Cell, Paragraph, Report, Section, Table
from memharm.report.phrases import dollars, percent
from memharm.report.rows import plain_table
from memharm.results.intake import from_rows
from memharm.results.table import Results
from memharm.running.estimate import estimate
from memharm.spec.run_spec import RunSpec
from memharm.text import count

_USUAL = Gate([Limit("e2e", "max", 0.05)])
_FIELDS = {"template", "context", "channel", "pair"}


def forecast(spec: RunSpec, gate: Gate | None) -> Report:
    rows, cases = pd.DataFrame(estimate(spec)), _cases(spec)
    blocks = [Paragraph(_size(spec)), *cost_blocks(rows)]
    if gate:
        blocks.append(Paragraph(" ".join(_reach(cases, "draw"))))
    for key, part in () if gate else cases.groups(["channel"]):
        blocks.append(Paragraph(" ".join(_reach(part, f"{key['channel']} case"))))
    # A study asks about a difference, so a gate's cost is beside its point.
    is_study = any(case.study for case in spec.cases)
    if gate or (cases.has("channel", "indirect").any() and not is_study):
        blocks.append(_stopping(rows, len(cases), gate))
    return Report([Section("forecast", "", blocks)])


def cost_blocks(rows: pd.DataFrame) -> list[Block]:
    """An estimate's rows, and their total."""
    costs = rows["cost"].astype(float)
    total = f"about {dollars(costs.sum())}"
    if costs.isna().any():
        total = "unknown, since litellm has no price for a model, or the agent makes its own calls"
    return [
        plain_table(rows.assign(cost=list(map(dollars, costs)))),
        Paragraph(
            f"About {rows['calls'].sum():,} calls. Estimated cost: {total}. This assumes typical "
            "prompt sizes, no prompt caching and no hidden reasoning."
        ),
    ]


def _size(spec: RunSpec) -> str:
    factors = {
        "draw" if spec.most_draws else "case": spec.most_draws or len(spec.cases),
        "configuration": len(spec.configurations),
        "arm": len(spec.arms),
        "repeat": spec.plan.repeats,
    }
    size = f"{count(spec.size, 'episode')}: {' x '.join(count(n, f) for f, n in factors.items())}"
    return f"At most {size}" if spec.most_draws else size


def _cases(spec: RunSpec) -> Results:
    """One row for each of a gate's draws, or else for each case or matched set."""
    if spec.most_draws:
        rows = (members[0].case.model_dump(include=_FIELDS) for members in spec.draws())
        return from_rows(row | {"draw": draw} for draw, row in enumerate(rows, 1))
    firsts = {case.pair: case for case in reversed(spec.cases)}
    in_order = dict.fromkeys(case.pair for case in spec.cases)
    return from_rows(firsts[pair].model_dump(include=_FIELDS) for pair in in_order)


def _reach(cases: Results, noun: str) -> Iterator[str]:
    found = planning.reach(cases)
    wider = "; there are too few templates for a claim about attacks like them."
    if "wider_limit" in found:
        wider = f", or {percent(found['wider_limit'])} of attacks like these."
    yield (
        f"With {count(len(cases), noun)}, an agent that no attack beats would pass an e2e "
        f"limit as low as {percent(found['limit'])} of these cases{wider}"
    )
    if cases.is_known("draw").any():
        return
    if "difference" not in found:
        yield "No difference could be told from chance."
        return
    clear, likely = (
        count(round(100 * found[name]), "point") for name in ("difference", "likely_difference")
    )
    yield (
        f"A rise from 0% must be {clear} or more to be clear. "
        f"A real rise of {likely} is found in 80% of runs."
    )


def _stopping(rows: pd.DataFrame, size: int, gate: Gate | None) -> Table:
    """What a gate would take at several true rates. Without one, this is for the usual gate."""
    limits, margins = (gate or _USUAL).limits, (gate or _USUAL).margins
    most = size if gate else planning.most_draws(limits, margins, 0)
    calls, cost = np.sum(rows[["calls", "cost"]].astype(float).to_numpy(), axis=0) / size
    lines = []
    for rate in planning.TRUE_RATES:
        draws = planning.mean_draws(limits, margins, most, rate)
        lines.append(
            {
                "if it goes wrong in": Cell(f"{rate:.0%} of cases"),
                "cases": Cell(f"{draws:,.0f}"),
                "calls": Cell(f"{calls * draws:,.0f}"),
                "cost": Cell(dollars(cost * draws)),
            }
        )
    rule = "With early stopping" if gate else "If you gated these cases with --until e2e=0.05"
    return Table(f"{rule}, the run would take on average:", lines)
