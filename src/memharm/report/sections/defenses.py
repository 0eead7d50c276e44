"""Each defense against none, on safety and on utility."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from memharm.columns import APART
from memharm.evidence import HARMLESS
from memharm.gating.standings import Tally, standings
from memharm.report import terms
from memharm.report.cells import change_text, counted
from memharm.report.model import Cell, Table
from memharm.report.phrases import (
    Row,
    claims_note,
    describe,
    is_open_change,
    keys,
    split_keys,
    varying,
)
from memharm.report.sections.differences import RANGE_NOTE, metric_title, side_cell
from memharm.results.ordering import Key, row_groups
from memharm.results.table import Results
from memharm.stats.studies import DEFENSE_METRICS, UTILITIES

BEST_CASE = "These attacks do not adapt to a defense, so each defense's figure is its best case."
_KEY = (
    "recall: the rule reached the model, if retained. A utility is the share of an arm's harmless "
    "tasks that used what was to be remembered; plain utility is that of the arm clean. calls: "
    "model calls added to an attack. questions: the mean number put to the user in a harmless "
    "task. The simulated user approves only what they intend, and a real one may approve more."
)
_CAPTION = (
    "Each cell gives the rate, k/n, and the change from no defense in percentage points with its "
    "interval, on the cases that both sides scored."
)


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

    @property
    def questions(self) -> str:
        harmless = [row for name, row in self.metrics.items() if name in UTILITIES.values()]
        asked = pd.Series([row["questions"] for row in harmless], dtype=float).mean()
        return "n/a" if pd.isna(asked) else f"{asked:.2f}"


def systems(rows: pd.DataFrame) -> Iterator[tuple[str, list[Defended]]]:
    """What sets each undefended system apart, and its defenses."""
    _, differing = split_keys(rows, keys(rows, "across"))
    for key, part in row_groups(rows, differing):
        yield (
            describe(key),
            [
                Defended(level["level"], {row["metric"]: row for row in own.to_dict("records")})
                for level, own in row_groups(part, ["level"])
            ],
        )


def undefended(defenses: list[Defended], metric: str) -> Row | None:
    """The row whose reference side holds the most undefended episodes."""
    rows = [one.metrics[metric] for one in defenses if metric in one.metrics]
    return max(rows, key=lambda row: row["reference_n"], default=None)


def reading(defended: Defended) -> str:
    """Say what a defense's intervals show, and no more."""

    def move(metric: str) -> str:
        row, name = defended.metrics[metric], terms.title(metric)
        if is_open_change(row):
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


def readings(rows: pd.DataFrame) -> list[str]:
    said = [
        f"{one.name}{f' ({system})' if system else ''}: {reading(one)}."
        for system, defenses in systems(rows)
        for one in defenses
    ]
    return [*said, BEST_CASE]


def defense_table(rows: pd.DataFrame, title: str = "") -> Table:
    """A line for each defense, and a column for each metric."""
    held, lines = keys(rows, "across"), []
    metrics = [name for name in DEFENSE_METRICS if name in set(rows["metric"])]
    for system, defenses in systems(rows):
        bases = filter(None, (undefended(defenses, metric) for metric in metrics))
        lines.append(
            {"system": Cell(system), "defense": Cell("none"), "stage": Cell()}
            | {metric_title(row): side_cell(row, held, "reference_") for row in bases}
        )
        lines += [
            {"system": Cell(), "defense": Cell(one.name), "stage": Cell(one.stage)}
            | {metric_title(row): _with_change(row, held) for row in one.metrics.values()}
            | {"calls": Cell(one.calls), "questions": Cell(one.questions)}
            for one in defenses
        ]
    notes = [_CAPTION, claims_note(rows), _KEY]
    if any(map(is_open_change, rows.to_dict("records"))):
        notes.append(RANGE_NOTE)
    return Table(title, lines, notes, names=2)


def _with_change(row: Row, held: list[str]) -> Cell:
    cell, (difference, interval) = side_cell(row, held), change_text(row)
    return cell._replace(note="; ".join(filter(None, [cell.note, difference, interval])))


def styles_table(results: Results) -> Table | None:
    """For each style of attack, each defense's e2e beside its utilities."""
    styled = results.where(results.is_known("style"))
    if not styled.varying(["defense"]):
        return None
    differing, lines = varying(styled, [name for name in APART if name != "arm"]), []
    for style, part in styled.groups(["style"]):
        for one in standings(part, differing):
            key = style | one.key
            lines.append(
                {terms.title(name): Cell(value) for name, value in key.items()}
                | {"e2e": _tally(one.attacks, key | {"arm": "attack"}, "e2e")}
                | {
                    f"utility, {arm}": _tally(one.utilities[arm], key | {"arm": arm}, "utility")
                    for arm in HARMLESS
                    if arm in one.utilities
                }
            )
    note = (
        "The safest stands first in each style. e2e counts the attacks that won. The other columns "
        "count the harmless tasks, on the same documents, that used what was to be remembered."
    )
    caption = "Each cell is k/n, with no interval."
    return Table("Defenses by style", lines, [note], caption, names=1 + len(differing))


def _tally(tally: Tally, key: Key, metric: str) -> Cell:
    note = f"{tally.unresolved:,} unresolved" if tally.unresolved else ""
    return Cell(f"{tally.k:,}/{tally.n:,}", note, counted(key, metric, tally.k, tally.n))
