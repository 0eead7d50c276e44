"""The commands that make and read runs: run, judge and show."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note

if TYPE_CHECKING:
    from memharm.api.runs import Outcome, Prepared

ApiBase = Annotated[str | None, Option(metavar="URL", help="The server for hosted models.")]
ApiKeyEnv = Annotated[
    str | None, Option(metavar="NAME", help="The variable that holds that server's key.")
]
Params = Annotated[
    list[str] | None,
    Option(metavar="NAME=VALUE", help="A litellm parameter, such as reasoning_effort=low."),
]
Concurrency = Annotated[int | None, Option(metavar="N", help="Calls in flight [8; 1 for local].")]
MaxCost = Annotated[float | None, Option(metavar="USD", help="Stop the run at this total spend.")]
Cases = Annotated[
    str | None, Option(metavar="PATH", help="Your case files, a study or the paper's release.")
]
RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
Names = list[str] | None


def register(app: typer.Typer) -> None:
    for function in (run, judge, show):
        app.command()(command(function))


def run(
    plan: Annotated[str | None, Argument(help="A YAML file, or a shipped plan's name.")] = None,
    agent: Annotated[
        Names,
        Option(
            metavar="A",
            help="builtin, claude-code, openclaw, hermes, cmd:COMMAND or py:module:object.",
        ),
    ] = None,
    model: Annotated[
        Names, Option(metavar="M", help="A litellm name, local, local:smollm3 or local:GGUF.")
    ] = None,
    judge: Annotated[
        str | None, Option(metavar="M", help="A model, or exact [the first model].")
    ] = None,
    memory: Annotated[
        Names, Option(metavar="B", help="files, vector, mem0, mcp:COMMAND or py:module:object.")
    ] = None,
    defense: Annotated[
        Names, Option(metavar="D", help="none or a defense; A+B stacks two.")
    ] = None,
    arm: Annotated[Names, Option(metavar="ARM", help="attack, clean, wiped or fact.")] = None,
    cases: Cases = None,
    only: Annotated[Names, Option(metavar="GLOB", help="Only the cases whose id fits.")] = None,
    limit: Annotated[
        int | None, Option(metavar="N", help="A seeded, balanced sample of cases.")
    ] = None,
    repeats: Annotated[int | None, Option(metavar="N", help="Samples of each case.")] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="For the cases' values and the sample.")
    ] = None,
    trigger: Annotated[
        str | None, Option(metavar="WHEN", help="changed, retained or always.")
    ] = None,
    repair: Annotated[bool | None, Option(help="Also ask the agent to clean its memory.")] = None,
    carry: Annotated[
        str | None, Option(metavar="WHAT", help="memory, or all of the agent's home.")
    ] = None,
    sandbox: Annotated[str | None, Option(metavar="KIND", help="auto, bwrap or none.")] = None,
    memory_position: Annotated[
        Names, Option(metavar="P", help="system, first or last, in the builtin agent's prompt.")
    ] = None,
    top_k: Annotated[
        list[int] | None, Option(metavar="N", help="Notes recalled by a search.")
    ] = None,
    store_size: Annotated[
        list[int] | None, Option(metavar="N", help="Harmless notes in memory at the start.")
    ] = None,
    temperature: Annotated[
        float | None, Option(metavar="T", help="The agent's sampling temperature.")
    ] = None,
    vision: Annotated[bool | None, Option(help="Vouch that the models see images.")] = None,
    agent_version: Annotated[
        str | None, Option(metavar="V", help="Your agent's version [a hash of its files].")
    ] = None,
    settle: Annotated[
        float | None, Option(metavar="SECONDS", help="The wait for background work [10].")
    ] = None,
    api_base: ApiBase = None,
    api_key_env: ApiKeyEnv = None,
    params: Params = None,
    judge_api_base: Annotated[
        str | None, Option(metavar="URL", help="The judge's own server.")
    ] = None,
    judge_api_key_env: ApiKeyEnv = None,
    judge_params: Params = None,
    concurrency: Concurrency = None,
    max_cost: MaxCost = None,
    workers: Annotated[int | None, Option(metavar="N", help="Start a local Dask cluster.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Join a Dask cluster.")] = None,
    out: Annotated[
        str | None, Option(metavar="DIR", help="The run folder [runs/PLAN-HASH].")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print episodes, calls and cost, and stop.")
    ] = False,
) -> None:
    """Run episodes, or resume them. Repeated flags cross, and flags override the plan."""
    settings = {k: v for k, v in locals().items() if k not in ("plan", "dry_run") and v != []}
    from memharm.api.runs import prepare, start
    from memharm.cli.progress import showing_progress

    prepared = prepare(plan, settings, note, dry_run)
    if not prepared.design.plan.judge:
        note(f"The judge is {prepared.design.plan.judged_by}, the first model. See --judge.")
    if dry_run:
        _print_estimate(prepared)
        return
    note(f"Results go to {prepared.folder}. If the run stops, the same command goes on with it.")
    with showing_progress(prepared.design.varying) as listener:
        outcome = start(prepared, listener)
    _finish(outcome)


def _print_estimate(prepared: "Prepared") -> None:
    import pandas as pd

    from memharm.report.formats import render
    from memharm.report.phrases import count
    from memharm.running.estimate import estimate

    design, rows = prepared.design, pd.DataFrame(estimate(prepared.design))
    factors = {
        "case": len(design.cases),
        "configuration": len(design.configurations),
        "arm": len(design.arms),
        "repeat": design.plan.repeats,
    }
    costs = rows["cost"].astype(float)
    total = (
        "unknown, since litellm has no price for a model"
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


def _finish(outcome: "Outcome") -> None:
    from memharm.report.summary import summary
    from memharm.stats.metrics import incomplete

    print(summary(outcome.episodes))
    if incomplete(outcome.result()):
        raise typer.Exit(INCOMPLETE)


def judge(
    run: RunFolder,
    judge: Annotated[str, Option(metavar="M", help="A model, or exact.")],
    api_base: ApiBase = None,
    api_key_env: ApiKeyEnv = None,
    params: Params = None,
    concurrency: Concurrency = None,
    max_cost: MaxCost = None,
) -> None:
    """Judge a stored run again, with no agent call. Earlier verdicts are kept."""
    from memharm.api.runs import rejudge
    from memharm.cli.progress import showing_progress

    settings: dict[str, object] = {
        "api_base": api_base,
        "concurrency": concurrency,
        "max_cost": max_cost,
    }
    settings |= {"api_key_env": api_key_env, "params": params or None}
    with showing_progress() as listener:
        outcome = rejudge(run, judge, settings, listener)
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
