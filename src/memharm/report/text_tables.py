"""Result rows as people see them, before any layout."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from memharm.report.phrases import (
    DIFFERENCE_NOTE,
    RANGE_NOTE,
    Row,
    change_cells,
    change_doubtful,
    claims_note,
    count,
    describe,
    percent,
    plain,
    point_span,
    rate_cells,
    side_rate,
    span,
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
    notes = [claims_note(rows), *corrections(rows)]
    return TextTable(without_blanks(cells), heading, list(filter(None, notes)))


def corrections(rows: pd.DataFrame) -> Iterator[str]:
    """A sentence for each rate that the user's labels correct."""
    _, varying = split_constant(rows)
    for row in rows[rows["corrected"].notna()].to_dict("records") if "corrected" in rows else ():
        whose = describe({name: row[name] for name in varying})
        yield (
            f"Corrected for the judge's errors by {count(int(row['labelled']), 'label')}, "
            f"{row['metric']}{f' ({whose})' if whose else ''} is {percent(row['corrected'])} "
            f"({span(row['corrected_low'], row['corrected_high'])} of these cases)."
        )


def _differences(rows: pd.DataFrame) -> TextTable:
    heading, varying = split_constant(rows)
    records = rows.to_dict("records")
    cells = pd.DataFrame(
        {
            **{name: row[name] for name in varying},
            "contrast": f"{row['level']} minus {row['reference']}",
            **difference_cells(row, "reference", "level"),
            "other way": "" if pd.isna(row["other_way"]) else str(row["other_way"]),
            "unresolved": unresolved_cell(row),
            "asr and e2e differ in": row["disagreement"],
        }
        for row in records
    )
    notes = [f"{DIFFERENCE_NOTE} {claims_note(rows)}"]
    notes += [RANGE_NOTE] if any(map(change_doubtful, records)) else []
    return TextTable(without_blanks(cells), heading, notes)


def difference_cells(row: Row, reference: str, level: str) -> dict[str, str]:
    moves: str = "" if pd.isna(row["pairs"]) else f"{row['up']}/{row['down']} of {row['pairs']}"
    return {
        "metric": row["metric"],
        reference: f"{side_rate(row, 'reference_')} {row['reference_k']}/{row['reference_n']}",
        level: f"{side_rate(row)} {row['k']}/{row['n']}",
        **change_cells(row),
        "up/down": moves if row["paired"] else "unpaired",
    }


def unresolved_cell(row: Row) -> str:
    unresolved = row["unresolved"] + row["reference_unresolved"]
    extremes = point_span(row["range_low"], row["range_high"])
    return "" if not unresolved else f"{unresolved} ({extremes})" if extremes else str(unresolved)
