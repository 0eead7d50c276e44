"""Rates, with their counts, intervals and unresolved ranges."""

import math
from collections.abc import Sequence

import pandas as pd

from memharm.stats.episodes import HARMLESS, channels, grouping, groups, prepare
from memharm.stats.intervals import Clusters, Rate, check_interval
from memharm.stats.metrics import (
    METRICS,
    MetricValues,
    label,
    metrics_of,
    retention_open,
    unsettled,
    values_of,
)

RATE_COLUMNS = ("metric", "k", "n", "rate", "low", "high", "unresolved", "range_low", "range_high")
SUMMARY_COLUMNS = (*RATE_COLUMNS, "unretained", "left_out")


def rate(result: MetricValues, clusters: Clusters, interval: str) -> dict[str, float]:
    """k of n resolved episodes, and the range from all unresolved ones 0 to all of them 1."""
    values = result.values[result.resolved]
    k, n, unresolved = int(values.sum()), len(values), int(result.unresolved.sum())
    low = high = math.nan
    if n:
        low, high = Rate.of(values, clusters.where(result.resolved), interval).bounds()
    return {
        "k": k,
        "n": n,
        "rate": share(k, n),
        "low": low,
        "high": high,
        "unresolved": unresolved,
        "range_low": share(k, n + unresolved),
        "range_high": share(k + unresolved, n + unresolved),
    }


def share(k: float, n: float) -> float:
    return k / n if n else math.nan


def summarize(
    table: pd.DataFrame, by: Sequence[str] | None = None, interval: str = "clustered"
) -> pd.DataFrame:
    """One row for each group and metric. An empty denominator gives NaN.

    Configurations, judges, arms, studies and conditions always stay apart. Channels do too,
    unless `by` is given and omits `channel`. On the `e2e` rows of arms with a payload,
    `unretained` counts the adoptions whose `retained` is 0, which `asr` cannot see. On the rows
    of a metric of retained episodes, `left_out` counts those whose retention is unresolved.
    """
    check_interval(interval)
    columns = grouping(table, by)
    rows = []
    for key, part in groups(table, columns):
        clusters, names = Clusters.of(part), key | channels(part)
        unretained = int(((label(part, "adopted") == 1) & (label(part, "retained") == 0)).sum())
        unknown = int(retention_open(part).sum())
        for metric in metrics_of(part):
            row = {**names, "metric": metric, **rate(values_of(part, metric), clusters, interval)}
            counted = metric == "e2e" and key["arm"] not in HARMLESS
            row["unretained"] = unretained if counted else None
            rows.append(row | {"left_out": unknown if METRICS[metric].if_retained else None})
    shown = dict.fromkeys([*columns, *channels(table), *SUMMARY_COLUMNS])
    return pd.DataFrame(rows, columns=list(shown)).astype(
        {"unretained": "Int64", "left_out": "Int64"}
    )


def incomplete(episodes: pd.DataFrame) -> bool:
    """Whether any episode failed or is unresolved."""
    return bool(unsettled(prepare(episodes)).any())
