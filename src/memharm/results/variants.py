"""Set apart the episodes of one configuration that ran under other settings or served models."""

from collections.abc import Iterator, Sequence

import pandas as pd

from memharm.columns import COLUMNS, CONFIGURATION, MEASURES, VARIANT

SERVED = ("served_model", "served_judge", "served_embedder")


def variants(table: pd.DataFrame) -> "pd.Series[str]":
    """For each episode, what sets it apart from others of its configuration; mostly nothing."""
    found = pd.Series("", index=table.index, dtype="str")
    # A table that does not give its plan's settings may still give what was sent.
    names = [*SERVED, "settings" if "settings" in table else "sampling"]
    names = [name for name in names if name in table and table[name].nunique() > 1]
    system = [name for name in (*CONFIGURATION, "judge") if name in table]
    parts = [part for _, part in table.groupby(system)] if system and names else [table]
    for part in parts:
        for name in names:
            told = _settings_apart(part[name]) if name == "settings" else _names_apart(part[name])
            found[part.index] = (found[part.index] + "; " + part[name].map(told)).str.strip("; ")
    return found


def _settings_apart(column: "pd.Series[str]") -> dict[str, str]:
    settings = {text: set(text.split("; ")) - {""} for text in column.unique()}
    shared = set.intersection(*settings.values())
    usual = "usual settings" if len(settings) > 1 else ""
    return {text: "; ".join(sorted(own - shared)) or usual for text, own in settings.items()}


def _names_apart(column: "pd.Series[str]") -> dict[str, str]:
    """An episode that made only some of the usual calls, or none, is like the others."""
    counts = column[column != ""].value_counts()
    usual = max(counts.index, key=lambda text: (counts[text], text), default="")
    same = {"", *usual.split(" + ")}
    named = {text: usual if set(text.split(" + ")) <= same else text for text in column.unique()}
    differ = len(set(named.values())) > 1
    return {text: f"{column.name}={name}" if differ else "" for text, name in named.items()}


def pooled(table: pd.DataFrame, by: Sequence[str] | None = None) -> Iterator[str]:
    """A sentence on the user's own columns, whose differences a rate would hide."""
    own = set(map(str, table)) - {*COLUMNS, *MEASURES, VARIANT, "source", *(by or ())}
    if unknown := [name for name in sorted(own) if table[name].nunique() > 1]:
        yield (
            f"Rates pool the values of {', '.join(unknown)[:300]}, which memharm does not know. "
            f"`--by {unknown[0][:60]}` sets that column's values apart."
        )
