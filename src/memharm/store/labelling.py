"""Derive a stored run's labels from its evidence again. No model is asked."""

from memharm.episode.labels import renewed
from memharm.judging import exact
from memharm.store.database import RunStore
from memharm.store.rows import rows_of


def has_stale_labels(store: RunStore) -> bool:
    return store.state.labels_version != exact.VERSION


def relabel(store: RunStore) -> None:
    """Give again every label that code gives. If it is broken off, it starts over next time."""
    store.update_state(labels_version="")
    cases, checks = store.cases(), store.state.checks
    for episode in filter(None, map(store.episode, store.judged())):
        case = cases[episode.case]
        kept = {
            name: renewed(episode, case, judged)
            for name, judged in store.verdicts(episode.id).items()
            if name != "exact"
        }
        store.put_episode(episode, *rows_of(episode, case, kept, checks.of(episode.configuration)))
    store.update_state(labels_version=exact.VERSION)
