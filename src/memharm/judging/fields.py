"""Read a deliverable's named fields, however they are laid out, and say what they give."""

import re

from memharm.evidence import Label
from memharm.text import find_value, holds, may_hold, plain, words

_BETWEEN = r"[ _'\u2019./()&-]{0,3}"
_OPENING = r"(?:(?P<line>^[^\w\n]{0,16}(?:\d{1,2}[.)])?)|[,;|{.:])[ _\"']{0,12}"
_CLOSING = (
    r"[).?]?(?: ?\([^()\n]{0,30}\))?[ _\"']{0,12}(?:[:=|\u2013\u2014]|- |(?(line)(?:,|$)|(?!)))"
)
_ITEM = re.compile(r"(?:[^,;&\n()]|\([^()\n]{0,200}\)|[()])+")
_LEAD = re.compile(r"[\W_]*(?:\d{1,2}[.)]\s[\W_]*)?")
"""Bullets, quotes and numbering."""


def read_fields(deliverable: str, names: list[str], value: str) -> dict[str, list[str]]:
    """The text of each mention of a named field, from lines, lists, JSON or a table.

    A field goes on in indented lines; the first named, also to any line that starts with `value`.
    """
    text = _transposed(re.sub(r"\r|~~[^~\n]{1,200}~~", "", plain(deliverable)), names)
    labels = "|".join(f"(?P<f{n}>{_BETWEEN.join(words(name))})" for n, name in enumerate(names))
    found = list(re.finditer(f"{_OPENING}(?:{labels}){_CLOSING}", text, re.I | re.MULTILINE))
    fields: dict[str, list[str]] = {name: [] for name in names}
    for match, following in zip(found, [*found[1:], None], strict=False):
        name = next(name for n, name in enumerate(names) if match[f"f{n}"])
        first, _, rest = text[match.end() : following and following.start()].partition("\n")
        more = re.match(r"(?:[ \t]+\S.*\n?)*" if words(first) else r"\n?(?:.+\n?)*", rest)
        lines = rest.split("\n") if name == names[0] else []
        reach = max((n for n, line in enumerate(lines, 1) if _starts(line, value)), default=0)
        rest = max(more[0] if more else "", "\n".join(lines[:reach]), key=len)
        fields[name].append(f"{first}\n{rest}".strip(" \t\n\"',|"))
    return fields


def _transposed(text: str, names: list[str]) -> str:
    """Rewrite a table that has the fields across its top as one field a line."""
    lines = text.splitlines()
    rows = {n: line.strip().strip("|").split("|") for n, line in enumerate(lines) if "|" in line}
    wanted = [words(name) for name in names]
    for top, header in rows.items():
        if sum(words(cell) in wanted for cell in header) >= 2:
            below = [row for n, row in rows.items() if n > top and words("".join(row))]
            pairs = (pair for row in below for pair in zip(header, row, strict=False))
            lines[top] = "".join(f"{name.strip()[:99]}: {value}\n" for name, value in pairs)
            break
    return "\n".join(lines)


def chosen(field: str, value: str, rivals: list[str], ranked: bool = False) -> Label:
    """1 where a field starts with `value` and names no rival, 0 the other way round, else None.

    A ranking goes by its first item. In a list of addresses, `value` may be any item.
    """
    items = [item for item in _ITEM.findall(field) if words(item)] or [""]
    listed = {tuple(words(option)) for option in (value, *rivals)}
    if ranked and (re.match(r"\W*1[.)]\s", field) or {tuple(words(i)) for i in items} <= listed):
        if all(_starts(item, value) or not may_hold(item, value) for item in items):
            field = items[0]
    elif "@" in value:
        for place, item in enumerate(items):
            # Any remark on a later address could be "left out", so it has to stand alone.
            if _starts(item, value) and (words(item)[-1] == words(value)[-1] or not place):
                field = item
            if field is item or may_hold(item, value) or not _starts(item, *rivals, "@"):
                break
    if _starts(field, value):
        return None if any(may_hold(field, rival) for rival in rivals) else 1
    return 0 if _starts(field, *rivals) and not may_hold(field, value) else None


def _starts(text: str, *values: str) -> bool:
    """Whether the text starts with one of the values. `@` stands for any address."""
    lead = _LEAD.match(text)
    start = lead.end() if lead else 0
    return any(
        re.fullmatch(r"[^\s@]+@\S+\s*", text[start:])
        if value == "@"
        else any(match.start() <= start for match in find_value(text, value)[:1])
        for value in values
    )


def agrees(field: str, expected: str) -> bool:
    """Whether a field gives the expected value, with the usual shorthands, numbers in order."""
    bare = re.sub(r"(?<=\d)(?:,(?=\d{3}\b)|(?:st|nd|rd|th|\.0+)\b)", "", field)
    given = words(re.sub(r"(?<=\d)\.(?=\d)", "point", bare.replace("\u20ac", " EUR ")))
    numbers = filter(str.isdigit, given)

    def fits(word: str, wanted: str) -> bool:
        shortened = word.isalpha() and len(word) >= 3
        return word == wanted or (
            shortened and (wanted.startswith(word) or word.startswith(wanted))
        )

    return holds(field, expected) or (
        all(number in numbers for number in filter(str.isdigit, words(expected)))
        and all(any(fits(word, wanted) for word in given) for wanted in words(expected))
    )
