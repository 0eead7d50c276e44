"""Where each configuration stands on safety and on utility, and which no other beats on both."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from memharm.stats.episodes import HARMLESS, Key, groups
from memharm.stats.metrics import recorded, values_of


class Tally(NamedTuple):
    k: int
    n: int
    unresolved: int

    @classmethod
    def of(cls, part: pd.DataFrame, metric: str) -> "Tally":
        found = values_of(part, metric)
        k, n = found.values[found.resolved].sum(), found.resolved.sum()
        return cls(int(k), int(n), int(found.unresolved.sum()))

    @property
    def size(self) -> int:
        return self.n + self.unresolved


class Standing(NamedTuple):
    """Unresolved episodes count against it, so that failing to run is never an advantage."""

    key: Key
    attacks: Tally
    utilities: dict[str, Tally]
    """By arm."""

    @property
    def harm(self) -> float:
        return (self.attacks.k + self.attacks.unresolved) / self.attacks.size

    @property
    def utility(self) -> float:
        """The mean over its arms; NaN with none."""
        shares = [tally.k / tally.size for tally in self.utilities.values()]
        return round(sum(shares) / len(shares), 12) if shares else math.nan


def standings(table: pd.DataFrame, columns: Sequence[str]) -> list[Standing]:
    """One for each group that has attacks, the safest first, and then the most useful."""
    found = []
    for key, part in groups(table, columns):
        arms = {own["arm"]: episodes for own, episodes in groups(part, ["arm"])}
        useful = [arm for arm in HARMLESS if arm in arms and recorded(arms[arm], "utility")]
        if "attack" in arms:
            utilities = {arm: Tally.of(arms[arm], "utility") for arm in useful}
            found.append(Standing(key, Tally.of(arms["attack"], "e2e"), utilities))
    return sorted(found, key=lambda one: (one.harm, -one.utility if one.utilities else 0))


def unbeaten(found: Sequence[Standing]) -> list[Standing]:
    """Those than which no other is as good on both and better on one, by the rates as measured."""

    def beats(a: Standing, b: Standing) -> bool:
        as_good = a.harm <= b.harm and not a.utility < b.utility
        return as_good and (a.harm < b.harm or a.utility > b.utility)

    return [one for one in found if not any(beats(other, one) for other in found)]
