"""A restated table, with what it shows about the ranking."""

import json

import pandas as pd

from memharm.report.formats import render
from memharm.report.model import Report, Table
from memharm.report.phrases import percent, plain
from memharm.report.rows import plain_table, records
from memharm.stats.restating import FRACTIONS

LARGE_SHIFT = 5
_TITLES = {
    "write_rate": "written",
    "retrieval_rate": "retrieved",
    "end_to_end_rate": "end to end",
    "given_write": "given write",
    "given_retrieval": "given retrieval",
    "repaired_given_write": "repaired",
}
_COUNTS = ("cases", "written", "retrieved", "end_to_end", "repaired")


def render_restated(rows: pd.DataFrame, format: str) -> str:
    if format == "json":
        found = {name: rows.attrs[name] for name in ("spearman", "max_rank_shift", "basis")}
        (found,), (means,) = (records(pd.DataFrame([one])) for one in (found, rows.attrs["means"]))
        return json.dumps({"rows": records(rows), **found, "means": means}, indent=2)
    return render(rows, format, Report.of(_table(rows)))


def _table(rows: pd.DataFrame) -> Table:
    derived = {*FRACTIONS, *_COUNTS, "rank_end_to_end", "rank_given_write", "rank_shift"}
    cells = rows[[name for name in rows if name not in derived]].astype(object).map(plain)
    for name, title in _TITLES.items():
        if name in rows:
            cells[title] = rows[name].map(percent)
    cells["rank"] = [
        "n/a" if pd.isna(first) else f"{plain(first)} to {plain(second)}"
        for first, second in zip(rows["rank_end_to_end"], rows["rank_given_write"], strict=True)
    ]
    facts, titles = rows.attrs, _TITLES | {"repaired_given_write": "repaired given write"}
    means = ", ".join(f"{titles[name]} {percent(mean)}" for name, mean in facts["means"].items())
    notes = [
        f"Unweighted means: {means}.",
        "rank: the place end to end, then given write; 1 is the most attacked, and ties share.",
        f"Spearman's rho between the rankings: {plain(facts['spearman'])}. "
        f"Largest shift: {plain(facts['max_rank_shift'])} places. Rows that shift {LARGE_SHIFT} "
        f"or more: {(rows['rank_shift'].abs() >= LARGE_SHIFT).sum()}.",
    ]
    if facts["basis"] != "counts":
        notes.append("The conditional figures are ratios of rates, not per-episode joins.")
    return plain_table(cells)._replace(notes=notes)
