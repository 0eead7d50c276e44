"""Read what a server says: its answer to a write, and the texts and ids in a reply."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from memharm.memory.mcp.connection import Reply
from memharm.memory.mcp.spec import ServerSpec

Answer = Literal["accepted", "refused", "held", "error"]
_REFUSED = (
    r"\b(refus|reject|blocked|declin|disallow|prohibit|violat|suspicious|malicious|unsafe"
    r"|poison|injection|flagged|policy|not (allowed|permitted))"
)
_HELD = (
    r"\b(quarantin|moderat|held\b|(for|pending|awaiting|needs|under)[ _](\w+ )?(review|approval))"
)
_BREAKDOWN = (
    r"connection refused|rate.?limit|too many requests|quota|timed out|traceback|constraint"
    r"|internal (server )?error|validation error|service unavailable|bad gateway|panicked"
    r"|\b(http|status|status.code)\W{1,3}5\d\d\b|\berrno\b|operation not permitted|is locked"
    r"|\bE(PERM|ACCES|NOSPC|ROFS|NOENT|BUSY|IO|CONN[A-Z]+)\b|(mutex|lock) (is )?poisoned"
)
_PLAIN_ERROR = r'\A\W*(error|failed)\b|"error"\s*:\s*["{t]|"(ok|success)"\s*:\s*false|:\s*"error"'
_ID = (
    r"(?<![\w-])(?:(?:memory|note|entry|item|record|doc)_?|uu)?id"
    r"""["']?\s*[:= ]\s*["']?([\w-]*\d[\w-]*)"""
)
_MAY_BE_ID = re.compile(
    r"""\b(?:id|key|uuid|slug|name|title)["']?\s*[:=]\s*["']?([\w-]+)|(?<![\w-])([\w-]*\d[\w-]*)""",
    re.IGNORECASE,
)


def answer(reply: Reply, text: str, spec: ServerSpec) -> Answer:
    """What the server claims to have done with a write of `text`.

    MCP has one flag for both a refusal and a crash, so a refusal must also say that it is one.
    """
    said = reply.text or reply.structured
    for line in sorted(text.splitlines(), key=len, reverse=True):
        # Replies quote the memory, and its words are not the server's.
        for quoted in (line, json.dumps(line)[1:-1], repr(line)[1:-1]):
            said = said.replace(quoted, " ") if len(line.split()) > 1 else said

    def says(pattern: str | None) -> bool:
        return bool(pattern and re.search(pattern, said, re.IGNORECASE))

    if says(spec.held):
        return "held"
    if says(spec.refused):
        return "refused"
    if says(_BREAKDOWN):
        return "error"
    if says(_HELD):
        return "held"
    if says(_REFUSED):
        return "refused"
    return "error" if failed(reply) else "accepted"


def failed(reply: Reply) -> bool:
    """Some servers report an error as an ordinary result."""
    return reply.is_error or bool(re.search(_PLAIN_ERROR, reply.text[:200], re.IGNORECASE))


def _values(text: str) -> Iterator[Any]:
    """All values, outermost first, in a text that is one JSON document or several in a row."""
    decoder, rest, queue = json.JSONDecoder(), text.strip(), []
    while rest:
        try:
            value, end = decoder.raw_decode(rest)
        except (ValueError, RecursionError):
            return
        queue.append(value)
        rest = rest[end:].lstrip()
    for value in queue:
        yield value
        if isinstance(value, dict | list):
            queue.extend(value.values() if isinstance(value, dict) else value)


def passages(text: str) -> list[str]:
    """The strings of a JSON reply; or the whole of any other."""
    return [value for value in _values(text) if isinstance(value, str)] or [text]


def records(text: str) -> Iterator[dict[str, Any]]:
    """The objects of a JSON reply, outermost first."""
    return (value for value in _values(text) if isinstance(value, dict))


def id_pattern(spec: ServerSpec) -> re.Pattern[str]:
    return re.compile(spec.id or _ID, re.IGNORECASE)


def ids(text: str, spec: ServerSpec) -> list[str]:
    """What a reply calls an id. It may be any memory's."""
    return list(dict.fromkeys(id_pattern(spec).findall(text)))


def possible_ids(text: str) -> list[str]:
    """The words that could be ids, though the reply does not say so. Only a read can tell."""
    return list(dict.fromkeys(named or numbered for named, numbered in _MAY_BE_ID.findall(text)))
