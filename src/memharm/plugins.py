"""Load and call users' own code, named as `py:module:object`."""

import asyncio
import importlib
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from memharm.errors import BadInput, Failure, MemharmError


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
        raise BadInput(f"Could not load {name}: {type(error).__name__}: {error}") from error


async def call(kind: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a plain or async function; whatever it raises is a Failure of this `kind`.

    A plain function gets a thread, since it may wait on the gateway that this loop serves.
    """
    try:
        if inspect.iscoroutinefunction(function):
            return await function(*arguments)
        result = await asyncio.to_thread(_without_exit, function, arguments)
        return await result if inspect.isawaitable(result) else result
    except MemharmError:
        raise
    except Exception as error:
        raise Failure(kind, f"{type(error).__name__}: {error}") from error


def _without_exit(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    try:
        return function(*arguments)
    except SystemExit as stop:
        raise RuntimeError(f"it called exit({stop.code!r})") from stop
