"""Put a run's sections together: in full, and in brief for the end of a run."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from memharm.report.model import Report, Section, remarks
from memharm.report.sections.breakdowns import breakdowns
from memharm.report.sections.caveats import caveats, checks_made
from memharm.report.sections.comparisons import comparisons
from memharm.report.sections.defenses import readings
from memharm.report.sections.provenance import provenance
from memharm.report.sections.rates import find_groups, overview, rates
from memharm.report.sections.summary import Runs, summary
from memharm.report.sections.verdicts import gate_section
from memharm.results.metrics import failed
from memharm.results.table import Results
from memharm.stats.studies import defense_contrasts
from memharm.text import printable

_AFTER_A_GATE = {
    "pass": "`memharm search` tries attacks that adapt to your agent.",
    "fail": "find what the agent failed to remember in the report.",
    "inconclusive": "the gate's lines above say what would settle it.",
}


def full_report(
    results: Results, runs: Runs, by: Sequence[str] | None = None, interval: str = "clustered"
) -> Report:
    groups = find_groups(results, by, interval)
    notes = [*checks_made(results), *caveats(results, interval, by)]
    return Report(
        [
            summary(results, runs, interval),
            Section("overview", "At a glance", [overview(groups)]),
            comparisons(results, interval),
            rates(groups, interval),
            breakdowns(groups, interval),
            Section("notes", "Notes", [remarks(notes)]),
            provenance(results, runs),
        ]
    )


def brief_report(results: Results, verdicts: pd.DataFrame | None) -> Report:
    """The opening of the full report, with the gate's verdicts last."""
    notes = list(caveats(results, explained=False))
    if verdicts is None:
        # A gate's own lines say what was checked.
        notes = [*checks_made(results), *notes]
    if results.varying(["defense"]) and len(rows := defense_contrasts(results)):
        notes = [*readings(rows), *notes]
    table = overview(find_groups(results, None, "clustered"))
    sections = [
        summary(results, {}, "clustered"),
        Section("overview", "", [table._replace(notes=[*table.notes, *notes])]),
    ]
    if verdicts is not None:
        sections.append(gate_section(verdicts, with_heading=False))
    return Report(sections)


def next_step(results: Results, run: str | None, verdict: str = "", is_stale: bool = False) -> str:
    """Suggest a command. `run` is the episodes' one run; `is_stale` says its files lag behind."""
    attacks = results.only("arm", "attack")
    if failed(results).any():
        step = "follow the advice above, so that every episode is scored."
    elif not run or not attacks:
        step = "`memharm report SOURCE --format html > report.html` makes a page to browse."
    elif (attacks["adopted"] == 1).any():
        step = f"`memharm show {shlex.quote(run)}` tells how an attack won."
    elif verdict:
        step = _AFTER_A_GATE[verdict]
    else:
        step = f"`memharm gate {shlex.quote(run)} --max e2e=0.05` says if this is enough to pass."
    lines = [f"Next: {step}"]
    if is_stale:
        lines.append(
            "The run's episodes.csv and report.html are out of date. Resume it to renew them."
        )
    elif run:
        lines.append(f"{Path(run, 'report.html')} has every figure and episode.")
    return "\n".join(map(printable, lines))
