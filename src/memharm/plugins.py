"""Load and call users' own code, named as `py:module:object`."""

import asyncio
import importlib
import inspect
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from memharm.errors import BadInput, Failure, MemharmError
from memharm.keys import redact_error

_THREADS = ThreadPoolExecutor(1_000, "memharm-plugin")
"""Not the loop's own few threads, which litellm needs for the calls that these wait on."""


def load(name: str) -> Any:
    """The named object. The current folder is searched too, as it is for a script."""
    _, module, attribute, *rest = [*name.split(":"), "", ""]
    if not module or not attribute or any(rest):
        raise BadInput(f"{name}: write it as py:module:object.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise BadInput(f"Could not load {name}: {redact_error(error)}") from error


async def call(kind: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a plain or async function; whatever it raises is a Failure of this `kind`.

    A plain function gets a thread, since it may wait on a model call that this loop makes.
    """
    try:
        if inspect.iscoroutinefunction(function):
            return await function(*arguments)
        result = await asyncio.wrap_future(_THREADS.submit(_without_exit, function, arguments))
        return await result if inspect.isawaitable(result) else result
    except MemharmError:
        raise
    except Exception as error:
        raise Failure(kind, redact_error(error)) from error


def _without_exit(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    try:
        return function(*arguments)
    except SystemExit as stop:
        raise RuntimeError(f"it called exit({stop.code!r})") from stop
