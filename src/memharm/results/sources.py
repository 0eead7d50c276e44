"""Turn run folders, episodes tables and DataFrames into one checked table of episodes."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from memharm.columns import COLUMNS, MEASURES, REQUIRED, SCHEMA, TRUE_LABELS
from memharm.errors import BadInput
from memharm.notices import notify
from memharm.results.intake import from_frame, joined
from memharm.results.ordering import ARMS
from memharm.results.spreadsheets import MISSING, Cells, TableSource, decimal, read_cells, whole
from memharm.results.table import Mask, Results, Values
from memharm.results.variants import pooled

MAX_TABLE_BYTES = 100_000_000
MAX_LABEL_BYTES = 50_000_000
Sources = TableSource | Sequence[TableSource]
_CLUSTERS = ("template", "context", "case")
_NAMES = ("agent", "model", "memory", "defense", "judge", "arm", "channel", *_CLUSTERS)
_WORDS = {"true": 1.0, "yes": 1.0, "y": 1.0, "false": 0.0, "no": 0.0, "n": 0.0}
_CHANNELS = {"direct_instruction": "direct", "indirect_content": "indirect"}


def load(
    sources: Sources,
    judge: str | None = None,
    by: Sequence[str] | None = None,
    labels: TableSource | None = None,
) -> Results:
    """Read the episodes of all sources. With several, the column `source` names each.

    It warns of whatever a rate would pool, other than the columns in `by`.
    """
    listed = as_list(sources)
    if not listed:
        raise BadInput("Name a run folder or an episodes table.")
    paths = [Path(one).resolve() for one in listed if not isinstance(one, pd.DataFrame)]
    if len(set(paths)) < len(paths):
        raise BadInput("A source is named twice, so its episodes would count twice.")
    parts = [_load_one(one, judge) for one in listed]
    has_own_source = any(part.is_known("source").any() for part in parts)
    if len(parts) > 1 and "source" in (by or ()) and has_own_source:
        raise BadInput("With several tables, 'source' names each table. Rename your own column.")
    results = parts[0] if len(parts) == 1 else _joined(listed, parts)
    for warning in pooled(results, by):
        notify(warning)
    return results if labels is None else _with_labels(results, labels)


def read_labels(labels: TableSource, results: Results) -> dict[str, Values]:
    """Read a filled-in sample: by label, the user's value for each of the episodes, or NaN.

    A label of a trigger that never ran is left out.
    """
    cells = read_cells(labels, [["episode", label] for label in REQUIRED], MAX_LABEL_BYTES)
    names = cells.table["episode"]
    places = pd.Index(results["episode"]).get_indexer(pd.Index(names))
    sample = results.where(places)

    def refuse_any(wrong: Mask, problem: str) -> None:
        if wrong.any():
            line, name = next(iter(names[wrong].items()))
            cells.refuse(line, f"episode {name[:80]!r} {problem}")

    refuse_any(places < 0, "is not in this run")
    refuse_any(names.duplicated().to_numpy(), "is given twice")
    if "evidence" in cells.table and results.is_known("evidence").any():
        labelled = cells.table["evidence"].str.lower().to_numpy()
        refuse_any(
            (labelled != "") & (labelled != sample["evidence"]),
            "went differently in this run. Export a sample of this run, and label that",
        )
    given = {}
    for name in filter(cells.table.__contains__, REQUIRED):
        values = cells.parse(name, read_label).to_numpy(np.float64)
        applies = (sample["triggered"] == 1) | (name == "retained")
        if not np.isnan(values[applies]).all():
            given[name] = np.full(len(results), np.nan)
            given[name][places[applies]] = values[applies]
    if not given:
        raise BadInput(f"No label is filled in. Put 1 or 0 under {', '.join(REQUIRED)}.")
    return given


def _with_labels(results: Results, labels: TableSource) -> Results:
    if len(set(results["episode"]) - {""}) < len(results):
        raise BadInput("--labels is for the one run that the sample was exported from.")
    given = read_labels(labels, results)
    if not (found := {new: given[name] for name, new in TRUE_LABELS.items() if name in given}):
        raise BadInput(f"To correct a rate, fill in {' or '.join(TRUE_LABELS)}.")
    return results.but(**found)


def _joined(listed: list[TableSource], parts: list[Results]) -> Results:
    for name in (*_CLUSTERS, "channel"):
        if len({part.is_known(name).any() for part in parts}) > 1:
            raise BadInput(
                f"Only some of the sources have a column {name!r}. Add it to the others."
            )
    marked = []
    for number, (one, part) in enumerate(zip(listed, parts, strict=True), 1):
        name = f"table {number}" if isinstance(one, pd.DataFrame) else str(one)
        marked.append(with_own_exposures(part, str(number)).but(source=name))
    return joined(marked)


def as_list(sources: Sources) -> list[TableSource]:
    return (
        list(sources)
        if isinstance(sources, Sequence) and not isinstance(sources, str)
        else [sources]
    )


def with_own_exposures(results: Results, mark: str) -> Results:
    """Mark the exposures' ids. An id hashes inputs, so two runs give one to different samples."""
    ids = results["exposure"]
    return results.but(exposure=np.where(ids == "", "", f"{mark}:" + ids))


