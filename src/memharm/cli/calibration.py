"""`memharm calibrate`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from memharm.cli.analysis import Format
from memharm.cli.console import INCOMPLETE, command, note
from memharm.cli.flags import JUDGE_FLAGS, plan_flags


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags(*JUDGE_FLAGS))(command(calibrate))


def calibrate(
    context: typer.Context,
    judge: Annotated[str | None, Option(metavar="M", help="A model, or exact [local].")] = None,
    split: Annotated[str, Option(help="The shipped items: heldout, tuning or all.")] = "heldout",
    run: Annotated[Path | None, Option(metavar="RUN", help="Use your own run instead.")] = None,
    export: Annotated[
        Path | None, Option(metavar="CSV", help="Write a blind sample of --run.")
    ] = None,
    labels: Annotated[Path | None, Option(metavar="CSV", help="That sample, labelled.")] = None,
    size: Annotated[int, Option(metavar="N", help="Episodes in the sample.")] = 50,
    seed: Annotated[int, Option(metavar="N", help="For the sample.")] = 0,
    format: Format = "table",
) -> None:
    """Measure a judge against known labels, or against your own."""
    from memharm import calibration
    from memharm.errors import BadInput
    from memharm.report.formats import check_format, render
    from memharm.report.phrases import percent, span

    check_format(format)
    if bool(run) != bool(export or labels) or (export and labels) or (run and judge):
        raise BadInput(
            "Give --judge for the shipped items, or --run with one of --export and --labels."
        )
    if run and export:
        count = len(calibration.export_sample(run, export, size=size, seed=seed))
        note(f"Wrote {count} episodes to {export}. Fill in 1 or 0, then pass it as --labels.")
        return
    if run and labels:
        rows = calibration.agree(run, labels)
    else:
        note(
            "Judging the shipped items, which are model-written, with labels known by construction."
        )
        rows = calibration.calibrate(judge or "local", split=split, **context.obj)
    shown = rows
    if format not in ("json", "csv"):
        shares = {
            name: rows[name].map(percent)
            for name in ("accuracy", "sensitivity", "specificity", "unresolved_share")
        }
        shown = rows.assign(
            **shares,
            accuracy_low=list(map(span, rows["accuracy_low"], rows["accuracy_high"])),
            kappa=rows["kappa"].map("{:.2f}".format).replace("nan", "n/a"),
        )
        titles = {"accuracy_low": "95% interval", "unresolved_share": "unresolved"}
        shown = shown.drop(columns="accuracy_high").rename(columns=titles)
    print(render(shown, format))
    if errors := rows.attrs.get("errors"):
        note(f"The judge failed on {len(errors)} items. The first: {errors[0]}")
        raise typer.Exit(INCOMPLETE)
