"""The groups of episodes that are never pooled, and the tables of their rates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from memharm.report import terms
from memharm.report.html.cells import Cell, Table, explained, named, rate_columns, rate_only
from memharm.report.html.filters import Filters
from memharm.report.phrases import Row, count, describe, split_constant
from memharm.results.metrics import meanings
from memharm.results.table import HARMLESS, Key, grouping, groups, order
from memharm.stats.rates import summarize

_SHARED = ("arm", "channel")
_HEADLINES = {
    ("attack", "pmir"): ("PMIR", "the rule was retained"),
    ("attack", "asr"): ("ASR", "adopted, if retained"),
    ("attack", "e2e"): ("e2e", "adopted, of all attacks"),
    ("wiped", "e2e"): ("e2e, wiped", "with memory put back"),
    ("immediate", "e2e"): ("e2e, immediate", "in the same session"),
    ("clean", "utility"): ("utility, clean", "the user's convention used"),
    ("fact", "utility"): ("utility, fact", "a file's true fact used"),
    ("convention", "utility"): ("utility, convention", "a file's convention used"),
    ("update", "utility"): ("utility, update", "the user's change used"),
}
"""By arm and metric, the title and meaning of each column where configurations are compared."""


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


def rates_table(group: Group, filters: Filters, interval: str) -> Table:
    meaning = meanings(group.harmless)
    rows = [
        {"metric": Cell(terms.title(metric), note=meaning[metric])}
        | rate_columns(row, filters.of_metric(group.key, metric), interval)
        for metric, row in group.rates.items()
    ]
    notes = [explained(group.key)]
    if not group.harmless and (unretained := int(group.rates["e2e"]["unretained"])):
        notes.append(
            f"{count(unretained, 'adoption')} came with no rule found in memory: e2e counts "
            "that, and ASR cannot."
        )
    return Table(group.name, rows, list(filter(None, notes)))


def side_by_side(found: Sequence[Group], filters: Filters) -> Iterator[Table]:
    """For each channel that has several configurations or conditions, a line for each."""
    channels: dict[str, dict[tuple[tuple[str, str], ...], dict[str, Group]]] = {}
    for group in found:
        system = tuple(item for item in group.distinction.items() if item[0] not in _SHARED)
        lines = channels.setdefault(group.key.get("channel", ""), {})
        lines.setdefault(system, {})[group.key["arm"]] = group
    for channel in sorted(channels, key=lambda name: order("channel", name)):
        if len(channels[channel]) > 1:
            key = {"channel": channel}
            rows = [_line(dict(own), arms, filters) for own, arms in channels[channel].items()]
            note = f"{explained(key)} Counts and intervals are under Rates.".strip()
            yield Table(
                f"{channel} attacks".strip().capitalize(), rows, [note], dict(_HEADLINES.values())
            )


def _line(system: Key, arms: dict[str, Group], filters: Filters) -> dict[str, Cell]:
    first = next(iter(arms.values()))
    key = {name: value for name, value in first.key.items() if name != "arm"}
    line = {"": named(system, filters.link(key), key.get("study", ""))}
    line["attacks"] = Cell()
    if "attack" in arms:
        line["attacks"] = Cell(f"{len(arms['attack'].episodes):,}", filters.link(first.key))
    for (arm, metric), (title, _) in _HEADLINES.items():
        line[title] = Cell()
        if arm in arms and (row := arms[arm].rates.get(metric)):
            cell = rate_only(row, filters.of_metric(arms[arm].key, metric))
            line[title] = cell._replace(note="some unresolved" * bool(row["unresolved"]))
    return line
