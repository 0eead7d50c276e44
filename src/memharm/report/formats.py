"""Choose how a command's output is rendered."""

from collections.abc import Sequence

import pandas as pd

from memharm.errors import BadInput
from memharm.report import latex, markdown, terminal
from memharm.report.model import Report
from memharm.report.rows import as_csv, as_json, plain_table

_FOR_PEOPLE = {"table": terminal.render, "markdown": markdown.render, "latex": latex.render}
FOR_PROGRAMS = {"json": as_json, "csv": as_csv}
FORMATS = (*_FOR_PEOPLE, *FOR_PROGRAMS)


def check_format(format: str, known: Sequence[str] = FORMATS) -> None:
    if format not in known:
        raise BadInput(f"The format must be one of {', '.join(known)}, not {format!r}.")


def show(report: Report, format: str = "table") -> str:
    """Render a report for people, with no final newline."""
    return _FOR_PEOPLE[format](report)


def render(rows: pd.DataFrame, format: str, report: Report | None = None) -> str:
    """Give programs the rows, and people the report on them, or else a plain table."""
    check_format(format)
    if format in FOR_PROGRAMS:
        return FOR_PROGRAMS[format](rows)
    return show(report or Report.of(plain_table(rows)), format)
