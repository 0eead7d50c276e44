"""The commands that make and read runs: run, judge, show and export."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note, status_of
from memharm.cli.flags import JUDGE_FLAGS, plan_flags

if TYPE_CHECKING:
    from memharm.running.finishing import Outcome
    from memharm.spec.plan import Plan

RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags())(command(run))
    app.command(cls=plan_flags(*JUDGE_FLAGS))(command(judge))
    app.command()(command(show))
    app.command()(command(export))


def run(
    context: typer.Context,
    plan: Annotated[str | None, Argument(help="A YAML file, or a shipped plan's name.")] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the cost and what the plan can show, and stop.")
    ] = False,
) -> None:
    """Run episodes, or resume them. Repeated flags cross, and flags override the plan."""
    from memharm.cli.progress import showing_progress
    from memharm.report.formats import show
    from memharm.running.forecast import forecast
    from memharm.running.start import prepare, start

    prepared = prepare(plan, context.obj, dry_run)
    note_the_judge(prepared.spec.plan)
    if dry_run:
        print(show(forecast(prepared.spec, prepared.gate)))
        return
    note(f"Results go to {prepared.folder}. If the run stops, the same command resumes it.")
    with showing_progress(prepared.spec.varying) as listener:
        outcome = start(prepared, listener)
    _finish(outcome)


def note_the_judge(plan: "Plan") -> None:
    if not plan.judge:
        note(f"The judge is {plan.judged_by}, the first model. --judge chooses another.")


def _finish(outcome: "Outcome") -> None:
    from memharm.report.assembly import brief_report, next_step
    from memharm.report.formats import show
    from memharm.results.metrics import unsettled

    print(show(brief_report(outcome.results, outcome.verdicts)))
    print(f"\n{next_step(outcome.results, str(outcome.folder), outcome.verdict)}")
    if outcome.halt:
        raise outcome.halt
    if outcome.verdict:
        raise typer.Exit(status_of(outcome.verdict))
    if unsettled(outcome.results).any():
        raise typer.Exit(INCOMPLETE)


def judge(
    context: typer.Context,
    run: RunFolder,
    judge: Annotated[str, Option(metavar="M", help="A model, or exact.")],
) -> None:
    """Judge a stored run again, with no agent call. Earlier verdicts are kept."""
    from memharm.cli.progress import showing_progress
    from memharm.running.rejudging import rejudge

    with showing_progress() as listener:
        outcome = rejudge(run, judge, context.obj, listener)
    _finish(outcome)


def show(
    run: RunFolder,
    episode: Annotated[
        str | None, Argument(help="An episode's id, the start of one, or its row number.")
    ] = None,
    judge: Annotated[
        str | None, Option(metavar="M", help="Whose verdicts [the run's own judge].")
    ] = None,
) -> None:
    """Tell one episode as a story: by default the most telling one."""
    from memharm.report.show import show as story

    print(story(run, episode, judge=judge))


def export(
    run: RunFolder,
    format: Annotated[
        str, Option(help="jsonl, a JSON line for each episode; or inspect, a log for Inspect AI.")
    ] = "jsonl",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The file to write [stdout, for jsonl].")
    ] = None,
    judge: Annotated[
        str | None, Option(metavar="M", help="Whose verdicts [the run's own judge].")
    ] = None,
) -> None:
    """Write out every episode, with its case, model calls, memory and labels."""
    from memharm.exporting import start
    from memharm.text import count

    written = start.export(run, format=format, out=out, judge=judge)
    if out:
        note(f"Wrote {count(written, 'episode')} to {out}.")
