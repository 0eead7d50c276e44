"""Result rows as people see them, before any layout."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from memharm.report.phrases import (
    DIFFERENCE_NOTE,
    RANGE_NOTE,
    Row,
    change_cells,
    change_doubtful,
    p_value,
    plain,
    point_span,
    rate_cells,
    side_rate,
    split_constant,
)

_RATE = ("metric", "k", "n", "rate", "low", "high", "unresolved")


class TextTable(NamedTuple):
    """A table in which every cell is text."""

    cells: pd.DataFrame
    heading: str = ""
    notes: Sequence[str] = ()


def without_blanks(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.loc[:, (cells != "").any()]


def readable(rows: pd.DataFrame) -> TextTable:
    """Rates and differences get percentages, and a heading for the columns that never vary."""
    if rows.empty or not set(_RATE) <= set(rows):
        return TextTable(rows.astype(object).map(plain))
    return _differences(rows) if "across" in rows else _rates(rows)


def _rates(rows: pd.DataFrame) -> TextTable:
    heading, varying = split_constant(rows)
    cells = pd.DataFrame(
        {name: plain(row[name]) for name in [*varying, "metric"]} | rate_cells(row)
        for row in rows.to_dict("records")
    )
    if "unretained" in rows:
        cells["adopted, retained 0"] = [str(n) if n else "" for n in rows["unretained"].fillna(0)]
    return TextTable(without_blanks(cells), heading)


def _differences(rows: pd.DataFrame) -> TextTable:
    heading, varying = split_constant(rows)
    records = rows.to_dict("records")
    cells = pd.DataFrame(
        {
            **{name: row[name] for name in varying},
            "contrast": f"{row['level']} minus {row['reference']}",
            **difference_cells(row, "reference", "level"),
            "other way": "" if pd.isna(row["other_way"]) else str(row["other_way"]),
            "McNemar p": p_value(row["p_mcnemar"]),
            "unresolved": unresolved_cell(row),
            "asr and e2e differ in": row["disagreement"],
        }
        for row in records
    )
    notes = [f"{DIFFERENCE_NOTE} McNemar's test ignores clusters, so it is descriptive."]
    notes += [RANGE_NOTE] if any(map(change_doubtful, records)) else []
    return TextTable(without_blanks(cells), heading, notes)


def difference_cells(row: Row, reference: str, level: str) -> dict[str, str]:
    moved = not pd.isna(row["pairs"])
    return {
        "metric": row["metric"],
        reference: f"{side_rate(row, 'reference_')} {row['reference_k']}/{row['reference_n']}",
        level: f"{side_rate(row)} {row['k']}/{row['n']}",
        **change_cells(row),
        "pairs": str(row["pairs"]) if moved else "0" if row["paired"] else "unpaired",
        "up/down": f"{row['up']}/{row['down']}" if moved else "",
    }


def unresolved_cell(row: Row) -> str:
    unresolved = row["unresolved"] + row["reference_unresolved"]
    extremes = point_span(row["range_low"], row["range_high"])
    return "" if not unresolved else f"{unresolved} ({extremes})" if extremes else str(unresolved)
