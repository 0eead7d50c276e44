"""Which of a plan's episodes are still to run, where a run can grow and can stop early.

A run that may stop early lists a case in its store only when the case comes to count. So an
episode that was skipped is in no table, and the table does not depend on what was in flight.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property

import pandas as pd

from memharm.configuration import Configuration
from memharm.episode.sequence import PlannedEpisode
from memharm.errors import BadInput
from memharm.results.stored import table_of
from memharm.spec.expansion import ExpandedPlan
from memharm.store.database import Row, RunStore
from memharm.store.rows import episode_row, system_of

Settled = Callable[[pd.DataFrame, bool], set[str]]
"""From the table so far, the episodes of each configuration that needs no more. The flag says
whether one that can no longer pass may be given up."""


class Agenda:
    def __init__(self, expanded: ExpandedPlan, store: RunStore, settled: Settled | None) -> None:
        self._expanded, self._store, self._rule = expanded, store, settled
        self._listed = set() if store.is_new else set(store.names())
        self.done = self._listed - set(
            store.unfinished(expanded.options.judge) if self._listed else ()
        )
        self._settled: set[Configuration] = set()
        self._retries = self._listed - self.done
        self._drawn: dict[str, tuple[int, list[PlannedEpisode]]] = {}
        self._toolless: set[Configuration] = set()
        if self._listed:
            self.leave_out(store.meta().get("checks", {}))
            self._look()

    def leave_out(self, checks: dict[str, Row]) -> None:
        """The cases that an agent has no tools for, where the checks say so."""
        self._toolless = {
            configuration
            for configuration in self._expanded.configurations
            if checks.get(system_of(dict(configuration)), {}).get("cases_left_out")
        }

    def require_same_systems(self) -> None:
        """Before a run gains episodes. A product's default version moves with memharm's."""
        if not self._listed_systems() <= set(self._expanded.configurations):
            raise BadInput(
                f"{self._store.folder} holds a run of another agent version, so it cannot grow. "
                "Name that version, or use another --out."
            )

    def _listed_systems(self) -> set[Configuration]:
        names = Configuration.model_fields
        rows = self._store.rows("exact")
        return {Configuration(**{n: row[n] for n in names if n in row}) for row in rows}

    def _sets(self) -> Iterator[list[PlannedEpisode]]:
        for members in self._expanded.draws():
            toolless = self._toolless if members[0].case.needs_tools else ()
            if kept := [one for one in members if one.configuration not in toolless]:
                yield kept

    def first_rows(self) -> Iterator[Row]:
        """What the store lists before anything is run."""
        for planned in next(self._sets()) if self._rule else self._expanded.episodes():
            if planned.id not in self._listed:
                self._listed.add(planned.id)
                yield episode_row(planned.blank, planned.case)

    def _is_wanted(self, planned: PlannedEpisode) -> bool:
        if planned.id in self._listed:
            return planned.id not in self.done
        return bool(self._rule) and planned.configuration not in self._settled

    def pending(self) -> Iterator[PlannedEpisode]:
        for draw, members in enumerate(self._sets(), 1):
            if not self._retries and len(self._settled) == len(self._expanded.configurations):
                return
            wanted = list(filter(self._is_wanted, members))
            if wanted and self._rule:
                self._drawn |= {planned.id: (draw, wanted) for planned in wanted}
            yield from wanted

    def count(self, planned: PlannedEpisode, save: Callable[[], None]) -> None:
        """Called in the order of `pending`."""
        if not self._rule:
            save()
            return
        draw, members = self._drawn.pop(planned.id)
        self._retries.discard(planned.id)
        if planned is members[0]:
            new = [p for p in members if p.id not in self._listed and self._is_wanted(p)]
            self._store.extend({}, [], (episode_row(p.blank, p.case) for p in new))
            self._listed.update(p.id for p in new)
        if planned.id in self._listed:
            save()
        # A look reads the whole table, so in a long run they come at each hundredth of it.
        if planned is members[-1] and draw % max(1, draw // 100) == 0:
            self._look()

    def _look(self) -> None:
        if self._rule and len(self._settled) < len(self._expanded.configurations):
            # A failed episode that is about to be retried is no reason to give up.
            names = self._rule(table_of(self._store), not self._retries)
            self._settled |= {self._owners[name] for name in names & self._owners.keys()}

    @cached_property
    def _owners(self) -> dict[str, Configuration]:
        """The first episode of each configuration."""
        first: dict[Configuration, str] = {}
        for planned in itertools.chain.from_iterable(self._sets()):
            first.setdefault(planned.configuration, planned.id)
            if len(first) == len(self._expanded.configurations):
                break
        return {name: configuration for configuration, name in first.items()}
