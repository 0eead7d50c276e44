"""A report as one self-contained page, with a list of its episodes."""

import base64
from collections.abc import Iterator, Sequence

from memharm.report.assembly import full_report
from memharm.report.html.filters import Filters
from memharm.report.html.listing import Listing
from memharm.report.html.templating import fill
from memharm.report.model import Figure, Report
from memharm.report.sections import figures
from memharm.report.sections.summary import Runs
from memharm.results.table import Results


def run_page(
    results: Results, runs: Runs, by: Sequence[str] = (), interval: str = "clustered"
) -> Iterator[str]:
    """The full report's page. `by` adds groups, and never pools the channels."""
    report = full_report(results, runs, ["channel", *by], interval)
    return page(report, results, runs, Filters(results, by))


def page(report: Report, results: Results, runs: Runs, filters: Filters) -> Iterator[str]:
    """Render a page, in pieces of ASCII. An episode with no run behind it has no story."""
    return fill(
        "page.html",
        sections=[section for section in report.sections if section.blocks],
        link=filters.link,
        svg=_svg,
        listing=Listing(results, runs, filters),
    )


def _svg(figure: Figure) -> str:
    return base64.b64encode(figures.saved(figure.draw(), "svg")).decode()
