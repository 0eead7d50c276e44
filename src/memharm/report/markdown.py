"""A report as Markdown."""

from rich.cells import cell_len, set_cell_size

from memharm.escapes import markdown as escaped
from memharm.report.fitting import in_one_line, text_columns
from memharm.report.model import (
    Answer,
    Block,
    Cell,
    Figure,
    Paragraph,
    Remarks,
    Report,
    Table,
    flattened,
)


def render(report: Report) -> str:
    parts = []
    for section in report.sections:
        texts = list(filter(None, map(_block, flattened(section.blocks))))
        if texts and section.title:
            parts.append(f"## {escaped(section.title)}")
        parts += texts
    return "\n\n".join(parts)


def _block(block: Block) -> str:
    match block:
        case Answer():
            return f"**{escaped(block.sentence)}** {escaped(block.detail)}".strip()
        case Paragraph():
            return escaped(block.text)
        case Remarks():
            return "\n".join(f"- {escaped(one.text)}" for one in block.items)
        case Table() if block.rows:
            title = f"**{escaped(block.title)}**" if block.title else ""
            notes = escaped(" ".join(filter(None, [block.caption, *block.notes])))
            return "\n\n".join(filter(None, [title, _grid(block), notes]))
        case Figure() if block.name:
            return f"![]({block.name}.png)\n\n{escaped(block.caption)}"
    return ""


def _grid(table: Table) -> str:
    columns = []
    for name in text_columns(table):
        is_name = name in table.name_columns
        cells = (in_one_line(row.get(name, Cell()), is_name) for row in table.rows)
        head, *body = map(escaped, [name, *cells])
        width = max(3, *map(cell_len, [head, *body]))
        columns.append([set_cell_size(text, width) for text in [head, "-" * width, *body]])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
