"""Put the report of one or more runs together, and stream it out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from memharm.report.answers import answers
from memharm.report.html import breakdowns, opening, provenance
from memharm.report.html.cells import explained
from memharm.report.html.differences import differences
from memharm.report.html.filters import Filters
from memharm.report.html.groups import find_groups, rates_table, side_by_side
from memharm.report.html.layout import fill
from memharm.report.html.listing import Listing
from memharm.results.table import groups, prepare
from memharm.store.database import RunStore
from memharm.store.opening import opened


def write_page(episodes: pd.DataFrame, store: RunStore, path: Path) -> None:
    """The report of one run."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(_page(episodes, {"": store}))


def page_of(
    episodes: pd.DataFrame, sources: Sequence[Path], by: Sequence[str] | None, interval: str
) -> Iterator[str]:
    """The report of episodes that were loaded from run folders and tables, in pieces."""
    with ExitStack() as stack:
        stores = {
            str(source) if len(sources) > 1 else "": stack.enter_context(opened(source))
            for source in sources
            if source.is_dir()
        }
        yield from _page(episodes, stores, by, interval)


def _page(
    episodes: pd.DataFrame,
    stores: Mapping[str, RunStore],
    by: Sequence[str] | None = None,
    interval: str = "clustered",
) -> Iterator[str]:
    """The page, in pieces of ASCII. `by` adds groups, and never pools the channels.

    `stores` holds the run behind each value of the `source` column, or under "" if there is no
    such column. Episodes with no run behind them are listed without a story.
    """
    table = prepare(episodes)
    by = [*(["channel"] if "channel" in table else []), *(by or ())]
    common, found = find_groups(table, by, interval)
    filters = Filters(table, by)
    attacked = [group for group in found if not group.harmless]
    runs = {
        source: provenance.run_facts(store, table[table["source"] == source] if source else table)
        for source, store in stores.items()
    }
    channels = [key for key, _ in groups(table, ["channel"] * ("channel" in table))]
    return fill(
        "run.html",
        common=common,
        answers=answers(table, interval),
        channels=" ".join(map(explained, channels)),
        alerts=list(opening.alerts(table, stores, filters)),
        small_print=opening.small_print(table, by, interval),
        compared=list(side_by_side(found, filters)),
        differences=list(differences(table, interval)),
        rates=[rates_table(group, filters, interval) for group in found],
        attacked=len(attacked),
        breakdowns=[
            breakdowns.breakdown(group, filters, interval)
            for group in attacked[: breakdowns.MOST_GROUPS]
        ],
        shades=breakdowns.SHADES,
        most_cells=breakdowns.MOST_CELLS,
        listing=Listing(table, stores, filters),
        usage=provenance.usage(table),
        runs=runs,
    )
