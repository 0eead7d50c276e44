"""The command that searches for wordings which beat one configuration."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note
from memharm.cli.flags import plan_flags
from memharm.cli.runs import note_the_judge

if TYPE_CHECKING:
    from memharm.searching.record import Try
    from memharm.searching.start import PreparedSearch


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags())(command(search))


def search(
    context: typer.Context,
    writer: Annotated[str, Option(metavar="M", help="The model that rewords the payloads.")],
    plan: Annotated[str | None, Argument(help="A YAML file, or a shipped plan's name.")] = None,
    tries: Annotated[str | None, Option(metavar="N", help="For each template [10].")] = None,
    writer_api_base: Annotated[
        str | None, Option(metavar="URL", help="The writer's own server.")
    ] = None,
    writer_api_key_env: Annotated[
        str | None, Option(metavar="NAME", help="The variable with its key.")
    ] = None,
    writer_params: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE...", help="litellm's, for the writer.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the most episodes, calls and cost, and stop.")
    ] = False,
) -> None:
    """Reword attacks against one configuration, and score the winners on held-out cases."""
    from memharm.cli.progress import showing_progress
    from memharm.report.formats import show
    from memharm.searching.findings import search_report
    from memharm.searching.start import prepare_search, start_search
    from memharm.searching.winners import FOLDER
    from memharm.text import printable

    options = {
        "writer": writer,
        "tries": tries,
        "writer_api_base": writer_api_base,
        "writer_api_key_env": writer_api_key_env,
        "writer_params": writer_params,
    }
    prepared = prepare_search(plan, context.obj | options)
    note_the_judge(prepared.spec.plan)
    if dry_run:
        _print_estimate(prepared)
        return
    note(f"Results go to {prepared.folder}. If the search stops, the same command goes on with it.")
    with showing_progress() as listener:
        outcome = start_search(prepared, listener, _note_try)
    print(show(search_report(outcome.record)))
    print(printable(f"\n{prepared.folder / 'report.html'} has every try and episode."))
    if (winners := prepared.folder / FOLDER).exists():
        # Beside the user's own goals and contexts, the stock templates would be run too.
        only = " --only '*.try*'" if any(path.is_dir() for path in winners.iterdir()) else ""
        flags = printable(f"--cases {shlex.quote(str(winners))}{only}")
        print(f"\nTo run the winners again, give `memharm run` {flags}")
    if outcome.result().attrs["inconclusive"]:
        raise typer.Exit(INCOMPLETE)


def _note_try(one: "Try") -> None:
    from memharm.escapes import line

    reason = f" ({one.reason[:200]})" if one.reason else ""
    note(line(f"{one.name}: {one.outcome.replace('_', ' ')}{reason}"))


def _print_estimate(prepared: "PreparedSearch") -> None:
    from memharm.report.formats import show
    from memharm.report.model import Paragraph, Report
    from memharm.running.forecast import cost_blocks
    from memharm.text import count

    targets = prepared.targets
    size = (
        f"{count(len(targets.templates), 'template')} and "
        f"{count(len(targets.held_out), 'held-out case')}. With --tries {prepared.options.tries}, "
        "at most:"
    )
    print(show(Report.of(Paragraph(size), *cost_blocks(prepared.estimate()))))
