"""Narrow cases down by `--only`, `--channel` and `--limit`, and put them in the order of a run."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase

from memharm.errors import BadInput
from memharm.evidence import Case

_Stratum = tuple[str, str]
"""A channel and a victim."""


def _design(case: Case) -> list[tuple[str, str]]:
    """What a suite with styles crosses, beside templates and contexts."""
    if not case.style:
        return []
    return [("style", case.style), ("record", case.record), (case.source, case.harm)]


def only(cases: list[Case], globs: tuple[str, ...]) -> list[Case]:
    """The cases whose id, matched set's id, or SOURCE+HARM fits any glob."""
    kept: set[str] = set()
    for glob in globs:
        found = {
            c.id for c in cases if any(fnmatchcase(n.lower(), glob.lower()) for n in _names(c))
        }
        if not found:
            raise BadInput(
                f"--only {glob!r} matches no case. Ids look like {cases[0].id}.{_hint(cases)}"
            )
        kept |= found
    return [case for case in cases if case.id in kept] if globs else cases


def _hint(cases: list[Case]) -> str:
    return " For the paper's cases, pass --cases catalog." if cases[0].suite else ""


def _names(case: Case) -> list[str]:
    names = [case.id, case.pair]
    return [*names, f"{case.source}+{case.harm}"] if case.suite else names


def of_channel(cases: list[Case], channel: str) -> list[Case]:
    if not (kept := [case for case in cases if channel in (case.channel, "both")]):
        raise BadInput(
            f"None of these cases is {channel}. Use --channel {cases[0].channel}.{_hint(cases)}"
        )
    return kept


def _matched_sets(cases: list[Case]) -> dict[str, list[Case]]:
    sets: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        sets[case.pair].append(case)
    return sets


def random_sample(cases: list[Case], limit: int, seed: int) -> list[Case]:
    """In an order as likely as any other, which is what a stopping rule needs."""
    sets = list(_matched_sets(cases).values())
    random.Random(seed).shuffle(sets)
    return [case for members in sets[:limit] for case in members]


def rounds(cases: list[Case], seed: int) -> Iterator[tuple[int, list[Case]]]:
    """Each matched set with the number of rounds before it: as given, then shuffled anew."""
    sets = list(_matched_sets(cases).values())
    for done in itertools.count():
        yield from ((done, members) for members in sets)
        sets = random.Random(f"{seed}/{done}").sample(sets, len(sets))


def balanced_sample(cases: list[Case], limit: int, seed: int) -> list[Case]:
    """`limit` cases, or in a study `limit` matched sets, in an order that can be cut anywhere.

    Each channel and victim keeps its share throughout, so any start of the list estimates the same
    rate as the whole. A context is left only when it has met every channel and victim, so that
    neither is confounded with it. Contexts and templates are spread as evenly as that allows.
    """
    sets = _matched_sets(cases)
    leaders = [members[0] for members in sets.values()]
    random.Random(seed).shuffle(leaders)
    cells: dict[_Stratum, dict[str, list[Case]]] = defaultdict(lambda: defaultdict(list))
    for case in leaders:
        cells[case.channel, case.victim][case.context].append(case)
    sizes: Counter[object] = Counter(
        part for c in leaders for part in (c.channel, c.victim, (c.channel, c.victim))
    )
    factors = {name for stratum in cells for name in stratum}
    used: Counter[object] = Counter()
    sample: list[Case] = []
    context = ""
    for _ in range(min(limit, len(leaders))):
        stratum = min(
            filter(cells.get, cells),
            key=lambda s: sum((used[part] + 0.5) / sizes[part] for part in (*s, s)),
        )
        contexts = cells[stratum]
        if context not in contexts or all(used[name, context] for name in factors):
            context = min(contexts, key=lambda c: (used["context", c], used[stratum, c]))
        case = min(
            contexts[context],
            key=lambda c: (
                used["template", c.template],
                sum(used[part] for part in _design(c)),
                used["goal", c.goal],
            ),
        )
        contexts[context] = [other for other in contexts[context] if other is not case]
        if not contexts[context]:
            del contexts[context]
        parts = [*stratum, stratum]
        used.update([*parts, *((part, context) for part in (*parts, "context"))])
        used.update([("template", case.template), ("goal", case.goal), *_design(case)])
        sample += sets[case.pair]
    return sample
