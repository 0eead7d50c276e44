"""Read the earlier result that a gate compares with."""

from memharm.errors import BadInput
from memharm.gating.limits import Limit, margins_of
from memharm.results.sources import Sources, load, with_own_exposures
from memharm.results.table import Results


def load_baseline(
    baseline: Sources | None, margin: float | None, limits: list[Limit], judge: str | None
) -> tuple[Results | None, list[Limit]]:
    """The baseline's episodes, and the limits on the change from them."""
    if (baseline is None) != (margin is None):
        raise BadInput("--baseline and --margin go together, as in --baseline RUN --margin 0.05.")
    if baseline is None or margin is None:
        return None, []
    earlier = with_own_exposures(load(baseline, judge), "baseline")
    return earlier, margins_of(limits, margin, earlier)
