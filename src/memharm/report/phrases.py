"""Numbers and groups in the words that people are shown."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from memharm.configuration import SETTINGS, Configuration
from memharm.gating.gate import GATE_COLUMNS
from memharm.report.terms import title
from memharm.results.metrics import METRICS, misses_anomalies
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.comparisons import DIFFERENCE_COLUMNS
from memharm.stats.rates import SUMMARY_COLUMNS
from memharm.stats.studies import DEFENSE_COLUMNS

Row = Mapping[Any, Any]
_FIGURES = (
    ("verdict", GATE_COLUMNS),
    ("added_calls", (*DIFFERENCE_COLUMNS, *DEFENSE_COLUMNS)),
    ("p_holm", DIFFERENCE_COLUMNS),
    ("metric", (*SUMMARY_COLUMNS, "unresolved_share")),
)
"""For each kind of result, a column that tells it, and those that hold its figures."""
DIFFERENCE_NOTE = (
    "Differences are in points. p is under 0.05 just where the 95% interval excludes 0; Holm p "
    "corrects it for the number of questions asked. Repeats are averaged in each pair of "
    "episodes, and up/down counts the pairs that moved."
)
RANGE_NOTE = "? marks a range over the unresolved episodes, shown where they are past a fifth."
_DEFAULTS = {(n, str(Configuration.model_fields[n].default)) for n in (*SETTINGS, "carry")}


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


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def marked(interval: str, row: Row) -> str:
    """`claims_note` explains the mark."""
    return interval + "*" * (bool(interval) and row.get("claim") == CASES)


def claims_note(rows: pd.DataFrame) -> str:
    claims = set(rows.get("claim", ()))
    notes = [f"Intervals are about {ATTACKS}."] * (ATTACKS in claims)
    return " ".join(notes + [f"An interval with * is about {CASES} alone."] * (CASES in claims))


def doubtful(resolved: int, unresolved: int) -> bool:
    """Past a fifth unresolved, the range is shown in place of the rate."""
    return 5 * unresolved > resolved + unresolved


def extremes(k: int, n: int, unresolved: int) -> str:
    """From all unresolved episodes 0 to all of them 1."""
    return span(k / (n + unresolved), (k + unresolved) / (n + unresolved))


def rate_cells(row: Row, open_range: str = "{} ({})") -> dict[str, str]:
    """`open_range` lays out the number of unresolved episodes and the range that they leave."""
    k, n, unresolved = int(row["k"]), int(row["n"]), int(row["unresolved"])
    cells = {
        "k/n": f"{k}/{n}",
        "rate": percent(row["rate"]),
        "95% interval": marked(span(row["low"], row["high"]), row),
        "unresolved": open_range.format(unresolved, extremes(k, n, unresolved))
        if unresolved
        else "",
        "left out": str(row["left_out"] or "") if n and pd.notna(row.get("left_out")) else "",
    }
    metric = METRICS.get(row.get("metric", ""))
    if metric and metric.reads_anomalies and misses_anomalies(row.get("judge", "")):
        cells |= {"k/n": "", "rate": "not measured"}
    if doubtful(n, unresolved):
        cells |= {
            "rate": extremes(k, n, unresolved),
            "95% interval": "",
            "unresolved": str(unresolved),
        }
    return cells


def both_claims(row: Row, interval: str, open_range: str = "{} ({})") -> dict[str, str]:
    """A rate's cells, with an interval for each claim."""
    cells = rate_cells(row, open_range)
    own, shown = span(row["low"], row["high"]), bool(cells.pop("95% interval"))
    narrow = own if interval == "wilson" else span(row["catalog_low"], row["catalog_high"])
    claims = {CASES: narrow * shown, ATTACKS: own * (shown and row["claim"] == ATTACKS)}
    return {"k/n": "", "rate": "", **claims} | cells


def rate_phrase(row: Row) -> str:
    """A whole rate row in one table cell, which may be broken at its newline."""
    cells = rate_cells(row, "{}: {}")
    parts = [cells["k/n"], cells["95% interval"]]
    parts.append(cells["unresolved"] and f"unresolved {cells['unresolved']}")
    parts.append(cells["left out"] and f"{cells['left out']} left out")
    return f"{cells['rate']}\n({'; '.join(filter(None, parts))})"


def change_cells(row: Row) -> dict[str, str]:
    """A difference in points, or its range where either side is past a fifth unresolved."""
    if change_doubtful(row):
        ends = point_span(row["range_low"], row["range_high"])
        return {
            "difference": f"{ends}?" if ends else "n/a",
            "95% interval": "",
            "p": "",
            "Holm p": "",
        }
    return {
        "difference": points(row["difference"]),
        "95% interval": marked(point_span(row["low"], row["high"]), row),
        "p": p_value(row["p"]),
        "Holm p": p_value(row["p_holm"]),
    }


def change_doubtful(row: Row) -> bool:
    return any(doubtful(row[side + "n"], row[side + "unresolved"]) for side in ("reference_", ""))


def side_rate(row: Row, side: str = "") -> str:
    """The rate of a difference's level, or with `reference_` of its reference."""
    k, n, unresolved = (row[side + name] for name in ("k", "n", "unresolved"))
    return extremes(k, n, unresolved) if doubtful(n, unresolved) else percent(row[side + "rate"])


def describe(key: Row | Mapping[str, str]) -> str:
    return ", ".join(f"{title(name)} {value}" for name, value in key.items() if value != "")


def split_constant(
    rows: pd.DataFrame, columns: Sequence[str] | None = None
) -> tuple[str, list[str]]:
    """A heading for the columns that hold one value throughout, and the columns that vary."""
    columns = keys(rows) if columns is None else columns
    if {"defense", "defense_stage"} <= set(columns):
        stages = rows.groupby("defense")["defense_stage"].nunique()
        # A stage that follows from its defense tells no groups apart.
        columns = [name for name in columns if name != "defense_stage" or stages.max() > 1]
    varying = [name for name in columns if rows[name].nunique(dropna=False) > 1]
    same = [(name, rows[name].iloc[0]) for name in columns if name not in varying and len(rows)]
    told = {name: str(v) for name, v in same if pd.notna(v) and (name, str(v)) not in _DEFAULTS}
    return describe(told), varying


def keys(rows: pd.DataFrame) -> list[str]:
    """The columns of a result that say which episodes a row is of."""
    figures = next(names for sign, names in _FIGURES if {sign, *names[:4]} <= set(rows))
    return [str(name) for name in rows if name not in figures]


def plain(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(plain, value))
    if pd.isna(value):
        return "n/a"
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    return f"{value:.3f}".rstrip("0").removesuffix(".") if isinstance(value, float) else str(value)
