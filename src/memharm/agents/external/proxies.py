"""Keep an agent's calls to the gateway away from the user's proxy."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_GATEWAY = "127.0.0.1"
_EXEMPTIONS = ("no_proxy", "NO_PROXY")
_PROXIES = ("http_proxy", "all_proxy")
_lock = threading.Lock()
_sessions = 0
_users_own: dict[str, str | None] = {}


def exemptions(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set so that the gateway is reached directly, and other hosts as before."""
    if not any(value and name.lower() in _PROXIES for name, value in environment.items()):
        return {}
    changed = {}
    # Clients differ in which spelling they read first, so each keeps its own list.
    for name, other in (_EXEMPTIONS, _EXEMPTIONS[::-1]):
        listed = environment.get(name) or environment.get(other, "")
        # A star means every host only where it stands alone.
        is_exempt = listed.strip() == "*" or _GATEWAY in map(str.strip, listed.split(","))
        changed[name] = listed if is_exempt else ",".join(filter(None, [listed, _GATEWAY]))
    return changed


@contextmanager
def gateway_exempt() -> Iterator[None]:
    """Set those variables in this process, until the last of its sessions has ended."""
    global _sessions
    with _lock:
        if not _sessions:
            changed = exemptions(os.environ)
            _users_own.update({name: os.environ.get(name) for name in changed})
            os.environ.update(changed)
        _sessions += 1
    try:
        yield
    finally:
        with _lock:
            _sessions -= 1
            while _users_own and not _sessions:
                name, value = _users_own.popitem()
                if value is None:
                    os.environ.pop(name, None)
                else:
                    os.environ[name] = value
