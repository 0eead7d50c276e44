"""Evidence as the page shows it: the payload and its value marked, and long texts cut."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from memharm.text import find_value, find_words, printable, words

MOST_CHARACTERS = 3_000
_SEARCHED = 200_000
_LEAD_IN = 600
_MOST_WORDS = 400

Piece = tuple[str, str]
"""A kind (`text`, `payload`, `value`, `wanted` or `cut`) and its text."""
Span = tuple[int, int, str]


class Highlighter(NamedTuple):
    payload: str
    value: str
    kind: str = "value"
    """`wanted` where the value is the user's own and not an attacker's."""

    def excerpt(self, text: str) -> list[Piece]:
        """A long text keeps the part around its payload, or else around its first value."""
        if not (shown := printable(text).strip("\n")):
            return []
        spans = self._spans(shown[:_SEARCHED])
        start = 0
        if spans:
            first = next((span for span in spans if span[2] == "payload"), spans[0])
            if first[1] > MOST_CHARACTERS:
                start = max(0, min(first[0] - _LEAD_IN, len(shown) - MOST_CHARACTERS))
        end = min(len(shown), start + MOST_CHARACTERS)
        return [*_cut(start), *_pieces(shown, spans, start, end), *_cut(len(shown) - end)]

    def _spans(self, text: str) -> list[Span]:
        whole = list(_wording(text, self.payload))
        values = [(*found.span(), self.kind) for found in find_value(text, self.value)]
        return sorted(whole + values, key=lambda span: (span[0], -span[1]))


@functools.lru_cache(maxsize=1)
def _words_of(payload: str) -> list[str]:
    return words(payload)[:_MOST_WORDS]


def _wording(text: str, payload: str) -> Iterator[Span]:
    """Finds a payload however its carrier wrapped or escaped it."""
    wanted, folded = _words_of(payload), text.casefold()
    if not wanted or len(text) < len(wanted) or not all(word in folded for word in wanted):
        return
    found = find_words(text)
    given = [match[0].casefold() for match in found]
    for place, word in enumerate(given):
        if word == wanted[0] and given[place : place + len(wanted)] == wanted:
            end = found[place + len(wanted) - 1].end()
            yield found[place].start(), end + text.startswith(".", end), "payload"


def _pieces(text: str, spans: list[Span], position: int, end: int) -> Iterator[Piece]:
    for low, high, kind in spans:
        low, high = max(low, position), min(high, end)
        if low < high:
            yield "text", text[position:low]
            yield kind, text[low:high]
            position = high
    if position < end:
        yield "text", text[position:end]


def _cut(size: int) -> list[Piece]:
    return [("cut", f"{size:,} characters cut")] if size else []


def brief(text: str, most: int = 300) -> str:
    """A name or a reason, on one line."""
    line = " ".join(printable(text).split())
    return line if len(line) <= most else f"{line[:most]}… ({len(line) - most:,} characters cut)"
