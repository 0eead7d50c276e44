"""Fit a table into a width: by putting notes under their figures, and then by splitting it."""

import textwrap

from rich.cells import cell_len

from memharm.escapes import line
from memharm.report.model import PLOT, Cell, Table

GAP = 2
_NOTE_WIDTH = 16
_NARROWEST_NAME = 22
_MOST_NAME_COLUMNS = 2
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
    if not table.names:
        shown = text_columns(table)
        return [[[[line(name)], *([line(row[name].text)] for row in table.rows)] for name in shown]]
    if _total(columns := _columns(table, width, 2 * width // 5, is_stacked=False)) <= width:
        return [columns]
    if len(_names(table)) > _MOST_NAME_COLUMNS:
        table = _with_names_joined(table)
    names = len(_names(table))
    columns = _columns(table, width, _NARROWEST_NAME, is_stacked=True)
    if (spare := width - _total(columns)) >= 0:
        return [_columns(table, width, _NARROWEST_NAME + spare // max(1, names), is_stacked=True)]
    parts: list[list[Column]] = []
    for column in columns[names:]:
        if not parts or _total([*parts[-1], column]) > width:
            parts.append(columns[:names])
        parts[-1].append(column)
    return parts or [columns]


def _names(table: Table) -> list[str]:
    return [name for name in table.name_columns if name in table.columns]


def _with_names_joined(table: Table) -> Table:
    names = _names(table)
    rows = [
        {", ".join(names): Cell(", ".join(filter(None, (row[name].text for name in names))))}
        | {name: cell for name, cell in row.items() if name not in table.name_columns}
        for row in table.rows
    ]
    return table._replace(rows=rows, names=1)


def _columns(table: Table, width: int, name_width: int, is_stacked: bool) -> list[Column]:
    names = _names(table)
    return [
        _column(table, name, name in names, name_width if name in names else width // 2, is_stacked)
        for name in text_columns(table)
    ]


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
