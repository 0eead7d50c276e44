"""Parsing and printing only. Commands import the API when they run, so `--help` is quick."""

import gc
import signal
from typing import Annotated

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


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"memharm {metadata.version('memharm')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Imports and tables make many objects and little garbage: this saves a seventh of their time.
    gc.set_threshold(100_000)
    # A job that CI or `timeout` ends then cleans up as it does after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    app(prog_name="memharm")
