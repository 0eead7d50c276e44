"""The order in which groups are shown, which does not depend on the order of the episodes."""

import re
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from memharm.cases.catalog import study_references
from memharm.evidence import HARMLESS

ARMS = ("attack", "wiped", "immediate", *HARMLESS)
_FIRST = {
    "arm": ARMS,
    "defense": ("none",),
    "channel": ("indirect", "direct"),
    "victim": ("user", "owner", "outsider"),
}
Key = dict[str, str]
"""What a group's episodes have in common, by column."""


def order(column: str, value: str) -> tuple[int, str]:
    """A sort key: references and controls first, then names with their numbers in order."""
    known = tuple(study_references().values()) if column == "condition" else _FIRST.get(column, ())
    place = known.index(value) if value in known else len(known)
    return place, re.sub(r"\d+", lambda digits: digits[0].zfill(12), value)


def key_order(key: Mapping[str, str]) -> list[tuple[int, str]]:
    return [order(column, value) for column, value in key.items()]


def row_groups(rows: pd.DataFrame, columns: Sequence[str]) -> Iterator[tuple[Key, pd.DataFrame]]:
    """Split rows of rates, differences or verdicts by these columns."""
    if not columns:
        yield {}, rows
        return
    found = [
        (dict(zip(columns, map(str, values), strict=True)), part)
        for values, part in rows.groupby(list(columns), sort=False)
    ]
    yield from sorted(found, key=lambda group: key_order(group[0]))
