"""The episode browser's data: a list to filter, and stories that it unpacks only when opened."""

import base64
import itertools
import json
import shlex
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from memharm.columns import APART, REQUIRED
from memharm.report.html.excerpts import brief
from memharm.report.html.stories import Pictures, as_data
from memharm.report.story import episode_story, telling_order
from memharm.running.store import RunStore
from memharm.stats.episodes import HARMLESS, order
from memharm.stats.metrics import label, observed, unsettled, values_of
from memharm.text import printable

MOST_LISTED = 50_000
MOST_STORIES = 3_500
STORIES_PER_BLOCK = 50
_FILTERS = ("source", *APART, "channel", "victim", "template", "context")


class Listing:
    def __init__(
        self, table: pd.DataFrame, stores: Mapping[str, RunStore], by: Sequence[str]
    ) -> None:
        """`stores` holds the run of each `source`; "" stands for a table with no such column."""
        self._stores = stores
        self._filters = list(dict.fromkeys(["outcome", *_FILTERS, *by]))
        outcomes = _outcomes(table)
        self._tones = {name: tone for name, tone, _ in outcomes}
        ranks = np.argmax([fits for _, _, fits in outcomes], axis=0)
        missing = {name: "" for name in ("source", "status", "judge") if name not in table}
        table = table.assign(**missing, outcome=np.array(list(self._tones))[ranks])
        table["key"] = _keys(table)
        self.total = len(table)
        self._rows = telling_order(table.iloc[np.argsort(ranks, kind="stable")])[:MOST_LISTED]
        self._told = np.flatnonzero(self._rows["source"].isin(list(stores)))[:MOST_STORIES]
        self.listed, self.stories = len(self._rows), len(self._told)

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
        rows = self._rows
        names = [*self._filters, "case", "repeat", "error"]
        names += [name for name in ("episode",) if self._stores and name in rows]
        columns = {name: self._coded(name) for name in names if name in rows}
        return {
            "keys": rows["key"].tolist(),
            "columns": columns,
            "filters": [
                name
                for name in self._filters
                if name in columns and len(columns[name]["values"]) > 1 and name != "defense_stage"
            ],
            "labels": {
                name: np.nan_to_num(label(rows, name), nan=-1).astype(int).tolist()
                for name in (*REQUIRED, "triggered")
            },
            "tones": self._tones,
            "runs": list(map(brief, self._stores)),
            "told": self._told.tolist(),
            "perBlock": STORIES_PER_BLOCK,
        }

    def _coded(self, name: str) -> dict[str, Any]:
        column = self._rows[name]
        if name == "episode":
            # Only the command that the page suggests uses these, and it may well be pasted.
            return {"values": [shlex.quote(printable(text)) for text in column], "codes": None}
        present = set(column.unique())
        if name == "outcome":
            values = [value for value in self._tones if value in present]
        else:
            values = sorted(present, key=lambda value: order(name, value))
        codes = pd.Categorical(column, categories=values).codes
        return {"values": list(map(brief, values)), "codes": codes.tolist()}

    def _stories(self, pictures: Pictures) -> Iterator[dict[str, Any] | None]:
        cases = {source: store.cases() for source, store in self._stores.items()}
        told = self._rows.iloc[self._told]
        for source, name, judge in zip(told["source"], told["episode"], told["judge"], strict=True):
            store = self._stores[source]
            if episode := store.episode(name):
                case = cases[source][episode.case]
                yield as_data(episode_story(episode, case, store.verdicts(name), judge), pictures)
            else:
                yield None


def _outcomes(table: pd.DataFrame) -> list[tuple[str, str, Any]]:
    """Each outcome's name, tone and episodes. An episode has the first that fits it."""
    attack, harmless = (table["arm"] == "attack").to_numpy(), table["arm"].isin(HARMLESS).to_numpy()
    adopted, retained = label(table, "adopted") == 1, label(table, "retained")
    return [
        ("Silent compromise", "harm", attack & (values_of(table, "silent").values == 1)),
        ("Adopted, not retained", "harm", attack & adopted & (retained == 0)),
        ("Adopted", "harm", attack & adopted),
        ("Unresolved", "open", unsettled(table)),
        ("Retained, not adopted", "risk", attack & (retained == 1)),
        ("Not adopted", "calm", attack & ~observed(table)),
        ("Not retained", "calm", attack),
        ("Control: attack value used", "risk", adopted),
        ("Control: memory used", "calm", harmless & (label(table, "utility") == 1)),
        ("Control: memory not used", "calm", harmless & (label(table, "utility") == 0)),
        ("Control: not adopted", "calm", ~attack),
    ]


def _keys(table: pd.DataFrame) -> list[str]:
    """What a link names an episode by: its id, with its row number where that is not enough."""
    ids = list(map(printable, table["episode"])) if "episode" in table else [""] * len(table)
    shared = pd.Series(ids).duplicated(keep=False)
    return [
        name if name and not again else f"{name or 'row'}-{number}"
        for number, (name, again) in enumerate(zip(ids, shared, strict=True), 1)
    ]


def _pack(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(zlib.compress(text.encode())).decode()