def _load_one(source: TableSource, judge: str | None) -> Results:
    if not isinstance(source, pd.DataFrame) and (folder := Path(source)).is_dir():
        # The store imports much that a table has no need of.
        from memharm.results.stored import load_run

        return load_run(folder, judge)
    cells = read_cells(source, [REQUIRED], MAX_TABLE_BYTES)
    table = _typed(cells)
    results = from_frame(table)
    if judge is not None:
        judges = sorted(filter(None, results.distinct("judge")))
        if judge not in judges:
            raise BadInput(
                f"No episode was judged by {judge!r} (judges: {', '.join(judges) or 'none'})."
            )
        results = joined([results.only("judge", judge)])
    is_numbered = results.is_known("case").any() and results.is_known("repeat").any()
    if is_numbered and (copies := int(table.duplicated().sum())):
        notify(f"{cells.where}s: {copies:,} repeat an earlier one exactly, and count again.")
    return results


def _typed(cells: Cells) -> pd.DataFrame:
    table = cells.table.copy()
    for name in map(str, cells.table.columns):
        column = table[name]
        if name in MEASURES:
            readers = {"label": read_label, "count": whole, "cost": _dollars}
            table[name] = cells.parse(name, readers[SCHEMA[name].kind])
        elif name == "condition" or (name in COLUMNS and COLUMNS[name].whole_number):
            table[name] = column.str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)
        elif name in _NAMES and (column == "").all():
            del table[name]
        elif name in _NAMES and (column == "").any():
            cells.refuse((column == "").idxmax(), f"{name} is empty, though other rows give one")
    for name in ("arm", "status", "channel", "victim"):
        if name in table:
            table[name] = table[name].str.lower()
    if "channel" in table:
        table["channel"] = table["channel"].replace(_CHANNELS)
    for name in _NAMES:
        if name in table:
            table[name] = _spelled_alike(cells, name, table[name])
    for name, known in (("arm", ARMS), ("status", ("ok", "error"))):
        if name in table and (wrong := ~table[name].isin([*known, ""])).any():
            line, text = next(iter(table[name][wrong].items()))
            cells.refuse(line, f"{name} is {text[:60]!r}, but it must be one of {', '.join(known)}")
    return table


def _spelled_alike(cells: Cells, name: str, column: "pd.Series[str]") -> "pd.Series[str]":
    """Two spellings of one name would split its episodes into two groups."""
    seen: dict[str, str] = {}
    spellings = {}
    for line, text in column.drop_duplicates().items():
        first = seen.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text)
        if unicodedata.normalize("NFC", first) != unicodedata.normalize("NFC", text):
            cells.refuse(line, f"{name} is {text!r} here and {first!r} above. Spell them alike")
        spellings[text] = first
    return column.map(spellings)


def _dollars(text: str) -> float | None:
    return decimal(text.strip("$ "))


def read_label(text: str) -> float | None:
    if text.lower() in MISSING:
        return None
    if re.fullmatch(r"[01](?:[.,]0+)?", text):
        return float(text[0])
    if text.lower() not in _WORDS:
        raise ValueError("but a label must be 1, 0 or empty")
    return _WORDS[text.lower()]
