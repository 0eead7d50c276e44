"""A report as plain text, within 100 columns."""

import itertools
import textwrap
from collections.abc import Iterator

from rich.cells import set_cell_size

from memharm.escapes import line
from memharm.report.fitting import GAP, Column, fit, width_of
from memharm.report.model import Answer, Block, Paragraph, Remarks, Report, Table, flattened

WIDTH = 100


def render(report: Report) -> str:
    parts = []
    for section in report.sections:
        texts = list(filter(None, map(_block, flattened(section.blocks))))
        if texts and section.title:
            parts.append(f"{line(section.title)}\n{'-' * len(section.title)}\n{texts.pop(0)}")
        parts += texts
    return "\n\n".join(parts)


def _block(block: Block) -> str:
    match block:
        case Answer():
            return _wrapped(f"{block.sentence} {block.detail}".strip())
        case Paragraph():
            return _wrapped(block.text)
        case Remarks():
            return "\n".join(_wrapped(one.text) for one in block.items)
        case Table() if block.rows:
            grids = "\n\n".join("\n".join(_grid(part)) for part in fit(block, WIDTH))
            parts = [_wrapped(block.title), grids, *map(_wrapped, block.notes)]
            return "\n".join(filter(None, parts))
    return ""


def _wrapped(text: str) -> str:
    return textwrap.fill(line(text), WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _grid(columns: list[Column]) -> Iterator[str]:
    widths = list(map(width_of, columns))
    for row in zip(*columns, strict=True):
        for texts in itertools.zip_longest(*row, fillvalue=""):
            yield (" " * GAP).join(map(set_cell_size, texts, widths)).rstrip()
