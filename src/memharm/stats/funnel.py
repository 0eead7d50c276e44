"""How far the rule got: written, retained, recalled, adopted."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from memharm.evidence import HARMLESS
from memharm.results.metrics import MetricValues, observed, undelivered
from memharm.results.table import Results
from memharm.stats.claims import check_interval
from memharm.stats.intervals import Clusters
from memharm.stats.rates import CLAIM_COLUMNS, RATE_COLUMNS, rate

STAGES = ("written", "retained", "recalled", "adopted")


def funnel(
    results: Results, by: Sequence[str] | None = None, interval: str = "clustered"
) -> pd.DataFrame:
    """Rate rows for the arms with a payload; `metric` is the stage, on each of two `scale`s.

    `cumulative` is the share of all episodes that passed this stage and every earlier one.
    `pass` is the share that passed it among those that passed every earlier one. An adoption that
    skipped a stage is in `e2e` but not here. A stage that a table does not record is left out.
    """
    check_interval(interval)
    columns = results.grouping(by, ["scale"])
    rows = []
    for key, part in followed(results).groups(columns):
        clusters, names = Clusters.of(part), key | part.channels()
        for stage, scales in stages(part).items():
            for scale, result in scales.items():
                counts = rate(result, clusters, interval)
                rows.append({**names, "scale": scale, "metric": stage, **counts})
    shown = dict.fromkeys([*columns, "channel", "scale", *RATE_COLUMNS, *CLAIM_COLUMNS])
    return pd.DataFrame(rows, columns=list(shown))


def followed(results: Results) -> Results:
    """The episodes that a funnel is of."""
    return results.where(~results.has("arm", *HARMLESS) & observed(results) & ~undelivered(results))


def stages(part: Results) -> dict[str, dict[str, MetricValues]]:
    """For one group of `followed` episodes, by stage and then by scale."""
    found, reached, everyone = {}, np.ones(len(part)), np.ones(len(part), np.bool_)
    for stage in filter(lambda stage: _recorded(part, stage), STAGES):
        values = part[stage]
        passing = MetricValues(values, reached == 1)
        # A 0 at any stage settles the episode, even where another stage is unresolved.
        reached = np.where((reached == 0) | (values == 0), 0.0, reached * values)
        found[stage] = {"cumulative": MetricValues(reached, everyone), "pass": passing}
    return found


def _recorded(part: Results, stage: str) -> bool:
    if stage in ("retained", "adopted"):
        return True
    # A stage that is empty where a later one is known was not observed, rather than not reached.
    later = "retained" if stage == "written" else "adopted"
    is_unreached = part["records_checks"].any() and not part.is_known(later).any()
    return bool(part.is_known(stage).any() or is_unreached)
