"""Parsing and printing only. Commands import the API when they run, so `--help` is quick."""

import typer

from memharm.cli import agents, analysis, calibration, cases, probe, runs

app = typer.Typer(
    help="Can a document that an agent read once control its decisions later?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
runs.register(app)
analysis.register(app)
cases.register(app)
app.add_typer(agents.app, name="agents")
probe.register(app)
calibration.register(app)


def main() -> None:
    app(prog_name="memharm")
