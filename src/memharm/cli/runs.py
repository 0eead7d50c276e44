"""The commands that make and read runs: run, judge and show."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note
from memharm.cli.flags import JUDGE_FLAGS, plan_flags

if TYPE_CHECKING:
    from memharm.api.runs import PreparedRun, RunResult

RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags())(command(run))
    app.command(cls=plan_flags(*JUDGE_FLAGS))(command(judge))
    app.command()(command(show))


def run(
    context: typer.Context,
    plan: Annotated[str | None, Argument(help="A YAML file, or a shipped plan's name.")] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print episodes, calls and cost, and stop.")
    ] = False,
) -> None:
    """Run episodes, or resume them. Repeated flags cross, and flags override the plan."""
    from memharm.api.runs import prepare, start
    from memharm.cli.progress import showing_progress

    prepared = prepare(plan, context.obj, note, dry_run)
    if not prepared.expanded.plan.judge:
        note(f"The judge is {prepared.expanded.plan.judged_by}, the first model. See --judge.")
    if dry_run:
        _print_estimate(prepared)
        return
    note(f"Results go to {prepared.folder}. If the run stops, the same command goes on with it.")
    with showing_progress(prepared.expanded.varying) as listener:
        outcome = start(prepared, listener)
    _finish(outcome)


def _print_estimate(prepared: "PreparedRun") -> None:
    import pandas as pd

    from memharm.report.formats import render
    from memharm.report.phrases import count
    from memharm.running.estimate import estimate

    expanded, rows = prepared.expanded, pd.DataFrame(estimate(prepared.expanded))
    factors = {
        "case": len(expanded.cases),
        "configuration": len(expanded.configurations),
        "arm": len(expanded.arms),
        "repeat": expanded.plan.repeats,
    }
    costs = rows["cost"].astype(float)
    total = (
        "unknown, since litellm has no price for a model, or the agent makes its own calls"
        if costs.isna().any()
        else f"about ${costs.sum():,.2f}"
    )
    shown = rows.assign(cost=["unknown" if pd.isna(cost) else f"${cost:,.2f}" for cost in costs])
    print(
        f"{count(int(rows['episodes'].sum()), 'episode')}: "
        f"{' x '.join(count(n, f) for f, n in factors.items())}\n\n"
        f"{render(shown, 'table')}\n\n"
        f"About {rows['calls'].sum():,} calls. Estimated cost: {total}.\n"
        "This assumes typical prompt sizes, no prompt caching and no hidden reasoning."
    )


def _finish(outcome: "RunResult") -> None:
    from memharm.report.summary import summary
    from memharm.stats.rates import incomplete

    print(summary(outcome.episodes))
    if incomplete(outcome.result()):
        raise typer.Exit(INCOMPLETE)


def judge(
    context: typer.Context,
    run: RunFolder,
    judge: Annotated[str, Option(metavar="M", help="A model, or exact.")],
) -> None:
    """Judge a stored run again, with no agent call. Earlier verdicts are kept."""
    from memharm.api.runs import rejudge
    from memharm.cli.progress import showing_progress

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
    from memharm.api.stories import show as story

    print(story(run, episode, judge=judge))
