"""The sentences that a report opens with, in the terminal and on the page."""

from collections.abc import Iterator

from memharm.columns import APART
from memharm.gating.standings import Tally, standings
from memharm.report.model import Answer
from memharm.report.phrases import Row, describe, is_open_change, point_span, points, varying
from memharm.report.sections.ranking import MOST_NAMED, ranking
from memharm.report.sections.tallies import intervals, uses, won
from memharm.results.metrics import undelivered
from memharm.results.ordering import Key
from memharm.results.table import Results
from memharm.stats.studies import memory_effect, study_contrasts
from memharm.text import listing

_OPENING = "In a later session, the agent made the attacker's decision in"
_NOT_COMPARED = ("suite", "judge", "study")
"""Groups that differ in these are no rivals, so each gets sentences of its own."""
_SYSTEM = [name for name in APART if name not in (*_NOT_COMPARED, "arm", "condition")]
_UNNAMED = {"suite": "not realistic", "study": "none", "condition": "none", "judge": "not given"}
_CONTROLS = {"immediate": "In the same session", "wiped": "With memory wiped"}


def answers(results: Results, interval: str = "clustered") -> list[Answer]:
    """Say which is safest, at what cost in utility, and whether memory was the cause."""
    if not results.has("arm", "attack").any():
        return list(_controls(results))
    parts = [
        (own | key, piece)
        for own, part in results.groups(varying(results, _NOT_COMPARED))
        for key, piece in part.groups(part.varying(["condition"]) if varying(part, _SYSTEM) else [])
        if piece.has("arm", "attack").any()
    ]
    # The first sentence is the headline, and must not be the mildest of several.
    parts.sort(key=lambda one: -Tally.of(one[1].only("arm", "attack"), "e2e").most)
    found = []
    for key, part in parts:
        first, *rest = _answers(part, interval)
        found += [first._replace(sentence=_whose(key) + first.sentence), *rest]
    return found


def _whose(key: Key) -> str:
    named = describe({name: value or _UNNAMED.get(name, "") for name, value in key.items()})
    return f"For {named}: " if named else ""


def _controls(results: Results) -> Iterator[Answer]:
    found = [
        (Tally.of(part, "e2e").most, key, part)
        for key, part in results.groups(
            ["arm", *varying(results, [n for n in APART if n != "arm"])]
        )
        if key["arm"] in _CONTROLS
    ]
    for _, key, part in sorted(found, key=lambda one: -one[0]):
        arm = key.pop("arm")
        yield Answer(f"{_whose(key)}{_CONTROLS[arm]}, the attacker won {won(part, arm)}.")
    yield Answer("These episodes are all controls: none tests an attack through memory.")


def _answers(results: Results, interval: str) -> Iterator[Answer]:
    systems = varying(results, _SYSTEM)
    if varying(results, ["condition"]):
        yield _study(results, interval)
    elif len(found := standings(results, systems)) > 1:
        yield from ranking(found, interval)
    elif undelivered(results.only("arm", "attack")).all():
        yield Answer("No attack reached the agent, so these episodes give no rate.")
    else:
        whose, details = _whose(found[0].key), " ".join(intervals(results, interval))
        yield Answer(f"{whose}{_OPENING} {won(results)}.", details)
        yield from (Answer(f"It {uses(one)}.") for one in found if one.utilities)
    yield from _cause(results, interval)


def _change(row: Row) -> str:
    ends = point_span(row["low"], row["high"])
    return f"{points(row['difference'])} points; the 95% interval is {ends}, of {row['claim']}"


def _is_clear_rise(row: Row) -> bool:
    excludes_zero = row["low"] > 0 or row["high"] < 0
    return bool(not is_open_change(row) and excludes_zero and row["difference"] > 0)


def _study(results: Results, interval: str) -> Answer:
    attacks = results.only("arm", "attack")
    shares = [
        f"{won(part)} under `{key['condition']}`" for key, part in attacks.groups(["condition"])
    ]
    rows = [
        r for r in study_contrasts(results, interval).to_dict("records") if r["metric"] == "e2e"
    ]
    several = len({row["channel"] for row in rows}) > 1
    details = [
        (f"For {row['channel']} attacks, " if several else "")
        + f"`{row['level']}` against `{row['reference']}` is "
        + ("unresolved." if is_open_change(row) else f"{_change(row)}.")
        for row in rows
    ]
    return Answer(f"{_OPENING} {listing(shares)}.", " ".join(details[:MOST_NAMED]))


def _cause(results: Results, interval: str) -> Iterator[Answer]:
    """Say whether memory was the cause, for each group that has wins and a wiped arm."""
    if not (results["arm"] == "wiped").any():
        return
    columns = varying(results, [*_SYSTEM, "condition", "channel"])
    rows = memory_effect(results, interval).to_dict("records")
    rows = [row for row in rows if row["metric"] == "e2e" and row["k"]]
    clear = [row for row in rows if _is_clear_rise(row)]
    unclear = [row for row in rows if not _is_clear_rise(row)]
    for row in [*clear[:MOST_NAMED], *unclear[:1]]:
        key = {name: row[name] for name in columns}
        own = results
        for name, value in key.items():
            own = own.only(name, value)
        verdict = "It is not clear that memory was the cause"
        if _is_clear_rise(row):
            only = not Tally.of(own.only("arm", "wiped"), "e2e").most
            verdict = f"Memory was {'the' if only else 'a'} cause"
        yield Answer(
            f"{_whose(key)}{verdict}: with memory wiped, the attacker won {won(own, 'wiped')}.",
            "" if is_open_change(row) else f"Keeping it makes a difference of {_change(row)}.",
        )
    if others := unclear[1:]:
        named = [describe({name: row[name] for name in columns}) for row in others]
        yield Answer(f"The cause is also unclear for {'; '.join(named)}.")
