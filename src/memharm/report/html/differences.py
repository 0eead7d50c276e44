"""A run's planned contrasts: studies, defenses, and attack against its controls."""

import base64
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from memharm.report import terms
from memharm.report.defenses import BEST_CASE, reading, styles_table, systems
from memharm.report.figures import defenses_figure
from memharm.report.html.cells import PLOT, Cell, Gauge, Table, explained, from_text, named
from memharm.report.phrases import (
    RANGE_NOTE,
    Row,
    change_cells,
    change_doubtful,
    claims_note,
    count,
    split_constant,
)
from memharm.results.metrics import METRICS
from memharm.results.table import groups
from memharm.stats.studies import (
    UTILITIES,
    defense_contrasts,
    gap_effect,
    memory_effect,
    study_contrasts,
)

MOST_PLOTTED = 300
"""Rows. A plot of more is slow to draw and too tall to read, so the tables stand alone."""
_UTILITY_ARMS = {metric: arm for arm, metric in UTILITIES.items()}
_DISAGREEMENTS = {
    "sign": "Here ASR and e2e move in opposite directions.",
    "rank": "ASR and e2e rank this and another in opposite orders.",
}


class Difference(NamedTuple):
    title: str
    notes: Sequence[str]
    tables: Sequence[Table]
    """Those of e2e and utility."""
    others: Sequence[Table]
    figures: Sequence[str] = ()
    """SVG files, in base64."""


def differences(table: pd.DataFrame, interval: str) -> Iterator[Difference]:
    if "defense" in table and len(rows := defense_contrasts(table, interval)):
        yield _defenses(rows, table)
    if len(studies := study_contrasts(table, interval)):
        for key, rows in groups(studies, ["study"]):
            meanings = [explained(key | {"condition": n}) for n in rows["reference"].unique()]
            title = f"The {key['study']} study"
            yield _difference(title, meanings, rows, ("reference", "this condition"))
    for arm, title, find in (
        ("wiped", "What memory caused", memory_effect),
        ("immediate", "A later session against the same one", gap_effect),
    ):
        if (table["arm"] == arm).any() and len(rows := find(table, interval)):
            yield _difference(title, [explained({"arm": arm})], rows, (arm, "attack"))


def _defenses(rows: pd.DataFrame, table: pd.DataFrame) -> Difference:
    readings = [
        f"{one.name}{f' ({system})' if system else ''}: {reading(one)}."
        for system, defenses in systems(rows)
        for one in defenses
    ]
    found = _difference(
        "Each defense against none", [*readings, BEST_CASE], rows, ("none", "with it")
    )
    styles = styles_table(table)
    others = [*found.others, *([from_text(styles)] if styles else [])]
    measured = [name for name in _UTILITY_ARMS if name in set(rows["metric"])]
    plotted = [rows[rows["metric"].isin(["e2e", name])] for name in measured]
    figures = [_svg(part) for part in plotted] if len(rows) <= MOST_PLOTTED else []
    return found._replace(others=others, figures=figures)


def _difference(
    title: str, notes: Sequence[str], rows: pd.DataFrame, sides: tuple[str, str]
) -> Difference:
    _, varying = split_constant(rows)
    tables = {
        str(metric): Table(
            _metric(str(metric)),
            [_line(row, varying, sides) for row in part.to_dict("records")],
            [RANGE_NOTE] * any(map(change_doubtful, part.to_dict("records"))),
            {sides[0]: part["reference"].iloc[0]} if sides[0] == "reference" else {},
        )
        for metric, part in rows.groupby("metric", sort=False)
    }
    main = [tables.pop(name) for name in ("e2e", *_UTILITY_ARMS) if name in tables]
    return Difference(title, [*filter(None, notes), claims_note(rows)], main, list(tables.values()))


def _metric(metric: str) -> str:
    if arm := _UTILITY_ARMS.get(metric):
        return f"Utility, {arm}: {terms.meaning('arm', arm)}"
    return f"{terms.title(metric)}: {METRICS[metric].meaning}"


def _line(row: Row, varying: list[str], sides: tuple[str, str]) -> dict[str, Cell]:
    key = {} if row["across"] == "arm" else {row["across"]: row["level"]}
    name = named(key | {n: row[n] for n in varying}, study=row.get("study", ""))
    notes = [name.note, _DISAGREEMENTS.get(row["disagreement"], "")]
    if row["unmatched"]:
        notes.append(f"Left out: {count(row['unmatched'], 'case')} that only one side has.")
    texts, unresolved = change_cells(row), row["unresolved"] + row["reference_unresolved"]
    return {
        "": name._replace(note=" ".join(filter(None, notes))),
        sides[0]: Cell(f"{row['reference_k']:,} of {row['reference_n']:,}"),
        sides[1]: Cell(f"{row['k']:,} of {row['n']:,}"),
        "difference": Cell(texts.pop("difference"), strong=True),
        PLOT: Cell(gauge=_gauge(row)),
        **{title: Cell(text) for title, text in texts.items()},
        "unresolved": Cell(f"{unresolved:,}" if unresolved else ""),
    }


def _gauge(row: Row) -> Gauge | None:
    names = ("range_low", "range_high") if change_doubtful(row) else ("low", "high", "difference")
    if any(pd.isna(row[name]) for name in names):
        return None
    return Gauge(*((1 + row[name]) / 2 for name in names))._replace(centred=True)


def _svg(rows: pd.DataFrame) -> str:
    import matplotlib

    file = io.BytesIO()
    # With a fixed salt and no date, the same episodes give the same page.
    with matplotlib.rc_context({"svg.hashsalt": "memharm"}):
        defenses_figure(rows).savefig(file, format="svg", metadata={"Date": None})
    return base64.b64encode(file.getvalue()).decode()
