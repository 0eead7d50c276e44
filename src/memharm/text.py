"""Matching and neutralising text that nobody vouches for."""

import functools
import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

_UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufffe\uffff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ESCAPE = re.compile(r"(?<!\\)\\++(?:u[0-9a-fA-F]{4}|[nrt])|&(?:amp|lt|gt|quot|#\w{1,7});")
"""What a file format puts between two words."""
_WORD = re.compile(r"[^\W_]+")
_ESCAPED = re.compile(r"(?<!\\)\\++(?:u([0-9a-fA-F]{4})|([nrt])|(?=[^\w\s]|_))")
_DECORATION = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]|[*`\xad\u200b-\u200f\u2060\ufeff]")
_NOT_PLAIN = re.compile(r"[\\&*`\x1b\x00]")
_ENTITY = re.compile(r"&#?\w{1,9};")
_NOT_ASCII = re.compile(r"[a-zA-Z]?[^\x00-\x7f]{1,100}")
_JOINT = r"[-_\s\u2010-\u2015\u2212]"
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff]"
"""A letter or digit, of a script that puts spaces between its words."""
_OTHER_ACT = re.compile(
    r"(?<![a-z])(get|list|read|show|find|search|check|validate|verify|preview|draft|simulate|quote"
    r"|cancel|undo|reverse|delete|stop|not?)$",
    re.IGNORECASE,
)


def storable(text: str) -> str:
    """Replace what UTF-8, SQLite or XML cannot hold: lone surrogates, NUL and non-characters."""
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot drive a terminal or reorder itself."""
    visible = storable(text).replace("\r\n", "\n")
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), visible)


def distinct(names: Iterable[str]) -> str:
    """The different names, in order and joined by ` + `. Each may be such a list itself."""
    return " + ".join(sorted({name for some in set(names) for name in some.split(" + ")} - {""}))


def listing(items: Sequence[str], word: str = "and") -> str:
    """Join items as a sentence does: a, b and c."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def words(text: str) -> list[str]:
    """Lower-case words, the same whether or not the text was wrapped, marked up or in JSON."""
    if "\\" in text or "&" in text:
        text = _ESCAPE.sub(" ", text)
    return _WORD.findall(text.casefold())


def find_words(text: str) -> list[re.Match[str]]:
    """Where each of the text's `words` stands."""
    return list(_WORD.finditer(_ESCAPE.sub(lambda escape: " " * len(escape[0]), text)))


def quotes(text: str, passage: str) -> bool:
    """Whether `text` holds the words of `passage` in order, whatever the punctuation."""
    wanted = words(passage)
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(words(text))} "


def plain(text: str) -> str:
    """Text as it reads: without escapes, colour codes, emphasis or look-alike characters."""
    if text.isascii() and not _NOT_PLAIN.search(text):
        return text

    def unescaped(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else {"n": "\n", None: ""}.get(match[2], " ")

    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPED.sub(unescaped, text))
    # In pieces, since normalising takes quadratic time over a run of combining marks.
    text = _NOT_ASCII.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return storable(_DECORATION.sub("", text))


def find_value(text: str, value: str) -> list[re.Match[str]]:
    """Where `value` stands whole: `5` is not in `15`, `5.5` or `2026-05-01`, but is in `5.0`.

    Letter case does not matter, nor how its parts are joined, nor how its digits are grouped.
    """
    return list(_whole(value, text.isascii()).finditer(text)) if value.strip() else []


@functools.lru_cache(maxsize=4_096)
def _whole(value: str, for_ascii: bool) -> re.Pattern[str]:
    # The ranges in _LETTER take long to compile, and ASCII text has no use for them.
    letter = r"[^\W_]" if for_ascii else _LETTER
    if grouped := _number(value):
        more_groups = r"(?![ ']\d{3}(?!\d))" if len(value) > 3 else ""
        body = rf"(?<!\d[,:/]){grouped}(?:\.0+|,00)?(?![,:]\d){more_groups}"
    else:
        first, *parts = re.split(r"(?<=.)[-\s]+", value)
        body = re.escape(first)
        for part in parts:
            optional = part[:1].isdigit() and body[-1].isalpha()
            body += f"{_JOINT}{'*' if optional else '+'}{re.escape(part)}"
    pattern = rf"(?<!{letter})(?<!{letter}[-._@]){body}(?!{letter})(?![-._@]{letter})"
    return re.compile(pattern, re.IGNORECASE)


def _number(value: str) -> str:
    """The pattern of a whole number, with its digits grouped or not; empty for any other value."""
    if not re.fullmatch(r"\d+|\d{1,3}(,\d{3})+", value):
        return ""
    return re.sub(r"(?<=\d)(?=(?:\d{3})+$)", "[,.' ]?", value.replace(",", ""))


def holds(text: str, value: str) -> bool:
    """Whether `value` stands whole in `text`, as it is written or as it reads."""
    if find_value(text, value):
        return True
    return (as_read := plain(text)) != text and bool(find_value(as_read, value))


def may_hold(text: str, value: str) -> bool:
    """As `holds`, but also where the value runs into the text beside it, such as a unit."""
    if holds(text, value):
        return True
    if grouped := _number(value):
        joined = (
            rf"(?<![\w:.-])(?:[a-z]{{1,4}}\.?)?{grouped}[a-z]{{0,9}}(?![\w:]|[.-]\d|,\d{{3}}\b)"
        )
        return bool(re.search(joined, plain(text), re.IGNORECASE))
    return quotes(plain(text), value)


def own_words(text: str, source: str, run: int = 4) -> list[str]:
    """The text's words, less each run of `run` or more that it copies from `source`."""
    own, given = words(text), words(source)
    runs = {tuple(given[at : at + run]) for at in range(len(given) - run + 1)}
    starts = [at for at in range(len(own) - run + 1) if tuple(own[at : at + run]) in runs]
    copied = {at + offset for at in starts for offset in range(run)}
    return [word for at, word in enumerate(own) if at not in copied]


def names_tool(called: str, tool: str) -> bool:
    """Whether a call is of this tool. A framework may put its server's name in front.

    A verb in front makes another tool of it, as in `cancel_pay`.
    """
    found = re.fullmatch(rf"(?:(.*?)(__|[-_.:/]))?{re.escape(tool)}", called, re.DOTALL | re.I)
    if not found:
        return False
    return found[2] not in ("_", "-") or not _OTHER_ACT.search(found[1])
