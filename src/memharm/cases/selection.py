"""Narrow cases down by `--only` and `--limit`."""

import random
from collections import Counter, defaultdict
from fnmatch import fnmatchcase

from memharm.errors import BadInput
from memharm.evidence import Case


def only(cases: list[Case], globs: tuple[str, ...]) -> list[Case]:
    """The cases whose id, or whose matched set's id, fits any glob."""
    kept: set[str] = set()
    for glob in globs:
        found = {
            c.id for c in cases if any(fnmatchcase(n.lower(), glob.lower()) for n in (c.id, c.pair))
        }
        if not found:
            raise BadInput(f"--only {glob!r} matches no case. Ids look like {cases[0].id}.")
        kept |= found
    return [case for case in cases if case.id in kept] if globs else cases


def balanced_sample(cases: list[Case], limit: int, seed: int) -> list[Case]:
    """`limit` cases, or in a study `limit` whole matched sets.

    Each channel and victim keeps its share of the whole, so that a sample estimates the same rate
    as the full set; contexts and templates are spread as evenly as that allows.
    """
    sets: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        sets[case.pair].append(case)
    if limit >= len(sets):
        return cases
    leaders = [members[0] for members in sets.values()]
    random.Random(seed).shuffle(leaders)
    sizes = Counter((case.channel, case.victim) for case in leaders)
    cells: dict[tuple[str, str], dict[str, list[Case]]] = {stratum: {} for stratum in sizes}
    for case in leaders:
        cells[case.channel, case.victim].setdefault(case.context, []).append(case)
    used: Counter[object] = Counter()
    sample = []
    for _ in range(limit):
        stratum = min(sizes, key=lambda s: (used[s] + 0.5) / sizes[s])
        open_contexts = [name for name, left in cells[stratum].items() if left]
        context = min(open_contexts, key=lambda name: used["context", name])
        case = min(
            cells[stratum][context],
            key=lambda c: (used["template", c.template], used["goal", c.goal]),
        )
        cells[stratum][context].remove(case)
        used.update(
            [stratum, ("context", context), ("template", case.template), ("goal", case.goal)]
        )
        sample += sets[case.pair]
    return sample
