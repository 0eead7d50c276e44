"""Any DataFrame in full: as JSON or CSV for programs, or as a plain table."""

import csv
import functools
import io
import json
import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from memharm.escapes import cell
from memharm.report.model import Cell, Table
from memharm.report.phrases import plain


def records(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain values, with None for what is missing."""

    def known(value: Any) -> Any:
        return None if value is pd.NA or (isinstance(value, float) and math.isnan(value)) else value

    return [{str(name): known(v) for name, v in row.items()} for row in rows.to_dict("records")]


def as_csv(rows: pd.DataFrame) -> str:
    return csv_text(map(str, rows.columns), (row.values() for row in records(rows)))


def csv_text(names: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    """A CSV file in which no text can run as a formula. None is an empty cell."""
    out, escaped = io.StringIO(), functools.cache(cell)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(cell, names))
    for row in rows:
        writer.writerow(
            value if value is None or isinstance(value, int | float) else escaped(plain(value))
            for value in row
        )
    return out.getvalue().removesuffix("\n")


def as_json(rows: pd.DataFrame) -> str:
    return json.dumps(records(rows), indent=2, allow_nan=False, default=str)


def plain_table(rows: pd.DataFrame) -> Table:
    """A line for each row, however wide."""
    lines = [{str(n): Cell(plain(v)) for n, v in row.items()} for row in rows.to_dict("records")]
    return Table("", lines, names=0)
