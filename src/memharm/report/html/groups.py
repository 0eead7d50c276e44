"""The groups of episodes that are never pooled, each with its rates, and the opening sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from memharm.report.phrases import Row, count, describe, doubtful, rate_cells, span, split_constant
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.episodes import HARMLESS, Key, grouping, groups, order
from memharm.stats.metrics import meanings
from memharm.stats.rates import summarize


@dataclass(frozen=True)
class Group:
    key: Key
    distinction: Key
    """The part of the key that sets this group apart from the others."""
    episodes: pd.DataFrame
    rates: dict[str, Row]

    @property
    def name(self) -> str:
        return describe(self.distinction) or "All episodes"

    @property
    def harmless(self) -> bool:
        return self.key["arm"] in HARMLESS

    @property
    def meanings(self) -> dict[str, str]:
        return meanings(self.harmless)

    @property
    def unretained(self) -> int:
        return 0 if self.harmless else int(self.rates["e2e"]["unretained"])


def find_groups(table: pd.DataFrame, by: Sequence[str], interval: str) -> tuple[str, list[Group]]:
    """What all episodes have in common, and their groups."""
    columns = grouping(table, by)
    found = list(groups(table, columns))
    keys = pd.DataFrame([key for key, _ in found])
    common, varying = split_constant(keys, [name for name in columns if name != "defense_stage"])
    rows = summarize(table, by, interval).to_dict("records")
    rates: dict[tuple[str, ...], dict[str, Row]] = {}
    for row in rows:
        rates.setdefault(tuple(row[name] for name in columns), {})[row["metric"]] = row
    return common, [
        Group(key, {name: key[name] for name in varying}, part, rates[tuple(key.values())])
        for key, part in found
    ]


def comparable(found: list[Group]) -> Iterator[tuple[str, list[Group]]]:
    """For each arm and channel, its groups, named by what else sets them apart."""
    shelves: dict[tuple[tuple[str, str], ...], list[Group]] = {}
    for group in found:
        shared = {name: group.key[name] for name in ("arm", "channel") if name in group.key}
        rest = {name: value for name, value in group.distinction.items() if name not in shared}
        shelves.setdefault(tuple(shared.items()), []).append(replace(group, distinction=rest))
    for shelf in sorted(shelves, key=lambda items: [order(*item) for item in items]):
        yield describe(dict(shelf)), shelves[shelf]


def openings(found: list[Group]) -> Iterator[tuple[str, str]]:
    """For each channel, a sentence on its most harmed group, and one on how sure that is."""
    attacks = [group for group in found if group.key["arm"] == "attack"]
    if not attacks:
        yield "These episodes are all controls: none of them is an attack.", ""
    channels = {group.key.get("channel", "") for group in attacks}
    opening = "In a later session, the agent made the attacker's decision in"
    for channel in sorted(channels, key=lambda name: order("channel", name)):
        peers = [group for group in attacks if group.key.get("channel", "") == channel]
        worst = max(peers, key=lambda group: group.rates["e2e"]["range_high"])
        row = worst.rates["e2e"]
        yield _sentence(opening, row, f"{channel} attack".strip()), _qualifier(worst, peers)
        if row["n"]:
            opening = "It did so in"


def _sentence(opening: str, row: Row, noun: str) -> str:
    k, n, unresolved = (int(row[name]) for name in ("k", "n", "unresolved"))
    if not n:
        return f"There is no result for {count(unresolved, noun)}: none could be resolved."
    if unresolved:
        return f"{opening} {k:,} to {k + unresolved:,} of {count(n + unresolved, noun)}."
    return f"{opening} {k:,} of {count(n, noun)}."


def _qualifier(worst: Group, peers: list[Group]) -> str:
    row = worst.rates["e2e"]
    cells, parts = rate_cells(row), []
    if not doubtful(row["n"], row["unresolved"]):
        among = " of those resolved" if row["unresolved"] else ""
        ends = f"{span(row['low'], row['high'])} of {row['claim']}"
        if row["claim"] == ATTACKS:
            ends = f"{span(row['catalog_low'], row['catalog_high'])} of {CASES}, and {ends}"
        parts.append(f"That is {cells['rate']}{among}, with a 95% interval of {ends}.")
    if row["unresolved"] and row["n"]:
        parts.append(f"The range allows for {count(row['unresolved'], 'unresolved episode')}.")
    if len(peers) > 1:
        own = {k: v for k, v in worst.distinction.items() if any(p.key[k] != v for p in peers)}
        doubt = any(peer.rates["e2e"]["unresolved"] for peer in peers)
        counted = ", with unresolved episodes counted against each" if doubt else ""
        name = describe(own) or "the episodes outside any study"
        parts.append(f"This is for {name}; of {len(peers)} groups, none is higher{counted}.")
    return " ".join(parts)
