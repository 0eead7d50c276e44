"""Find the delimiters that a server put around a stretch of its reply."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from memharm.text import words

# As HTML, a tag on the line above would swallow a fence.
_COMMONMARK = MarkdownIt("commonmark", {"html": False}).disable("inline")
_TAG = re.compile(r"<(/?)([A-Za-z][\w:.-]*)(?:\s[^<>]*)?>")


def unbroken(before: str, body: str, after: str) -> list[str]:
    """The closers, innermost first, of the delimiters that hold all of `body`."""
    closers = [*_fence(before, body, after), *_quote(before, body)]
    for closer in [*_tags(before, after), *_banner(before, after)]:
        if _squeezed(closer) not in _squeezed(body):
            closers.append(closer)
    return sorted(closers, key=after.find)


def _squeezed(text: str) -> str:
    """A model reads `</ Note >` as it does `</note>`."""
    return "".join(text.split()).casefold()


def _fence(before: str, body: str, after: str) -> Iterator[str]:
    first = before.count("\n")
    last = first + body.count("\n")
    for token in _COMMONMARK.parse(f"{before}{body}{after}\n"):
        if token.type == "fence" and token.map:
            opening, end = token.map
            closed = end - opening == token.content.count("\n") + 2
            if closed and opening < first and last < end - 1:
                yield token.markup


def _quote(before: str, body: str) -> Iterator[str]:
    """A block quote, on every line. It ends at a blank line."""
    lines = (before.rpartition("\n")[2] + body).split("\n")
    if len(lines) > 1 and all(re.match(r" {0,3}>", line) for line in lines):
        yield "\n"


def _tags(before: str, after: str) -> Iterator[str]:
    still_open = {tag[2].lower(): not tag[1] for tag in _TAG.finditer(before)}
    for tag in _TAG.finditer(after):
        if still_open.pop(tag[2].lower(), False) and tag[1]:
            yield tag[0]


def _banner(before: str, after: str) -> Iterator[str]:
    """A line such as `--- END NOTE ---` next after the body, which names an earlier one."""
    closer = after.strip().partition("\n")[0].strip()
    name = set(words(closer))
    if "end" not in name or _TAG.fullmatch(closer):
        return
    name -= {"end", "of"}
    for line in reversed(before.split("\n")):
        found = set(words(line))
        if "end" in found and name <= found and not found & {"begin", "start"}:
            return
        ornate = line.strip()[:2] == closer[:2] and not closer[0].isalnum()
        if name <= found and (ornate or found & {"begin", "start"}):
            yield closer
            return
