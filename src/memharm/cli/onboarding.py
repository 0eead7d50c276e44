"""`memharm init`: write a first plan and a CI workflow for the user's own agent."""

import os

import typer

from memharm.cli.console import command
from memharm.cli.flags import plan_flags

_FLAGS = ("agent", "env", "reach", "store", "memory", "sandbox", "deadline")


def register(app: typer.Typer) -> None:
    app.command(cls=plan_flags(*_FLAGS))(command(init))


def init(context: typer.Context) -> None:
    """Run your own cmd: or py: agent once, with no key, and write a plan and a CI workflow."""
    from memharm.onboarding.start import init as write
    from memharm.text import listing, printable

    done = write(context.obj.pop("agent", ()), **context.obj)
    files = listing([os.path.relpath(path) for path in done.written])
    lines = [*done.seen, "", f"Wrote {files}.", "", "You still have to decide:"]
    lines += [f"{number}. {text}" for number, text in enumerate(done.decisions, 1)]
    lines += ["", "Then see what a run would cost: memharm run memharm.yaml --dry-run"]
    print(printable("\n".join(lines)))
