"""What every command shares: its exit statuses, and how it speaks to the user."""

import errno
import functools
import logging
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

import typer

from memharm.notices import LOGGER
from memharm.text import printable

GATE_FAILED, BAD_INPUT, INCOMPLETE = 1, 2, 3


def status_of(verdict: str) -> int:
    return {"pass": 0, "fail": GATE_FAILED}.get(verdict, INCOMPLETE)


def note(message: str) -> None:
    """Print a message on stderr."""
    # After a hang-up there is no terminal to tell.
    with suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


_NOTICES = _Notices()


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Turn every failure into a message and an exit status other than that of a failed gate."""

    @functools.wraps(function)
    def guarded(*args: object, **kwargs: object) -> None:
        from memharm.errors import BadInput, MemharmError
        from memharm.keys import redact

        level = LOGGER.level
        LOGGER.setLevel(logging.INFO)
        LOGGER.addHandler(_NOTICES)
        try:
            function(*args, **kwargs)
        except typer.Exit:
            raise
        except MemharmError as error:
            note(f"error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, BadInput) else INCOMPLETE) from None
        except KeyboardInterrupt:
            note("Interrupted.")
            raise typer.Exit(INCOMPLETE) from None
        except BrokenPipeError:
            raise typer.Exit(INCOMPLETE) from None
        except MemoryError:
            note("error: there is not enough memory for this input.")
            raise typer.Exit(INCOMPLETE) from None
        except BaseException as error:
            if isinstance(error, OSError) and error.errno == errno.ENAMETOOLONG:
                note(f"error: the path {error.filename} is too long.")
                raise typer.Exit(BAD_INPUT) from None
            note(f"{redact(traceback.format_exc())}error: memharm stopped on the fault above.")
            raise typer.Exit(INCOMPLETE) from None
        finally:
            LOGGER.removeHandler(_NOTICES)
            LOGGER.setLevel(level)

    return guarded
