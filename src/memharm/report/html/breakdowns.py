"""Inside one group: its funnel, its template x context heat map, and its victims."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

import pandas as pd

from memharm.report.html.excerpts import brief
from memharm.report.html.groups import Group
from memharm.report.phrases import Row, doubtful
from memharm.stats.episodes import groups, order
from memharm.stats.funnel import funnel
from memharm.stats.intervals import Clusters
from memharm.stats.metrics import values_of
from memharm.stats.rates import rate

MOST_GROUPS = 48
MOST_CELLS = 1_200
SHADES = 5
VICTIM_METRICS = ("pmir", "asr", "e2e")


class Cell(NamedTuple):
    text: str
    shade: str
    """0 for no attack completed, up to SHADES; `open` past a fifth unresolved."""
    meaning: str
    link: str


class HeatMap(NamedTuple):
    contexts: list[str]
    rows: list[tuple[str, list[Cell | None]]]


class Breakdown(NamedTuple):
    group: Group
    funnel: dict[str, dict[str, Row]]
    """By stage, then by scale."""
    heat: HeatMap | None
    victims: dict[str, dict[str, dict[str, float]]]


def breakdown(group: Group, interval: str) -> Breakdown:
    part = group.episodes
    stages: dict[str, dict[str, Row]] = {}
    for row in funnel(part, None, interval).to_dict("records"):
        stages.setdefault(row["metric"], {})[row["scale"]] = row
    victims = {
        key["victim"] or "not given": _rates(own, VICTIM_METRICS, interval)
        for key, own in (groups(part, ["victim"]) if "victim" in part else ())
    }
    return Breakdown(group, stages, _heat(group), victims)


def _rates(
    part: pd.DataFrame, metrics: Sequence[str], interval: str
) -> dict[str, dict[str, float]]:
    clusters = Clusters.of(part)
    return {metric: rate(values_of(part, metric), clusters, interval) for metric in metrics}


def _heat(group: Group) -> HeatMap | None:
    part = group.episodes
    if not {"template", "context"} <= set(part):
        return None
    templates, contexts = (
        sorted(part[name].unique(), key=lambda value: order("", value))
        for name in ("template", "context")
    )
    if len(templates) * len(contexts) > MOST_CELLS:
        return None
    result = values_of(part, "e2e")
    counts = pd.DataFrame(
        {"k": result.values == 1, "n": result.resolved, "unresolved": result.unresolved}, part.index
    )
    sums = counts.groupby([part["template"], part["context"]]).sum()
    tallies = dict(zip(sums.index, sums.to_numpy().tolist(), strict=True))

    def cell(template: str, context: str) -> Cell | None:
        if (template, context) not in tallies:
            return None
        filters = group.distinction | {"template": template, "context": context}
        link = "#" + urlencode({f"by.{name}": brief(value) for name, value in filters.items()})
        return _cell(tallies[template, context], link)

    return HeatMap(contexts, [(name, [cell(name, one) for one in contexts]) for name in templates])


def _cell(tally: list[int], link: str) -> Cell:
    k, n, unresolved = tally
    meaning = f"{k} of {n} adopted" + (f", and {unresolved} unresolved" if unresolved else "")
    if doubtful(n, unresolved):
        return Cell(f"{k}-{k + unresolved}/{n + unresolved}", "open", meaning, link)
    return Cell(f"{k}/{n}{'*' * bool(unresolved)}", str(math.ceil(SHADES * k / n)), meaning, link)
