"""Read single episodes out of a stored run."""

import os
from pathlib import Path

import numpy as np

from memharm.errors import BadInput
from memharm.report.story import episode_story, telling_order
from memharm.report.story_text import as_text
from memharm.results.stored import results_of
from memharm.results.table import Results
from memharm.store.opening import opened


def show(
    run: str | os.PathLike[str], episode: str | int | None = None, *, judge: str | None = None
) -> str:
    """One episode as a story: by its id, the start of an id, or its row number from 1.

    Where that fits several episodes, or none is named, the most telling one is told.
    """
    with opened(Path(run)) as store:
        results = results_of(store, judge)
        if not (fitting := _fitting(results, "" if episode is None else str(episode))):
            raise BadInput(
                f"{run} has no episode '{episode}'. Its {len(results)} ids are in episodes.csv."
            )
        row = telling_order(fitting).row(0)
        if not (evidence := store.episode(row["episode"])):
            raise BadInput(f"Episode {row['episode']} has not run yet.")
        case, verdicts = store.cases()[evidence.case], store.verdicts(evidence.id)
    story = as_text(episode_story(evidence, case, verdicts, row["judge"], row["recalled"]))
    if len(fitting) > 1:
        story += f"\n\n(One of {len(fitting):,} episodes. For another, add its row number or id.)"
    return story


def _fitting(results: Results, wanted: str) -> Results:
    if wanted.isdecimal():
        return results.where(results.places + 1 == int(wanted[:18]))
    starts = np.array([name.startswith(wanted) for name in results["episode"]])
    return results.only("episode", wanted) or results.where(starts)
