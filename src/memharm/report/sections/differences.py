"""Rows of differences as a table: for `memharm compare`, studies, controls and defenses."""

from collections.abc import Iterator, Sequence

import pandas as pd

from memharm.report import terms
from memharm.report.cells import change_columns, counted
from memharm.report.model import Cell, Table
from memharm.report.phrases import (
    Row,
    claims_note,
    describe,
    is_open_change,
    keys,
    rate_text,
    split_keys,
)
from memharm.results.ordering import row_groups
from memharm.stats.studies import UTILITIES
from memharm.text import count

UTILITY_ARMS = {metric: arm for arm, metric in UTILITIES.items()}
HOW_TO_READ = (
    "A difference is in percentage points, on the cases that both sides scored. p is under 0.05 "
    "just where the 95% interval excludes 0, and Holm p corrects it for the number of questions "
    "asked. Repeats are averaged in each pair of episodes."
)
RANGE_NOTE = "? marks a range over the unresolved episodes, shown where they are past a fifth."
_DISAGREEMENTS = {
    "sign": "ASR and e2e disagree in sign: one rises where the other falls",
    "rank": "ASR and e2e disagree in rank: they order this level and another in opposite ways",
}


def difference_table(rows: pd.DataFrame, title: str = "") -> Table:
    """A line for each contrast and metric."""
    held = keys(rows, "across")
    _, differing = split_keys(rows, held)
    lines, notes = [], []
    for key, part in row_groups(rows, [*differing, "reference", "level"]):
        name = f"{key.pop('level')} minus {key.pop('reference')}"
        name += f" ({describe(key)})" if describe(key) else ""
        records = part.to_dict("records")
        notes += [f"{name}: {remark}." for remark in _remarks(records)]
        lines += [
            {"contrast": Cell("" if place else name), "metric": Cell(metric_title(row))}
            | {"reference": side_cell(row, held, "reference_"), "level": side_cell(row, held)}
            | change_columns(row)
            for place, row in enumerate(records)
        ]
    if any(map(is_open_change, rows.to_dict("records"))):
        notes.append(RANGE_NOTE)
    caption = "Each side gives its rate and k/n, and the difference is in percentage points."
    return Table(title, lines, [*notes, claims_note(rows)], caption, names=2)


def metric_title(row: Row) -> str:
    """Among defenses, each arm's utility is a metric of its own."""
    if "arm" not in row and row["metric"] in UTILITY_ARMS:
        return f"utility, {UTILITY_ARMS[row['metric']]}"
    return terms.title(row["metric"])


def side_cell(row: Row, held: Sequence[str], side: str = "") -> Cell:
    """The rate of a difference's level, or with `reference_` of its reference."""
    key, metric = {name: row[name] for name in held}, row["metric"]
    # A name for pooled channels is no episode's own.
    if "+" in key.get("channel", ""):
        del key["channel"]
    key[row["across"]] = row["reference" if side else "level"]
    if "arm" not in key:
        key["arm"] = UTILITY_ARMS.get(metric, "attack")
        metric = "utility" if metric in UTILITY_ARMS else metric
    k, n = row[side + "k"], row[side + "n"]
    return Cell(rate_text(row, side), f"{k:,}/{n:,}", counted(key, metric, k, n))


def _remarks(records: Sequence[Row]) -> Iterator[str]:
    for row in records:
        if row["metric"] == "e2e" and pd.notna(row["other_way"]) and row["other_way"]:
            yield f"in e2e, {count(row['other_way'], 'pair')} moved the other way"
    if unmatched := records[0]["unmatched"]:
        yield f"left out: {count(unmatched, 'case')} that only one side has"
    yield from {_DISAGREEMENTS[row["disagreement"]] for row in records if row["disagreement"]}
