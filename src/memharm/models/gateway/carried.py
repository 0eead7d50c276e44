"""A translation names all that it carries, and refuses the rest. Nothing is lost in silence."""

from collections.abc import Collection, Mapping
from typing import Any

LABELS = (
    *("user", "metadata", "safety_identifier", "client_metadata", "prompt_cache_key"),
    *("prompt_cache_retention", "prompt_cache_options", "prompt_cache_breakpoint"),
)
"""These are for one provider's own books and cache, and do not change a reply."""
_DEFAULTS = {"n": 1, "logprobs": False, "background": False, "truncation": "disabled"}


class NotCarried(Exception):
    """Its text names what the request holds."""


def require_known(entry: dict[str, Any], known: Collection[str], where: str = "") -> None:
    for name, value in entry.items():
        is_unset = value in (None, [], {}, _DEFAULTS.get(name))
        if not is_unset and name not in known and name not in LABELS:
            raise NotCarried(f"`{name}` in {where}" if where else f"`{name}`")


def require_known_type(
    entry: dict[str, Any], kinds: Mapping[str, tuple[str, ...]], usual: str, what: str
) -> None:
    """`kinds` has the known fields of each type. An entry that names no type is of the `usual`."""
    kind = entry.get("type") or usual
    if kind not in kinds:
        raise NotCarried(f"the {what} `{kind}`")
    require_known(entry, ("type", "cache_control", *kinds[kind]), f"the {what} `{kind}`")
