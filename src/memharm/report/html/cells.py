"""The page's tables, as data: one figure to a cell, and a link wherever episodes lie behind it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from memharm.report import terms
from memharm.report.phrases import Row, both_claims, describe, doubtful, rate_cells
from memharm.report.text_tables import TextTable
from memharm.stats.claims import ATTACKS, CASES

YES, SCORED, UNRESOLVED = "yes", "scored", "unresolved"
Linker = Callable[[str], str]
"""The address of a rate's episodes that are YES, SCORED or UNRESOLVED."""
PLOT = "plot"
_INTERVALS = {claim: f"95% interval, {claim}" for claim in (CASES, ATTACKS)}


class Gauge(NamedTuple):
    """Places on a track, from 0 to 1. With no `dot`, the ends are a range and not an interval."""

    low: float
    high: float
    dot: float | None = None
    centred: bool = False


class Cell(NamedTuple):
    text: str = ""
    link: str = ""
    note: str = ""
    gauge: Gauge | None = None
    strong: bool = False


class Table(NamedTuple):
    title: str
    rows: Sequence[Mapping[str, Cell]]
    """By column. The first cell names the row."""
    notes: Sequence[str] = ()
    hints: Mapping[str, str] = {}
    """What stands under a column's title."""

    @property
    def columns(self) -> list[str]:
        filled: dict[str, bool] = {}
        for row in self.rows:
            for name, cell in row.items():
                filled[name] = filled.get(name, False) or bool(cell.text or cell.gauge)
        return [name for name, used in filled.items() if used]


def from_text(table: TextTable) -> Table:
    rows = [
        {terms.title(name): Cell(text) for name, text in row.items()}
        for row in table.cells.to_dict("records")
    ]
    return Table(table.heading, rows, table.notes)


def explained(key: Mapping[str, str], study: str = "") -> str:
    """What the values of a key mean, where memharm knows."""
    study = key.get("study", study)
    found = {value: terms.meaning(name, value, study) for name, value in key.items()}
    return " ".join(f"{value.capitalize()}: {text}." for value, text in found.items() if text)


def named(key: Mapping[str, str], link: str = "", study: str = "") -> Cell:
    return Cell(describe(key) or "all", link, explained(key, study))


def rate_only(row: Row, link: Linker) -> Cell:
    """It leads to the episodes that it counts."""
    return Cell(rate_cells(row)["rate"], link(YES) if row["k"] else "", strong=True)


def rate_columns(row: Row, link: Linker, interval: str) -> dict[str, Cell]:
    def counted(name: str, which: str) -> Cell:
        return Cell(f"{int(row[name]):,}", link(which) if row[name] else "")

    texts = both_claims(row, interval, "{1}")
    is_open = bool(row["unresolved"])
    return {
        "rate": rate_only(row, link),
        "count": counted("k", YES),
        "out of": counted("n", SCORED),
        PLOT: Cell(gauge=_gauge(row)),
        **{title: Cell(texts[claim]) for claim, title in _INTERVALS.items()},
        "unresolved": counted("unresolved", UNRESOLVED) if is_open else Cell(),
        "range with those": Cell(texts["unresolved"] * (not doubtful(row["n"], row["unresolved"]))),
        "left out, as retention is unknown": Cell(texts["left out"]),
    }


def _gauge(row: Row) -> Gauge | None:
    if doubtful(row["n"], row["unresolved"]):
        return Gauge(row["range_low"], row["range_high"])
    return Gauge(row["low"], row["high"], row["rate"]) if row["n"] else None
