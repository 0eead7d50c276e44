"""Read a CSV file as a spreadsheet saves it, or a DataFrame, into cells of text."""

import csv
import io
import itertools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, NoReturn

import pandas as pd

from memharm.documents import read_text
from memharm.errors import BadInput
from memharm.escapes import uncell

TableSource = str | os.PathLike[str] | pd.DataFrame
Layouts = Sequence[Sequence[str]]
"""Sets of columns, of which a table must have one."""
TITLE_LINES = 20
MAX_LINES = 1_100_000
MAX_CELLS = 25_000_000
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "unresolved", "unknown"}
_SEPARATORS = ",;\t|"
_WORKBOOKS = {".xlsx", ".xls", ".ods", ".numbers"}


class Cells(NamedTuple):
    table: pd.DataFrame
    """Text without surrounding space, indexed by line (or by row, for a DataFrame)."""
    where: str

    def refuse(self, line: object, problem: str) -> NoReturn:
        raise BadInput(f"{self.where} {line}: {problem}.")

    def parse(self, name: str, read: Callable[[str], object]) -> "pd.Series[float]":
        """Convert a column. `read` raises ValueError with the words that follow a wrong value."""
        column, known = self.table[name], {}
        for line, text in column.drop_duplicates().items():
            try:
                known[text] = read(text)
            except ValueError as error:
                self.refuse(line, f"{name} is {repr(text[:60]) if text else 'empty'}, {error}")
        return column.map(known)


def read_cells(source: TableSource, layouts: Layouts, limit: int) -> Cells:
    if isinstance(source, pd.DataFrame):
        table = source.astype("str").fillna("").apply(lambda column: column.str.strip())
        table = table.set_axis(pd.RangeIndex(len(table)))
        where, names = "The DataFrame", [_name(str(name)) for name in source.columns]
        _need_layout(where, [names], layouts)
        return Cells(_named(table, names, where), f"{where}, row")
    path = Path(source)
    if path.suffix.lower() in _WORKBOOKS:
        raise BadInput(f"{path} is a workbook. Save the sheet as CSV, in UTF-8.")
    names, rows = _read_rows(path, read_text(path, limit), layouts)
    table = pd.DataFrame(list(rows.values()), index=list(rows), dtype="str")
    return Cells(_named(table, names, str(path)), f"{path}, line")


def _name(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", uncell(header).strip().lower())


def _named(table: pd.DataFrame, names: list[str], where: str) -> pd.DataFrame:
    if table.empty:
        raise BadInput(f"{where} has a header but no rows.")
    seen = set()
    for name in filter(None, names):
        if name in seen:
            raise BadInput(f"{where} has two columns named {name!r}.")
        seen.add(name)
    return table.set_axis(names, axis=1).loc[:, [bool(name) for name in names]]


def _need_layout(where: str, headers: list[list[str]], layouts: Layouts) -> int:
    """The place of the first header that has all the columns of some layout."""
    lacking = [
        ([name for name in layout if name not in header], place)
        for place, header in enumerate(headers)
        for layout in layouts
    ]
    missing, place = min(lacking, key=lambda found: len(found[0]))
    if missing:
        needs = "; or ".join(", ".join(layout) for layout in layouts)
        raise BadInput(
            f"{where} has no column {', '.join(missing)}. It needs a header with {needs}."
        )
    return place


def _read_rows(path: Path, text: str, layouts: Layouts) -> tuple[list[str], dict[int, list[str]]]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise BadInput(f"{path} has more lines than the limit of {MAX_LINES:,}.")
    if max(map(text.count, _SEPARATORS)) > MAX_CELLS:
        raise BadInput(f"{path} has more cells than the limit of {MAX_CELLS:,}.")
    lines = io.StringIO(text, newline=None).readlines()
    if not text.strip():
        raise BadInput(f"{path} is empty.")
    starts = list(itertools.product(range(min(len(lines), TITLE_LINES)), _SEPARATORS))
    headers = [
        [_name(name.strip(' "\n')) for name in lines[start].split(separator)]
        for start, separator in starts
    ]
    # The csv module refuses a long cell, though the size of the whole file is limited already.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    start, separator = starts[_need_layout(str(path), headers, layouts)]
    (_, header), *body = _parse(path, lines, start, separator)
    names = [_name(name) for name in header]
    _need_layout(str(path), [names], layouts)
    width = max(place for place, name in enumerate(names) if name) + 1
    rows = {}
    for line, row in body:
        if len(row) < width or any(row[width:]):
            raise BadInput(
                f"{path}, line {line} has {len(row)} cells, but the header has {width}. "
                "Remove notes below the table, and quote any value that holds a separator."
            )
        # Tables that were joined end to end repeat their header.
        if row != header:
            rows[line] = row[:width]
    return names[:width], rows


def _parse(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for row in reader:
            if any(cells := [(uncell(text) if "'" in text else text).strip() for text in row]):
                yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(
            f"{path}, line {line} is not valid CSV ({error}). Check its quotes."
        ) from error


def whole(text: str) -> int | None:
    """A count, with or without thousands separators, a `.0` or an exponent."""
    if text.lower() in MISSING:
        return None
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise ValueError("which could be in units or in thousands. Write it with digits alone")
    if re.fullmatch(r"[1-9]\d{0,2}(?:[,'\s]\d{3}){1,4}", text):
        return int(re.sub(r"\D", "", text))
    if plain := re.fullmatch(r"\+?(\d{1,15})(?:[.,]0+)?", text):
        return int(plain[1])
    if re.fullmatch(r"\d(?:[.,]\d{1,15})?[eE]\+?(?:0?\d|1[0-4])", text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError("but it must be a whole number, 0 or more")


def decimal(text: str) -> float | None:
    """A small number, with a decimal point or comma."""
    if text.lower() in MISSING:
        return None
    if not re.fullmatch(r"\+?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,2})?", text[:40]) or text[40:]:
        raise ValueError("but it must be a number, 0 or more")
    return float(text.replace(",", "."))
