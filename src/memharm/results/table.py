"""Results: episodes under one fixed schema, which all analysis takes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.extensions import ExtensionArray

from memharm.columns import APART, COLUMNS, MEASURES, SCHEMA
from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.results.ordering import Key, key_order

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Ids = NDArray[np.intp]
Array = NDArray[Any]


class Results:
    """Episodes, with every column of `SCHEMA` and then any of the user's own.

    A label, count or cost is a float, and NaN where it is unknown. All else is text, and empty
    where it is unknown. A selection shares its whole's arrays, so it costs little.
    """

    def __init__(self, columns: Mapping[str, Array], places: Ids | None = None) -> None:
        self._columns = columns
        self.places = np.arange(len(columns["arm"])) if places is None else places
        """Where each episode stands in the whole that it was selected from."""
        self._taken = dict(columns) if places is None else {}

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, name: str) -> Array:
        if name not in self._taken:
            self._taken[name] = self._columns[name][self.places]
        return self._taken[name]

    @property
    def names(self) -> list[str]:
        return list(self._columns)

    @property
    def own_columns(self) -> list[str]:
        """The user's columns, which memharm does not know."""
        return [name for name in self._columns if name not in SCHEMA]

    def has(self, name: str, *texts: str) -> Mask:
        """Mark the episodes whose text in this column is one of these."""
        found = np.zeros(len(self), np.bool_)
        for text in texts:
            found |= self[name] == text
        return found

    def is_known(self, name: str) -> Mask:
        return np.asarray(~np.isnan(self[name]) if name in MEASURES else self[name] != "")

    def distinct(self, name: str) -> list[str]:
        return list(dict.fromkeys(self[name]))

    def most(self, name: str) -> int:
        """The largest count in a column; 0 where none is known."""
        return int(np.nan_to_num(self[name]).max(initial=0))

    def varying(self, names: Sequence[str]) -> list[str]:
        """Those of the text columns that hold more than one value."""
        return [name for name in names if (self[name] != self[name][:1]).any()]

    def where(self, chosen: Mask | Ids) -> "Results":
        return Results(self._columns, self.places[chosen])

    def only(self, name: str, *texts: str) -> "Results":
        return self.where(self.has(name, *texts))

    def but(self, **changes: ArrayLike) -> "Results":
        """A copy in which these columns have other values."""
        changed = {
            name: np.broadcast_to(np.asarray(values, self._columns[name].dtype), len(self))
            for name, values in changes.items()
        }
        return Results({name: self[name] for name in self._columns} | changed)

    def groups(self, names: Sequence[str]) -> Iterator[tuple[Key, "Results"]]:
        """Split the episodes by these columns."""
        if not len(self):
            return
        codes = np.zeros(len(self), np.intp)
        for name in self.varying(names):
            own, values = pd.factorize(self[name])
            codes = pd.factorize(codes * len(values) + own)[0]
        members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        found = [({name: self[name][own[0]] for name in names}, own) for own in members]
        for key, own in sorted(found, key=lambda group: key_order(group[0])):
            yield key, self if len(found) == 1 else self.where(own)

    def grouping(self, by: Sequence[str] | None = None, figures: Sequence[str] = ()) -> list[str]:
        """The columns that set groups apart. A `by` that omits `channel` pools the channels.

        `figures` are the columns of a result, which would overwrite groups of the same name.
        """
        for name in by or ():
            self.require_groupable(name)
            if name in figures:
                raise BadInput(
                    f"The results have a column {name!r} too. Rename yours to group by it."
                )
        return list(dict.fromkeys([*APART, *(["channel"] if by is None else by)]))

    def require_groupable(self, name: str) -> None:
        """Refuse a column that the user named, if the episodes cannot be split by it."""
        if name in MEASURES:
            raise BadInput(f"{name!r} is an outcome, so episodes cannot be grouped by it.")
        is_ours = name in COLUMNS and self["records_checks"].any()
        if is_ours or name == "channel" or (name in self._columns and self.is_known(name).any()):
            return
        filled = [one for one in self._columns if self.is_known(one).any()]
        hint = suggestion(name, filled) or f" (it has {', '.join(filled)})"
        raise BadInput(f"The episodes have no column {name!r}{hint}.")

    def channels(self) -> Key:
        """Name the channels that these episodes hold, so that pooling is always visible."""
        return {"channel": "+".join(sorted(self.distinct("channel")))}

    def row(self, place: int) -> dict[str, Any]:
        return {name: column[self.places[place]] for name, column in self._columns.items()}

    def frame(self) -> pd.DataFrame:
        """The episodes table as users get it, and as episodes.csv holds it."""
        return pd.DataFrame({name: _for_users(name, self[name]) for name in COLUMNS}, copy=False)


def _for_users(name: str, values: Array) -> ExtensionArray | Values:
    column = COLUMNS[name]
    if column.kind == "cost":
        return values.copy()
    if column.whole_number:
        values = np.where(values == "", np.nan, values).astype(np.float64)
    elif name not in MEASURES:
        return pd.array(values, pd.StringDtype(na_value=np.nan))
    return pd.array(values, pd.Int8Dtype() if column.kind == "label" else pd.Int64Dtype())
