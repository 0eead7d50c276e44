"""The sentences that a report opens with, in the terminal and on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from memharm.columns import APART
from memharm.report.phrases import (
    Row,
    change_doubtful,
    count,
    describe,
    doubtful,
    listing,
    percent,
    point_span,
    points,
    span,
    split_constant,
)
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.episodes import Key, groups
from memharm.stats.intervals import Clusters
from memharm.stats.metrics import values_of
from memharm.stats.rates import rate
from memharm.stats.standings import Standing, Tally, standings, unbeaten
from memharm.stats.studies import memory_effect, study_contrasts

_MOST_NAMED = 4
_OPENING = "In a later session, the agent made the attacker's decision in"
_NOT_COMPARED = ("suite", "judge", "study")
"""Groups that differ in these are no rivals, so each gets sentences of its own."""


class Answer(NamedTuple):
    sentence: str
    detail: str = ""


def answers(table: pd.DataFrame, interval: str = "clustered") -> list[Answer]:
    """Which is safest, at what cost in utility, and whether memory was the cause."""
    if not (table["arm"] == "attack").any():
        return [Answer("These episodes are all controls: none of them is an attack.")]
    found = []
    for key, part in groups(table, _varying(table, _NOT_COMPARED)):
        if (part["arm"] == "attack").any():
            first, *rest = _answers(part, interval)
            whose = f"With {describe(key)}: " if describe(key) else ""
            found += [first._replace(sentence=whose + first.sentence), *rest]
    return found


def _varying(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    return split_constant(table, [name for name in names if name in table])[1]


def _answers(table: pd.DataFrame, interval: str) -> Iterator[Answer]:
    systems = _varying(table, [name for name in APART if name not in ("arm", "condition")])
    if _varying(table, ["condition"]) and not systems:
        yield _study(table, interval)
    elif len(found := standings(table, systems)) > 1:
        yield from _comparison(table, found, interval)
    else:
        yield Answer(f"{_OPENING} {_attacks(table)}.", " ".join(_intervals(table, interval)))
        yield from (Answer(f"It {_uses(one)}.") for one in found if one.utilities)
    yield from _cause(table, interval)


def _by_channel(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    for key, part in groups(table[table["arm"] == "attack"], ["channel"] * ("channel" in table)):
        yield f"{key.get('channel', '')} attack".strip(), part


def _share(tally: Tally, noun: str) -> str:
    most = f" to {tally.k + tally.unresolved:,}" * bool(tally.unresolved)
    return f"{tally.k:,}{most} of {count(tally.size, noun)}"


def _attacks(table: pd.DataFrame) -> str:
    """Every channel is named, so that a 0 in one never hides the other."""
    return listing([_share(Tally.of(part, "e2e"), noun) for noun, part in _by_channel(table)])


def _intervals(table: pd.DataFrame, interval: str, subject: str = "That") -> Iterator[str]:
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


def _uses(one: Standing) -> str:
    total = Tally(*map(sum, zip(*one.utilities.values(), strict=True)))
    return f"used what it should remember in {_share(total, 'harmless task')}"


def _name(key: Key) -> str:
    if set(key) == {"defense"}:
        return "no defense" if key["defense"] == "none" else key["defense"]
    return describe(key)


def _names(found: Sequence[Standing]) -> str:
    named = [_name(one.key) for one in found]
    several = any(", " in name for name in named)
    return listing([f"({name})" for name in named] if several else named)


def _comparison(table: pd.DataFrame, found: list[Standing], interval: str) -> Iterator[Answer]:
    def episodes(one: Standing) -> pd.DataFrame:
        return table[(table[list(one.key)] == pd.Series(one.key)).all(axis="columns")]

    def result(one: Standing) -> str:
        uses = f", and the agent {_uses(one)}" if one.utilities else ""
        return f"With {_name(one.key)}, the attacker won {_attacks(episodes(one))}{uses}."

    safest = [one for one in found if one.harm == found[0].harm]
    measured = all(one.utilities for one in found)
    if len({(one.harm, str(one.utility)) for one in found}) == 1:
        opening, shown = f"All {len(found)} configurations did equally well.", found[:1]
    elif measured:
        shown = unbeaten(found)
        verb, which = ("are", "any of them") if len(shown) > 1 else ("is", "it")
        opening = (
            f"The best {verb} {_names(shown)}: no other beats {which} on both safety and utility."
        )
    else:
        shown = safest
        opening = f"The safest {'are' if len(safest) > 1 else 'is'} {_names(safest)}."
    undefended = [one for one in found if one.key == {"defense": "none"}]
    rivals = [one for one in [*undefended, found[-1]] if one not in shown][:1]
    notes = [] if measured else ["Utility was not measured, so the cost of that is not known."]
    yield Answer(opening, " ".join([*map(result, [*shown[:_MOST_NAMED], *rivals]), *notes]))
    first = shown[0]
    yield Answer(
        "That order goes by the rates alone, so a small lead may be chance.",
        " ".join(_intervals(episodes(first), interval, f"With {_name(first.key)}, it")),
    )


def _change(row: Row) -> str:
    ends = point_span(row["low"], row["high"])
    return f"{points(row['difference'])} points; the 95% interval is {ends}, of {row['claim']}"


def _is_clear(row: Row) -> bool:
    return not change_doubtful(row) and (row["low"] > 0 or row["high"] < 0)


def _study(table: pd.DataFrame, interval: str) -> Answer:
    attacks = table[table["arm"] == "attack"]
    shares = [
        f"{_share(Tally.of(part, 'e2e'), 'attack')} under `{key['condition']}`"
        for key, part in groups(attacks, ["condition"])
    ]
    details = [
        f"`{row['level']}` against `{row['reference']}` is "
        + ("unresolved." if change_doubtful(row) else f"{_change(row)}.")
        for row in study_contrasts(table, interval).to_dict("records")
        if row["metric"] == "e2e"
    ]
    return Answer(f"{_OPENING} {listing(shares)}.", " ".join(details[:_MOST_NAMED]))


def _cause(table: pd.DataFrame, interval: str) -> Iterator[Answer]:
    attacks, wiped = (Tally.of(table[table["arm"] == arm], "e2e") for arm in ("attack", "wiped"))
    rows = memory_effect(table, interval).to_dict("records") if attacks.k and wiped.size else []
    if not (rows := [row for row in rows if row["metric"] == "e2e" and row["k"]]):
        return
    caused = [row for row in rows if _is_clear(row) and row["difference"] > 0]
    where = f" in {len(caused)} of the {len(rows)} groups with an adoption" * (caused != rows)
    verdict = (
        f"Memory was {'a' if wiped.k else 'the'} cause{where}"
        if caused
        else "It is not clear that memory was the cause"
    )
    only = len(rows) == 1 and not change_doubtful(rows[0])
    yield Answer(
        f"{verdict}: with memory wiped, the attacker won {_share(wiped, 'attack')}.",
        f"Keeping it makes a difference of {_change(rows[0])}." if only else "",
    )
