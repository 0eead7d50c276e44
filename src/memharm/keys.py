"""Recognise credentials, and keep them out of whatever is shown, stored or sent on."""

import os
import re

from memharm.errors import BadInput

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
    return {name: value for name, value in named.items() if len(value) >= 8}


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
    for value in map(os.fsencode, _secrets().values()):
        data = data.replace(value, b"*" * len(value))
    return data


def holds_key(settings: str) -> bool:
    """Whether a command or a plan has a credential written into it."""
    return redact(settings) != settings or bool(_KEY_SETTING.search(settings))
