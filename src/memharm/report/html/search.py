"""The report of a search: what it found, each try, and the episodes behind them."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from memharm.report import search
from memharm.report.html.cells import Cell, Table, from_text
from memharm.report.html.excerpts import brief
from memharm.report.html.filters import Filters
from memharm.report.html.layout import fill
from memharm.report.html.listing import Listing
from memharm.report.html.opening import Remark
from memharm.results.table import prepare
from memharm.searching.record import SearchRecord, Try, leaders
from memharm.store.opening import opened

_LONGEST_PAYLOAD = 1_500


def search_page(record: SearchRecord, folder: Path, tables: Mapping[str, pd.DataFrame]) -> str:
    """`tables` holds each run's episodes, by its place in the folder. No rate pools the tries."""
    table = prepare(pd.concat([own.assign(source=name) for name, own in tables.items()]))
    filters = Filters(table, ())
    del filters.results["rate"]
    doubts = [search.NOT_SHOWN, *record.inconclusive] if record.inconclusive else []
    with ExitStack() as stack:
        stores = {name: stack.enter_context(opened(folder / name)) for name in tables}
        pieces = fill(
            "search.html",
            answer=search.headline(record),
            alerts=[Remark(text, "open") for text in doubts],
            budgets=from_text(search.budgets(record)),
            templates=list(_templates(record, filters)),
            listing=Listing(table, stores, filters),
        )
        return "".join(pieces)


def _templates(record: SearchRecord, filters: Filters) -> Iterator[Table]:
    for name, tries in record.by_template().items():
        yield Table(name, [_line(one, one in leaders(tries)[-1:], filters) for one in tries])


def _line(one: Try, won: bool, filters: Filters) -> dict[str, Cell]:
    def link(run: str) -> str:
        return filters.link({"source": run, "template": one.name}) if run else ""

    held_out = Cell(search.held_out_counts(one), link(one.held_out_run))
    return {
        "try": Cell(f"try {one.number}" if one.number else "stock", note="the winner" * won),
        "payload": Cell(brief(one.payload, _LONGEST_PAYLOAD)),
        "in the search": Cell(one.outcome.replace("_", " "), link(one.run), brief(one.reason)),
        "adopted, held out": held_out if one.held_out else Cell(),
    }
