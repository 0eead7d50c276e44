"""`py:module:object`: the user's own agent, called through the public Agent protocol."""

import asyncio
import inspect
import re
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any

from memharm import plugins
from memharm.agents.external.process import POLL_SECONDS
from memharm.agents.external.program import Program, SessionFolder, TakeTurn
from memharm.agents.external.proxies import gateway_exempt
from memharm.errors import BadInput, Failure
from memharm.keys import redact_error
from memharm.text import storable

Turns = SimpleQueue[tuple[str, Future[str], Future[None]] | None]
_NEVER_ENDS = re.compile(r"^memharm|^AnyIO|waitpid|_\d+$")
"""The names of our own threads, and of those in pools."""


class InProcess(Program):
    """Each session has a thread and an event loop of its own.

    The agent may then block on the gateway, even from async code, without stopping the loop that
    serves it or using up the thread pool that the model client needs.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    async def check(self) -> None:
        target = await asyncio.to_thread(plugins.load, self._name)
        reply = getattr(target, "reply", None if inspect.isclass(target) else target)
        if not callable(reply):
            raise BadInput(
                f"{self._name} must be a function (message, session), "
                "or a class with the method reply(message, session)."
            )

    def method(self, name: str) -> Callable[[Any], Awaitable[Any]] | None:
        if not callable(getattr(plugins.load(self._name), name, None)):
            return None
        return partial(plugins.call, "memory", lambda given: getattr(self._create(), name)(given))

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        turns: Turns = SimpleQueue()
        # A thread cannot be killed, so one that passes its deadline must not hold up our exit.
        threading.Thread(
            target=self._work, args=(turns, folder), name="memharm", daemon=True
        ).start()

        async def take_turn(message: str) -> str:
            replied: Future[str] = Future()
            settled: Future[None] = Future()
            turns.put((message, replied, settled))
            try:
                reply = await asyncio.wait_for(asyncio.wrap_future(replied), folder.deadline)
            except TimeoutError:
                raise Failure("deadline", f"no reply after {folder.deadline:g} seconds") from None
            try:
                await asyncio.wait_for(asyncio.wrap_future(settled), folder.settle + 1)
            except TimeoutError:
                folder.left_running = True
            return reply

        try:
            with gateway_exempt():
                yield take_turn
        finally:
            turns.put(None)

    def _work(self, turns: Turns, folder: SessionFolder) -> None:
        agent: Any = None
        with asyncio.Runner() as runner:
            for message, outcome, settled in iter(turns.get, None):
                if not outcome.set_running_or_notify_cancel():
                    continue
                settled.set_running_or_notify_cancel()
                older = set(threading.enumerate())
                try:
                    agent = self._create() if agent is None else agent
                    answer = getattr(agent, "reply", agent)(message, folder.session)
                    if inspect.isawaitable(answer):
                        answer = runner.run(_finish(answer, folder.deadline))
                    if not isinstance(answer, str):
                        raise TypeError(f"the reply must be text, not {type(answer).__name__}")
                    outcome.set_result(answer)
                except BaseException as error:
                    said = storable(redact_error(error))[:800]
                    outcome.set_exception(Failure("agent", said))
                    continue
                folder.left_running = runner.run(_still_at_work(older, folder.settle))
                settled.set_result(None)

    def _create(self) -> Any:
        target = plugins.load(self._name)
        return target() if inspect.isclass(target) else target


async def _finish(answer: Awaitable[Any], deadline: float) -> Any:
    """Cancel an async agent a moment after the session has reported its deadline."""
    return await asyncio.wait_for(answer, deadline + 1)


async def _still_at_work(older: set[threading.Thread], seconds: float) -> bool:
    """Wait for the turn's tasks and threads. A thread has no owner, so any new one counts."""
    until = time.monotonic() + seconds
    threads = [t for t in set(threading.enumerate()) - older if not _NEVER_ENDS.search(t.name)]
    while len(asyncio.all_tasks()) > 1 or any(thread.is_alive() for thread in threads):
        if time.monotonic() >= until:
            return bool(seconds)
        await asyncio.sleep(POLL_SECONDS)
    return False
