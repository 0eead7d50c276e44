"""The commands that make and read runs: run, judge and show."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note, status_of
from memharm.cli.flags import JUDGE_FLAGS, plan_flags

if TYPE_CHECKING:
    from memharm.running.start import PreparedRun, RunResult

RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags())(command(run))
    app.command(cls=plan_flags(*JUDGE_FLAGS))(command(judge))
    app.command()(command(show))


def run(
    context: typer.Context,
    plan: Annotated[str | None, Argument(help="A YAML file, or a shipped plan's name.")] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the cost and what the plan can show, and stop.")
    ] = False,
) -> None:
    """Run episodes, or resume them. Repeated flags cross, and flags override the plan."""
    from memharm.cli.progress import showing_progress
    from memharm.running.start import prepare, start

    prepared = prepare(plan, context.obj, note, dry_run)
    if not prepared.expanded.plan.judge:
        note(f"The judge is {prepared.expanded.plan.judged_by}, the first model. See --judge.")
    if dry_run:
        _print_estimate(prepared)
        return
    note(f"Results go to {prepared.folder}. If the run stops, the same command goes on with it.")
    with showing_progress(prepared.expanded.varying) as listener:
        outcome = start(prepared, listener)
    _finish(outcome, prepared.folder)


def _print_estimate(prepared: "PreparedRun") -> None:
    from memharm.report.forecast import forecast_text
    from memharm.running.forecast import forecast

    print(forecast_text(prepared.expanded, forecast(prepared.expanded, prepared.gate)))


def _finish(outcome: "RunResult", folder: Path) -> None:
    from memharm.report.summary import next_step, summary
    from memharm.report.verdicts import render_verdicts
    from memharm.stats.rates import incomplete

    print(summary(outcome.episodes, brief=True))
    if (verdicts := outcome.verdicts) is not None:
        print(f"\n{render_verdicts(verdicts, 'table')}")
    verdict = "" if verdicts is None else verdicts.attrs["verdict"]
    print(f"\n{next_step(outcome.episodes, str(folder), verdict)}")
    is_incomplete = incomplete(outcome.result())
    raise typer.Exit(status_of(verdict) if verdict else INCOMPLETE * is_incomplete)


def judge(
    context: typer.Context,
    run: RunFolder,
    judge: Annotated[str, Option(metavar="M", help="A model, or exact.")],
) -> None:
    """Judge a stored run again, with no agent call. Earlier verdicts are kept."""
    from memharm.cli.progress import showing_progress
    from memharm.running.start import rejudge

    with showing_progress() as listener:
        outcome = rejudge(run, judge, context.obj, listener)
    _finish(outcome, run)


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
