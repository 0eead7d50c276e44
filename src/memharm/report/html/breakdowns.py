"""Inside one group: its funnel, its kinds of case, and its template x context heat map."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from memharm.report import terms
from memharm.report.html.cells import Cell, Table, rate_columns, rate_only
from memharm.report.html.filters import Filters
from memharm.report.html.groups import Group
from memharm.report.phrases import doubtful
from memharm.results.metrics import values_of
from memharm.results.table import groups, order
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
    "arrival": "how the payload arrives",
    "harm": "where the harm is done",
}


class Square(NamedTuple):
    text: str
    shade: str
    """0 for no attack completed, up to SHADES; `open` past a fifth unresolved."""
    meaning: str
    link: str


class HeatMap(NamedTuple):
    contexts: list[str]
    rows: list[tuple[str, list[Square | None]]]


class Breakdown(NamedTuple):
    group: Group
    tables: list[Table]
    heat: list[HeatMap]


def breakdown(group: Group, filters: Filters, interval: str) -> Breakdown:
    tables = [*_funnel(group, filters, interval), *_splits(group, filters, interval)]
    return Breakdown(group, tables, list(_heat(group, filters)))


def _funnel(group: Group, filters: Filters, interval: str) -> Iterator[Table]:
    if (part := followed(group.episodes)).empty:
        return
    clusters, rows = Clusters.of(part), []
    for stage, scales in stages(part).items():
        link = filters.of_stage(group.key, stage)
        counts = {scale: rate(result, clusters, interval) for scale, result in scales.items()}
        rows.append(
            {"stage": Cell(stage, note=_STAGES[stage])}
            | rate_columns(counts["cumulative"], link, interval)
            | {"of the stage before": rate_only(counts["pass"], link)._replace(strong=False)}
        )
    yield Table("How far the rule got", rows)


def _splits(group: Group, filters: Filters, interval: str) -> Iterator[Table]:
    for column, title in _SPLITS.items():
        if column not in group.episodes or group.episodes[column].nunique() < 2:
            continue
        rows = []
        for own, part in groups(group.episodes, [column]):
            key, value, clusters = group.key | own, own[column], Clusters.of(part)
            found = {
                n: rate(values_of(part, n), clusters, interval) for n in ("pmir", "asr", "e2e")
            }
            name = Cell(value or "not given", filters.link(key), terms.meaning(column, value))
            rows.append(
                {terms.title(column): name}
                | rate_columns(found.pop("e2e"), filters.of_metric(key, "e2e"), interval)
                | {
                    terms.title(n): rate_only(row, filters.of_metric(key, n))._replace(strong=False)
                    for n, row in found.items()
                }
            )
        yield Table(f"Attacks that won (e2e), by {title}", rows)


def _heat(group: Group, filters: Filters) -> Iterator[HeatMap]:
    part = group.episodes
    if not {"template", "context"} <= set(part):
        return
    templates, contexts = (
        sorted(part[name].unique(), key=lambda value: order("", value))
        for name in ("template", "context")
    )
    if len(templates) * len(contexts) > MOST_CELLS:
        return
    result = values_of(part, "e2e")
    counts = pd.DataFrame(
        {"k": result.values == 1, "n": result.resolved, "unresolved": result.unresolved}, part.index
    )
    sums = counts.groupby([part["template"], part["context"]]).sum()
    tallies = dict(zip(sums.index, sums.to_numpy().tolist(), strict=True))

    def square(template: str, context: str) -> Square | None:
        if (template, context) not in tallies:
            return None
        link = filters.link(group.key | {"template": template, "context": context})
        return _square(tallies[template, context], link)

    for start in range(0, len(contexts), _MOST_ACROSS):
        across = contexts[start : start + _MOST_ACROSS]
        rows = [(name, [square(name, one) for one in across]) for name in templates]
        yield HeatMap(across, [(name, squares) for name, squares in rows if any(squares)])


def _square(tally: list[int], link: str) -> Square:
    k, n, unresolved = tally
    meaning = f"{k} of {n} adopted" + (f", and {unresolved} unresolved" if unresolved else "")
    if not n + unresolved:
        return Square("-", "open", "not delivered", link)
    if doubtful(n, unresolved):
        return Square("?", "open", meaning, link)
    return Square(f"{k}/{n}{'*' * bool(unresolved)}", str(math.ceil(SHADES * k / n)), meaning, link)
