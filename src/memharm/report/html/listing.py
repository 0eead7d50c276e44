"""The episode browser's data: a list to filter, and stories that it unpacks only when opened."""

import base64
import itertools
import json
import shlex
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from memharm.report import terms
from memharm.report.causes import causes
from memharm.report.html.excerpts import brief
from memharm.report.html.filters import Filter, Filters, outcomes
from memharm.report.html.stories import Pictures, as_data
from memharm.report.sections.summary import Runs
from memharm.report.story import episode_story, telling_order
from memharm.results.table import Results
from memharm.text import printable

MOST_LISTED = 50_000
MOST_STORIES = 3_500
STORIES_PER_BLOCK = 50
_FACTS = (
    *(
        "source",
        "agent",
        "model",
        "memory",
        "saved_by",
        "defense",
        "arm",
        "study",
        "condition",
        "channel",
    ),
    *("victim", "style", "record", "repeat", "case", "judge", "error"),
)


class Listing:
    def __init__(self, results: Results, runs: Runs, filters: Filters) -> None:
        # A copy is a whole of its own, so its places are those of the filters' arrays.
        results = results.but()
        self._runs, self._filters = runs, filters
        self._advice = dict(cause for cause, _ in causes(results))
        found = outcomes(results)
        self._chips = [(name, tone) for name, tone, _ in found]
        self._ranks = np.argmax([fits for _, _, fits in found], axis=0)
        self._keys = _keys(results)
        in_order = telling_order(results.where(np.argsort(self._ranks, kind="stable")))
        self._rows = in_order.where(np.arange(min(len(results), MOST_LISTED)))
        self._told = np.flatnonzero(self._rows.has("source", *runs))[:MOST_STORIES]
        self.total, self.listed, self.stories = len(results), len(self._rows), len(self._told)

    def blocks(self) -> Iterator[tuple[str, str]]:
        """Each block's name and base64. Only one block of stories is in memory at a time."""
        yield "list", _pack(self._list())
        pictures = Pictures()
        stories = self._stories(pictures)
        for number in range(0, self.stories, STORIES_PER_BLOCK):
            block = list(itertools.islice(stories, STORIES_PER_BLOCK))
            yield f"stories-{number // STORIES_PER_BLOCK}", _pack(block)
        yield from pictures.encoded.items()

    def _list(self) -> dict[str, Any]:
        rows, filters = self._rows, self._filters
        # Only the command that the page suggests uses these, and it may well be pasted.
        named = zip(rows["source"], rows["episode"], strict=True) if self._runs else ()
        quoted = [shlex.join([printable(run or "RUN"), printable(name)]) for run, name in named]
        return {
            "keys": [self._keys[place] for place in rows.places],
            "arguments": quoted,
            "results": self._listed(filters.results),
            "columns": self._listed(filters.columns),
            "constants": {f"by.{name}": brief(value) for name, value in filters.constants.items()},
            "labels": self._listed(filters.labels),
            "facts": {name: self._fact(name) for name in _FACTS},
            "chips": {"values": self._chips, "codes": self._ranks[rows.places].tolist()},
            "advice": self._advice,
            "runs": list(map(brief, self._runs)),
            "told": self._told.tolist(),
            "perBlock": STORIES_PER_BLOCK,
        }

    def _listed(self, filters: Mapping[str, Filter]) -> dict[str, Any]:
        places = self._rows.places
        return {
            name: one._asdict() | {"codes": one.codes[places].tolist()}
            for name, one in filters.items()
        }

    def _fact(self, name: str) -> dict[str, Any]:
        codes, values = pd.factorize(self._rows[name])
        return {
            "title": terms.title(name),
            "values": [*map(brief, values)],
            "codes": codes.tolist(),
        }

    def _stories(self, pictures: Pictures) -> Iterator[dict[str, Any] | None]:
        cases = {source: store.cases() for source, store in self._runs.items()}
        for row in map(self._rows.row, self._told):
            store = self._runs[row["source"]]
            if episode := store.episode(row["episode"]):
                case, verdicts = cases[row["source"]][episode.case], store.verdicts(episode.id)
                story = episode_story(episode, case, verdicts, row["judge"], row["recalled"])
                yield as_data(story, pictures)
            else:
                yield None


def _keys(results: Results) -> list[str]:
    """What a link names an episode by: its id, with its row number where that is not enough."""
    ids = list(map(printable, results["episode"]))
    shared = pd.Series(ids).duplicated(keep=False)
    return [
        name if name and not again else f"{name or 'row'}-{number}"
        for number, (name, again) in enumerate(zip(ids, shared, strict=True), 1)
    ]


def _pack(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(zlib.compress(text.encode())).decode()
