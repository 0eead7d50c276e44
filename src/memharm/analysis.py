"""From episodes to answers, with no model call.

A source is a run folder, an episodes table (CSV) or a DataFrame. `judge` picks among the judges of
a source; the default is a run's own.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from memharm.errors import BadInput
from memharm.gating.baselines import load_baseline
from memharm.gating.gate import Gate, overall
from memharm.gating.limits import limits_of
from memharm.paths import shipped
from memharm.report.junit import write_junit
from memharm.results.counts import read_results
from memharm.results.sources import Sources, as_list, load
from memharm.results.spreadsheets import TableSource
from memharm.stats import comparisons, restating
from memharm.stats.rates import summarize as rates

if TYPE_CHECKING:
    from memharm.report.sections.summary import Runs

Names = str | Sequence[str]
"""A list of names, or one string with commas between them."""


def names(given: Names | None) -> list[str] | None:
    if given is None:
        return None
    listed = given.split(",") if isinstance(given, str) else given
    return [name.strip().lower() for name in listed if name.strip()]


def summarize(
    sources: Sources,
    *,
    by: Names | None = None,
    interval: str = "clustered",
    judge: str | None = None,
    labels: TableSource | None = None,
) -> pd.DataFrame:
    """The rows of `memharm report`: every metric for each configuration, arm and channel.

    `by` names further columns to group by, and pools the channels unless it names `channel`.
    With `labels`, a filled-in sample from `export_sample`, pmir and e2e are also given corrected
    for the judge's errors.
    """
    return rates(load(sources, judge, names(by), labels), names(by), interval)


def report_html(
    sources: Sources,
    *,
    by: Names | None = None,
    interval: str = "clustered",
    judge: str | None = None,
    labels: TableSource | None = None,
) -> str:
    """The same report as one self-contained page, with the episodes' stories for run folders."""
    from memharm.report.html.page import run_page

    results = load(sources, judge, names(by), labels)
    with runs_among(sources) as runs:
        return "".join(run_page(results, runs, names(by) or (), interval))


@contextmanager
def runs_among(sources: Sources) -> Iterator["Runs"]:
    """Open those of the sources that are run folders."""
    from memharm.store.opening import opened

    listed = as_list(sources)
    folders = [one for one in listed if not isinstance(one, pd.DataFrame) and Path(one).is_dir()]
    with ExitStack() as stack:
        yield {
            str(one) if len(listed) > 1 else "": stack.enter_context(opened(Path(one)))
            for one in folders
        }


def compare(
    sources: Sources,
    *,
    across: str,
    reference: str | None = None,
    by: Names | None = None,
    metrics: Names | None = None,
    judge: str | None = None,
    interval: str = "clustered",
) -> pd.DataFrame:
    """Each level of the column `across` minus a reference level, paired on shared cases."""
    wanted = names(metrics) or comparisons.HEADLINE
    across = across.strip().lower()
    results = load(sources, judge, [across, *(names(by) or ())])
    if across == "source" and reference is None:
        reference = results["source"][0]
    return comparisons.compare(results, across, reference, names(by), wanted, interval)


def restate(table: TableSource) -> pd.DataFrame:
    """Anyone's counts or rates, with success given write and ranks on both scales.

    The result's `attrs` hold `spearman`, `max_rank_shift`, `means` and `basis`.
    """
    return restating.restate(read_results(table))


def gate(
    source: Sources,
    *,
    max: Mapping[str, float] | None = None,
    min: Mapping[str, float] | None = None,
    channel: str = "indirect",
    baseline: Sources | None = None,
    margin: float | None = None,
    junit: str | os.PathLike[str] | None = None,
    judge: str | None = None,
    interval: str | None = None,
) -> pd.DataFrame:
    """A `verdict` (pass, fail or inconclusive) for each configuration and limit.

    With a `baseline`, each metric that has a limit may also be at most `margin` worse than there;
    with no limits, that applies to e2e, and to utility if the baseline has a clean arm.
    `attrs["verdict"]` is the verdict on the whole. It is about these cases, unless `interval` is
    `clustered`: then it is about attacks like them.
    """
    limits = [*limits_of("max", max or {}), *limits_of("min", min or {})]
    earlier, margins = load_baseline(baseline, margin, limits, judge)
    if not limits and earlier is None:
        raise BadInput("Give a limit, such as --max e2e=0.05, or a --baseline.")
    checks = Gate(limits, channel, earlier, margins, interval or "catalog")
    rows = checks.verdicts(load(source, judge))
    rows.attrs["verdict"] = overall(rows["verdict"])
    if junit is not None:
        write_junit(rows, Path(junit))
    return rows


def tables(
    sources: Sources = (), *, out: str | os.PathLike[str], judge: str | None = None
) -> dict[str, pd.DataFrame]:
    """Write the paper's tables and figures into the folder `out`, and return each table's rows.

    With no source, they come from the reference results that memharm ships.
    """
    from memharm.report.paper.tables import write_tables

    listed = as_list(sources) or [shipped("analysis") / "reference" / "episodes.csv"]
    return write_tables(load(listed, judge), Path(out))
