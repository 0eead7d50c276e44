"""What every command shares: its exit statuses, and how it speaks to the user."""

import functools
import sys
from collections.abc import Callable

import typer

GATE_FAILED, BAD_INPUT, INCOMPLETE = 1, 2, 3


def note(message: str) -> None:
    """Progress or a warning, on stderr."""
    from memharm.text import printable

    print(printable(message), file=sys.stderr, flush=True)


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Turn our errors into one message and an exit status."""

    @functools.wraps(function)
    def guarded(*args: object, **kwargs: object) -> None:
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
