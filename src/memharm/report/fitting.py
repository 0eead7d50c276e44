"""Fit a table into a width: by putting notes under their figures, and then by splitting it."""

import textwrap

from rich.cells import cell_len

from memharm.escapes import line
from memharm.report.model import PLOT, Cell, Table

GAP = 2
_NOTE_WIDTH = 16
_NARROWEST_NAME = 17
Lines = list[str]
Column = list[Lines]
"""The lines of its heading, and then of each cell."""


def text_columns(table: Table) -> list[str]:
    return [name for name in table.columns if name != PLOT]


def in_one_line(cell: Cell, is_name: bool) -> str:
    if not cell.note:
        return cell.text
    return f"{cell.text}: {cell.note}" if is_name else f"{cell.text} ({cell.note})"


def width_of(column: Column) -> int:
    return max((cell_len(text) for lines in column for text in lines), default=0)


def fit(table: Table, width: int) -> list[list[Column]]:
    """One list of columns for each part. Every part repeats the columns that name its rows."""
    shown = text_columns(table)
    names = [name for name in table.name_columns if name in shown]
    if not table.names:
        return [[[[line(n)], *([line(row[n].text)] for row in table.rows)] for n in shown]]
    layouts = [(2 * width // 5, False), (width // (2 + len(names)), True), (_NARROWEST_NAME, True)]
    for name_width, is_stacked in layouts:
        columns = [
            _column(
                table, name, name in names, name_width if name in names else width // 2, is_stacked
            )
            for name in shown
        ]
        if _total(columns) <= width:
            return [columns]
    leading, parts = columns[: len(names)], list[list[Column]]()
    for column in columns[len(names) :]:
        if not parts or _total([*parts[-1], column]) > width:
            parts.append(list(leading))
        parts[-1].append(column)
    return parts or [leading]


def _total(columns: list[Column]) -> int:
    return sum(width_of(column) + GAP for column in columns) - GAP


def _column(table: Table, name: str, is_name: bool, width: int, is_stacked: bool) -> Column:
    cells = []
    for cell in (row.get(name, Cell()) for row in table.rows):
        if is_stacked and not is_name:
            notes = [text for part in cell.note.split("; ") for text in _wrapped(part, _NOTE_WIDTH)]
            cells.append([*_wrapped(cell.text, width), *notes])
        else:
            cells.append(_wrapped(in_one_line(cell, is_name), width, indent="  "))
    longest_word = max(map(len, name.split()), default=1)
    room = max(width_of(cells), min(longest_word, width), 0 if is_stacked else min(len(name), 14))
    return [_wrapped(name, room), *cells]


def _wrapped(text: str, width: int, indent: str = "") -> Lines:
    text = line(text)
    if len(text) <= width:
        return [text] if text else []
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
