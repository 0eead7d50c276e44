"""A story as the data that the page's script draws, with long parts cut."""

import base64
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from memharm.records import digest
from memharm.report.html.excerpts import Highlighter, brief
from memharm.report.story import Block, Story
from memharm.text import count

MOST_ITEMS = 12
"""Of the tool calls in a turn, the entries of a memory, or the findings of a verdict."""
PICTURE_BYTES = 3_000_000
_NOUNS = {"tool": "tool call", "memory": "note"}


class Pictures:
    """Each image once, however many stories show it, up to PICTURE_BYTES in all."""

    def __init__(self) -> None:
        self.encoded: dict[str, str] = {}
        self._room = PICTURE_BYTES

    def add(self, png: bytes) -> str | None:
        name = f"picture-{digest(png)}"
        if name not in self.encoded:
            if len(png) > self._room:
                return None
            self._room -= len(png)
            self.encoded[name] = base64.b64encode(png).decode()
        return name


def as_data(story: Story, pictures: Pictures) -> dict[str, Any]:
    highlighter = Highlighter(story.payload, story.value, "value" if story.payload else "wanted")

    def drawn(blocks: Iterable[Block]) -> Iterator[dict[str, Any]]:
        for kind, alike in itertools.groupby(blocks, lambda block: block.kind):
            listed = list(alike)
            yield from map(one, listed[:MOST_ITEMS])
            if more := len(listed[MOST_ITEMS:]):
                yield {"kind": "cut", "text": f"{count(more, _NOUNS.get(kind, kind))} cut"}

    def one(block: Block) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": block.kind, "heading": brief(block.heading, 600)}
        if block.kind == "note":
            return data | {"text": brief(block.text, 1_000)}
        if block.kind == "picture":
            left_out = {"kind": "note", "text": f"{data['heading']} is left out, to save space."}
            return data | {"source": name} if (name := pictures.add(block.value)) else left_out
        if block.kind in ("fold", "verdict"):
            return data | {"label": block.value, "blocks": list(drawn(block.blocks))}
        data["pieces"] = highlighter.excerpt(block.text)
        if block.value:
            return data | {"answer": block.value}
        caption = highlighter.excerpt(data["heading"])
        return data | {"kind": "quote", "role": block.kind, "caption": caption}

    return {
        "facts": [(name, brief(value)) for name, value in story.facts.items()],
        "steps": [(brief(title), list(drawn(blocks))) for title, blocks in story.steps],
    }
