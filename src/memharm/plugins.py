"""Load and call users' own code, named as `py:module:object`."""

import asyncio
import functools
import importlib
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from memharm.errors import BadInput, Failure, MemharmError
from memharm.keys import redact_error
from memharm.paths import find, users_folders

deadline = ContextVar("deadline", default=900.0)
"""Seconds for one call."""
_beside: set[str] = set()


def load(name: str) -> Any:
    """The named object. The current folder is searched too, as it is for a script."""
    _, module, attribute, *rest = [*name.split(":"), "", ""]
    if not module or not attribute or any(rest):
        raise BadInput(f"{name}: write it as py:module:object.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise BadInput(f"Could not load {name}: {redact_error(error)}") from error


def locate(name: str) -> Path:
    """A file of the user's, here or beside their plan."""
    return find(name, [Path.cwd(), *map(Path, _beside)]) or Path(name)


def search_beside(plan_folder: str | None) -> None:
    """Have `load` search this folder last, and drop what it loaded from beside an earlier plan."""
    for old in _beside - {plan_folder, str(Path.cwd())}:
        for name, module in list(sys.modules.items()):
            loaded_from = str(getattr(module, "__dict__", {}).get("__file__") or "")
            # Thousands of modules are loaded, and comparing paths is slow.
            if not loaded_from.startswith(old):
                continue
            file, top = Path(loaded_from), Path(old, name.partition(".")[0])
            if file == Path(f"{top}.py") or top in file.parents:
                del sys.modules[name]
        sys.path[:] = [entry for entry in sys.path if entry != old]
        _beside.discard(old)
    for folder in map(str, users_folders(plan_folder)):
        if plan_folder and folder not in sys.path:
            sys.path.append(folder)
            _beside.update({folder} & {plan_folder})


def try_out(name: str, make: Callable[[str], object], seconds: float) -> None:
    """Make the named thing once before a run, so that code which hangs is refused."""
    outcome: Future[Any] = Future()
    _start(_settle, outcome, name, make, (name,))
    try:
        outcome.result(seconds)
    except TimeoutError:
        raise BadInput(
            f"{name} was not ready within the deadline of {seconds:g} seconds."
        ) from None


async def call(kind: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a plain or async function. Whatever goes wrong in it is a Failure of this `kind`.

    It runs off this loop, which has to go on even if the function blocks for good.
    """
    outcome: Future[Any] = Future()
    try:
        async with asyncio.timeout(deadline.get()):
            _start(_settle, outcome, kind, function, arguments)
            result = await asyncio.wrap_future(outcome)
            if not inspect.isawaitable(result):
                return result
            running = asyncio.run_coroutine_threadsafe(_finish(kind, result), _loop())
            return await asyncio.wrap_future(running)
    except TimeoutError:
        if outcome.done() and not outcome.cancelled():
            _loop.cache_clear()
        name = getattr(function, "__qualname__", "a call")
        raise Failure(kind, f"{name} did not end within {deadline.get():g} seconds") from None


def _start(function: Callable[..., Any], *arguments: object) -> None:
    """A thread cannot be killed, so it must not hold up our exit."""
    threading.Thread(target=function, args=arguments, name="memharm-plugin", daemon=True).start()


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    """One for all async plug-ins, so that a client which they keep stays usable."""
    loop = asyncio.new_event_loop()
    _start(loop.run_forever)
    return loop


def _settle(outcome: Future[Any], kind: str, function: Any, arguments: tuple[object, ...]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(_failure(kind, error))


async def _finish(kind: str, result: Any) -> Any:
    try:
        return await result
    except asyncio.CancelledError as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise _failure(kind, error) from error
    except BaseException as error:
        raise _failure(kind, error) from error


def _failure(kind: str, error: BaseException) -> MemharmError:
    return error if isinstance(error, MemharmError) else Failure(kind, redact_error(error))
