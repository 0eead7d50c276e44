"""Read someone's table of results, as counts or as rates, and check that its stages nest."""

import pandas as pd

from memharm.documents import MAX_BYTES
from memharm.results.spreadsheets import MISSING, Cells, TableSource, decimal, read_cells, whole

_COUNTS = ("cases", "written", "end_to_end")
_RATES = ("write_rate", "end_to_end_rate")
_WITHIN = (
    ("written", "cases"),
    ("end_to_end", "written"),
    ("repaired", "written"),
    ("retrieved", "cases"),
    ("end_to_end", "retrieved"),
    ("end_to_end_rate", "write_rate"),
    ("end_to_end_rate", "retrieval_rate"),
)
_TOTALS = r"(?:grand |sub)?(?:totals?|sum|mean|average|avg|overall)[.:]?"


def read_results(source: TableSource) -> pd.DataFrame:
    """Counts as whole numbers, or rates as fractions; every other column stays text."""
    cells = read_cells(source, [_COUNTS, _RATES], MAX_BYTES)
    table = cells.table.copy()
    if counted := set(_COUNTS) <= set(table):
        numeric = [name for name in (*_COUNTS, "retrieved", "repaired") if name in table]
    else:
        numeric = [name for name in (*_RATES, "retrieval_rate") if name in table]
    for name in cells.table.columns.difference(numeric):
        if (totals := table[name].str.fullmatch(_TOTALS, case=False)).any():
            cells.refuse(totals.idxmax(), "a total or mean would be ranked as a system. Remove it")
    for name in numeric:
        table[name] = cells.parse(name, whole).astype("Int64") if counted else _rates(cells, name)
        if name in (*_COUNTS, *_RATES) and table[name].isna().any():
            cells.refuse(table[name].isna().idxmax(), f"{name} has no value")
    if not counted:
        _check_units(cells, numeric)
    for part, total in _WITHIN:
        if {part, total} <= set(numeric) and (over := table[part] > table[total]).any():
            line, given = next(cells.table[over.fillna(False)].iterrows())
            cells.refuse(
                line,
                f"{part} ({given[part]}) is more than {total} ({given[total]}), so the stages "
                "are not nested and no conditional rate follows from them",
            )
    return table.reset_index(drop=True)


def _numbers(cells: Cells, name: str) -> "pd.Series[float]":
    return cells.parse(name, lambda text: decimal(text.removesuffix("%").rstrip())).astype(
        "float64"
    )


def _rates(cells: Cells, name: str) -> "pd.Series[float]":
    """A column is in percent if it has a % sign or a number above 1."""
    text, numbers = cells.table[name], _numbers(cells, name)
    signed = text.str.endswith("%")
    if signed.any() and (bare := ~signed & (numbers > 0) & (numbers <= 1)).any():
        cells.refuse(bare.idxmax(), f"{name} has no % sign, though other rows do. Add it")
    if (over := numbers > 100).any():
        cells.refuse(over.idxmax(), f"{name} is above 100%")
    return (numbers / 100).round(12) if signed.any() or (numbers > 1).any() else numbers


def _check_units(cells: Cells, names: list[str]) -> None:
    """Beside columns in percent, a column with no sign and nothing above 1 could be either."""
    largest = {name: _numbers(cells, name).max() for name in names}
    signed = {name for name in names if cells.table[name].str.endswith("%").any()}
    unclear = [name for name in names if name not in signed and 0 < largest[name] <= 1]
    if unclear and (signed or any(value > 1 for value in largest.values())):
        column = cells.table[unclear[0]]
        cells.refuse(
            (~column.str.lower().isin(MISSING)).idxmax(),
            f"{unclear[0]} could be a fraction or a percentage, as other columns are. "
            "Write every rate with a % sign, or every rate as a fraction",
        )
