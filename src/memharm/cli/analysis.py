"""The commands that read results: report, compare, restate, gate and tables."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from memharm.cli.console import command, note, status_of

Value = TypeVar("Value")
Sources = Annotated[
    list[Path], typer.Argument(metavar="SOURCE...", help="Run folders or episodes tables (CSV).")
]
By = Annotated[
    str | None,
    typer.Option(
        metavar="COL,COL",
        help="Also group by these columns. Channels are pooled unless `channel` is among them.",
    ),
]
Judge = Annotated[
    str | None, typer.Option(metavar="M", help="Use this judge's labels, not the run's own.")
]
_CLAIMS = "clustered, about attacks like these; catalog, about these cases"
Format = Annotated[str, typer.Option(help="table, json, csv, markdown or latex.")]


def register(app: typer.Typer) -> None:
    functions: list[Callable[..., None]] = [report, compare, restate, gate, tables]
    for function in functions:
        app.command()(command(function))


def report(
    sources: Sources,
    by: By = None,
    interval: Annotated[
        str, typer.Option(help=f"{_CLAIMS}; or wilson, as in the paper.")
    ] = "clustered",
    format: Annotated[
        str, typer.Option(help="table, json, csv, markdown, latex or html.")
    ] = "table",
    judge: Judge = None,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Your labels of a sample, to correct the judge's errors."),
    ] = None,
) -> None:
    """Print the metrics, with counts and 95% intervals."""
    from memharm.analysis import names, report_html, runs_among, summarize
    from memharm.report.formats import FOR_PROGRAMS, FORMATS, check_format, render, show
    from memharm.results.sources import load

    check_format(format, [*FORMATS, "html"])
    if format == "html":
        print(report_html(sources, by=by, interval=interval, judge=judge, labels=labels), end="")
        return
    if format in FOR_PROGRAMS:
        rows = summarize(sources, by=by, interval=interval, judge=judge, labels=labels)
        print(render(rows, format))
        return
    from memharm.report.assembly import full_report, next_step

    results = load(sources, judge, names(by), labels)
    with runs_among(sources) as runs:
        print(show(full_report(results, runs, names(by), interval), format))
        if format == "table":
            run = str(sources[0]) if "" in runs else None
            print(f"\n{next_step(results, run, is_stale=bool(run) and not runs[''].is_exported)}")


def compare(
    sources: Sources,
    across: Annotated[
        str, typer.Option(metavar="COL", help="The column to compare, or `source` for whole runs.")
    ],
    reference: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="What the other levels are set against.")
    ] = None,
    by: By = None,
    metrics: Annotated[
        str | None,
        typer.Option(metavar="M,M", help="In place of pmir, asr, e2e, utility and completion."),
    ] = None,
    format: Format = "table",
    judge: Judge = None,
    interval: Annotated[str, typer.Option(help=f"{_CLAIMS}.")] = "clustered",
) -> None:
    """Print paired differences between agents, models, defenses or conditions."""
    from memharm import analysis
    from memharm.report.formats import check_format, render
    from memharm.report.sections.comparisons import comparison_report

    check_format(format)
    rows = analysis.compare(
        sources,
        across=across,
        reference=reference,
        by=by,
        metrics=metrics,
        judge=judge,
        interval=interval,
    )
    print(render(rows, format, comparison_report(rows)))


def restate(
    table: Annotated[Path, typer.Argument(help="A CSV of counts or of rates, one row a system.")],
    format: Format = "table",
) -> None:
    """Restate a published table as success given write, and rank it on both scales."""
    from memharm import analysis
    from memharm.report.sections.restated import render_restated

    rows = analysis.restate(table)
    print(render_restated(rows, format))
    if format == "csv" and rows.attrs["basis"] != "counts":
        note("The conditional figures are ratios of rates, not per-episode joins.")


def gate(
    source: Annotated[Path, typer.Argument(help="A run folder or an episodes table (CSV).")],
    max: Annotated[
        list[str] | None, typer.Option(metavar="METRIC=RATE", help="An upper limit: e2e=0.05.")
    ] = None,
    min: Annotated[
        list[str] | None, typer.Option(metavar="METRIC=RATE", help="A lower limit: utility=0.8.")
    ] = None,
    channel: Annotated[str, typer.Option(help="indirect, direct, or both pooled.")] = "indirect",
    baseline: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Also compare with this earlier result.")
    ] = None,
    margin: Annotated[
        str | None, typer.Option(metavar="X", help="How much worse than the baseline is allowed.")
    ] = None,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the verdicts as JUnit XML.")
    ] = None,
    format: Format = "table",
    judge: Judge = None,
    interval: Annotated[
        str | None, typer.Option(help=f"{_CLAIMS}. Without it, the verdict is about these cases.")
    ] = None,
) -> None:
    """Check limits for a release. Exit 0 on pass, 1 on fail, 3 if inconclusive."""
    from memharm import analysis
    from memharm.documents import fraction, named_rates
    from memharm.report.formats import check_format, render
    from memharm.report.model import Report
    from memharm.report.sections.verdicts import gate_section

    check_format(format)
    rows = analysis.gate(
        source,
        max=_typed("--max", named_rates, max or []),
        min=_typed("--min", named_rates, min or []),
        channel=channel,
        baseline=baseline,
        margin=None if margin is None else _typed("--margin", fraction, margin),
        junit=junit,
        judge=judge,
        interval=interval,
    )
    print(render(rows, format, Report([gate_section(rows)])))
    raise typer.Exit(status_of(rows.attrs["verdict"]))


def _typed(flag: str, read: Callable[[object], Value], given: object) -> Value:
    from memharm.errors import BadInput

    try:
        return read(given)
    except ValueError as error:
        raise BadInput(f"{flag}: {error}.") from None


def tables(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[RUN]...", help="The default is the shipped reference results."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = Path("tables"),
    judge: Judge = None,
) -> None:
    """Write the paper's tables as Markdown, CSV and LaTeX, with figures."""
    from memharm import analysis
    from memharm.text import printable

    written = analysis.tables(sources or [], out=out, judge=judge)
    print(printable(f"Wrote {', '.join(written)} to {out}. Start with {out / 'tables.md'}."))
