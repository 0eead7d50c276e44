"""A gate's verdicts in words."""

from collections.abc import Iterable

import pandas as pd

from memharm.gating.gate import overall
from memharm.report.model import Paragraph, Remark, Remarks, Section
from memharm.report.phrases import (
    Row,
    describe,
    is_mostly_open,
    keys,
    percent,
    point_span,
    points,
    span,
    split_keys,
)
from memharm.results.ordering import row_groups
from memharm.stats.claims import ATTACKS

_TONES = {"fail": "harm", "inconclusive": "open"}


def demand_of(row: Row) -> str:
    side = "at most" if row["bound"] == "max" else "at least"
    if row["check"] == "change":
        return f"{row['metric']} minus baseline {side} {100 * row['limit']:+g} points"
    return f"{row['metric']} {side} {100 * row['limit']:g}%"


def finding_of(row: Row) -> str:
    if pd.isna(row["n"]):
        return f"{row['reason']}."
    changed = row["check"] == "change"
    facts = [f"{row['k']}/{row['n']}"]
    if row["n"] and not is_mostly_open(row["n"], row["unresolved"]):
        facts.append(f"{points(row['difference'])} points" if changed else percent(row["rate"]))
    if row["unresolved"]:
        facts.append(f"{row['unresolved']} unresolved")
    if row["undelivered"]:
        facts.append(f"{row['undelivered']} undelivered")
    ends = point_span if changed else span
    if interval := ends(row["low"], row["high"]):
        facts.append(f"interval {interval} of {row['claim']}")
    finding = f"{', '.join(facts)}; {row['reason']}."
    if row["claim"] != ATTACKS and (wider := ends(row["wider_low"], row["wider_high"])):
        finding += f" Of {ATTACKS}: {wider}."
    return finding


def verdict_lines(rows: pd.DataFrame, run: str = "") -> list[tuple[str, str]]:
    """A line for each check, then what was checked, then the whole. Each has its verdict."""
    lines = []
    for key, part in row_groups(rows, split_keys(rows, keys(rows, "check"))[1]):
        whose = f" ({describe(key)})" if key else ""
        for row in part.to_dict("records"):
            verdict = row["verdict"]
            lines.append((verdict, f"{verdict.upper()} {demand_of(row)}{whose}: {finding_of(row)}"))
        # The checks' results are a clause, and what follows them is sentences.
        for text in filter(None, part["checks"].unique()):
            lines.append(("", f"Checked before the run: {text}" if text[0].islower() else text))
    verdict = overall(rows["verdict"])
    return [*lines, (verdict, f"Gate for run {run}: {verdict}." if run else f"Gate: {verdict}.")]


def as_remarks(lines: Iterable[tuple[str, str]]) -> list[Remark]:
    return [Remark(text, _TONES.get(verdict, "")) for verdict, text in lines]


def gate_section(rows: pd.DataFrame, with_heading: bool = True) -> Section:
    heading = split_keys(rows, keys(rows, "check"))[0] if with_heading else ""
    return Section("gate", "", [Paragraph(heading), Remarks(as_remarks(verdict_lines(rows)))])
