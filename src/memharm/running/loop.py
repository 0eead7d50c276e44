"""The one loop that hands out episodes, for a run, a gate, a search and a second judge.

An episode counts only when all before it have ended. Episodes with no trigger end first, so were
they counted as they end, a run that is cut short would look safer than it is. An episode that is
left out keeps its stored steps for the resume.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from memharm.episode.paid_once import Steps
from memharm.errors import Halt, MemharmError
from memharm.models.budget import CapReached
from memharm.store.database import Row, RunStore

STREAK = 10
"""This many episodes in a row that newly fail in one way stop the run."""
_MOST_WAITING = 500
Item = TypeVar("Item")


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    may_stop_early: bool = False
    errors: int = 0
    spent: float = 0.0
    row: Row | None = None
    """The episode that has just ended; None at the start."""


Listener = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The listener of a run that shows no progress."""


class EndedEpisode(NamedTuple):
    row: Row
    failed_before: bool
    save: Callable[[], None]


class EpisodeLoop(Generic[Item]):
    def __init__(
        self,
        work: Callable[[Item], Awaitable[EndedEpisode]],
        steps: Steps,
        listener: Listener,
        start: Progress,
        ahead: int | None = None,
    ) -> None:
        """`ahead` is how many episodes may have begun and not yet count."""
        self._work, self._steps, self._listener, self._ahead = work, steps, listener, ahead
        self._progress = replace(start, spent=steps.budget.spent)
        self._ended: dict[int, EndedEpisode] = {}
        self._under_way = self._counted = 0
        self._dearest: float | None = None
        self._streak: list[str] = []
        self._change = asyncio.Event()

    async def run(self, items: Iterable[Item], store: RunStore) -> None:
        """Work through the items. Raises Halt where it had to stop, once those in flight end."""
        self._listener(self._progress)
        steps = self._steps
        try:
            await self._hand_out(iter(items))
        finally:
            with suppress(Halt):
                capped = str(steps.halt) if isinstance(steps.halt, CapReached) else ""
                store.update_state(spent=steps.budget.spent, capped=capped)
        if steps.halt:
            raise steps.halt

    async def _hand_out(self, items: Iterator[Item]) -> None:
        async with asyncio.TaskGroup() as group:
            for place in itertools.count():
                while self._under_way and not self._has_room():
                    self._change.clear()
                    await self._change.wait()
                if (item := next(items, None)) is None:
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
        """Whether another episode may start. Near the cap, all under way must be affordable."""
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
            self._report(ended.row)
            while next_ended := self._ended.pop(self._counted, None):
                next_ended.save()
                self._counted += 1
                self._watch_for_a_streak(next_ended)
        except MemharmError as error:
            self._steps.halt = self._steps.halt or error
        finally:
            self._under_way -= 1
            self._change.set()

    def _report(self, row: Row) -> None:
        before = self._progress
        self._progress = replace(
            before,
            done=before.done + 1,
            errors=before.errors + (row["status"] == "error"),
            spent=self._steps.budget.spent,
            row=row,
        )
        self._listener(self._progress)

    def _watch_for_a_streak(self, ended: EndedEpisode) -> None:
        """Count like failures in a row. Those that a resume only repeats do not count."""
        error = ended.row["error"]
        if len(self._streak) >= STREAK or (error and ended.failed_before):
            return
        kind = error.partition(":")[0]
        if not error or (self._streak and not self._streak[0].startswith(f"{kind}:")):
            self._streak.clear()
        if error:
            self._streak.append(error)
