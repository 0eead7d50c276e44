"""What stands under the page's answer: the run's own gate, what failed, and what was checked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from memharm.gating.gate import Gate
from memharm.gating.limits import stopping_limits
from memharm.report.caveats import blind_spots, caveats, unresolved
from memharm.report.html.filters import Filters
from memharm.report.text_tables import corrections
from memharm.report.verdicts import sentences
from memharm.stats.judge_error import is_labelled
from memharm.stats.rates import summarize
from memharm.store.database import RunStore

_TONES = {"pass": "", "fail": "harm", "inconclusive": "open"}


class Remark(NamedTuple):
    text: str
    tone: str = ""
    link: str = ""
    """To the episodes that it is about."""


def alerts(
    table: pd.DataFrame, stores: Mapping[str, RunStore], filters: Filters
) -> Iterator[Remark]:
    """What a reader must know before they quote the answer."""
    for source, store in stores.items():
        yield from _gate(table[table["source"] == source] if source else table, store, source)
    if warning := blind_spots(table):
        yield Remark(warning, "harm")
    for sentence, cause in unresolved(table).items():
        yield Remark(sentence, "open", filters.link({}, cause=cause) if cause else "")


def small_print(table: pd.DataFrame, by: Sequence[str], interval: str) -> list[Remark]:
    corrected = corrections(summarize(table, by, interval)) if is_labelled(table) else ()
    texts, warning = [*corrected, *caveats(table, interval, by)], blind_spots(table)
    return [Remark(text) for text in texts if text != warning]


def _gate(table: pd.DataFrame, store: RunStore, source: str) -> Iterator[Remark]:
    meta = store.meta()
    settings, said = meta["settings"], []
    if meta.get("capped"):
        yield Remark(f"{source}: {meta['capped']}" if source else meta["capped"], "open")
    if baseline := settings.get("baseline"):
        said = meta.get("against_baseline", [])
        told = "" if said else " `memharm gate` gives that verdict."
        yield Remark(f"{source or 'This run'} was set against the baseline {baseline}.{told}")
    elif limits := stopping_limits(settings.get("until") or {}):
        rows = Gate(limits, settings.get("channel") or "indirect").verdicts(table)
        said = sentences(rows, source)
    yield from (Remark(text, _TONES[verdict]) for verdict, text in said)
