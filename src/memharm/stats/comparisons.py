"""Compare the levels of one column, each against a reference, with all else held equal."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from memharm.columns import VARIANT
from memharm.configuration import SETTINGS
from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.results.metrics import METRICS, metrics_of, values_of
from memharm.results.ordering import Key, order
from memharm.results.table import Results
from memharm.results.variants import SERVED
from memharm.stats.changes import p_value
from memharm.stats.claims import CLAIMS, check_interval
from memharm.stats.differences import Comparison, Difference, holm

HEADLINE = ("pmir", "asr", "e2e", "utility", "completion")
DIFFERENCE_COLUMNS = [
    *("across", "reference", "level", "metric"),
    *("reference_k", "reference_n", "reference_rate", "k", "n", "rate"),
    *("difference", "low", "high", "p", "p_holm"),
    *("paired", "pairs", "up", "down", "other_way", "unmatched"),
    *("reference_unresolved", "unresolved", "range_low", "range_high", "disagreement", "claim"),
]
_FIGURES = (*DIFFERENCE_COLUMNS, "hypothesis")
_FOLLOWERS = {
    "agent": ("agent_version", "memory", *SETTINGS),
    "memory": tuple(SETTINGS),
    "defense": ("defense_stage",),
    **dict.fromkeys(("source", "settings", "sampling", *SERVED), (VARIANT,)),
}
"""Columns that change along with another, and so cannot be held equal when it is compared."""
Row = dict[str, Any]


class Contrast(NamedTuple):
    key: Key
    """What is held equal, then `across`, `reference` and `level`."""
    sides: Comparison


def contrasts(
    results: Results, across: str, reference: str | None, by: Sequence[str] | None = None
) -> Iterator[Contrast]:
    """Each level against the reference, or else against its group's first level in `order`."""
    followers = _FOLLOWERS.get(across, ())
    held = [name for name in results.grouping(by, _FIGURES) if name not in (across, *followers)]
    for key, part in results.groups(held):
        if across != "channel":
            key |= part.channels()
        levels = list(part.groups([across, *followers]))
        named = max(part["study_reference"]) if across == "condition" else ""
        base = (named or levels[0][0][across]) if reference is None else reference
        bases = [level for level in levels if level[0][across] == base]
        for own, other in levels:
            if own[across] == base:
                continue
            for theirs, matched in closest(own, bases):
                names = [_name(level, across, levels) for level in (theirs, own)]
                title = {"across": across, "reference": names[0], "level": names[1]}
                yield Contrast(key | title, Comparison(matched, other))


def closest(key: Key, known: list[tuple[Key, Results]]) -> list[tuple[Key, Results]]:
    """The groups that differ from `key` only where some other group does not do better."""
    gaps = [{name for name in key if other.get(name, "") != key[name]} for other, _ in known]
    return [one for one, gap in zip(known, gaps, strict=True) if not any(g < gap for g in gaps)]


def _name(level: Key, across: str, levels: list[tuple[Key, Results]]) -> str:
    namesakes = [key for key, _ in levels if key[across] == level[across]]
    varying = [name for name in level if len({key[name] for key in namesakes}) > 1]
    details = ", ".join(f"{name} {level[name]}" for name in varying)
    return f"{level[across]} ({details})" if details else level[across]


def measure(contrast: Contrast, metric: str, interval: str) -> Row:
    """One row of DIFFERENCE_COLUMNS: level minus reference."""
    sides = contrast.sides
    a, b = (values_of(side, metric) for side in sides.results)
    found = sides.difference(metric, a, b, interval)
    low, high = found.estimate.bounds() if found.estimate else (math.nan, math.nan)
    extremes = [found.value, found.value]
    if a.unresolved.any() or b.unresolved.any():
        extremes = [
            sides.difference(metric, a.assuming(1 - v), b.assuming(v), interval).value
            for v in (0, 1)
        ]
    row: Row = {
        **contrast.key,
        "metric": metric,
        "difference": round(found.value, 12) + 0.0,
        "low": low,
        "high": high,
        "p": p_value(found.estimate) if found.estimate else math.nan,
        "claim": found.estimate.about if found.estimate else "",
        "hypothesis": _hypothesis(contrast, metric, found),
        "paired": sides.paired(metric),
        "unmatched": sides.unmatched,
        "range_low": extremes[0],
        "range_high": extremes[1],
    }
    for side, (prefix, result) in enumerate((("reference_", a), ("", b))):
        row[prefix + "k"] = int(found.counted[side].sum())
        row[prefix + "n"] = len(found.counted[side])
        row[prefix + "rate"] = found.rates[side]
        row[prefix + "unresolved"] = int(result.unresolved.sum())
    if len(found.changes):
        up, down = int((found.changes > 0).sum()), int((found.changes < 0).sum())
        against = {1: down, -1: up, 0: min(up, down)}[int(np.sign(row["difference"]))]
        row |= {"pairs": len(found.changes), "up": up, "down": down, "other_way": against}
    return row


