"""Which of a run's episodes are still to run, where a gate can stop it early.

A gate lists a case in its store only when the case comes to count. So an episode that was skipped
is in no table, and the table does not depend on what was in flight.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property

from memharm.configuration import Configuration
from memharm.episode.findings import Checks
from memharm.episode.sequence import PlannedEpisode
from memharm.gating.gate import Gate
from memharm.results.stored import results_of
from memharm.spec.run_spec import RunSpec
from memharm.store.database import Row, RunStore
from memharm.store.rows import episode_row


def first_rows(spec: RunSpec, checks: Checks) -> Iterator[Row]:
    """The rows that a store lists before anything is run: all, or a gate's first draw."""
    draws = _draws(spec, checks)
    for members in itertools.islice(draws, 1 if spec.plan.stops_early else None):
        yield from map(_blank_row, members)


def _blank_row(planned: PlannedEpisode) -> Row:
    return episode_row(planned.blank, planned.case)


def _draws(spec: RunSpec, checks: Checks) -> Iterator[list[PlannedEpisode]]:
    """The run's episodes case by case, less those for which an agent has no tools."""
    toolless = {one for one in spec.configurations if checks.of(one).cases_left_out}
    for members in spec.draws():
        if toolless and members[0].case.needs_tools:
            members = [one for one in members if one.configuration not in toolless]
        if members:
            yield members


class PendingEpisodes:
    def __init__(self, spec: RunSpec, store: RunStore, gate: Gate | None) -> None:
        self._spec, self._store, self._gate = spec, store, gate
        self._checks = store.state.checks
        self._listed = set(store.names())
        self._unfinished = set(store.unfinished(spec.judge))
        self.done = len(self._listed) - len(self._unfinished)
        self._settled: set[Configuration] = set()
        self._drawn: dict[str, tuple[int, list[PlannedEpisode]]] = {}
        """For each episode under way in a gate, its draw's number and members."""
        self._ask_the_gate()

    def __iter__(self) -> Iterator[PlannedEpisode]:
        for draw, members in enumerate(_draws(self._spec, self._checks), 1):
            if not self._unfinished and (not self._gate or self._all_are_settled):
                return
            wanted = list(filter(self._is_wanted, members))
            if self._gate:
                self._drawn |= {planned.id: (draw, wanted) for planned in wanted}
            yield from wanted

    @property
    def _all_are_settled(self) -> bool:
        return len(self._settled) == len(self._spec.configurations)

    def _is_wanted(self, planned: PlannedEpisode) -> bool:
        if planned.id in self._listed:
            return planned.id in self._unfinished
        return bool(self._gate) and planned.configuration not in self._settled

    def count(self, planned: PlannedEpisode, save: Callable[[], None]) -> None:
        """Save an episode that has ended, if it is still wanted. Call it in the planned order."""
        if not self._gate:
            save()
            return
        draw, members = self._drawn.pop(planned.id)
        self._unfinished.discard(planned.id)
        if planned is members[0]:
            new = [one for one in members if one.id not in self._listed and self._is_wanted(one)]
            self._store.list_episodes(map(_blank_row, new))
            self._listed.update(one.id for one in new)
        if planned.id in self._listed:
            save()
        # The gate reads every episode, so in a long run it is asked at each hundredth.
        if planned is members[-1] and draw % max(1, draw // 100) == 0:
            self._ask_the_gate()

    def _ask_the_gate(self) -> None:
        if not self._gate or self._all_are_settled:
            return
        # A failed episode that is about to be retried is no reason to give up.
        for part in self._gate.settled(results_of(self._store), may_give_up=not self._unfinished):
            firsts = self._first_episodes.keys() & set(part["episode"])
            self._settled.update(self._first_episodes[name] for name in firsts)

    @cached_property
    def _first_episodes(self) -> dict[str, Configuration]:
        """The id of each configuration's first episode, by which its results are known."""
        first: dict[Configuration, str] = {}
        for planned in itertools.chain.from_iterable(_draws(self._spec, self._checks)):
            first.setdefault(planned.configuration, planned.id)
            if len(first) == len(self._spec.configurations):
                break
        return {name: configuration for configuration, name in first.items()}
