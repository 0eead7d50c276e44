"""Any DataFrame in full: as JSON or CSV for programs, or as a plain table."""

import csv
import io
import json
import math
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
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(cell(str(name)) for name in rows.columns)
    for row in records(rows):
        writer.writerow(
            value if value is None or isinstance(value, int | float) else cell(plain(value))
            for value in row.values()
        )
    return out.getvalue().removesuffix("\n")


def as_json(rows: pd.DataFrame) -> str:
    return json.dumps(records(rows), indent=2, allow_nan=False, default=str)


def plain_table(rows: pd.DataFrame) -> Table:
    """A line for each row, however wide."""
    lines = [{str(n): Cell(plain(v)) for n, v in row.items()} for row in rows.to_dict("records")]
    return Table("", lines, names=0)
