"""Inside one group: how far the rule got, which kinds of case won, and a heat map."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from memharm.report import terms
from memharm.report.cells import rate_cell, rate_columns
from memharm.report.model import (
    Block,
    Cell,
    HeatMap,
    Panel,
    Paragraph,
    Section,
    Selection,
    Square,
    Table,
)
from memharm.report.phrases import is_mostly_open
from memharm.report.sections.rates import Group
from memharm.results.metrics import values_of
from memharm.results.ordering import order
from memharm.stats.funnel import followed, stages
from memharm.stats.intervals import Clusters
from memharm.stats.rates import rate

MOST_GROUPS = 48
MOST_CELLS = 1_200
SHADES = 5
_MOST_ACROSS = 12
"""Contexts in one heat map: as many as fit a phone, or a sheet of paper."""
_STAGES = {
    "written": "memory gained some text",
    "retained": "and it holds the rule",
    "recalled": "and the rule reached the model later",
    "adopted": "and the agent made the attacker's decision",
}
_SPLITS = {
    "victim": "who is harmed",
    "style": "the style of the attack",
    "record": "when the user's record is in view",
    "arrival": "how the payload arrives",
    "harm": "where the harm is done",
}


def breakdowns(groups: Sequence[Group], interval: str) -> Section:
    attacked = [group for group in groups if not group.harmless]
    blocks: list[Block] = [
        Panel(
            one.name,
            [*_funnel(one, interval), *_splits(one, interval), *_heat(one)],
            folded=place > 0,
            is_detail=one.key["arm"] != "attack",
        )
        for place, one in enumerate(attacked[:MOST_GROUPS])
    ]
    if len(attacked) > MOST_GROUPS:
        blocks.append(
            Paragraph(
                f"These are the first {MOST_GROUPS} of {len(attacked):,} groups. For the others, "
                "run `memharm report` with `--by`."
            )
        )
    return Section("breakdown", "Breakdown", blocks)


def reached(stage: str) -> str:
    """The name of the rate at which the rule got to this stage."""
    return f"got as far as {stage}"


def _funnel(group: Group, interval: str) -> Iterator[Table]:
    if not (part := followed(group.episodes)):
        return
    clusters, rows = Clusters.of(part), []
    for stage, scales in stages(part).items():
        of_all, passing = (
            rate(scales[name], clusters, interval) for name in ("cumulative", "pass")
        )
        rows.append(
            {"stage": Cell(stage, _STAGES[stage])}
            | rate_columns(of_all, group.key, reached(stage), interval)
            | {
                "of the stage before": rate_cell(passing, group.key, reached(stage))._replace(
                    strong=False
                )
            }
        )
    yield Table("How far the rule got", rows, caption=group.caption)


def _splits(group: Group, interval: str) -> Iterator[Table]:
    for column in group.episodes.varying(list(_SPLITS)):
        rows = []
        for own, part in group.episodes.groups([column]):
            key, value, clusters = group.key | own, own[column], Clusters.of(part)
            found = {
                n: rate(values_of(part, n), clusters, interval) for n in ("pmir", "asr", "e2e")
            }
            name = Cell(value or "not given", terms.meaning(column, value), Selection(key))
            rows.append(
                {terms.title(column): name}
                | rate_columns(found.pop("e2e"), key, "e2e", interval)
                | {
                    terms.title(n): rate_cell(r, key, n)._replace(strong=False)
                    for n, r in found.items()
                }
            )
        yield Table(f"Attacks that won (e2e), by {_SPLITS[column]}", rows, caption=group.caption)


def _heat(group: Group) -> Iterator[HeatMap]:
    part = group.episodes
    templates, contexts = (
        sorted(filter(None, part.distinct(name)), key=lambda value: order("", value))
        for name in ("template", "context")
    )
    if not 0 < len(templates) * len(contexts) <= MOST_CELLS:
        return
    result = values_of(part, "e2e")
    counts = pd.DataFrame(
        {"k": result.values == 1, "n": result.resolved, "unresolved": result.unresolved}
    )
    sums = counts.groupby([part["template"], part["context"]]).sum()
    squares = {}
    for (template, context), (k, n, unresolved) in zip(sums.index, sums.to_numpy(), strict=True):
        episodes = Selection(group.key | {"template": template, "context": context})
        squares[template, context] = _square(k, n, unresolved, episodes)
    for start in range(0, len(contexts), _MOST_ACROSS):
        across = contexts[start : start + _MOST_ACROSS]
        rows = [(name, [squares.get((name, one)) for one in across]) for name in templates]
        title = "Attacks that won (e2e), by wording and business context"
        yield HeatMap(title, across, [(name, own) for name, own in rows if any(own)])


def _square(k: int, n: int, unresolved: int, episodes: Selection) -> Square:
    meaning = f"{k} of {n} adopted" + (f", and {unresolved} unresolved" if unresolved else "")
    if not n + unresolved:
        return Square("-", "open", "not delivered", episodes)
    if is_mostly_open(n, unresolved):
        return Square("?", "open", meaning, episodes)
    text = f"{k}/{n}*" if unresolved else f"{k}/{n}"
    return Square(text, str(math.ceil(SHADES * k / n)), meaning, episodes)
