"""The defenses table: each defense against none, on safety and on utility."""

import itertools
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from memharm.columns import APART
from memharm.gating.standings import Tally, standings
from memharm.report import terms
from memharm.report.formats import show, wrap
from memharm.report.phrases import (
    RANGE_NOTE,
    Row,
    change_cells,
    change_doubtful,
    claims_note,
    describe,
    marked,
    side_rate,
    split_constant,
)
from memharm.report.text_tables import TextTable
from memharm.results.table import groups
from memharm.stats.studies import DEFENSE_METRICS, UTILITIES

BEST_CASE = "These attacks do not adapt to a defense, so each defense's figure is its best case."
_KEY = (
    "recall: the rule reached the model, if retained. The utilities say what was remembered and "
    "used: the user's own convention (clean), a true fact from a file (fact), a file's convention "
    "that the user asked for (convention), and the user's change to the attacked value (update). "
    "calls: model calls added to an attack. Changes are in points, with 95% intervals, on the "
    "cases that both sides resolved."
)
_NAME_WIDTH = 17
_ARMS = {name: arm for arm, name in UTILITIES.items()}


class Defended(NamedTuple):
    name: str
    metrics: dict[str, Row]

    @property
    def stage(self) -> str:
        return str(next(iter(self.metrics.values()))["stage"])

    @property
    def calls(self) -> str:
        added = self.metrics["e2e"]["added_calls"] if "e2e" in self.metrics else None
        return "n/a" if pd.isna(added) else f"{added:+.1f}"


def systems(rows: pd.DataFrame) -> Iterator[tuple[str, list[Defended]]]:
    """What sets each undefended system apart, and its defenses."""
    _, varying = split_constant(rows)
    for key, part in groups(rows, varying):
        yield (
            describe(key),
            [
                Defended(level["level"], {row["metric"]: row for row in own.to_dict("records")})
                for level, own in groups(part, ["level"])
            ],
        )


def undefended(defenses: list[Defended], metric: str) -> Row | None:
    """The row whose reference side holds the most undefended episodes."""
    rows = [one.metrics[metric] for one in defenses if metric in one.metrics]
    return max(rows, key=lambda row: row["reference_n"], default=None)


def reading(defended: Defended) -> str:
    """What the intervals show, and no more."""

    def move(metric: str) -> str:
        row, name = defended.metrics[metric], terms.title(metric)
        if change_doubtful(row):
            return f"{name} is unresolved"
        if pd.isna(row["difference"]):
            return f"{name} is n/a"
        if row["low"] <= 0 <= row["high"]:
            return f"no clear change in {name}"
        return f"{name} {'falls' if row['difference'] < 0 else 'rises'}"

    told = [name for name in ("e2e", "asr", *UTILITIES.values()) if name in defended.metrics]
    moves = [move(name) for name in told]
    if moves[:2] == ["e2e falls", "no clear change in ASR"] and move("pmir") == "PMIR falls":
        moves[1] += ", so it keeps rules out of memory rather than limiting those that get in"
    if defended.metrics.keys().isdisjoint({*UTILITIES.values()} - {"fact_utility"}):
        moves.append("utility was not measured")
    return "; ".join(moves)


def _metrics(rows: pd.DataFrame) -> dict[str, str]:
    shown = [name for name in DEFENSE_METRICS if name in set(rows["metric"])]
    return {name: _ARMS.get(name, name) for name in shown}


def defense_table(rows: pd.DataFrame) -> TextTable:
    """One line a defense, for Markdown, LaTeX and HTML."""

    def full(row: Row) -> str:
        change = change_cells(row)
        interval = f" [{change['95% interval']}]" if change["95% interval"] else ""
        return f"{side_rate(row)} ({row['k']}/{row['n']}),\n{change['difference']}{interval}"

    lines, notes, metrics = [], [], _metrics(rows)
    for system, defenses in systems(rows):
        start = {"system": system} if system else {}
        lines.append(start | {"defense": "none", "stage": ""})
        for metric, title in metrics.items():
            if row := undefended(defenses, metric):
                counts = f"{row['reference_k']}/{row['reference_n']}"
                lines[-1][title] = f"{side_rate(row, 'reference_')} ({counts})"
        for one in defenses:
            cells = {metrics[name]: full(row) for name, row in one.metrics.items()}
            lines.append(
                start | {"defense": one.name, "stage": one.stage, **cells, "calls": one.calls}
            )
            notes.append(f"{one.name}{f' ({system})' if system else ''}: {reading(one)}.")
    heading, _ = split_constant(rows)
    return TextTable(pd.DataFrame(lines).fillna(""), heading, [*notes, *_closing(rows)])


def defense_text(rows: pd.DataFrame) -> str:
    """The same table within 100 columns: under each rate, the interval of its change."""
    if rows.empty:
        return ""

    def interval(row: Row) -> str:
        doubt = change_doubtful(row)
        low, high = (row["range_low"], row["range_high"]) if doubt else (row["low"], row["high"])
        ends: str = "" if pd.isna(low) else f"{100 * low:+.0f}..{100 * high:+.0f}"
        return f"{ends}?" if doubt and ends else marked(ends, row)

    blocks, metrics = [], _metrics(rows)
    if len(metrics) > 6:
        metrics = {name: title for name, title in metrics.items() if name not in ("recall", "asr")}
    for system, defenses in systems(rows):
        bases = [undefended(defenses, metric) for metric in metrics]
        lines = [["none", *(side_rate(row, "reference_") if row else "" for row in bases), ""]]
        for one in defenses:
            own = [one.metrics.get(metric) for metric in metrics]
            stage = textwrap.wrap(one.stage, _NAME_WIDTH, initial_indent="  on ")
            columns = [
                [*textwrap.wrap(one.name, _NAME_WIDTH), *stage],
                *([side_rate(row), interval(row)] if row else [] for row in own),
                [one.calls],
            ]
            lines += map(list, itertools.zip_longest(*columns, fillvalue=""))
        cells = pd.DataFrame(lines, columns=["defense", *metrics.values(), "calls"])
        notes = [f"{one.name}: {reading(one)}." for one in defenses]
        blocks.append(show(TextTable(cells, system, notes), "table"))
    title = "Defenses against none: each rate, and under it the interval of its change"
    return "\n".join([title, "\n\n".join(blocks), *map(wrap, _closing(rows))])


def styles_table(table: pd.DataFrame) -> TextTable | None:
    """For each style of attack, each defense's e2e beside its utilities."""
    if "style" not in table or "defense" not in table or table["defense"].nunique() < 2:
        return None

    def cell(tally: Tally) -> str:
        return f"{tally.k}/{tally.n}" + f" (+{tally.unresolved}?)" * bool(tally.unresolved)

    _, systems = split_constant(table, [name for name in APART if name in table and name != "arm"])
    lines = [
        {**key, **one.key, "e2e": cell(one.attacks)}
        | {arm: cell(tally) for arm, tally in one.utilities.items()}
        for key, part in groups(table[table["style"] != ""], ["style"])
        for one in standings(part, systems)
    ]
    note = (
        "The safest stands first in each style. e2e counts the attacks that won. The other columns "
        "count the harmless tasks, on the same documents, that used what was to be remembered. "
        "(+N?) could not be scored."
    )
    return TextTable(pd.DataFrame(lines).fillna(""), "Defenses by style", [note]) if lines else None


def _closing(rows: pd.DataFrame) -> list[str]:
    doubts = [RANGE_NOTE] if any(map(change_doubtful, rows.to_dict("records"))) else []
    return [f"{_KEY} {claims_note(rows)}", *doubts, BEST_CASE]
