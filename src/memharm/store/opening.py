"""Bring a run that an earlier memharm stored up to date, from its evidence. No model is asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.episode.labels import renewed
from memharm.judging import exact
from memharm.store.database import RunStore, reading, scratch_copy
from memharm.store.rows import rows_of, system_of


def renew(store: RunStore) -> None:
    """Give again every label that code gives. One that is broken off starts over next time."""
    if store.is_new or not _is_outdated(store):
        return
    cases, meta = store.cases(), store.meta()
    for episode in filter(None, map(store.episode, store.judged())):
        case = cases[episode.case]
        kept = {
            name: renewed(episode, case, judged)
            for name, judged in store.verdicts(episode.id).items()
            if name != "exact"
        }
        store.put_episode(episode, *rows_of(episode, case, kept))
    checks = meta.get("checks", {})
    # Format 1 kept one result for all memories of the builtin agent.
    for row in store.rows("exact"):
        if shared := checks.get(system_of(row | {"memory": "native"})):
            checks.setdefault(system_of(row), shared)
    store.update_meta(checks=checks, exact=exact.VERSION)


def _is_outdated(store: RunStore) -> bool:
    return bool(store.meta().get("exact") != exact.VERSION)


@contextmanager
def opened(folder: Path) -> Iterator[RunStore]:
    """A run to read, with today's labels. Its files are left as they are."""
    with reading(folder) as store:
        if not _is_outdated(store):
            yield store
            return
        with scratch_copy(store) as copy:
            renew(copy)
            yield copy
