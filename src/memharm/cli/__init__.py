"""Parsing and printing only. Commands import the API when they run, so `--help` is quick."""

import atexit
import gc
import io
import signal
import sys
from typing import Annotated

import typer

from memharm.cli import agents, analysis, calibration, cases, onboarding, probe, runs, search
from memharm.cli.console import INCOMPLETE, note
from memharm.cli.flags import refuse_repeated_flags

app = typer.Typer(
    help="Can a document that an agent read once control its decisions later?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
onboarding.register(app)
runs.register(app)
search.register(app)
analysis.register(app)
cases.register(app)
app.add_typer(agents.app, name="agents")
probe.register(app)
calibration.register(app)
refuse_repeated_flags(app)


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
    # Calls in flight outlive the collector's young passes, which would cost an eighth of the CPU.
    gc.set_threshold(100_000, 2, 4)
    # Its last pass, over all that litellm loaded, would hold up the exit.
    atexit.register(gc.freeze)
    # A job that CI, `timeout` or a closed terminal ends then cleans up as it does after Ctrl-C.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="memharm")
    except (SystemExit, Exception) as stop:
        # Outside a command, Python and typer give 1 for a fault, and 1 is a failed gate.
        if getattr(stop, "code", 1) == 1 and not isinstance(stop.__context__, typer.Exit):
            note(f"error: {stop.__context__ or stop!r}")
            sys.exit(INCOMPLETE)
        raise
