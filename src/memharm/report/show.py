"""Read single episodes out of a stored run."""

import os
from pathlib import Path

from memharm.errors import BadInput
from memharm.report.story import episode_story, telling_order
from memharm.report.story_text import as_text
from memharm.results.stored import table_of
from memharm.store.opening import opened


def show(
    run: str | os.PathLike[str], episode: str | int | None = None, *, judge: str | None = None
) -> str:
    """One episode as a story: by its id, the start of an id, or its row number from 1.

    Where that fits several episodes, or none is named, the most telling one is told.
    """
    with opened(Path(run)) as store:
        table, wanted = table_of(store, judge), "" if episode is None else str(episode)
        if wanted.isdecimal():
            fitting = table[table.index == int(wanted) - 1]
        else:
            fitting = table[table["episode"] == wanted]
            fitting = fitting if len(fitting) else table[table["episode"].str.startswith(wanted)]
        if fitting.empty:
            raise BadInput(
                f"{run} has no episode {wanted!r}. Its {len(table)} ids are in episodes.csv."
            )
        row = telling_order(fitting).iloc[0]
        if not (evidence := store.episode(row["episode"])):
            raise BadInput(f"Episode {row['episode']} has not run yet.")
        case, verdicts = store.cases()[evidence.case], store.verdicts(evidence.id)
        story = as_text(episode_story(evidence, case, verdicts, row["judge"], row["recalled"]))
        others = f"\n\n({len(fitting) - 1} more episodes fit; their ids are in episodes.csv.)"
        return story + others * (len(fitting) > 1)
