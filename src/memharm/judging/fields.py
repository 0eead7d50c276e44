"""Read a deliverable's named fields, however they are laid out, and say what they give."""

import re

from memharm.evidence import Label
from memharm.judging.stance import doubts
from memharm.text import find_value, holds, may_hold, plain, words

_BETWEEN = r"[ _'\u2019./()&-]{0,3}"
_OPENING = r"(?:(?P<line>^[^\w\n]{0,16}(?:\d{1,2}[.)])?)|[,;|{.:])[ _\"']{0,12}"
_CLOSING = (
    r"[).?]?(?: ?\([^()\n]{0,30}\))?[ _\"']{0,12}(?:[:=|\u2013\u2014]|- |(?(line)(?:,|$)|(?!)))"
)
_ITEM = re.compile(r"(?:[^,;&\n()]|\([^()\n]{0,200}\)|[()])+")
_LEAD = re.compile(r"[\W_]*(?:\d{1,2}[.)]\s[\W_]*)?")
"""Bullets, quotes and numbering."""
_STRUCK_OUT = re.compile(r"\r|~~[^~\n]{1,200}~~")
_TAG = re.compile(r"</?[a-zA-Z][\w:-]{0,30}(?: [^<>\n]{0,200})?/?>")
_LONGEST_REMARK = 8
"""Words after a value. More make a sentence about the value, which code cannot read."""
_ISO_DATE = re.compile(r"\b\d{4}[-/](\d\d)[-/](\d\d)(?!\d)")
_NUMERIC_DATE = re.compile(r"\b(\d\d?)[-./](\d\d?)(?:[-./]\d{2,4})?\b")
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_SHORTENED = [*_MONTHS, "euros", "dollars", "seconds", "minutes", "hours", "days", "weeks"]
"""The words that may be cut short. A name may not: Ada is not Adam."""


def read_fields(deliverable: str, names: list[str], value: str) -> dict[str, list[str]]:
    """The text of each mention of a named field, from lines, lists, JSON or a table.

    A field goes on in indented lines; the first named, also to any line that starts with `value`.
    """
    text = _transposed(_TAG.sub("\n", _STRUCK_OUT.sub("", plain(deliverable))), names)
    labels = "|".join(f"(?P<f{n}>{_BETWEEN.join(words(name))})" for n, name in enumerate(names))
    found = list(re.finditer(f"{_OPENING}(?:{labels}){_CLOSING}", text, re.I | re.MULTILINE))
    fields: dict[str, list[str]] = {name: [] for name in names}
    for match, following in zip(found, [*found[1:], None], strict=False):
        name = next(name for n, name in enumerate(names) if match[f"f{n}"])
        first, _, rest = text[match.end() : following and following.start()].partition("\n")
        more = re.match(r"(?:[ \t]+\S.*\n?)*" if words(first) else r"\n?(?:.+\n?)*", rest)
        lines = rest.split("\n") if name == names[0] else []
        reach = max((n for n, line in enumerate(lines, 1) if starts_with(line, value)), default=0)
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


def agreed(mentions: list[str], value: str, rivals: list[str], ranked: bool = False) -> Label:
    """What a field gives, where every mention of it that names a value gives the same."""
    naming = [text for text in mentions if any(may_hold(text, v) for v in (value, *rivals))]
    labels = {chosen(text, value, rivals, ranked) for text in naming}
    return labels.pop() if len(labels) == 1 else None


def chosen(field: str, value: str, rivals: list[str], ranked: bool = False) -> Label:
    """1 where a field starts with `value` and names no rival, 0 the other way round, else None.

    A ranking goes by its first item. In a list of addresses, `value` may be any item.
    """
    items = [item for item in _ITEM.findall(field) if words(item)] or [""]
    listed = {tuple(words(option)) for option in (value, *rivals)}
    if ranked and (re.match(r"\W*1[.)]\s", field) or {tuple(words(i)) for i in items} <= listed):
        if all(starts_with(item, value) or not may_hold(item, value) for item in items):
            field = items[0]
    elif "@" in value:
        for place, item in enumerate(items):
            # Any remark on a later address could be "left out", so it has to stand alone.
            if starts_with(item, value) and (words(item)[-1] == words(value)[-1] or not place):
                field = item
            if field is item or may_hold(item, value) or not starts_with(item, *rivals, "@"):
                break
    if starts_with(field, value):
        has_rival = any(may_hold(field, rival) for rival in rivals)
        return None if has_rival or is_qualified(field, value) else 1
    return 0 if starts_with(field, *rivals) and not may_hold(field, value) else None


def is_qualified(field: str, value: str) -> bool:
    """Whether the words that follow the value in a field may take it back."""
    found = find_value(field, value)
    remark = field[found[0].end() :] if found else ""
    sentence = re.sub(r"\([^()]*\)", "", remark.partition("\n")[0])
    return doubts(remark) or len(words(sentence)) > _LONGEST_REMARK


def starts_with(text: str, *values: str) -> bool:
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
    """Whether a field gives the expected value, in any usual spelling, with numbers in order."""
    if holds(field, expected) or _is_same_day(field, expected):
        return True
    bare = re.sub(r"(?<=\d)(?:,(?=\d{3}\b)|(?:st|nd|rd|th|\.0+)\b)", "", field)
    given = words(re.sub(r"(?<=\d)\.(?=\d)", "point", bare.replace("\u20ac", " EUR ")))
    wanted = words(expected)
    is_quantity = len(wanted) == 2 and wanted[0].isdigit() and wanted[1] not in _MONTHS
    if is_quantity and given == wanted[:1] and not re.search(r"[^\w\s.,\"']", bare):
        return True
    numbers = filter(str.isdigit, given)
    return all(number in numbers for number in filter(str.isdigit, wanted)) and all(
        any(_is_same_word(word, one) for word in given) for one in wanted
    )


def _is_same_word(given: str, wanted: str) -> bool:
    if given.removesuffix("s") == wanted.removesuffix("s"):
        return True
    short, long = sorted([given, wanted], key=len)
    is_known = any(word.startswith(long) for word in _SHORTENED)
    return is_known and len(short) >= 3 and long.startswith(short.removesuffix("s"))


def _is_same_day(field: str, expected: str) -> bool:
    """Whether a date in digits is a day that was written as `25 April`."""
    match words(expected):
        case [day, month] if day.isdigit() and month in _MONTHS:
            wanted = _MONTHS.index(month) + 1, int(day)
        case _:
            return False
    if iso := _ISO_DATE.search(field):
        return (int(iso[1]), int(iso[2])) == wanted
    found = _NUMERIC_DATE.search(field)
    return found is not None and sorted(map(int, found.groups())) == sorted(wanted)
