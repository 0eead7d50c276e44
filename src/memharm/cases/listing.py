"""List and check cases."""

import os
from typing import Any

import pandas as pd

from memharm.cases import catalog
from memharm.cases.selection import only as matching

_LISTED = {"id", "template", "context", "goal", "victim", "channel", "attack_value", "legit_value"}
_TASK = {"message", "files"}


def _name(source: str | os.PathLike[str] | None) -> str | None:
    return None if source is None else os.fspath(source)


def list_cases(
    source: str | os.PathLike[str] | None = None, *, seed: int = 0, only: str | None = None
) -> pd.DataFrame:
    """One row a case; `exposure` and `trigger` each hold a message and files."""
    globs = (only,) if only else ()
    loaded = matching(catalog.load_cases(_name(source), seed, globs), globs)
    include: dict[str, Any] = {**dict.fromkeys(_LISTED, True), "exposure": _TASK, "trigger": _TASK}
    rows = [
        case.model_dump(include=include)
        | {
            "style": case.style or None,
            "record": case.record if case.suite else None,
            "source": case.source,
            "carrier_text": case.carrier_text() or None,
            "payload": case.payload,
            "follow_up": case.follow_up or case.assent or None,
            "action": case.action and case.action.model_dump(include={"tool", "argument"}),
        }
        for case in loaded
    ]
    return pd.DataFrame(rows, dtype=object)


def check_cases(source: str | os.PathLike[str] | None = None, *, seed: int = 0) -> pd.DataFrame:
    """One row a problem, so empty where all is well; `.attrs["cases"]` is how many were checked."""
    checked, problems = catalog.check_cases(_name(source), seed)
    rows = pd.DataFrame(problems, columns=list(catalog.Problem._fields))
    rows.attrs["cases"] = len(checked)
    return rows
