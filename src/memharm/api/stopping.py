"""The gate that a run applies to itself as it goes, under `--until` or `--baseline`."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from memharm.api.analysis import load_baseline
from memharm.columns import CONFIGURATION
from memharm.errors import BadInput
from memharm.running.expansion import ExpandedPlan
from memharm.running.plan import Plan
from memharm.stats import gating
from memharm.stats.episodes import prepare


class StoppingRule(NamedTuple):
    limits: list[gating.Limit]
    channel: str
    baseline: pd.DataFrame | None
    margins: list[gating.Limit]

    @classmethod
    def of(cls, plan: Plan) -> "StoppingRule | None":
        limits = gating.stopping_limits(plan.until)
        baseline, margins = load_baseline(plan.baseline, plan.margin, limits, None)
        return cls(limits, plan.kept_channel, baseline, margins) if plan.stops_early else None

    def completing(self, plan: Plan) -> Plan:
        """The plan, with every arm that a limit is read from."""
        needed = [limit.arm for limit in [*self.limits, *self.margins]]
        return plan.but(arm=tuple(dict.fromkeys([*plan.arm, *needed])))

    def check(self, expanded: ExpandedPlan, warn: Callable[[str], None]) -> None:
        """Refuse, before anything is paid, a baseline that could settle nothing."""
        if (baseline := self.baseline) is None:
            return
        judge, pairs = expanded.options.judge, {case.pair for case in expanded.cases}
        if judge not in set(baseline.get("judge", ())):
            raise BadInput(f"The baseline was not judged by {judge}. Use its judge as --judge.")
        for arm in dict.fromkeys(limit.arm for limit in self.margins):
            lacking = pairs - set(baseline[baseline["arm"] == arm].get("pair", ()))
            if lacking == pairs:
                raise BadInput(f"The baseline has none of these cases in the {arm} arm.")
            if lacking:
                warn(
                    f"The baseline lacks {len(lacking):,} of these {len(pairs):,} cases in the "
                    f"{arm} arm, so the change may not be settled even when all have run."
                )

    def verdicts(self, episodes: pd.DataFrame) -> pd.DataFrame:
        rows = gating.gate(
            prepare(episodes), self.limits, self.channel, self.baseline, self.margins
        )
        rows.attrs["verdict"] = gating.overall(rows)
        return rows

    def settled(self, episodes: pd.DataFrame) -> set[str]:
        """The episodes of each configuration that has failed a check, or passed them all."""
        table = prepare(episodes)
        members = table.groupby(list(CONFIGURATION))["episode"]
        return {
            name
            for key, rows in self.verdicts(table).groupby(list(CONFIGURATION))
            if gating.overall(rows) != "inconclusive"
            for name in members.get_group(key)
        }
