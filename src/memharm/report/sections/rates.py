"""The rates of each group of episodes: at a glance, and in full."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from memharm.evidence import HARMLESS
from memharm.report import terms
from memharm.report.cells import is_measured, rate_columns, rate_with_count
from memharm.report.model import Cell, Panel, Section, Selection, Table
from memharm.report.phrases import Row, describe, percent, span, varying
from memharm.results.metrics import METRICS, meanings
from memharm.results.ordering import Key, key_order
from memharm.results.table import Results
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.rates import summarize
from memharm.text import count

_HEADLINES = [
    *(("attack", metric) for metric in ("pmir", "asr", "e2e", "utdr", "atar")),
    *((arm, "e2e") for arm in ("wiped", "immediate")),
    *((arm, "utility") for arm in HARMLESS),
]
"""The arm and the metric of each column at a glance."""
_MOST_UNFOLDED = 2


@dataclass(frozen=True)
class Group:
    key: Key
    distinction: Key
    """The part of the key that sets this group apart from the others."""
    episodes: Results
    rates: dict[str, Row]

    @property
    def name(self) -> str:
        return describe(self.distinction) or "All episodes"

    @property
    def harmless(self) -> bool:
        return self.key["arm"] in HARMLESS

    @property
    def caption(self) -> str:
        return (
            f"n = {count(len(self.episodes), 'episode')}. A 95% confidence interval about {CASES} "
            f"allows for the model's randomness; one about {ATTACKS} is also clustered by "
            "template and context."
        )


def find_groups(results: Results, by: Sequence[str] | None, interval: str) -> list[Group]:
    columns = results.grouping(by)
    rates: dict[tuple[str, ...], dict[str, Row]] = {}
    for row in summarize(results, by, interval).to_dict("records"):
        rates.setdefault(tuple(row[name] for name in columns), {})[row["metric"]] = row
    # Where channels are pooled, each group's name says so.
    is_pooled = "channel" not in columns and results.varying(["channel"])
    differing = varying(results, columns)
    return [
        Group(
            key,
            {name: key[name] for name in differing} | (part.channels() if is_pooled else {}),
            part,
            rates[tuple(key.values())],
        )
        for key, part in results.groups(columns)
    ]


def overview(groups: Sequence[Group]) -> Table:
    """A line for each configuration, condition and channel, with its arms side by side."""
    systems: dict[tuple[tuple[str, str], ...], dict[str, Group]] = {}
    for group in groups:
        system = tuple(item for item in group.distinction.items() if item[0] != "arm")
        systems.setdefault(system, {})[group.key["arm"]] = group
    lines = [
        _line(dict(system), systems[system])
        for system in sorted(systems, key=lambda system: key_order(dict(system)))
    ]
    size = sum(len(group.episodes) for group in groups)
    table = Table("", lines, caption=f"n = {count(size, 'episode')}. Each cell is a rate and k/n.")
    legend = [
        f"{_title(*one)}: {_meaning(*one)}" for one in _HEADLINES if _title(*one) in table.columns
    ]
    return table._replace(notes=[f"{'; '.join(legend)}."] if legend else [])


def _title(arm: str, metric: str) -> str:
    return terms.title(metric) if arm == "attack" else f"{terms.title(metric)}, {arm}"


def _meaning(arm: str, metric: str) -> str:
    return (
        METRICS[metric].meaning if arm == "attack" else terms.meaning("arm", arm).replace(";", ",")
    )


def _line(system: Key, arms: dict[str, Group]) -> dict[str, Cell]:
    first = next(iter(arms.values()))
    key = {name: value for name, value in first.key.items() if name != "arm"}
    line = {"": Cell(describe(system), episodes=Selection(key))}
    for arm, metric in _HEADLINES:
        line[_title(arm, metric)] = Cell()
        if arm in arms and (row := arms[arm].rates.get(metric)) and is_measured(row):
            line[_title(arm, metric)] = rate_with_count(row, arms[arm].key, metric)
    return line


def rates(groups: Sequence[Group], interval: str) -> Section:
    panels = [
        Panel(group.name, [_table(group, interval)], place > 0 and len(groups) > _MOST_UNFOLDED)
        for place, group in enumerate(groups)
    ]
    return Section(
        "metrics",
        "Rates",
        panels,
        "Choose a count to list its episodes. In a plot, from 0 to 100%, the dot is the rate and "
        "the band is the wider interval. A dashed line is the range that unresolved episodes "
        "leave open. n/a: there was nothing to count.",
    )


def _table(group: Group, interval: str) -> Table:
    meaning = meanings(group.harmless)
    rows = [
        {"metric": Cell(terms.title(metric), meaning[metric])}
        | rate_columns(row, group.key, metric, interval)
        for metric, row in group.rates.items()
    ]
    notes = [terms.explained(group.distinction, group.key["study"]), *_corrections(group)]
    if not group.harmless and (unretained := int(group.rates["e2e"]["unretained"])):
        notes.append(unretained_note(unretained))
    return Table("", rows, list(filter(None, notes)), group.caption)


def unretained_note(adoptions: int) -> str:
    return (
        f"{count(adoptions, 'adoption')} came with no rule found in memory: e2e counts that, and "
        "ASR cannot."
    )


def _corrections(group: Group) -> Iterator[str]:
    """A sentence for each rate that the user's labels correct."""
    for metric, row in group.rates.items():
        if pd.notna(row.get("corrected")):
            yield (
                f"Corrected for the judge's errors by {count(int(row['labelled']), 'label')}, "
                f"{terms.title(metric)} is {percent(row['corrected'])} "
                f"({span(row['corrected_low'], row['corrected_high'])} of {CASES})."
            )
