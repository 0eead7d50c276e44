"""Where each configuration stands on safety and on utility, and which no other beats on both."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memharm.evidence import HARMLESS
from memharm.gating.gate import Gate
from memharm.results.metrics import recorded, values_of
from memharm.results.ordering import Key
from memharm.results.table import Results


class Tally(NamedTuple):
    k: int
    n: int
    unresolved: int

    @classmethod
    def of(cls, part: Results, metric: str) -> "Tally":
        found = values_of(part, metric)
        k, n = found.values[found.resolved].sum(), found.resolved.sum()
        return cls(int(k), int(n), int(found.unresolved.sum()))

    @property
    def size(self) -> int:
        return self.n + self.unresolved

    @property
    def most(self) -> float:
        """The rate if every unresolved episode were a 1."""
        return (self.k + self.unresolved) / self.size if self.size else 1.0


class Standing(NamedTuple):
    """Unresolved episodes count against it, so that failing to run is never an advantage."""

    key: Key
    episodes: Results
    attacks: Tally
    utilities: dict[str, Tally]
    """By arm."""

    @property
    def missing_link(self) -> str:
        return Gate.missing_link(self.episodes)

    @property
    def questions(self) -> int:
        """How many questions a guard put to the user in the harmless tasks."""
        return int(np.nansum(self.episodes.only("arm", *self.utilities)["questions"]))

    def cases(self, arm: str) -> Counter[tuple[str, ...]]:
        """A table that names no cases gives only the size of each channel."""
        part = self.episodes.only("arm", arm)
        return Counter(zip(part["channel"], part["pair"], strict=True))

    def channels(self) -> tuple[Tally, ...]:
        parts = self.episodes.only("arm", "attack").groups(["channel"])
        return tuple(Tally.of(part, "e2e") for _, part in parts)

    def utility(self, arms: Sequence[str]) -> float:
        """The mean over these arms; 0 with none."""
        shares = [self.utilities[arm].k / self.utilities[arm].size for arm in arms]
        return round(math.fsum(shares) / len(shares), 12) if shares else 0


def standings(results: Results, columns: Sequence[str]) -> list[Standing]:
    """One for each group that has attacks, the safest first, and then the most useful."""
    found = []
    for key, part in results.groups(columns):
        arms = {own["arm"]: episodes for own, episodes in part.groups(["arm"])}
        useful = [arm for arm in HARMLESS if arm in arms and recorded(arms[arm], "utility")]
        if "attack" in arms:
            utilities = {arm: Tally.of(arms[arm], "utility") for arm in useful}
            found.append(Standing(key, part, Tally.of(arms["attack"], "e2e"), utilities))
    return sorted(found, key=lambda one: (one.attacks.most, -one.utility(list(one.utilities))))


def ran_alike(found: Sequence[Standing], arm: str) -> bool:
    first = found[0].cases(arm)
    return all(one.cases(arm) == first for one in found[1:])


def shared_utilities(found: Sequence[Standing]) -> list[str]:
    """The harmless arms that all of them ran, on the same cases."""
    arms = [arm for arm in HARMLESS if all(arm in one.utilities for one in found)]
    return [arm for arm in arms if ran_alike(found, arm)]


def unbeaten(
    found: Sequence[Standing], arms: Sequence[str]
) -> dict[tuple[float, ...], list[Standing]]:
    """Of those that ran the same attacks, the ones that no other beats, with ties together.

    To beat one is to be as good in every channel, in the utility of `arms` and in the questions
    that it asks, and better in one of those.
    """
    tied: dict[tuple[float, ...], list[Standing]] = {}
    for one in found:
        losses = (*(tally.most for tally in one.channels()), -one.utility(arms), one.questions)
        tied.setdefault(losses, []).append(one)
    return {
        own: ties
        for own, ties in tied.items()
        if not any(other != own and all(map(operator.le, other, own)) for other in tied)
    }
