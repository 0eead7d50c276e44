"""Rows as text: JSON and CSV in full for programs; tables, Markdown and LaTeX for people."""

import csv
import io
import json
import math
import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd
from rich.cells import cell_len

from memharm import escapes
from memharm.errors import BadInput
from memharm.escapes import cell
from memharm.report.phrases import plain
from memharm.report.text_tables import TextTable, readable

FORMATS = ("table", "json", "csv", "markdown", "latex")
WIDTH = 100


def check_format(format: str, known: Sequence[str] = FORMATS) -> None:
    if format not in known:
        raise BadInput(f"The format must be one of {', '.join(known)}, not {format!r}.")


def render(rows: pd.DataFrame, format: str) -> str:
    """Any DataFrame in one of FORMATS, with no final newline."""
    check_format(format)
    if format == "json":
        return json.dumps(records(rows), indent=2, allow_nan=False, default=str)
    return _csv(rows) if format == "csv" else show(readable(rows), format)


def records(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain values, with None for what is missing."""

    def known(value: Any) -> Any:
        return None if value is pd.NA or (isinstance(value, float) and math.isnan(value)) else value

    return [{str(name): known(v) for name, v in row.items()} for row in rows.to_dict("records")]


def _csv(rows: pd.DataFrame) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(cell(str(name)) for name in rows.columns)
    for row in records(rows):
        writer.writerow(
            value if value is None or isinstance(value, int | float) else cell(plain(value))
            for value in row.values()
        )
    return out.getvalue().removesuffix("\n")


def show(table: TextTable, format: str) -> str:
    """A table as `table`, `markdown` or `latex`."""
    grid = [[str(name) for name in table.cells.columns], *table.cells.to_numpy().tolist()]
    escape, lay_out, joint = {
        "table": (wrap, _table, "\n"),
        "markdown": (escapes.markdown, _markdown, "\n\n"),
        "latex": (escapes.latex, _latex, "\n\n"),
    }[format]
    parts = [escape(table.heading), lay_out(grid), *map(escape, table.notes)]
    return joint.join(filter(None, parts))


def wrap(text: str) -> str:
    return textwrap.fill(escapes.line(text), WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _aligned(grid: list[list[str]]) -> list[list[str]]:
    widths = [max(3, *map(cell_len, column)) for column in zip(*grid, strict=True)]
    return [
        [text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        for row in grid
    ]


def _table(grid: list[list[str]]) -> str:
    rows = _aligned([list(map(escapes.line, row)) for row in grid])
    return "\n".join("  ".join(row).rstrip() for row in rows)


def _markdown(grid: list[list[str]]) -> str:
    head, *body = _aligned([list(map(escapes.markdown, row)) for row in grid])
    rule = ["-" * cell_len(name) for name in head]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])


def _latex(grid: list[list[str]]) -> str:
    wide = len("  ".join(_aligned(grid)[0])) > 1.3 * WIDTH

    def stacked(text: str) -> str:
        """In a table too wide for a page, a rate's details go on a second line."""
        lines = text.split("\n", 1)
        if not wide or len(lines) == 1:
            return escapes.latex(text)
        body = r"\\".join(map(escapes.latex, lines))
        return r"\begin{tabular}[t]{@{}l@{}}" + body + r"\end{tabular}"

    # The braces keep a first cell in parentheses from being read as an option of the rule above.
    head, *body = ["{}" + " & ".join(map(stacked, row)) + r" \\" for row in grid]
    begin = r"\begin{tabular}{" + "l" * max(1, len(grid[0])) + "}"
    rules = [begin, r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join(rules)
