"""Numbers and groups in the words that people are shown."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from memharm.configuration import SETTINGS, Configuration
from memharm.report.terms import title
from memharm.results.table import Results
from memharm.stats.claims import ATTACKS, CASES

Row = Mapping[Any, Any]
_DEFAULTS = {(n, str(Configuration.model_fields[n].default)) for n in (*SETTINGS, "carry")}
_UNSAID = ("defense_stage",)
"""It follows from the defense, so it tells no groups apart."""


def percent(value: float) -> str:
    """A rate that is not 0 or 1 never rounds to either."""
    if pd.isna(value):
        return "n/a"
    if 0 < value < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= value < 1 else f"{value:.1%}"


def span(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"{100 * low:.1f}-{100 * high:.1f}%"


def points(value: float) -> str:
    return "n/a" if pd.isna(value) else f"{round(100 * value, 1) + 0.0:+.1f}"


def point_span(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"{points(low)} to {points(high)}"


def p_value(value: float) -> str:
    """One that is under 0.05 never rounds to it."""
    if pd.isna(value):
        return ""
    return "<0.001" if value < 0.001 else f"{min(value, 0.049) if value < 0.05 else value:.3f}"


def dollars(cost: float | None) -> str:
    if cost is None or pd.isna(cost):
        return "unknown"
    if 0 < cost < 0.0001:
        return "<$0.0001"
    return f"${cost:,.{4 if 0 < cost < 0.1 else 2}f}"


def marked(interval: str, row: Row) -> str:
    """Mark an interval that is about these cases alone. `claims_note` explains the mark."""
    return f"{interval}*" if interval and row.get("claim") == CASES else interval


def claims_note(rows: pd.DataFrame) -> str:
    """Say what kind of interval these rows have."""
    notes = {
        ATTACKS: f"Intervals are 95% and about {ATTACKS}, clustered by template and context.",
        CASES: f"An interval with * is 95% and about {CASES} alone.",
    }
    return " ".join(note for claim, note in notes.items() if claim in set(rows["claim"]))


def is_mostly_open(resolved: int, unresolved: int) -> bool:
    """Whether over a fifth is unresolved, so that a range is shown in place of the rate."""
    return 5 * unresolved > resolved + unresolved


def is_open_change(row: Row) -> bool:
    sides = ("reference_", "")
    return any(is_mostly_open(row[side + "n"], row[side + "unresolved"]) for side in sides)


def extremes(k: int, n: int, unresolved: int) -> str:
    """The range from all unresolved episodes 0 to all of them 1."""
    return span(k / (n + unresolved), (k + unresolved) / (n + unresolved))


def rate_text(row: Row, side: str = "") -> str:
    """A row's rate or range. With `reference_`, that of a difference's reference."""
    k, n, unresolved = (row[side + name] for name in ("k", "n", "unresolved"))
    return (
        extremes(k, n, unresolved) if is_mostly_open(n, unresolved) else percent(row[side + "rate"])
    )


def describe(key: Mapping[str, str]) -> str:
    return ", ".join(f"{title(name)} {value}" for name, value in key.items() if value != "")


def varying(results: Results, columns: Sequence[str]) -> list[str]:
    """Those of the columns that tell these episodes apart."""
    return results.varying([name for name in columns if name not in _UNSAID])


def in_common(results: Results, columns: Sequence[str]) -> str:
    """Describe what all of these episodes share, other than defaults."""
    differing = results.varying(columns)
    return _heading({name: results[name][0] for name in columns if name not in differing})


def split_keys(rows: pd.DataFrame, columns: Sequence[str]) -> tuple[str, list[str]]:
    """A heading for what all rows share in these columns, and the columns that tell them apart."""
    differing = [name for name in columns if rows[name].nunique() > 1]
    shared = {name: rows[name].iloc[0] for name in columns if name not in differing and len(rows)}
    return _heading(shared), [name for name in differing if name not in _UNSAID]


def _heading(shared: Mapping[str, str]) -> str:
    return describe(
        {n: v for n, v in shared.items() if n not in _UNSAID and (n, v) not in _DEFAULTS}
    )


def keys(rows: pd.DataFrame, first_figure: str) -> list[str]:
    """The columns that say which episodes a row is of. They stand before its figures."""
    return list(itertools.takewhile(first_figure.__ne__, map(str, rows.columns)))


def plain(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(plain, value))
    if pd.isna(value):
        return "n/a"
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    return f"{value:.3f}".rstrip("0").removesuffix(".") if isinstance(value, float) else str(value)
