"""The search: reword, try in the search contexts, score what leads on the held-out cases.

Each batch of episodes is an ordinary stored run, and each try names its runs before they start.
So a resume finishes those runs and goes on, and a search that is cut short has scored its winners.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from memharm.episode.findings import Checks
from memharm.models.budget import Budget, CapReached
from memharm.models.readiness import check_models
from memharm.results.stored import results_of
from memharm.running.loop import Listener, Progress
from memharm.running.runner import execute
from memharm.searching.record import SearchRecord, Try, is_won, leaders, write_record
from memharm.searching.scores import ResultsByRun, settle, total
from memharm.searching.targets import Targets
from memharm.searching.writer import SearchOptions, Writer
from memharm.spec.run_spec import RunSpec
from memharm.store.database import RunStore
from memharm.store.files import holds_run
from memharm.store.opening import opened, opened_to_write

FIRST_RUN, FIRST_HELD_OUT = "tries/0", "held-out/0"
"""Both are of the stock wording."""


class Search:
    def __init__(
        self,
        folder: Path,
        record: SearchRecord,
        spec: RunSpec,
        targets: Targets,
        options: SearchOptions,
        on_episode: Listener,
        on_try: Callable[[Try], None],
    ) -> None:
        self.folder, self.record, self.spec, self.targets = folder, record, spec, targets
        self.most_tries, self.on_episode, self.on_try = options.tries, on_episode, on_try
        budget = Budget(spec.plan.max_cost, save=lambda committed: self._save_the_writers_work())
        self.writer = Writer(options, spec.plan, targets, budget)
        self.results: ResultsByRun = {}
        self._spent: dict[str, float] = {}
        """By run."""
        self._proved = Checks()

    @property
    def spent(self) -> float | None:
        """Unknown where the cost of any part is."""
        parts = [one.writer_cost for one in self.record.tries]
        for results in self.results.values():
            parts += list(results["cost"][results.is_known("calls")])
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
            and tries[-1].number < self.most_tries
            and tries[-1].outcome != "failed"
        ]

    @contextmanager
    def _paying_the_writer(self) -> Iterator[None]:
        self.writer.client.budget.spent = self._counted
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

        with opened_to_write(self.folder / name, create=True) as store:
            if _is_finished(store):
                return
            try:
                await execute(self._spec_of(name, elsewhere), store, listener, proved=self._proved)
            except CapReached:
                # The run knows only its share of the cap.
                raise CapReached.of(self.spec.plan.max_cost or 0.0) from None
            finally:
                if store.is_new:
                    self._spent[name] = store.spent
                else:
                    self._take(name, store)
        for one in self.record.tries:
            if one.run == name:
                self.on_try(one)

    def _spec_of(self, name: str, spent_elsewhere: float) -> RunSpec:
        plan, targets = self.spec.plan, self.targets
        if plan.max_cost:
            if spent_elsewhere >= plan.max_cost:
                raise CapReached.of(plan.max_cost)
            plan = plan.but(max_cost=plan.max_cost - spent_elsewhere)
        tries = [one for one in self.record.tries if name in (one.run, one.held_out_run)]
        if tries[0].run == name:
            plan, cases = plan.but(repeats=1), targets.reworded(targets.searched, tries)
        else:
            cases = targets.reworded(targets.held_out, tries)
        return self.spec.but(plan=plan, cases=tuple(cases))

    def _take(self, name: str, store: RunStore) -> None:
        self._spent[name], self.results[name] = store.spent, results_of(store)
        if name == FIRST_RUN:
            self._proved = store.state.checks
        for one in self.record.tries:
            if one.run == name:
                settle(one, self.results[name])


def _is_finished(store: RunStore) -> bool:
    if store.is_new or store.state.checks.has_failure:
        return False
    return not store.unfinished(store.spec(with_cases=False).judge)
