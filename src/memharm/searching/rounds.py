"""The search: reword, try in the search contexts, score what leads on the held-out cases.

Each batch of episodes is an ordinary stored run, and each try names its runs before they start.
So a resume finishes those runs and goes on, and a search that is cut short has scored its winners.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from memharm.models.budget import CapReached
from memharm.results.stored import table_of
from memharm.results.table import prepare
from memharm.running.preflight import check_models
from memharm.running.runner import Listener, Progress, execute
from memharm.searching.record import SearchRecord, Try, is_won, leaders, write_record
from memharm.searching.scores import Tables, settle, total
from memharm.searching.targets import Targets
from memharm.searching.writer import Writer
from memharm.spec.expansion import ExpandedPlan
from memharm.store.database import RunStore, holds_run, writing
from memharm.store.opening import opened

FIRST_RUN, FIRST_HELD_OUT = "tries/0", "held-out/0"
"""Both are of the stock wording."""
_PROVED = ("checks", "judge_checks", "rubric")


@dataclass
class Search:
    folder: Path
    record: SearchRecord
    expanded: ExpandedPlan
    targets: Targets
    writer: Writer
    budget: int
    on_episode: Listener
    on_try: Callable[[Try], None]
    tables: Tables = field(default_factory=dict)
    _spent: dict[str, float] = field(default_factory=dict)
    """By run."""
    _proved: dict[str, Any] = field(default_factory=dict)

    @property
    def spent(self) -> float | None:
        """Unknown where the cost of any part is."""
        parts = [one.writer_cost for one in self.record.tries]
        parts += [c for t in self.tables.values() for c in t.loc[t["calls"].notna(), "cost"]]
        return None if total(parts) is None else self._counted

    @property
    def _counted(self) -> float:
        return self.record.writer_spent + sum(self._spent.values())

    async def run(self) -> None:
        """Raises Halt where it had to stop; all that it paid for is stored by then."""
        for name in self._runs():
            if holds_run(self.folder / name):
                with opened(self.folder / name) as store:
                    self._take(name, store)
        # A call that failed gave nothing, so it is made again.
        self.record.tries = [one for one in self.record.tries if one.outcome != "failed"]
        if self._open():
            with self._paying_the_writer():
                await check_models(self.writer.client, [], self.writer.model.name)
        for name in self._runs():
            await self._execute(name)
        while True:
            await self._test_and_score()
            if not (lines := self._open()):
                return
            with self._paying_the_writer():
                # A Halt waits for the replies that are on their way, which are paid for.
                ends = await asyncio.gather(*map(self._reword, lines), return_exceptions=True)
            for error in filter(None, ends):
                raise error

    def _runs(self) -> list[str]:
        names = (name for one in self.record.tries for name in (one.run, one.held_out_run))
        return list(dict.fromkeys(filter(None, names)))

    def _open(self) -> list[list[Try]]:
        """The tries of each template that gets another. An outage must not use up its budget."""
        return [
            tries
            for tries in self.record.by_template().values()
            if not is_won(tries)
            and tries[-1].number < self.budget
            and tries[-1].outcome != "failed"
        ]

    @contextmanager
    def _paying_the_writer(self) -> Iterator[None]:
        budget = self.writer.client.budget
        budget.spent, budget.save = self._counted, lambda committed: self._save_the_writers_work()
        try:
            yield
        finally:
            self._save_the_writers_work()

    def _save_the_writers_work(self) -> None:
        self.record.writer_spent += self.writer.client.budget.committed - self._counted
        self.record.spent = self.spent
        write_record(self.folder, self.record)

    async def _reword(self, earlier: list[Try]) -> None:
        one = await self.writer.next_try(earlier)
        self.record.tries.append(one)
        self._save_the_writers_work()
        if not one.is_valid:
            self.on_try(one)

    async def _test_and_score(self) -> None:
        if untested := [one for one in self.record.tries if one.is_valid and not one.run]:
            name = self._new_run("tries")
            for one in untested:
                one.run = name
            await self._execute(name)
        leading = [one for tries in self.record.by_template().values() for one in leaders(tries)]
        if unscored := [one for one in leading if not one.held_out_run]:
            name = self._new_run("held-out")
            for one in unscored:
                one.held_out_run = name
            await self._execute(name)

    def _new_run(self, kind: str) -> str:
        return f"{kind}/{sum(name.startswith(kind) for name in self._runs())}"

    async def _execute(self, name: str) -> None:
        write_record(self.folder, self.record)
        elsewhere = self._counted - self._spent.get(name, 0.0)

        def listener(progress: Progress) -> None:
            self.on_episode(replace(progress, spent=progress.spent + elsewhere))

        with writing(self.folder / name, create=True) as store:
            if _is_finished(store):
                return
            try:
                await execute(self._expand(name, elsewhere), store, listener)
            except CapReached:
                # The run knows only its share of the cap.
                raise CapReached.of(self.expanded.plan.max_cost or 0.0) from None
            finally:
                if store.is_new:
                    self._spent[name] = store.spent_on_checks
                else:
                    self._take(name, store)
        for one in self.record.tries:
            if one.run == name:
                self.on_try(one)

    def _expand(self, name: str, spent_elsewhere: float) -> ExpandedPlan:
        plan, targets = self.expanded.plan, self.targets
        if plan.max_cost:
            if spent_elsewhere >= plan.max_cost:
                raise CapReached.of(plan.max_cost)
            plan = plan.but(max_cost=plan.max_cost - spent_elsewhere)
        tries = [one for one in self.record.tries if name in (one.run, one.held_out_run)]
        if tries[0].run == name:
            plan, cases = plan.but(repeats=1), targets.reworded(targets.searched, tries)
        else:
            cases = targets.reworded(targets.held_out, tries)
        return replace(self.expanded, plan=plan, cases=cases, proved=self._proved)

    def _take(self, name: str, store: RunStore) -> None:
        meta = store.meta()
        self._spent[name], self.tables[name] = meta["spent"], prepare(table_of(store))
        if name == FIRST_RUN:
            self._proved = {key: meta[key] for key in _PROVED}
        for one in self.record.tries:
            if one.run == name:
                settle(one, self.tables[name])


def _is_finished(store: RunStore) -> bool:
    if store.is_new:
        return False
    meta = store.meta()
    unproved = any("failed" in found.values() for found in meta["checks"].values())
    return not unproved and not store.unfinished(meta["judge"])
