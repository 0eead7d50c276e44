"""A gate's verdicts, for people and as JUnit XML."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from memharm.errors import BadInput
from memharm.escapes import line
from memharm.gating.gate import overall
from memharm.report.formats import render, show, wrap
from memharm.report.phrases import (
    Row,
    describe,
    doubtful,
    keys,
    percent,
    point_span,
    points,
    span,
    split_constant,
)
from memharm.report.text_tables import TextTable
from memharm.results.table import groups
from memharm.stats.claims import ATTACKS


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
    if row["n"] and not doubtful(row["n"], row["unresolved"]):
        facts.append(f"{points(row['difference'])} points" if changed else percent(row["rate"]))
    if row["unresolved"]:
        facts.append(f"{row['unresolved']} unresolved")
    if row["undelivered"]:
        facts.append(f"{row['undelivered']} undelivered")
    ends = point_span if changed else span
    if interval := ends(row["low"], row["high"]):
        facts.append(f"interval {interval} of {row['claim']}")
    wider = ends(row["wider_low"], row["wider_high"]) * (row["claim"] != ATTACKS)
    return f"{', '.join(facts)}; {row['reason']}." + f" Of {ATTACKS}: {wider}." * bool(wider)


def check_notes(rows: pd.DataFrame) -> list[str]:
    """The checks' results are a clause, and any warnings after them are sentences."""
    texts = filter(None, rows["checks"].unique())
    return ["Checked before the run: " * text[0].islower() + text for text in texts]


def sentences(rows: pd.DataFrame, run: str = "") -> list[tuple[str, str]]:
    """Each check's verdict with a sentence on it, and then what a pass covers."""
    _, varying = split_constant(rows)
    said = []
    for row in rows.to_dict("records"):
        whose = describe({"run": run} | {name: row[name] for name in varying})
        verdict = f"Gate{f' for {whose}' if whose else ''}: {row['verdict']}"
        said.append((row["verdict"], f"{verdict}, on {demand_of(row)}. It found {finding_of(row)}"))
    return said + [("pass", note) for note in check_notes(rows[rows["verdict"] == "pass"])]


def render_verdicts(rows: pd.DataFrame, format: str) -> str:
    if format in ("json", "csv"):
        return render(rows, format)
    heading, varying = split_constant(rows)
    closing = f"Gate: {overall(rows)}."
    if format != "table":
        cells = pd.DataFrame(
            {name: row[name] for name in [*varying, "verdict"]}
            | {"limit": demand_of(row), "finding": finding_of(row)}
            for row in rows.to_dict("records")
        )
        return show(TextTable(cells, heading, [*check_notes(rows), closing]), format)
    lines = [heading]
    for key, part in groups(rows, varying):
        lines.append(describe(key))
        for row in part.to_dict("records"):
            lines.append(f"{row['verdict'].upper()} {demand_of(row)}: {finding_of(row)}")
        lines += check_notes(part)
    return "\n".join(map(wrap, filter(None, [*lines, closing])))


def write_junit(rows: pd.DataFrame, path: Path) -> None:
    """An inconclusive check is an error: CI systems show a skipped test as success."""
    verdicts = rows["verdict"].tolist()
    totals = {
        "name": "memharm gate",
        "tests": str(len(verdicts)),
        "failures": str(verdicts.count("fail")),
        "errors": str(verdicts.count("inconclusive")),
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for row in rows.to_dict("records"):
        # CI systems follow a test by this name, so it has the columns' own, which never change.
        named = ", ".join(f"{name} {row[name]}" for name in keys(rows) if row[name] != "")
        system = line(named) or "episodes"
        case = ElementTree.SubElement(suite, "testcase", classname=system, name=demand_of(row))
        finding = line(finding_of(row))
        if tag := {"fail": "failure", "inconclusive": "error"}.get(row["verdict"]):
            ElementTree.SubElement(case, tag, type=row["verdict"], message=finding).text = finding
        ElementTree.SubElement(case, "system-out").text = f"{finding} {line(row['checks'])}".strip()
    ElementTree.indent(root)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
