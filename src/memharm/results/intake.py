"""The ways into `Results`. Whatever a table lacks is filled in here, once."""

import itertools
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
import pandas as pd

from memharm.columns import MEASURES, SCHEMA, VARIANT
from memharm.configuration import traits_of
from memharm.results.table import Array, Results
from memharm.results.variants import variants

_ROWS_AT_ONCE = 2_000


def from_frame(frame: pd.DataFrame) -> Results:
    """A table from anywhere, whose labels are numbers.

    Where it does not say, an episode is an attack, a case is a template in a context, and a pair
    is a case.
    """
    given = {str(name): _column(str(name), column) for name, column in frame.items()}
    columns = {name: _blank(name, len(frame)) for name in SCHEMA} | given
    if "arm" not in given:
        columns["arm"] = np.full(len(frame), "attack", object)
    if "case" not in given and {"template", "context"} <= given.keys():
        columns["case"] = columns["template"] + " in " + columns["context"]
    if {"episode", "agent", "agent_version", "carry"} <= given.keys():
        columns |= _of_an_earlier_release(columns, given.keys())
    columns["pair"] = np.where(columns["pair"] == "", columns["case"], columns["pair"])
    columns["records_checks"] = np.full(
        len(frame), float({"memory_check", "judge"} <= given.keys())
    )
    return _with_variants(columns)


def _of_an_earlier_release(columns: Mapping[str, Array], given: Set[str]) -> dict[str, Array]:
    """The columns that our tables lacked while every episode had the same value."""
    is_ours = np.array([not traits_of(agent).is_users_code for agent in columns["agent"]], bool)
    implied = {
        "saved_by": np.where(is_ours, "tool", ""),
        "record": np.where(columns["suite"] != "", "both", ""),
    }
    return {name: values.astype(object) for name, values in implied.items() if name not in given}


def from_rows(rows: Iterable[Mapping[str, Any]]) -> Results:
    """A stored run's rows. They are read in pieces, so that memory follows the arrays."""
    remaining, pieces = iter(rows), []
    while piece := list(itertools.islice(remaining, _ROWS_AT_ONCE)):
        pieces.append({name: _gathered(name, piece) for name in SCHEMA})
    columns = _concatenated(pieces, list(SCHEMA))
    columns["records_checks"] = np.ones(len(columns["arm"]))
    return _with_variants(columns)


def joined(parts: Sequence[Results]) -> Results:
    names = list(dict.fromkeys(name for part in parts for name in part.names))
    pieces = [
        {name: _blank(name, len(part)) for name in names} | {n: part[n] for n in part.names}
        for part in parts
    ]
    return _with_variants(_concatenated(pieces, names))


def _concatenated(pieces: Sequence[Mapping[str, Array]], names: list[str]) -> dict[str, Array]:
    return {
        name: np.concatenate([_blank(name, 0), *(piece[name] for piece in pieces)])
        for name in names
    }


def _with_variants(columns: dict[str, Array]) -> Results:
    return Results(columns | {VARIANT: variants(Results(columns))})


def _blank(name: str, size: int) -> Array:
    return np.full(size, np.nan) if name in MEASURES else np.full(size, "", object)


def _gathered(name: str, rows: Sequence[Mapping[str, Any]]) -> Array:
    values = [row.get(name) for row in rows]
    if name in MEASURES:
        return np.array(values, np.float64)
    return np.array(["" if value is None else str(value) for value in values], object)


def _column(name: str, column: "pd.Series[Any]") -> Array:
    if name in MEASURES:
        return column.to_numpy(np.float64, na_value=np.nan)
    # A whole number that passed through a column with gaps comes back as a float.
    if pd.api.types.is_float_dtype(column):
        column = column.astype("str").str.removesuffix(".0")
    return column.astype("str").fillna("").to_numpy(object)
