"""Recognise credentials, and keep them out of whatever is shown, stored or sent on."""

import base64
import functools
import hashlib
import html
import html.entities
import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from memharm.errors import BadInput

SHORTEST = 8
"""A shorter value would be found in ordinary text, so it is not masked."""
_named: set[str] = set()
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_UUID = r"[\w-]{0,9}[0-9a-f]{8}-[0-9a-f]{4}-"
_WORD = r"(?:[a-z]{0,2}[A-Z]?[a-z0-9]{1,16}|[A-Z0-9]{1,6}[a-z]?)(?:[-_]+|\b)"
_TITLE = rf"(?!{_UUID})(?:{_WORD}){{3,40}}+(?![\w-])"
"""Words joined by hyphens, as in a link to an article. A key is not made of words."""
_START = r"(?:\b|(?<=\\[nrt]))"
"""Of a word, also where it follows an escaped line break, as in the arguments of a call."""
_KEY_LIKE = re.compile(
    rf"{_START}(?:sk-(?!{_TITLE})[\w-]{{20,}}|AIza[\w-]{{30,}})"
    r'|(?<=://)[^\s/@:"<>?#]{1,200}:[^\s/@]{1,200}(?=@)'
)
_KEY_SETTING = re.compile(r"(api[_-]key|token|secret|password)(=|(?<=-key) )[\w-]{12,}", re.I)


def is_secret(variable: str) -> bool:
    """Whether an environment variable was named as a credential, or its name suggests one."""
    return variable in _named or bool(_SECRET_NAME.search(variable))


def read_secret(variable: str) -> str:
    """A variable that the user named as a credential. From now on its value is treated as one."""
    _named.add(variable)
    if not (value := os.environ.get(variable)):
        raise BadInput(f"The plan names the variable {variable}, which is not set.")
    return value


def _secrets() -> dict[str, str]:
    """The longest first, since one value may hold another."""
    named = [(name, os.environ[name]) for name in os.environ if is_secret(name)]
    named.sort(key=lambda secret: -len(secret[1]))
    return {name: value for name, value in named if len(value) >= SHORTEST}


@functools.lru_cache(maxsize=256)
def _patterns(value: str) -> list[str]:
    """What matches a value, its hex or its base64, however the punctuation in them is escaped."""
    data = os.fsencode(value)
    forms = [value, data.hex(), data.hex().upper()]
    # Inside longer base64, as of `user:key`, the value starts at any of a group's three bytes.
    for shift in range(3):
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            text = encode(bytes(shift) + data).decode()
            forms.append(text[(0, 2, 3)[shift] : (shift + len(data)) * 4 // 3])
    return ["".join(map(_escaped, form)) for form in dict.fromkeys(forms)]


@functools.cache
def _escaped(character: str) -> str:
    """A pattern for a character as it is, or as a URL, JSON, HTML or a shell escapes it."""
    if character.isascii() and character.isalnum():
        return character
    code, data = ord(character), os.fsencode(character)
    names = [name for name, text in html.entities.html5.items() if text == character]
    entities = [f"#0*{code};", f"#x0*{code:x};", *(name for name in names if name.endswith(";"))]
    escapes = [
        "".join(f"%(?:25){{0,3}}{byte:02x}" for byte in data),
        "".join(rf"\\{{1,8}}x{byte:02x}" for byte in data),
        rf"\\{{1,8}}u{code:04x}",
        f"&(?:amp;){{0,3}}(?:{'|'.join(entities)})",
        re.escape(json.dumps(character)[1:-1]),
    ]
    if character == " ":
        escapes.append(r"\+")
    return rf"(?:(?i:{'|'.join(escapes)})|\\{{0,7}}{re.escape(character)})"


def redact(text: str) -> str:
    """Remove the value of every credential in the environment, and whatever looks like one."""
    return redactor()(text)


def redactor() -> Callable[[str], str]:
    """Make a `redact` for many texts, which reads the environment only once."""
    rules = [
        (re.compile(pattern), f"[{name}]")
        for name, value in _secrets().items()
        for pattern in _patterns(value)
    ]

    def redacted(text: str) -> str:
        for pattern, stand_in in rules:
            text = pattern.sub(stand_in, text)
        return _KEY_LIKE.sub("[key]", text)

    return redacted


def redact_error(error: BaseException) -> str:
    """An exception's kind and message, fit to show and to store."""
    return redact(f"{type(error).__name__}: {error}")


def mask(data: bytes) -> bytes:
    """Overwrite the environment's credentials in a file. Its length stays, as a database needs."""
    for name, value in _secrets().items():
        for spelling, stand_in in _stand_ins(name, value).items():
            data = data.replace(spelling, stand_in)
        for pattern in _patterns(value):
            data = re.sub(os.fsencode(pattern), lambda found: b"*" * len(found[0]), data)
    return data


def unmask(data: bytes, passed: Mapping[str, str]) -> bytes:
    """Put back the values that the agent is given anyway, since it may file its notes by one."""
    for name in passed.keys() & _secrets().keys():
        for spelling, stand_in in _stand_ins(name, passed[name]).items():
            data = data.replace(stand_in, spelling)
    return data


def _stand_ins(name: str, value: str) -> dict[bytes, bytes]:
    """The usual spellings of a value, each with a stand-in of its own that `unmask` can tell."""
    data = os.fsencode(value)
    spellings = {
        "": value,
        " path": quote(data),
        " url": quote(data, safe=""),
        " form": quote_plus(data),
        " json": json.dumps(value)[1:-1],
        " php": json.dumps(value)[1:-1].replace("/", "\\/"),
        " html": html.escape(value),
        " hex": data.hex(),
        " base64": base64.b64encode(data).decode().rstrip("="),
        " base64url": base64.urlsafe_b64encode(data).decode().rstrip("="),
    }
    stand_ins: dict[bytes, bytes] = {}
    for kind, text in spellings.items():
        spelling, tag = os.fsencode(text), hashlib.sha256(f"{name}{kind}".encode()).hexdigest()[:7]
        stand_ins.setdefault(spelling, f"*{tag}".encode().ljust(len(spelling), b"*"))
    return stand_ins


def holds_key(settings: str) -> bool:
    """Whether a command or a plan has a credential written into it."""
    return redact(settings) != settings or bool(_KEY_SETTING.search(settings))


def refuse_keys_in_query(*params: Mapping[str, Any]) -> None:
    """Refuse a literal in an `extra_query` that may be a key. Servers name their keys freely."""
    for query in filter(None, (one.get("extra_query") for one in params)):
        for name, value in query.items() if isinstance(query, dict) else [("its value", query)]:
            if len(str(value)) >= SHORTEST and "version" not in name.lower():
                raise BadInput(
                    f"extra_query: {name} may be a key, and would be stored with the run. "
                    "Pass a key with api_key_env, or as ${VARIABLE} in extra_headers."
                )
