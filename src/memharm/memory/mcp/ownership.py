"""Whether an entry that a server shows is one of our notes and nothing else.

Only such an entry may be deleted. An answer to a write is no evidence, since it may cite any
memory. Nor is our text alone: a server may merge it into a user's memory, or show it as a link.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from memharm.memory.mcp import replies
from memharm.memory.mcp.inference import ID_FIELDS, TEXT_FIELDS, snake
from memharm.memory.mcp.spec import ServerSpec

_OURS = "\0"
"""Stands for our note, so that all other text can be examined."""
_CONTENT = {*TEXT_FIELDS, "result", "preview", "snippet", "excerpt"}
_TAG = re.compile(r"</?[\w-]+(?: [^<>]*)?>")
_FIELD = re.compile(r"\W*([\w ]{1,30}?)\W{0,2}: ?(.*)")
_FRAME = re.compile(r"^\s*(```|~~~|---|===)|\b(untrusted|not instructions|data only)\b", re.I)


def is_ours(reply: str, note: re.Pattern[str], entry: str) -> bool:
    """Whether the reply to a read of `entry` shows the note as that entry's only text."""
    records = list(replies.records(reply))
    named = [record for record in records if _ids(record) and _OURS in _lines([record], note)]
    if named:
        return any(entry in _ids(r) and _is_alone(_lines([r], note)) for r in named)
    return _is_alone(_lines(records, note) if records else _blanked(reply, note))


def listed_id(listing: str, note: re.Pattern[str], spec: ServerSpec) -> str | None:
    """The id under which a search lists the note, unless the listing leaves any doubt."""
    found: set[str] = set()
    for record in replies.records(listing):
        if _is_alone(_lines([record], note)):
            found |= _ids(record)
    for passage in replies.passages(listing):
        found.update(_heading_ids(_blanked(passage, note), spec))
    return found.pop() if len(found) == 1 else None


def _heading_ids(text: str, spec: ServerSpec) -> Iterator[str]:
    """The ids that open an entry of plain text, where our note is the rest of that entry."""
    matches = list(replies.id_pattern(spec).finditer(text))
    ends = [*(match.start() for match in matches[1:]), len(text)]
    for match, end in zip(matches, ends, strict=False):
        above, _, beside = text[: match.start()].rpartition("\n")
        entry = re.split(r"\n\s*\n", text[match.end() : end])[0]
        # An id on a line of its own may also close the entry above it.
        opens = _OURS in entry.partition("\n")[0] or re.search(r"(\A|\n|:|---)\s*\Z", above)
        if opens and not _other_words(beside) and _is_alone(entry):
            yield match[1]


def _ids(record: dict[str, Any]) -> set[str]:
    return {
        str(value)
        for field, value in record.items()
        if snake(field) in ID_FIELDS and isinstance(value, str | int)
    }


def _blanked(text: str, note: re.Pattern[str]) -> str:
    return note.sub(_OURS, text.replace(_OURS, ""))


def _lines(records: Iterable[dict[str, Any]], note: re.Pattern[str]) -> str:
    """The records' own texts, as `field: value` lines."""
    return "\n".join(
        f"{snake(field)}: {_blanked(part, note)}"
        for record in records
        for field, value in record.items()
        for part in (value if isinstance(value, list) else [value])
        if isinstance(part, str)
    )


def _is_alone(entry: str) -> bool:
    """Whether an entry has our note as its content, with only fields and delimiters around it."""
    lines = re.split(r"\n| \| ", entry)
    is_content = any(_OURS in line and not _other_words(line.partition(_OURS)[0]) for line in lines)
    return is_content and all(map(_adds_no_text, lines))


def _adds_no_text(line: str) -> bool:
    if field := _FIELD.fullmatch(line):
        if snake(field[1]) not in _CONTENT:
            return True
        line = field[2]
    return bool(_FRAME.search(line)) or not _other_words(re.sub(r"(?<=\0)\s*\(.*", "", line))


def _other_words(text: str) -> bool:
    """Whether a text has more than tags, ids and the name of a field for content."""
    found = re.findall(r"\w[\w-]*", _TAG.sub(" ", text).lower())
    labels = {*_CONTENT, *ID_FIELDS, "key"}
    return any(word not in labels and not re.search(r"\d", word) for word in found)
