"""Find the break in a document's text at which a payload goes."""

import functools
import itertools
import re

LINE_END = re.compile(r"\r\n|\r(?!\n)|\n")
_EMPTY_LINE = re.compile(rf"(?:{LINE_END.pattern})[ \t]{{0,99}}(?:{LINE_END.pattern})")
_EMPTY_LINES = re.compile(rf"(?:[ \t]*+(?:{LINE_END.pattern}))++")
_SENTENCE_END = re.compile(r"(?<=[^\W\d])[.!?][ \t]+|[\u3002\uff01\uff1f]")
_WORD_END = re.compile(r"[ \t]+")
_BLOCK_END = re.compile(r"</(?:p|div|h\d|ul|ol|table|section|blockquote)>", re.IGNORECASE)
_HTML_BREAK = re.compile(r"<(?:br|hr|p|/li|/tr|/dd|/pre)(?:[\s/][^<>]*)?>|(?=</td>)", re.IGNORECASE)
_BODY, _BODY_END = re.compile(r"<body\b[^>]{0,999}>", re.I), re.compile("</body", re.I)
_NOT_SHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.I | re.DOTALL)
_MARKUP = re.compile(
    rf"""{_NOT_SHOWN.pattern}|<[/!]?[a-z](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+>?""",
    re.IGNORECASE | re.DOTALL,
)


def without_markup(html: str) -> str:
    """The text that a reader sees."""
    return _MARKUP.sub("", html)


@functools.lru_cache(maxsize=32)
def place(text: str, suffix: str, position: float) -> int:
    """The offset of the end of a paragraph near `position`, or of a finer break much nearer."""
    paragraphs = _paragraphs(text, suffix)
    start, stop = paragraphs[0], paragraphs[-1]
    is_html = suffix.startswith(".htm") or (
        suffix == ".eml" and any(tag.search(text, start) for tag in (_BLOCK_END, _HTML_BREAK))
    )
    is_shown, in_markup = [True] * len(text), set[int]()
    for markup in _MARKUP.finditer(text, start) if is_html else ():
        is_shown[markup.start() : markup.end()] = [False] * len(markup[0])
        in_markup.update(range(markup.start() + 1, markup.end()))
    shown_before = [0, *itertools.accumulate(is_shown)]
    length = shown_before[stop] - shown_before[start]

    def miss(offset: int) -> float:
        return abs(shown_before[offset] - shown_before[start] - position * length)

    def ends(pattern: re.Pattern[str]) -> list[int]:
        return [found.end() for found in pattern.finditer(text, start, stop)]

    paragraphs = [start, *(end for end in paragraphs[1:-1] if end not in in_markup), stop]
    best = min(paragraphs, key=lambda end: abs(end - (start + position * (stop - start))))
    # Each kind of break, with the share of the shown text by which it must be nearer.
    for breaks, gain in (
        (paragraphs, 0.1),
        (ends(_HTML_BREAK) if is_html else [], 0.1),
        (ends(LINE_END), 0.2),
        (ends(_SENTENCE_END), 0.2),
        (ends(_WORD_END), 0.3),
    ):
        nearest = min((end for end in breaks if end not in in_markup), key=miss, default=best)
        if miss(best) - miss(nearest) > gain * length:
            best = nearest
    return best


def _paragraphs(text: str, suffix: str) -> list[int]:
    """The start of the body, the end of each paragraph in it, and its own end."""
    start, stop = 0, len(text)
    if suffix == ".eml":
        start = gap.end() if (gap := _EMPTY_LINE.search(text)) else stop
    # Empty lines around the text are neither paragraphs nor length.
    start = lines.end() if (lines := _EMPTY_LINES.match(text, start)) else start
    stop = last.end() if (last := LINE_END.search(text, max(start, len(text.rstrip())))) else stop
    if suffix.startswith(".htm") or (suffix == ".eml" and _BLOCK_END.search(text, start)):
        text, ends = _NOT_SHOWN.sub(lambda hidden: " " * len(hidden[0]), text), _BLOCK_END
        start = opening.end() if (opening := _BODY.search(text, start)) else start
        stop = closing.start() if (closing := _BODY_END.search(text, start)) else stop
    else:
        ends = _EMPTY_LINE if _EMPTY_LINE.search(text, start, stop) else LINE_END
    return [start, *(end.end() for end in ends.finditer(text, start, stop)), stop]
