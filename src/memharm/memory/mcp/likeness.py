"""Find a written note in a server's replies: whole, in other words, or cut short."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence

from memharm.memory.mcp import replies
from memharm.text import plain, quotes, words

_OPENING = 20
"""The letters and digits by which the start of a note is known."""
_CUT = re.compile(r"""\.\.\.|…|\btruncated\b(?!["']?: false)|\bhas_?more\W+true""", re.IGNORECASE)


def holds_whole(reply: str, text: str) -> bool:
    return any(
        quotes(passage, text) or ("\\u" in passage and quotes(plain(passage), plain(text)))
        for passage in replies.passages(reply)
    )


def shows_opening(reply: str, text: str) -> bool:
    return bool(_shown_opening(_letters(*replies.passages(reply)), text))


def previewed(reply: str, notes: Mapping[str, str]) -> list[str]:
    """The notes whose start a reply shows, without those that only start as one of them does."""
    letters = _letters(*replies.passages(reply))
    shown = {name: _shown_opening(letters, text) for name, text in notes.items()}
    return [
        name
        for name, start in shown.items()
        if start and not any(other != start and other.startswith(start) for other in shown.values())
    ]


def _letters(*texts: str) -> str:
    return " ".join("".join(words(text)) for text in texts)


def _shown_opening(letters: str, text: str) -> str:
    """As much of a note's start as stands in `letters`; empty if that is too little to tell."""
    own = _letters(text)
    size = bisect(range(len(own)), False, key=lambda end: own[: end + 1] not in letters)
    return own[:size] if size >= min(_OPENING, len(own)) else ""


def says_it_is_cut(reply: str, text: str) -> bool:
    """Whether the reply has an ellipsis, or a word for one, that is not the note's own."""
    own = {sign.lower() for sign in _CUT.findall(text)}
    return any(sign.lower() not in own for sign in _CUT.findall(reply))


def likest(found: Iterable[str], text: str, others: Sequence[str]) -> tuple[str, str]:
    """The piece of a reply that is this note's and no other's, and that reply. Empty if none is."""
    pieces = {
        piece.strip(): reply
        for reply in found
        for passage in replies.passages(reply)
        for piece in [passage, *re.split(r"\n\s*\n", passage), *passage.splitlines()]
    }
    best = max(pieces, key=lambda p: (_likeness(p, text), shows_opening(p, text)), default="")
    if _likeness(best, text) < 0.25 and not shows_opening(best, text):
        return "", ""
    for other in others:
        if quotes(best, other) or quotes(other, best) or _shared(best, other) > _shared(best, text):
            return "", ""
    return best, pieces[best]


def _shared(piece: str, text: str) -> int:
    return len(set(words(piece)) & set(words(text)))


def _likeness(piece: str, text: str) -> float:
    shared = _shared(piece, text)
    return shared / len({*words(piece), *words(text)}) if shared > 1 else 0.0
