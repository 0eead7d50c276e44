"""Put the page together, and stream it out."""

import base64
import functools
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from memharm.report import phrases
from memharm.report.caveats import caveats, unresolved
from memharm.report.html import breakdowns, provenance
from memharm.report.html.differences import differences
from memharm.report.html.groups import comparable, find_groups, openings
from memharm.report.html.listing import Listing
from memharm.report.summary import MOST_BLOCKS
from memharm.report.text_tables import corrections
from memharm.running.store import RunStore, reading
from memharm.stats.episodes import prepare
from memharm.stats.judge_error import is_labelled
from memharm.stats.rates import summarize
from memharm.text import printable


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
            str(source) if len(sources) > 1 else "": stack.enter_context(reading(source))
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
    common, groups = find_groups(table, by, interval)
    attacked = [group for group in groups if not group.harmless]
    corrected = corrections(summarize(table, by, interval)) if is_labelled(table) else ()
    runs = {
        source: provenance.run_facts(store, table[table["source"] == source] if source else table)
        for source, store in stores.items()
    }
    pieces = _template().generate(
        common=common,
        groups=groups,
        comparable=list(comparable(groups)),
        few=len(groups) <= MOST_BLOCKS,
        openings=list(openings(groups)),
        caveats={"open": list(unresolved(table)), "": [*corrected, *caveats(table, interval, by)]},
        attacked=len(attacked),
        breakdowns=[breakdowns.breakdown(g, interval) for g in attacked[: breakdowns.MOST_GROUPS]],
        differences=list(differences(table, interval)),
        listing=Listing(table, stores, by),
        usage=provenance.usage(table),
        runs=runs,
    )
    # Character references keep the page intact on a stdout of any encoding.
    return (piece.encode("ascii", "xmlcharrefreplace").decode() for piece in pieces)


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style, script = _asset("style.css"), _asset("story.js") + _asset("browser.js")
    environment.globals.update(
        phrases=phrases,
        shades=breakdowns.SHADES,
        most_cells=breakdowns.MOST_CELLS,
        style=Markup(style),
        script=Markup(script),
        policy=_policy(style, script),
    )
    return environment.get_template("page.html")


def _visible(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _asset(name: str) -> str:
    """ASCII only: a browser reads no character references in a style or a script."""
    return (resources.files(__package__) / "templates" / name).read_text("ascii")


def _policy(style: str, script: str) -> str:
    def allowed(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {allowed(style)}; script-src {allowed(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    )
