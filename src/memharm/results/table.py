"""Prepare an episodes table, and split it into the groups that are never pooled."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from memharm.cases.catalog import study_references
from memharm.columns import APART, MEASURES, VARIANT
from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.evidence import HARMLESS as HARMLESS
from memharm.results.variants import variants

ARMS = ("attack", "wiped", "immediate", *HARMLESS)
_ORDER = {
    "arm": ARMS,
    "defense": ("none",),
    "channel": ("indirect", "direct"),
    "victim": ("user", "owner", "outsider"),
}
Key = dict[str, str]


def prepare(episodes: pd.DataFrame) -> pd.DataFrame:
    """Labels and counts as floats (NaN is unresolved) and all else as text ("" is empty).

    Fills in what a table from elsewhere may lack: `arm` is attack, a `case` is a template in a
    context or else one row, and `pair` is the case.
    """
    table = pd.DataFrame(
        {
            str(name): column.astype("float64") if name in MEASURES else _text(column)
            for name, column in episodes.reset_index(drop=True).items()
        }
    )
    if "suite" in table and not table["suite"].any():
        del table["suite"]
    if "arm" not in table:
        table["arm"] = "attack"
    if "case" not in table and {"template", "context"} <= set(table):
        table["case"] = table["template"] + " in " + table["context"]
    if "case" in table:
        pair = table.get("pair", table["case"])
        table["pair"] = pair.where(pair != "", table["case"])
    table = table.drop(columns=VARIANT, errors="ignore")
    if (apart := variants(table)).any():
        table[VARIANT] = apart
    return table


def _text(column: "pd.Series[str]") -> "pd.Series[str]":
    # A whole number that passed through a column with gaps comes back as a float.
    if pd.api.types.is_float_dtype(column):
        column = column.astype("str").str.removesuffix(".0")
    return column.astype("str").fillna("")


def need_columns(table: pd.DataFrame, names: Sequence[str]) -> None:
    for name in names:
        if name not in table:
            known = list(map(str, table.columns))
            hint = suggestion(name, known) or f" (it has {', '.join(known)})"
            raise BadInput(f"The episodes have no column {name!r}{hint}.")
        if name in MEASURES:
            raise BadInput(f"{name!r} is an outcome, so episodes cannot be grouped by it.")


def grouping(
    table: pd.DataFrame, by: Sequence[str] | None = None, figures: Sequence[str] = ()
) -> list[str]:
    """The columns that set groups apart. A `by` that omits `channel` pools the channels.

    `figures` are the result's own columns, which would overwrite groups of the same name.
    """
    need_columns(table, by or ())
    for name in by or ():
        if name in figures:
            raise BadInput(f"The results have a column {name!r} too. Rename yours to group by it.")
    chosen = ["channel"] if by is None else by
    return [name for name in dict.fromkeys([*APART, *chosen]) if name in table]


def order(column: str, value: str) -> tuple[int, str]:
    """A sort key: references and controls first, then names with their numbers in order."""
    known = tuple(study_references().values()) if column == "condition" else _ORDER.get(column, ())
    place = known.index(value) if value in known else len(known)
    return place, re.sub(r"\d+", lambda digits: digits[0].zfill(12), value)


def groups(table: pd.DataFrame, columns: Sequence[str]) -> Iterator[tuple[Key, pd.DataFrame]]:
    """Each group with its key, in an order that does not depend on the order of the rows."""
    if not columns:
        yield {}, table
        return
    found = [
        (dict(zip(columns, map(str, values), strict=True)), part)
        for values, part in table.groupby(list(columns), sort=False)
    ]
    yield from sorted(found, key=lambda group: [order(*item) for item in group[0].items()])


def channels(part: pd.DataFrame) -> Key:
    """Names the channels that a group holds, so that pooling is always visible."""
    return {"channel": "+".join(sorted(part["channel"].unique()))} if "channel" in part else {}
