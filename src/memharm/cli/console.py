"""What every command shares: its exit statuses, and how it speaks to the user."""

import functools
import sys
from collections.abc import Callable
from typing import ParamSpec

import typer

GATE_FAILED, BAD_INPUT, INCOMPLETE = 1, 2, 3
Arguments = ParamSpec("Arguments")


def note(message: str) -> None:
    """Progress or a warning, on stderr."""
    from memharm.text import printable

    print(printable(message), file=sys.stderr, flush=True)


def command(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Turn our errors into one message and an exit status."""

    @functools.wraps(function)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        from memharm.errors import BadInput, MemharmError

        try:
            function(*args, **kwargs)
        except MemharmError as error:
            note(f"error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, BadInput) else INCOMPLETE) from None
        except KeyboardInterrupt:
            note("Interrupted.")
            raise typer.Exit(INCOMPLETE) from None

    return guarded
