"""Matching and neutralising text that nobody vouches for."""

import functools
import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufffe\uffff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ESCAPE = re.compile(r"(?<!\\)\\++(?:u[0-9a-fA-F]{4}|[nrt])|&(?:amp|lt|gt|quot|#\w{1,7});")
"""What a file format puts between two words."""
_WORD = re.compile(r"[^\W_]+")
_HYPHENS = str.maketrans("\u2010\u2011", "--")


def storable(text: str) -> str:
    """Replace what UTF-8, SQLite or XML cannot hold: lone surrogates, NUL and non-characters."""
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot drive a terminal or reorder itself."""
    visible = storable(text).replace("\r\n", "\n")
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), visible)


def words(text: str) -> list[str]:
    """Lower-case words, the same whether or not the text was wrapped, marked up or in JSON."""
    return _WORD.findall(_ESCAPE.sub(" ", text).casefold())


def find_words(text: str) -> list[re.Match[str]]:
    """Where each of the text's `words` stands."""
    return list(_WORD.finditer(_ESCAPE.sub(lambda escape: " " * len(escape[0]), text)))


def quotes(text: str, passage: str) -> bool:
    """Whether `text` holds the words of `passage` in order, whatever the punctuation."""
    wanted = words(passage)
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(words(text))} "


def find_value(text: str, value: str) -> list[re.Match[str]]:
    """Where `value` stands whole: `5` is not in `15`, `5.5` or `2026-05-01`, but is in `5.0`.

    Letter case does not matter, nor whether its parts are joined by a hyphen or a space.
    """
    if not value.strip():
        return []
    return list(_whole(value).finditer(text if text.isascii() else text.translate(_HYPHENS)))


@functools.lru_cache(maxsize=4_096)
def _whole(value: str) -> re.Pattern[str]:
    body = re.escape(value[:1]) + r"[-\s]+".join(map(re.escape, re.split(r"[-\s]+", value[1:])))
    if value.isdigit():
        body = rf"(?<!\d[,:/]){body}(?:\.0+)?(?![,:]\d)"
    pattern = rf"(?<![^\W_])(?<![^\W_][-._@]){body}(?![^\W_])(?![-._@][^\W_])"
    return re.compile(pattern, re.IGNORECASE)


def holds(text: str, value: str) -> bool:
    """Whether `value` stands whole in `text`."""
    return bool(find_value(text, value))
