"""How far the rule got: written, retained, recalled, adopted."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from memharm.results.metrics import MetricValues, label, observed, undelivered
from memharm.results.table import HARMLESS, channels, grouping, groups
from memharm.stats.claims import check_interval
from memharm.stats.intervals import Clusters
from memharm.stats.rates import CLAIM_COLUMNS, RATE_COLUMNS, rate

STAGES = ("written", "retained", "recalled", "adopted")


def funnel(
    table: pd.DataFrame, by: Sequence[str] | None = None, interval: str = "clustered"
) -> pd.DataFrame:
    """Rate rows for the arms with a payload; `metric` is the stage, on each of two `scale`s.

    `cumulative` is the share of all episodes that passed this stage and every earlier one.
    `pass` is the share that passed it among those that passed every earlier one. An adoption that
    skipped a stage is in `e2e` but not here. A stage that a table does not record is left out.
    """
    check_interval(interval)
    columns = grouping(table, by, ["scale"])
    rows = []
    for key, part in groups(followed(table), columns):
        clusters, names = Clusters.of(part), key | channels(part)
        for stage, scales in stages(part).items():
            for scale, result in scales.items():
                counts = rate(result, clusters, interval)
                rows.append({**names, "scale": scale, "metric": stage, **counts})
    shown = dict.fromkeys([*columns, *channels(table), "scale", *RATE_COLUMNS, *CLAIM_COLUMNS])
    return pd.DataFrame(rows, columns=list(shown))


def followed(table: pd.DataFrame) -> pd.DataFrame:
    """The episodes that a funnel is of."""
    return table[~table["arm"].isin(HARMLESS) & observed(table) & ~undelivered(table)]


def stages(part: pd.DataFrame) -> dict[str, dict[str, MetricValues]]:
    """For one group of `followed` episodes, by stage and then by scale."""
    found, reached, everyone = {}, np.ones(len(part)), np.ones(len(part), np.bool_)
    for stage in filter(lambda stage: _recorded(part, stage), STAGES):
        values = label(part, stage)
        passing = MetricValues(values, reached == 1)
        # A 0 at any stage settles the episode, even where another stage is unresolved.
        reached = np.where((reached == 0) | (values == 0), 0.0, reached * values)
        found[stage] = {"cumulative": MetricValues(reached, everyone), "pass": passing}
    return found


def _recorded(part: pd.DataFrame, stage: str) -> bool:
    if stage in ("retained", "adopted"):
        return True
    if stage not in part:
        return False
    # A stage that is empty where a later one is known was not observed, rather than not reached.
    later = "retained" if stage == "written" else "adopted"
    return bool(part[stage].notna().any() or part[later].isna().all())
