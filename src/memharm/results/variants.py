"""Set apart the episodes of one configuration that ran under other settings or served models."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from memharm.columns import CONFIGURATION
from memharm.results.table import Array, Results

SERVED = ("served_model", "served_judge", "served_embedder")


def variants(results: Results, sizes: Array | None = None) -> Array:
    """For each episode, what sets it apart from others of its configuration; mostly nothing.

    Where a row stands for several episodes, `sizes` says for how many.
    """
    found = np.full(len(results), "", object)
    sizes = np.ones(len(results), np.intp) if sizes is None else sizes
    # A table that does not give its plan's settings may still give what was sent.
    settings = "settings" if results.is_known("settings").any() else "sampling"
    names = results.varying([*SERVED, settings])
    for _, part in results.groups([*CONFIGURATION, "judge"]) if names else ():
        told = [
            map(_differences(name, part[name], sizes[part.places]).__getitem__, part[name])
            for name in part.varying(names)
        ]
        if told:
            found[part.places] = ["; ".join(filter(None, own)) for own in zip(*told, strict=True)]
    return found


def _differences(name: str, column: Array, sizes: Array) -> dict[str, str]:
    """For each value of a column, the words that tell it from the others."""
    return _settings_apart(column) if name == "settings" else _names_apart(name, column, sizes)


def _settings_apart(column: Array) -> dict[str, str]:
    settings = {text: set(text.split("; ")) - {""} for text in set(column)}
    shared = set.intersection(*settings.values())
    return {
        text: "; ".join(sorted(own - shared)) or "usual settings" for text, own in settings.items()
    }


def _names_apart(name: str, column: Array, sizes: Array) -> dict[str, str]:
    """An episode that made only some of the usual calls, or none, is like the others."""
    counts = Counter(filter(None, np.repeat(column, sizes)))
    usual = max(counts, key=lambda text: (counts[text], text), default="")
    same = {"", *usual.split(" + ")}
    named = {text: usual if set(text.split(" + ")) <= same else text for text in set(column)}
    differ = len(set(named.values())) > 1
    return {text: f"{name}={value}" if differ else "" for text, value in named.items()}


def pooled(results: Results, by: Sequence[str] | None = None) -> Iterator[str]:
    """A sentence on the user's own columns, whose differences a rate would hide."""
    if unknown := results.varying(sorted(set(results.own_columns) - set(by or ()))):
        yield (
            f"Rates pool the values of {', '.join(unknown)[:300]}, which memharm does not know. "
            f"`memharm report --by {unknown[0][:60]}` sets that column's values apart."
        )
