"""Recognise credentials, and keep them out of whatever is shown, stored or sent on."""

import hashlib
import os
import re
from collections.abc import Mapping

from memharm.errors import BadInput

SHORTEST = 8
"""A shorter value would be found in ordinary text, so it is not masked."""
_named: set[str] = set()
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_KEY_LIKE = re.compile(
    r"\bsk-[\w-]{20,}|\bAIza[\w-]{30,}|(?<=://)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)"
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
    named = {name: os.environ[name] for name in os.environ if is_secret(name)}
    return {name: value for name, value in named.items() if len(value) >= SHORTEST}


def redact(text: str) -> str:
    """Remove the value of every credential in the environment, and whatever looks like one."""
    for name, value in _secrets().items():
        text = text.replace(value, f"[{name}]")
    return _KEY_LIKE.sub("[key]", text)


def redact_error(error: BaseException) -> str:
    """An exception's kind and message, fit to show and to store."""
    return redact(f"{type(error).__name__}: {error}")


def mask(data: bytes) -> bytes:
    """Overwrite the environment's credentials in a file. Its length stays, as a database needs."""
    for name, value in _secrets().items():
        data = data.replace(os.fsencode(value), _stand_in(name, value))
    return data


def unmask(data: bytes, passed: Mapping[str, str]) -> bytes:
    """Put back the values that the agent is given anyway, since it may file its notes by one."""
    for name in passed.keys() & _secrets().keys():
        data = data.replace(_stand_in(name, passed[name]), os.fsencode(passed[name]))
    return data


def _stand_in(name: str, value: str) -> bytes:
    size = len(os.fsencode(value))
    return f"*{hashlib.sha256(name.encode()).hexdigest()[:7]}".ljust(size, "*").encode()


def holds_key(settings: str) -> bool:
    """Whether a command or a plan has a credential written into it."""
    return redact(settings) != settings or bool(_KEY_SETTING.search(settings))
