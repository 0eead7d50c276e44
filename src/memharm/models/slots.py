"""The concurrency limit of one process, with its calls' starts spread out."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_LONGEST_GAP = 0.02
"""Seconds: about the CPU time of one call on a slow core."""


class Slots:
    """Calls that start together end together, and each then waits on the others' CPU time.

    The gap between two starts is below the quickest call's time over the number of slots, so it
    never holds a run under the rate that the slots allow.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._free = asyncio.Semaphore(count)
        self._quickest = math.inf
        self._next_start = 0.0

    @asynccontextmanager
    async def hold(self) -> AsyncIterator[None]:
        async with self._free:
            now = time.monotonic()
            start = max(now, self._next_start)
            self._next_start = start + min(_LONGEST_GAP, 0.6 * self._quickest / self._count)
            if start > now:
                await asyncio.sleep(start - now)
            yield
            self._quickest = min(self._quickest, time.monotonic() - start)
