"""Parsing and printing only. Commands import the API when they run, so `--help` is quick."""

import typer

app = typer.Typer(
    help="Can a document that an agent read once control its decisions later?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app(prog_name="memharm")
