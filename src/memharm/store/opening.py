"""Open a stored run in today's format, with today's labels."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.spec.run_spec import RunSpec
from memharm.store import migration
from memharm.store.database import FORMAT_VERSION, RunStore
from memharm.store.files import reading, writing
from memharm.store.labelling import has_stale_labels, relabel
from memharm.store.state import RunState


@contextmanager
def opened(folder: Path) -> Iterator[RunStore]:
    """Open a run to read. Its files are left as they are."""
    with reading(folder) as store:
        if store.format == FORMAT_VERSION and not has_stale_labels(store):
            yield store
            return
        with store.scratch_copy() as copy:
            if store.format < FORMAT_VERSION:
                migration.make_readable(copy)
            else:
                relabel(copy)
            yield copy


@contextmanager
def opened_to_write(
    folder: Path, create: bool = False, copy_of: Path | None = None
) -> Iterator[RunStore]:
    """Open a run as its only writer. With `copy_of`, a new run starts as a copy of that one."""
    with writing(folder, create) as store:
        if copy_of and store.is_new:
            with reading(copy_of) as other:
                store.replace_with(other)
        if not store.is_new and store.format < FORMAT_VERSION:
            migration.migrate(store)
        if not store.is_new and has_stale_labels(store):
            relabel(store)
        yield store


def description(store: RunStore, with_cases: bool = True) -> tuple[RunSpec, RunState]:
    """A run's specification and state, in whichever format it is stored."""
    if store.format < FORMAT_VERSION:
        return migration.description(store, with_cases)
    return store.spec(with_cases), store.state
