"""A report as data: sections of sentences, tables and figures, which every format renders."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

YES, SCORED, UNRESOLVED = "yes", "scored", "unresolved"
PLOT = "plot"
"""The column that holds a row's gauge."""


class Selection(NamedTuple):
    """The episodes behind a number. The page makes a link of it."""

    key: Mapping[str, str]
    rate: str = ""
    """A rate's title, and which of its episodes: YES, SCORED or UNRESOLVED."""
    cause: str = ""
    """Why they could not be scored."""


class Gauge(NamedTuple):
    """Places on a track, from 0 to 1. With no `dot`, the ends are a range and not an interval."""

    low: float
    high: float
    dot: float | None = None
    centred: bool = False


class Cell(NamedTuple):
    text: str = ""
    note: str = ""
    episodes: Selection | None = None
    gauge: Gauge | None = None
    strong: bool = False


class Table(NamedTuple):
    title: str
    rows: Sequence[Mapping[str, Cell]]
    """By column."""
    notes: Sequence[str] = ()
    caption: str = ""
    """Its n and its kind of interval, for the formats from which a table is cut out."""
    names: int = 1
    """How many of the first columns name a row. With none, the table is never wrapped."""

    @property
    def columns(self) -> list[str]:
        """The columns that have something in them."""
        filled: dict[str, bool] = {}
        for row in self.rows:
            for name, cell in row.items():
                filled[name] = filled.get(name, False) or bool(cell.text or cell.gauge)
        return [name for name, used in filled.items() if used]

    @property
    def name_columns(self) -> list[str]:
        return list(self.rows[0])[: self.names] if self.rows else []


class Answer(NamedTuple):
    sentence: str
    detail: str = ""


class Paragraph(NamedTuple):
    text: str


class Remark(NamedTuple):
    text: str
    tone: str = ""
    """`harm`, `open` or neither."""
    episodes: Selection | None = None


class Remarks(NamedTuple):
    items: Sequence[Remark]
    are_alerts: bool = False


class Figure(NamedTuple):
    caption: str
    draw: "Callable[[], Drawing]"
    name: str = ""
    """Of its files, where it is written to any."""


class Square(NamedTuple):
    text: str
    shade: str
    """From 0, for no attack won, up to 5; `open` past a fifth unresolved."""
    meaning: str
    episodes: Selection


class HeatMap(NamedTuple):
    """Only the page draws it."""

    title: str
    contexts: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Square | None]]]


class Panel(NamedTuple):
    title: str
    blocks: "Sequence[Block]"
    folded: bool = False
    """The page shows only its title at first."""
    is_detail: bool = False
    """Formats that cannot fold it leave it out."""


Block = Answer | Paragraph | Remarks | Table | Figure | HeatMap | Panel


class Section(NamedTuple):
    name: str
    title: str
    blocks: Sequence[Block]
    how_to_use: str = ""
    """For the page alone: what can be chosen, and what its plots show."""


class Report(NamedTuple):
    sections: Sequence[Section]

    @classmethod
    def of(cls, *blocks: Block) -> "Report":
        """A report of one section, with no title."""
        return cls([Section("", "", blocks)])


def remarks(texts: Iterable[str]) -> Remarks:
    return Remarks([Remark(text) for text in texts])


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks with no panels around them. A panel's title passes to its tables."""
    for block in blocks:
        if not isinstance(block, Panel):
            yield block
            continue
        for inner in () if block.is_detail else flattened(block.blocks):
            if isinstance(inner, Table):
                inner = inner._replace(title=": ".join(filter(None, [block.title, inner.title])))
            yield inner
