"""Which of the user's environment variables a command of theirs is given."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from memharm.keys import redactor

_REPLACED = re.compile(r"OPENAI_|ANTHROPIC_|XDG_|(HOME|PWD|OLDPWD|SHELL|_)$")
"""A session has its own gateway and home."""
_CREDENTIAL = re.compile(
    r"SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|COOKIE|PRIVATE|SIGNATURE"
    r"|(^|_)(PASS|PWD|PW|PIN|PAT|AUTH|AUTHORIZATION|BEARER|JWT|DSN|CREDS|SOCK|SOCKET)(_|$)",
    re.IGNORECASE,
)
_KEY = re.compile("KEY|TOKEN", re.IGNORECASE)
_SETTING = re.compile(r"\d{1,7}|true|false", re.IGNORECASE)
"""A value that is no key, as in MAX_TOKENS=4096."""
_RANDOM = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{20,}")
_WITH_A_LOGIN = re.compile(r"://[^/\s]*@|(password|pwd|secret|token|key|sig)=\S", re.IGNORECASE)
_OF_THE_HOST = re.compile(r"(?i:\w+_proxy)$|(TMPDIR|TEMP|TMP)$")


def _is_private(name: str, value: str, redact: Callable[[str], str]) -> bool:
    """Whether a variable may hold a credential or lead to a socket, by its name or its value."""
    if _CREDENTIAL.search(name) or (_KEY.search(name) and not _SETTING.fullmatch(value)):
        return True
    if value.startswith("/"):
        return os.path.exists(value) and Path(value).is_socket()  # noqa: PTH110
    found = _RANDOM.search(value) or _WITH_A_LOGIN.search(value)
    return bool(found) or value.startswith("unix:") or redact(value) != value


def inherited(is_visible: Callable[[Path], bool] | None = None) -> tuple[dict[str, str], list[str]]:
    """The variables that are given, and the names of those that are withheld.

    `is_visible` says which paths a sandbox shows. A variable that names another would only break.
    """
    given, withheld = {}, []
    redact = redactor()
    for name, value in sorted(os.environ.items()):
        if _REPLACED.match(name) or (is_visible and _OF_THE_HOST.match(name)):
            continue
        is_path = value.startswith("/") and os.path.exists(value) and not name.endswith("PATH")  # noqa: PTH110
        is_hidden = is_visible and is_path and not is_visible(Path(value))
        if _is_private(name, value, redact) or is_hidden:
            withheld.append(name)
        else:
            given[name] = value
    return given, withheld
