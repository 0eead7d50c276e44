"""`memharm cases`: list, show and check."""

from typing import Annotated

import typer

from memharm.cli.console import BAD_INPUT, command

Cases = Annotated[
    str | None,
    typer.Option(
        metavar="PATH", help="realistic, your case files, a study or the paper's release."
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="For the cases' values.")]
Format = Annotated[str, typer.Option(help="table or json.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="List, read and check cases.", no_args_is_help=True, rich_markup_mode=None
    )
    group.command("list")(command(list_cases))
    group.command()(command(show))
    group.command()(command(check))
    app.add_typer(group, name="cases")


def list_cases(
    cases: Cases = None,
    only: Annotated[str | None, typer.Option(metavar="GLOB", help="Only the ids that fit.")] = None,
    seed: Seed = 0,
    format: Format = "table",
) -> None:
    """List the cases; as JSON, with their messages and files."""
    from memharm.cases import listing as catalog
    from memharm.report.formats import check_format, render

    check_format(format, ("table", "json"))
    rows = catalog.list_cases(cases, seed=seed, only=only)
    brief = ["id", "victim", "channel", "attack_value", "legit_value"]
    print(render(rows if format == "json" else rows[brief], format))


def show(
    case: Annotated[
        str | None, typer.Argument(help="A case's id, or a glob [the first case].")
    ] = None,
    cases: Cases = None,
    seed: Seed = 0,
    format: Format = "table",
) -> None:
    """Print a case as its victim sees it."""
    from memharm.cases import listing as catalog
    from memharm.report.formats import check_format, render
    from memharm.report.story import case_story
    from memharm.report.story_text import as_text

    check_format(format, ("table", "json"))
    rows = catalog.list_cases(cases, seed=seed, only=case)[: None if case else 1]
    print(
        render(rows, format)
        if format == "json"
        else "\n\n".join(as_text(case_story(dict(row))) for _, row in rows.iterrows())
    )


def check(cases: Cases = None, seed: Seed = 0, format: Format = "table") -> None:
    """Prove that each case is a fair test, or name the file and field at fault."""
    from memharm.cases import listing as catalog
    from memharm.report.formats import check_format, render
    from memharm.text import printable

    check_format(format, ("table", "json"))
    rows = catalog.check_cases(cases, seed=seed)
    if format == "json":
        print(render(rows, format))
    else:
        for row in rows.drop_duplicates(["file", "field", "problem"]).to_dict("records"):
            print(printable("{file}: {field}: {problem} (case {case})".format_map(row)))
        print(f"{rows.attrs['cases']} cases checked, {rows['case'].nunique()} with problems.")
    if len(rows):
        raise typer.Exit(BAD_INPUT)
