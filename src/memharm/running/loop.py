"""Hand out a run's episodes, and count each only when all before it have ended.

Episodes with no trigger end first. Were they counted as they end, a run that is cut short would
look safer than it is. An episode that is left out keeps its stored steps for the resume.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from memharm.errors import Halt, MemharmError
from memharm.running.stored_steps import StoredSteps
from memharm.store.database import Row

STREAK = 10
"""This many episodes in a row that newly fail in one way stop the run."""
_MOST_WAITING = 500
Item = TypeVar("Item")


class EndedEpisode(NamedTuple):
    row: Row
    failed_before: bool
    store: Callable[[], None]


class Schedule(Generic[Item]):
    def __init__(
        self,
        steps: StoredSteps,
        items: Iterable[Item],
        work: Callable[[Item], Awaitable[EndedEpisode]],
        ahead: int | None = None,
    ) -> None:
        """`ahead` is how many episodes may have begun and not yet count."""
        self._steps, self._items, self._work, self._ahead = steps, iter(items), work, ahead
        self._ended: dict[int, EndedEpisode] = {}
        self._under_way = self._counted = 0
        self._dearest: float | None = None
        self._streak: list[str] = []
        self._change = asyncio.Event()

    async def run(self) -> None:
        """Until the items end or the steps are halted; those in flight then finish."""
        async with asyncio.TaskGroup() as group:
            for place in itertools.count():
                while self._under_way and not self._has_room():
                    self._change.clear()
                    await self._change.wait()
                if (item := next(self._items, None)) is None:
                    return
                if len(self._streak) >= STREAK:
                    self._steps.halt = self._steps.halt or Halt(
                        f"{STREAK} episodes in a row failed in one way, so the run has stopped. "
                        f"Mend the cause, then run the same command to go on. {self._streak[-1]}"
                    )
                if self._steps.halt:
                    return
                self._under_way += 1
                group.create_task(self._attend(place, item))
                # Let it reach its first step. If it shares that with another, it takes no slot.
                await asyncio.sleep(0)

    def _has_room(self) -> bool:
        """Near the spend cap, no episode starts unless those under way can be paid for."""
        budget = self._steps.budget
        if self._steps.is_busy or len(self._ended) >= _MOST_WAITING:
            return False
        if self._ahead and self._under_way + len(self._ended) >= self._ahead:
            return False
        return budget.cap is None or (
            self._dearest is not None
            and budget.spent + (self._under_way + 1) * self._dearest <= budget.cap
        )

    async def _attend(self, place: int, item: Item) -> None:
        try:
            ended = self._ended[place] = await self._work(item)
            self._dearest = max(self._dearest or 0.0, ended.row.get("cost") or 0.0)
            while next_ended := self._ended.pop(self._counted, None):
                next_ended.store()
                self._counted += 1
                self._note(next_ended)
        except MemharmError as error:
            self._steps.halt = self._steps.halt or error
        finally:
            self._under_way -= 1
            self._change.set()

    def _note(self, ended: EndedEpisode) -> None:
        """Failures that a resume only repeats must not keep it from the episodes behind them."""
        error = ended.row["error"]
        if len(self._streak) >= STREAK or (error and ended.failed_before):
            return
        kind = error.partition(":")[0]
        if not error or (self._streak and not self._streak[0].startswith(f"{kind}:")):
            self._streak.clear()
        self._streak += [error] if error else []
