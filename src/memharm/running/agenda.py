"""Which of a plan's episodes are still to run, where a run can grow and can stop early.

A run that may stop early lists a case in its store only when the case comes to count. So an
episode that was skipped is in no table, and the table does not depend on what was in flight.
"""

import itertools
from collections.abc import Callable, Iterator

import pandas as pd

from memharm.episode.sequence import PlannedEpisode
from memharm.errors import BadInput
from memharm.evidence import Configuration
from memharm.running.expansion import ExpandedPlan
from memharm.running.store import Row, RunStore
from memharm.running.table import episode_row, table_of

Settled = Callable[[pd.DataFrame], set[str]]
"""From the table so far, the episodes of each configuration that needs no more."""


class Agenda:
    def __init__(self, expanded: ExpandedPlan, store: RunStore, settled: Settled | None) -> None:
        self._expanded, self._store, self._rule = expanded, store, settled
        self._listed = set() if store.is_new else set(store.names())
        self.done = self._listed - set(
            store.unfinished(expanded.options.judge) if self._listed else ()
        )
        self._settled: set[Configuration] = set()
        self._drawn: dict[str, tuple[int, list[PlannedEpisode]]] = {}
        if self._listed:
            self._look()

    def require_same_systems(self) -> None:
        """Before a run gains episodes. A product's default version moves with memharm's."""
        if self._listed - {planned.id for planned in self._expanded.episodes()}:
            raise BadInput(
                f"{self._store.folder} holds a run of another agent version, so it cannot grow. "
                "Name that version, or use another --out."
            )

    def _sets(self) -> Iterator[list[PlannedEpisode]]:
        for _, members in itertools.groupby(self._expanded.episodes(), lambda p: p.case.pair):
            yield list(members)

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
            wanted = list(filter(self._is_wanted, members))
            if wanted and self._rule:
                self._drawn[members[0].case.pair] = draw, wanted
            yield from wanted

    def count(self, planned: PlannedEpisode, save: Callable[[], None]) -> None:
        """Called in the order of `pending`."""
        if not self._rule:
            save()
            return
        draw, members = self._drawn[planned.case.pair]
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
        if self._rule:
            names = self._rule(table_of(self._store))
            self._settled |= {p.configuration for p in next(self._sets()) if p.id in names}
