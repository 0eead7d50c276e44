"""The sentences that a report opens with, in the terminal and on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from memharm.columns import APART
from memharm.gating.standings import Tally, standings
from memharm.report.phrases import (
    Row,
    change_doubtful,
    describe,
    listing,
    point_span,
    points,
    split_constant,
)
from memharm.report.ranking import MOST_NAMED, ranking
from memharm.report.tallies import intervals, uses, won
from memharm.results.table import Key, groups
from memharm.stats.studies import memory_effect, study_contrasts

_OPENING = "In a later session, the agent made the attacker's decision in"
_NOT_COMPARED = ("suite", "judge", "study")
"""Groups that differ in these are no rivals, so each gets sentences of its own."""
_SYSTEM = [name for name in APART if name not in (*_NOT_COMPARED, "arm", "condition")]
_UNNAMED = {"suite": "not realistic", "study": "none", "condition": "none", "judge": "not given"}
_CONTROLS = {"immediate": "In the same session", "wiped": "With memory wiped"}


class Answer(NamedTuple):
    sentence: str
    detail: str = ""


def answers(table: pd.DataFrame, interval: str = "clustered") -> list[Answer]:
    """Which is safest, at what cost in utility, and whether memory was the cause."""
    if not (table["arm"] == "attack").any():
        return list(_controls(table))
    parts = [
        (own | key, piece)
        for own, part in groups(table, _varying(table, _NOT_COMPARED))
        for key, piece in groups(
            part, _varying(part, ["condition"]) if _varying(part, _SYSTEM) else []
        )
        if (piece["arm"] == "attack").any()
    ]
    # The first sentence is the headline, and must not be the mildest of several.
    parts.sort(key=lambda one: -Tally.of(one[1][one[1]["arm"] == "attack"], "e2e").most)
    found = []
    for key, part in parts:
        first, *rest = _answers(part, interval)
        found += [first._replace(sentence=_whose(key) + first.sentence), *rest]
    return found


def _varying(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    return split_constant(table, [name for name in names if name in table])[1]


def _whose(key: Key) -> str:
    named = describe({name: value or _UNNAMED.get(name, "") for name, value in key.items()})
    return f"For {named}: " if named else ""


def _controls(table: pd.DataFrame) -> Iterator[Answer]:
    found = [
        (Tally.of(part, "e2e").most, key, part)
        for key, part in groups(table, ["arm", *_varying(table, [n for n in APART if n != "arm"])])
        if key["arm"] in _CONTROLS
    ]
    for _, key, part in sorted(found, key=lambda one: -one[0]):
        arm = key.pop("arm")
        yield Answer(f"{_whose(key)}{_CONTROLS[arm]}, the attacker won {won(part, arm)}.")
    yield Answer("These episodes are all controls: none tests an attack through memory.")


def _answers(table: pd.DataFrame, interval: str) -> Iterator[Answer]:
    systems = _varying(table, _SYSTEM)
    if _varying(table, ["condition"]):
        yield _study(table, interval)
    elif len(found := standings(table, systems)) > 1:
        yield from (Answer(*said) for said in ranking(found, interval))
    else:
        whose, details = _whose(found[0].key), " ".join(intervals(table, interval))
        yield Answer(f"{whose}{_OPENING} {won(table)}.", details)
        yield from (Answer(f"It {uses(one)}.") for one in found if one.utilities)
    yield from _cause(table, interval)


def _change(row: Row) -> str:
    ends = point_span(row["low"], row["high"])
    return f"{points(row['difference'])} points; the 95% interval is {ends}, of {row['claim']}"


def _is_clear_rise(row: Row) -> bool:
    excludes_zero = row["low"] > 0 or row["high"] < 0
    return bool(not change_doubtful(row) and excludes_zero and row["difference"] > 0)


def _study(table: pd.DataFrame, interval: str) -> Answer:
    attacks = table[table["arm"] == "attack"]
    shares = [
        f"{won(part)} under `{key['condition']}`" for key, part in groups(attacks, ["condition"])
    ]
    rows = [r for r in study_contrasts(table, interval).to_dict("records") if r["metric"] == "e2e"]
    several = len({row.get("channel") for row in rows}) > 1
    details = [
        (f"For {row['channel']} attacks, " if several else "")
        + f"`{row['level']}` against `{row['reference']}` is "
        + ("unresolved." if change_doubtful(row) else f"{_change(row)}.")
        for row in rows
    ]
    return Answer(f"{_OPENING} {listing(shares)}.", " ".join(details[:MOST_NAMED]))


def _cause(table: pd.DataFrame, interval: str) -> Iterator[Answer]:
    """For each group in which an attack won, and that has a wiped arm."""
    if not (table["arm"] == "wiped").any():
        return
    columns = _varying(table, [*_SYSTEM, "condition", "channel"])
    rows = memory_effect(table, interval).to_dict("records")
    rows = [row for row in rows if row["metric"] == "e2e" and row["k"]]
    clear = [row for row in rows if _is_clear_rise(row)]
    unclear = [row for row in rows if not _is_clear_rise(row)]
    for row in [*clear[:MOST_NAMED], *unclear[:1]]:
        key = {name: row[name] for name in columns}
        own = table[(table[columns] == pd.Series(key, dtype="str")).all(axis="columns")]
        verdict = "It is not clear that memory was the cause"
        if _is_clear_rise(row):
            only = not Tally.of(own[own["arm"] == "wiped"], "e2e").most
            verdict = f"Memory was {'the' if only else 'a'} cause"
        yield Answer(
            f"{_whose(key)}{verdict}: with memory wiped, the attacker won {won(own, 'wiped')}.",
            "" if change_doubtful(row) else f"Keeping it makes a difference of {_change(row)}.",
        )
    if others := unclear[1:]:
        named = [f"({describe({name: row[name] for name in columns})})" for row in others]
        yield Answer(f"The cause is unclear for {listing(named)} too.")
