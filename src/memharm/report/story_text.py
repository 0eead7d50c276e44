"""A story in plain text, with nothing cut."""

import textwrap
from collections.abc import Iterable, Iterator

from memharm.report.story import Block, Story
from memharm.text import printable


def as_text(story: Story) -> str:
    lines = [story.title, " ".join(f"{name}: {value}." for name, value in story.facts.items())]
    for number, (title, blocks) in enumerate(story.steps, 1):
        lines += [f"\n{number}. {title}", *_lines(blocks, "  ")]
    return printable("\n".join(lines))


def _lines(blocks: Iterable[Block], indent: str) -> Iterator[str]:
    for block in blocks:
        heading, quoted = block.heading, block.kind not in ("note", "picture", "fold", "verdict")
        if block.kind == "verdict":
            heading += f" = {'unresolved' if block.value is None else block.value}"
        elif block.kind == "finding":
            heading, quoted = f"{block.value}: {heading}", bool(block.text)
        yield indent + " ".join((heading or block.text).split())
        if quoted:
            # Every line is marked, so that no text can pass for the story's own.
            text = printable(block.text).strip() or "(nothing)"
            yield textwrap.indent(text, f"{indent}  | ", lambda line: True)
        yield from _lines(block.blocks, f"{indent}  ")
