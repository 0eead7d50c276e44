"""The one place where a model call waits: for a slot, for the spend cap, or after a rate limit."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from memharm.models.budget import Budget, CapReached

_LONGEST_GAP = 0.02
"""Seconds: about the CPU time of one call on a slow core."""


class Throttle:
    def __init__(self, slots: int, budget: Budget) -> None:
        self._slots, self._budget = slots, budget
        self._free = asyncio.Semaphore(slots)
        self._quickest = math.inf
        self._next_start = 0.0

    @asynccontextmanager
    async def admit(self) -> AsyncIterator[None]:
        """Wait for the right to make one call."""
        async with self._free:
            start = await self._wait_for_a_turn()
            await self._claim_room()
            try:
                yield
            finally:
                await self._release_room()
            self._quickest = min(self._quickest, time.monotonic() - start)

    async def _wait_for_a_turn(self) -> float:
        """Spread out the starts: calls that start together end together, and queue for the CPU.

        The gap between two starts is below the quickest call's time over the number of slots, so
        it never holds a run under the rate that the slots allow.
        """
        now = time.monotonic()
        start = max(now, self._next_start)
        self._next_start = start + min(_LONGEST_GAP, 0.6 * self._quickest / self._slots)
        if start > now:
            await asyncio.sleep(start - now)
        return start

    async def _claim_room(self) -> None:
        """Wait until the cap has room for one more call, and no pause holds.

        Each call in flight is counted at the dearest price yet seen, so the run narrows to one
        call at a time near the cap and passes it by about one call.
        """
        budget = self._budget
        while True:
            await budget.sync()
            if budget.cap is not None and budget.spent >= budget.cap:
                raise CapReached.of(budget.cap)
            pause, ahead = budget.paused_until - time.time(), budget.in_flight
            if pause > 0 or budget.is_crowded(ahead):
                await asyncio.sleep(max(pause, 0.02))
                continue
            budget.in_flight += 1
            try:
                # Another process may have claimed the same room in the meantime.
                if budget.cap is not None:
                    await budget.sync()
            except BaseException:
                budget.in_flight -= 1
                raise
            if not budget.is_crowded(ahead):
                return
            await self._release_room()

    async def _release_room(self) -> None:
        self._budget.in_flight -= 1
        await self._budget.sync()