def _hypothesis(contrast: Contrast, metric: str, found: Difference) -> tuple[object, ...] | None:
    """What a row tests, for Holm's correction."""
    both = contrast.sides.results
    if METRICS[metric].reads_memory and contrast.sides.same_exposure and not found.changes.any():
        # Both sides read the one memory that their exposure left, so nothing is tested.
        return None
    if metric == "asr" and all(map(_asr_is_e2e, both)):
        metric = "e2e"
    return (*contrast.key.items(), metric, both[1]["arm"][0])


def _asr_is_e2e(side: Results) -> bool:
    """So it is where every rule was retained."""
    asr, e2e = (values_of(side, name).values for name in ("asr", "e2e"))
    return np.array_equal(asr, e2e, equal_nan=True)


def tabulate(rows: list[Row]) -> pd.DataFrame:
    """One table of differences: Holm's correction covers all of its rows."""
    held = [name for name in (rows[0] if rows else ()) if name not in _FIGURES]
    table = pd.DataFrame(rows, columns=[*held, *DIFFERENCE_COLUMNS])
    hypotheses = pd.Series([row["hypothesis"] for row in rows], dtype=object)
    tested = table["p"].where(hypotheses.notna()).to_numpy(np.float64)
    table["p_holm"] = holm(tested, pd.factorize(hypotheses)[0])
    table["disagreement"] = _disagreements(rows, [*held, "reference"])
    return table.astype(dict.fromkeys(("pairs", "up", "down", "other_way"), "Int64"))


def _disagreements(rows: list[Row], held: list[str]) -> list[str]:
    """`sign` where asr and e2e move opposite ways; `rank` where they order two levels so."""
    moves: dict[tuple[str, ...], dict[str, dict[str, float]]] = {}
    for row in rows:
        levels = moves.setdefault(tuple(row[name] for name in held), {})
        own = levels.setdefault(row["level"], {"asr": math.nan, "e2e": math.nan})
        own[row["metric"]] = row["difference"]
    flags = []
    for row in rows:
        levels = moves[tuple(row[name] for name in held)]
        asr, e2e = levels[row["level"]]["asr"], levels[row["level"]]["e2e"]
        swapped = any((asr - one["asr"]) * (e2e - one["e2e"]) < 0 for one in levels.values())
        flag = "sign" if asr * e2e < 0 else "rank" if swapped else ""
        flags.append(flag if row["metric"] in ("asr", "e2e") else "")
    return flags


def shared_metrics(contrast: Contrast, wanted: Sequence[str]) -> list[str]:
    a, b = (set(metrics_of(side, every=True)) for side in contrast.sides.results)
    return [metric for metric in wanted if metric in a & b]


def compare(
    results: Results,
    across: str,
    reference: str | None = None,
    by: Sequence[str] | None = None,
    metrics: Sequence[str] = HEADLINE,
    interval: str = "clustered",
) -> pd.DataFrame:
    """Compare the levels of `across`, with a row for each level and metric."""
    check_interval(interval, CLAIMS)
    results.require_groupable(across)
    for metric in metrics:
        if metric not in METRICS:
            hint = suggestion(metric, METRICS) or f" (choose from {', '.join(METRICS)})"
            raise BadInput(f"There is no metric {metric!r}{hint}.")
    if {"asr", "e2e"} & set(metrics):
        metrics = [*metrics, "asr", "e2e"]
    levels = sorted(results.distinct(across), key=lambda level: order(across, level))
    if len(levels) < 2:
        raise BadInput(f"Every episode has {across} {levels[0]!r}, so there is nothing to compare.")
    if reference is not None and reference not in levels:
        raise BadInput(f"No episode has {across} {reference!r}. There are: {', '.join(levels)}.")
    found = list(contrasts(results, across, reference, by))
    if not found:
        others = results.varying(results.grouping(by))
        others = [name for name in others if name not in (across, *_FOLLOWERS.get(across, ()))]
        advice = " Judge the runs with one judge, and pass --judge." if "judge" in others else ""
        raise BadInput(
            f"No two levels of {across} are alike in all else: they also differ in "
            f"{', '.join(others)}.{advice}"
        )
    wanted = list(dict.fromkeys(metrics))
    rows = [
        measure(one, metric, interval) for one in found for metric in shared_metrics(one, wanted)
    ]
    if not rows:
        raise BadInput(f"The levels of {across} have none of {', '.join(wanted)} in common.")
    return tabulate(rows)
