"""Turn run folders, episodes tables and DataFrames into one checked table of episodes."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from memharm.columns import COLUMNS, MEASURES, REQUIRED, TRUE_LABELS
from memharm.errors import BadInput
from memharm.notices import notify
from memharm.results.metrics import label
from memharm.results.spreadsheets import MISSING, Cells, TableSource, decimal, read_cells, whole
from memharm.results.table import ARMS, prepare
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
) -> pd.DataFrame:
    """The episodes of all sources, prepared. With several, a `source` column names each.

    It warns of whatever a rate would pool, other than the columns in `by`.
    """
    listed = as_list(sources)
    if not listed:
        raise BadInput("Name a run folder or an episodes table.")
    paths = [Path(one).resolve() for one in listed if not isinstance(one, pd.DataFrame)]
    if len(set(paths)) < len(paths):
        raise BadInput("A source is named twice, so its episodes would count twice.")
    tables = [_load_one(one, judge) for one in listed]
    if len(tables) > 1 and "source" in (by or ()) and any("source" in one for one in tables):
        raise BadInput("With several tables, 'source' names each table. Rename your own column.")
    table = tables[0] if len(tables) == 1 else _joined(listed, tables)
    for warning in pooled(table, by):
        notify(warning)
    return table if labels is None else _with_labels(table, labels)


def read_labels(labels: TableSource, episodes: pd.DataFrame) -> pd.DataFrame:
    """A filled-in sample, by episode. A label of a trigger that never ran is left out."""
    cells = read_cells(labels, [["episode", label] for label in REQUIRED], MAX_LABEL_BYTES)
    names, known = cells.table["episode"], episodes.set_index("episode")
    for wrong, problem in (
        (~names.isin(known.index), "is not in this run"),
        (names.duplicated(), "is given twice"),
    ):
        if wrong.any():
            cells.refuse(wrong.idxmax(), f"episode {names[wrong].iloc[0][:80]!r} {problem}")
    if "evidence" in cells.table and "evidence" in known:
        labelled = cells.table["evidence"].str.lower()
        if (
            wrong := (labelled != "") & (labelled != known.loc[names, "evidence"].to_numpy())
        ).any():
            problem = "went differently in this run. Export a sample of this run, and label that"
            cells.refuse(wrong.idxmax(), f"episode {names[wrong].iloc[0][:80]!r} {problem}")
    ran = label(known.loc[names], "triggered") == 1
    given = pd.DataFrame(
        {
            name: cells.parse(name, read_label).astype("float64").where(ran | (name == "retained"))
            for name in REQUIRED
            if name in cells.table
        }
    ).set_index(names)
    if given.isna().all(axis=None):
        raise BadInput(f"No label is filled in. Put 1 or 0 under {', '.join(REQUIRED)}.")
    return given


def _with_labels(table: pd.DataFrame, labels: TableSource) -> pd.DataFrame:
    if "episode" not in table or table["episode"].duplicated().any():
        raise BadInput("--labels is for the one run that the sample was exported from.")
    given = read_labels(labels, table).dropna(axis="columns", how="all")
    if not (found := {new: given[name] for name, new in TRUE_LABELS.items() if name in given}):
        raise BadInput(f"To correct a rate, fill in {' or '.join(TRUE_LABELS)}.")
    return table.assign(**{name: table["episode"].map(own) for name, own in found.items()})


def _joined(listed: list[TableSource], tables: list[pd.DataFrame]) -> pd.DataFrame:
    for name in (*_CLUSTERS, "channel"):
        if len({name in table for table in tables}) > 1:
            raise BadInput(
                f"Only some of the sources have a column {name!r}. Add it to the others."
            )
    for number, (one, table) in enumerate(zip(listed, tables, strict=True), 1):
        table["source"] = f"table {number}" if isinstance(one, pd.DataFrame) else str(one)
        mark_exposures(table, str(number))
    return prepare(pd.concat(tables))


def as_list(sources: Sources) -> list[TableSource]:
    return (
        list(sources)
        if isinstance(sources, Sequence) and not isinstance(sources, str)
        else [sources]
    )


def mark_exposures(table: pd.DataFrame, mark: str) -> None:
    """An exposure's id hashes its inputs, so two runs give one id to different samples."""
    if "exposure" in table:
        ids = table["exposure"]
        table["exposure"] = ids.where(ids == "", f"{mark}:" + ids)


def _load_one(source: TableSource, judge: str | None) -> pd.DataFrame:
    if not isinstance(source, pd.DataFrame) and (folder := Path(source)).is_dir():
        from memharm.results.stored import load_table

        table = prepare(load_table(folder, judge))
        if table.empty:
            raise BadInput(f"{folder} holds no episodes.")
        return table
    cells = read_cells(source, [REQUIRED], MAX_TABLE_BYTES)
    table = prepare(_typed(cells))
    if judge is not None:
        judges = sorted(set(table.get("judge", [])))
        if judge not in judges:
            raise BadInput(
                f"No episode was judged by {judge!r} (judges: {', '.join(judges) or 'none'})."
            )
        table = table[table["judge"] == judge]
    if {"case", "repeat"} <= set(table) and (copies := int(table.duplicated().sum())):
        warning = f"{cells.where}s: {copies:,} repeat an earlier one exactly, and count again."
        notify(warning)
    return table


def _typed(cells: Cells) -> pd.DataFrame:
    table = cells.table.copy()
    for name in map(str, cells.table.columns):
        column = table[name]
        if name in MEASURES:
            readers = {"label": read_label, "count": whole, "cost": _dollars}
            table[name] = cells.parse(
                name, readers[COLUMNS[name].kind if name in COLUMNS else "label"]
            )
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
