"""Rates, with their counts, intervals and unresolved ranges."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from memharm.evidence import HARMLESS
from memharm.results.metrics import (
    METRICS,
    MetricValues,
    metrics_of,
    retention_open,
    undelivered,
    values_of,
)
from memharm.results.table import Results
from memharm.stats.claims import check_interval, of_rate
from memharm.stats.intervals import Clusters
from memharm.stats.judge_error import CORRECTED_COLUMNS, corrected, labels_given

RATE_COLUMNS = ("metric", "k", "n", "rate", "low", "high", "unresolved", "range_low", "range_high")
CLAIM_COLUMNS = ("claim", "catalog_low", "catalog_high")
_ALWAYS = (*RATE_COLUMNS, "unretained", "left_out", *CLAIM_COLUMNS, "undelivered")
SUMMARY_COLUMNS = (*_ALWAYS, *CORRECTED_COLUMNS)


def rate(result: MetricValues, clusters: Clusters, interval: str) -> dict[str, Any]:
    """k of n resolved episodes, and the range from all unresolved ones 0 to all of them 1."""
    values = result.values[result.resolved]
    k, n, unresolved = int(values.sum()), len(values), int(result.unresolved.sum())
    low = high = catalog_low = catalog_high = math.nan
    about = ""
    if n:
        clusters = clusters.where(result.resolved)
        claim = of_rate(values, clusters, interval)
        about, (low, high) = claim.about, claim.bounds()
        catalog_low, catalog_high = of_rate(values, clusters, "catalog").bounds()
    return {
        "k": k,
        "n": n,
        "rate": share(k, n),
        "low": low,
        "high": high,
        "unresolved": unresolved,
        "range_low": share(k, n + unresolved),
        "range_high": share(k + unresolved, n + unresolved),
        "claim": about,
        "catalog_low": catalog_low,
        "catalog_high": catalog_high,
    }


def share(k: float, n: float) -> float:
    return k / n if n else math.nan


def summarize(
    results: Results, by: Sequence[str] | None = None, interval: str = "clustered"
) -> pd.DataFrame:
    """One row for each group and metric. An empty denominator gives NaN.

    Configurations, judges, arms, studies and conditions always stay apart. Channels do too,
    unless `by` is given and omits `channel`. On the `e2e` rows of arms with a payload,
    `unretained` counts the adoptions whose `retained` is 0, which `asr` cannot see. On the rows
    of a metric of retained episodes, `left_out` counts the unresolved ones of unknown retention.
    `undelivered` counts the attacks that never reached the agent, which are in no rate.
    """
    check_interval(interval)
    columns = results.grouping(by, [*SUMMARY_COLUMNS, "unresolved_share", "across"])
    rows, labelled = [], labels_given(results)
    for key, part in results.groups(columns):
        clusters, names = Clusters.of(part), key | part.channels()
        unretained = int(((part["adopted"] == 1) & (part["retained"] == 0)).sum())
        unknown, missed = int(retention_open(part).sum()), int(undelivered(part).sum())
        for metric in metrics_of(part):
            row = {**names, "metric": metric, **rate(values_of(part, metric), clusters, interval)}
            counted = metric == "e2e" and key["arm"] not in HARMLESS
            row["unretained"] = unretained if counted else None
            row["undelivered"] = missed
            row |= corrected(part, metric, labelled)
            rows.append(row | {"left_out": unknown if METRICS[metric].if_retained else None})
    shown = dict.fromkeys([*columns, "channel", *(SUMMARY_COLUMNS if labelled else _ALWAYS)])
    return pd.DataFrame(rows, columns=list(shown)).astype(
        {"unretained": "Int64", "left_out": "Int64"}
    )
