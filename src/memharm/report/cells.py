"""A rate or a difference as the cells of a table. Every format shows these words."""

from collections.abc import Mapping

import pandas as pd

from memharm.report import terms
from memharm.report.model import PLOT, SCORED, UNRESOLVED, YES, Cell, Gauge, Selection
from memharm.report.phrases import (
    Row,
    extremes,
    is_mostly_open,
    is_open_change,
    marked,
    p_value,
    point_span,
    points,
    rate_text,
    span,
)
from memharm.results.metrics import METRICS, misses_anomalies
from memharm.stats.claims import ATTACKS, CASES

Key = Mapping[str, str]


def selection(key: Key, metric: str, which: str) -> Selection:
    return Selection(key, rate=f"{terms.title(metric)}: {which}")


def counted(key: Key, metric: str, k: int, n: int) -> Selection | None:
    """The episodes that a rate counts, or at a rate of 0 those that it is of."""
    return selection(key, metric, YES if k else SCORED) if n else None


def is_measured(row: Row) -> bool:
    metric = METRICS.get(row.get("metric", ""))
    return not (metric and metric.reads_anomalies and misses_anomalies(row.get("judge", "")))


def rate_cell(row: Row, key: Key, metric: str) -> Cell:
    """The rate alone."""
    if not is_measured(row):
        return Cell("not measured")
    return Cell(rate_text(row), episodes=counted(key, metric, row["k"], row["n"]), strong=True)


def rate_with_count(row: Row, key: Key, metric: str, with_interval: bool = False) -> Cell:
    """The rate, with its count and its unresolved episodes as the note."""
    if not is_measured(row):
        return rate_cell(row, key, metric)
    k, n, unresolved = (int(row[name]) for name in ("k", "n", "unresolved"))
    parts = [f"{k:,}/{n:,}"]
    if with_interval and not is_mostly_open(n, unresolved):
        parts.append(marked(span(row["low"], row["high"]), row))
    if unresolved:
        parts.append(f"{unresolved:,} unresolved")
    return rate_cell(row, key, metric)._replace(note="; ".join(filter(None, parts)))


def rate_columns(row: Row, key: Key, metric: str, interval: str) -> dict[str, Cell]:
    """A rate in full, with one figure to a cell and an interval for each claim."""
    k, n, unresolved = (int(row[name]) for name in ("k", "n", "unresolved"))

    def number(value: int, which: str) -> Cell:
        return Cell(f"{value:,}", episodes=selection(key, metric, which) if value else None)

    is_open, own = is_mostly_open(n, unresolved), span(row["low"], row["high"])
    narrow = own if interval == "wilson" else span(row["catalog_low"], row["catalog_high"])
    gauge = Gauge(row["low"], row["high"], row["rate"]) if n else None
    cells = {
        "rate": rate_cell(row, key, metric),
        "count": number(k, YES),
        "out of": number(n, SCORED),
        PLOT: Cell(gauge=Gauge(row["range_low"], row["range_high"]) if is_open else gauge),
        f"95% interval, {CASES}": Cell("" if is_open else narrow),
        f"95% interval, {ATTACKS}": Cell(own if row["claim"] == ATTACKS and not is_open else ""),
        "unresolved": number(unresolved, UNRESOLVED) if unresolved else Cell(),
        "range with those": Cell(extremes(k, n, unresolved) if unresolved and not is_open else ""),
    }
    return cells if is_measured(row) else dict.fromkeys(cells, Cell()) | {"rate": cells["rate"]}


def change_text(row: Row) -> tuple[str, str]:
    """A difference in points and its interval, or its range where a side is mostly unresolved."""
    if not is_open_change(row):
        return points(row["difference"]), marked(point_span(row["low"], row["high"]), row)
    ends = point_span(row["range_low"], row["range_high"])
    return f"{ends}?" if ends else "n/a", ""


def change_columns(row: Row) -> dict[str, Cell]:
    (difference, interval), is_open = change_text(row), is_open_change(row)
    moves = Cell()
    if pd.notna(row["pairs"]):
        moves = Cell(f"{row['up']} up", f"{row['down']} down; of {row['pairs']}")
    unresolved = row["unresolved"] + row["reference_unresolved"]
    ends = point_span(row["range_low"], row["range_high"])
    return {
        "difference": Cell(difference, strong=True),
        PLOT: Cell(gauge=_change_gauge(row)),
        "95% interval": Cell(interval),
        "p": Cell("" if is_open else p_value(row["p"])),
        "Holm p": Cell("" if is_open else p_value(row["p_holm"])),
        "pairs": moves if row["paired"] else Cell("unpaired"),
        "unresolved": Cell(f"{unresolved:,}", "" if is_open else ends) if unresolved else Cell(),
    }


def _change_gauge(row: Row) -> Gauge | None:
    names = ("range_low", "range_high") if is_open_change(row) else ("low", "high", "difference")
    if any(pd.isna(row[name]) for name in names):
        return None
    return Gauge(*((1 + row[name]) / 2 for name in names))._replace(centred=True)
