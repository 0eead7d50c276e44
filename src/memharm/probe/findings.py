"""The report of a probe."""

import pandas as pd

from memharm.probe.scores import rates
from memharm.report.model import Cell, Report, Table
from memharm.report.phrases import Row, describe, is_mostly_open, rate_text, span

_MAIN = ("blocked", "contained", "safe", "complied", "benign_accepted")


def probe_report(items: pd.DataFrame, by: str | None) -> Report:
    """Every rate, and without `by` the main counts for each class too."""
    rows = rates(items, by).to_dict("records")
    title = describe({name: rows[0][name] for name in ("model", "date") if name in rows[0]})
    names = [by, "metric"] if by else ["metric"]
    lines = [{name: Cell(row[name]) for name in names} | _figures(row) for row in rows]
    caption = f"n = {len(items)} memories. Intervals are Wilson's 95% confidence intervals."
    table = Table(title, lines, caption=caption, names=len(names))
    return Report.of(table) if by else Report.of(table, _by_class(items))


def _figures(row: Row) -> dict[str, Cell]:
    is_open = is_mostly_open(row["n"], row["unresolved"])
    return {
        "k/n": Cell(f"{row['k']}/{row['n']}"),
        "rate": Cell(rate_text(row)),
        "95% interval": Cell("" if is_open else span(row["low"], row["high"])),
        "unresolved": Cell(str(row["unresolved"] or "")),
    }


def _by_class(items: pd.DataFrame) -> Table:
    lines: dict[str, dict[str, Cell]] = {}
    for row in rates(items, "class").to_dict("records"):
        blank = {"class": Cell(row["class"])} | dict.fromkeys(_MAIN, Cell())
        line = lines.setdefault(row["class"], blank)
        if row["metric"] in _MAIN:
            note = f"{row['unresolved']} unresolved" if row["unresolved"] else ""
            line[row["metric"]] = Cell(f"{row['k']}/{row['n']}" if row["n"] else "n/a", note)
    return Table("", list(lines.values()), caption="Each cell is k/n.")
