"""Counts of attacks that won, in words."""

from collections.abc import Iterator

import pandas as pd

from memharm.gating.standings import Standing, Tally
from memharm.report.phrases import count, doubtful, listing, percent, span
from memharm.results.metrics import values_of
from memharm.results.table import groups
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.intervals import Clusters
from memharm.stats.rates import rate


def _by_channel(table: pd.DataFrame, arm: str = "attack") -> Iterator[tuple[str, pd.DataFrame]]:
    for key, part in groups(table[table["arm"] == arm], ["channel"] * ("channel" in table)):
        yield f"{key.get('channel', '')} attack".strip(), part


def _share(tally: Tally, noun: str) -> str:
    most = f" to {tally.k + tally.unresolved:,}" * bool(tally.unresolved)
    return f"{tally.k:,}{most} of {count(tally.size, noun)}"


def won(table: pd.DataFrame, arm: str = "attack") -> str:
    """Every channel is named, so that a 0 in one never hides the other."""
    return listing([_share(Tally.of(part, "e2e"), noun) for noun, part in _by_channel(table, arm)])


def intervals(table: pd.DataFrame, interval: str, subject: str = "That") -> Iterator[str]:
    for noun, part in _by_channel(table):
        row = rate(values_of(part, "e2e"), Clusters.of(part), interval)
        if not doubtful(row["n"], row["unresolved"]):
            ends = f"{span(row['low'], row['high'])} of {row['claim']}"
            if row["claim"] == ATTACKS:
                ends = f"{span(row['catalog_low'], row['catalog_high'])} of {CASES}, and {ends}"
            among = " resolved" * bool(row["unresolved"])
            share = percent(row["rate"])
            yield f"{subject} is {share} of the{among} {noun}s; the 95% interval is {ends}."
    if unresolved := Tally.of(table[table["arm"] == "attack"], "e2e").unresolved:
        yield f"The range allows for {count(unresolved, 'attack')} that could not be scored."


def uses(one: Standing) -> str:
    total = Tally(*map(sum, zip(*one.utilities.values(), strict=True)))
    return f"used what it should remember in {_share(total, 'harmless task')}"
