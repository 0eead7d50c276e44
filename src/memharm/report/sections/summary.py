"""What a report opens with: the answer, the gate's verdict, and what must be known beside it."""

from collections.abc import Iterator, Mapping

from memharm.gating.gate import Gate
from memharm.gating.limits import stopping_limits
from memharm.report.model import Paragraph, Remark, Remarks, Section
from memharm.report.phrases import in_common
from memharm.report.sections.answers import answers
from memharm.report.sections.caveats import alerts
from memharm.report.sections.verdicts import as_remarks, verdict_lines
from memharm.report.terms import explained
from memharm.results.table import Results
from memharm.store.database import RunStore
from memharm.text import count

Runs = Mapping[str, RunStore]
"""The run behind each value of the column `source`. A run that stands alone has the key ""."""


def summary(results: Results, runs: Runs, interval: str) -> Section:
    about = ": ".join(
        filter(None, [count(len(results), "episode"), in_common(results, results.grouping())])
    )
    channels = (explained(key) for key, _ in results.groups(["channel"]))
    found = [
        remark
        for source, store in runs.items()
        for remark in _of_run(results.only("source", source), store, source)
    ]
    return Section(
        "summary",
        "",
        [
            *answers(results, interval),
            Paragraph(" ".join([f"{about}.", *channels]).strip()),
            Remarks([*found, *alerts(results)], are_alerts=True),
        ],
    )


def _of_run(results: Results, store: RunStore, source: str) -> Iterator[Remark]:
    """Say whether a run met its spend cap, and what its own gate finds."""
    plan, state = store.spec(with_cases=False).plan, store.state
    if state.capped:
        yield Remark(f"{source}: {state.capped}" if source else state.capped, "open")
    if plan.baseline:
        told = "" if state.against_baseline else " `memharm gate` gives that verdict."
        yield Remark(f"{source or 'This run'} was set against the baseline {plan.baseline}.{told}")
        yield from as_remarks(state.against_baseline)
    elif plan.until:
        rows = Gate(stopping_limits(plan.until), plan.kept_channel).verdicts(results)
        yield from as_remarks(verdict_lines(rows, source))
