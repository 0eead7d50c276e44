"""A report as LaTeX, which needs the packages booktabs and graphicx."""

from collections.abc import Iterator

from memharm.escapes import latex as escaped
from memharm.report.fitting import Lines, fit
from memharm.report.model import Answer, Block, Figure, Paragraph, Remarks, Report, Table, flattened

_WIDTH = 118
"""Characters of small type that fit the text of an article."""
_LINES_A_PAGE = 36
_MOST_WAITING = 12
"""LaTeX stops when too many tables and figures wait for a place."""
_NO_WIDER_THAN_THE_LINE = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=25mm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\begin{document}"""


def render(report: Report) -> str:
    parts, waiting = [], 0
    for section in report.sections:
        texts = [text for block in flattened(section.blocks) for text in _block(block) if text]
        if texts and section.title:
            if waiting:
                # Or the last section's tables would float past this heading.
                parts.append(r"\clearpage")
                waiting = 0
            parts.append(rf"\section*{{{escaped(section.title)}}}")
        for text in texts:
            parts.append(text)
            waiting += text.endswith((r"\end{table}", r"\end{figure}"))
            if waiting == _MOST_WAITING:
                parts.append(r"\clearpage")
                waiting = 0
    return "\n\n".join(parts)


def document(report: Report) -> str:
    return "\n\n".join([_PREAMBLE, render(report), r"\end{document}"])


def _block(block: Block) -> Iterator[str]:
    match block:
        case Answer():
            yield rf"\textbf{{{escaped(block.sentence)}}} {escaped(block.detail)}"
        case Paragraph():
            yield escaped(block.text)
        case Remarks():
            yield from (escaped(one.text) for one in block.items)
        case Table() if block.rows:
            yield from _table(block)
        case Figure() if block.name:
            picture = rf"\includegraphics[width=3.3in]{{{block.name}.pdf}}"
            yield _float(
                "figure", [f"{_NO_WIDER_THAN_THE_LINE}{{{picture}}}", _caption(block.caption)]
            )


def _table(table: Table) -> Iterator[str]:
    """A float for each part that fits a page. The notes stand under the last."""
    pages = []
    for columns in fit(table, _WIDTH):
        head, *body_rows = (list(row) for row in zip(*columns, strict=True))
        pages += [(head, page) for page in _pages(body_rows)]
    for number, (head, rows) in enumerate(pages, 1):
        title = table.title if len(pages) == 1 else f"{table.title} ({number} of {len(pages)})"
        caption = " ".join(filter(None, [title and f"{title.rstrip('.:')}.", table.caption]))
        body = [
            _caption(caption),
            r"\small",
            f"{_NO_WIDER_THAN_THE_LINE}{{%",
            _tabular(head, rows) + "}",
        ]
        if table.notes and number == len(pages):
            notes = escaped(" ".join(table.notes))
            body.append(rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {notes}}}")
        yield _float("table", body)


def _pages(rows: list[list[Lines]]) -> Iterator[list[list[Lines]]]:
    """Split the rows by height. One with no name stays with the row above."""
    start, height = 0, 0
    for place, row in enumerate(rows):
        own = max(map(len, row))
        if height and height + own > _LINES_A_PAGE and (row[0] or height > 1.2 * _LINES_A_PAGE):
            yield rows[start:place]
            start, height = place, 0
        height += own
    yield rows[start:]


def _float(kind: str, body: list[str]) -> str:
    return "\n".join(
        filter(None, [rf"\begin{{{kind}}}[!htbp]", r"\centering", *body, rf"\end{{{kind}}}"])
    )


def _caption(text: str) -> str:
    return rf"\caption{{{escaped(text)}}}\smallskip" if text else ""


def _tabular(head: list[Lines], rows: list[list[Lines]]) -> str:
    is_tall = any(len(lines) > 1 for row in rows for lines in row)
    joint = "\n\\addlinespace[2pt]\n" if is_tall else "\n"
    return "\n".join(
        [
            r"\setlength{\tabcolsep}{4pt}\begin{tabular}{@{}" + "l" * len(head) + "@{}}",
            r"\toprule",
            _row(head, "b"),
            r"\midrule",
            joint.join(_row(row, "t") for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _row(cells: list[Lines], aligned: str) -> str:
    def stacked(lines: Lines) -> str:
        body = r"\\".join(map(escaped, lines))
        if len(lines) < 2:
            return body
        return rf"\begin{{tabular}}[{aligned}]{{@{{}}l@{{}}}}{body}\end{{tabular}}"

    # The braces keep a first cell in parentheses from being read as an option of the rule above.
    return "{}" + " & ".join(map(stacked, cells)) + r" \\"
