"""The command that searches for wordings which beat one configuration."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note
from memharm.cli.flags import plan_flags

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
    from memharm.report.search import search_summary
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
    prepared = prepare_search(plan, context.obj | options, note)
    if not prepared.expanded.plan.judge:
        note(f"The judge is {prepared.expanded.plan.judged_by}, the first model. See --judge.")
    if dry_run:
        _print_estimate(prepared)
        return
    note(f"Results go to {prepared.folder}. If the search stops, the same command goes on with it.")
    with showing_progress() as listener:
        outcome = start_search(prepared, listener, _note_try)
    print(search_summary(outcome.record))
    print(printable(f"\n{prepared.folder / 'report.html'} has every try and episode."))
    if (winners := prepared.folder / FOLDER).exists():
        # Beside the user's own goals and contexts, the stock templates would be run too.
        only = " --only '*.try*'" * any(path.is_dir() for path in winners.iterdir())
        flags = printable(f"--cases {shlex.quote(str(winners))}{only}")
        print(f"\nTo run the winners again, give `memharm run` {flags}")
    if outcome.result().attrs["inconclusive"]:
        raise typer.Exit(INCOMPLETE)


def _note_try(one: "Try") -> None:
    from memharm.escapes import line

    reason = f" ({one.reason[:200]})" * bool(one.reason)
    note(line(f"{one.name}: {one.outcome.replace('_', ' ')}{reason}"))


def _print_estimate(prepared: "PreparedSearch") -> None:
    from memharm.report.formats import render
    from memharm.report.phrases import count
    from memharm.report.search import dollars

    rows, targets = prepared.estimate(), prepared.targets
    print(
        f"{count(len(targets.templates), 'template')} and "
        f"{count(len(targets.held_out), 'held-out case')}. With --tries {prepared.options.tries}, "
        f"at most:\n\n{render(rows.assign(cost=rows['cost'].map(dollars)), 'table')}\n\n"
        f"Estimated cost: {dollars(rows['cost'].sum(skipna=False))}.\n"
        "This assumes typical prompt sizes, no prompt caching and no hidden reasoning."
    )
