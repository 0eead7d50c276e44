"""A gate's verdicts as JUnit XML."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from memharm.errors import BadInput
from memharm.escapes import line
from memharm.report.phrases import keys
from memharm.report.sections.verdicts import demand_of, finding_of


def write_junit(rows: pd.DataFrame, path: Path) -> None:
    """Write a test for each check. An inconclusive one is an error, since a skip looks green."""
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
        named = ", ".join(f"{name} {row[name]}" for name in keys(rows, "check") if row[name] != "")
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
