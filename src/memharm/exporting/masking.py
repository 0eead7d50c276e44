"""Make data fit to leave memharm: values that strict JSON can hold, with no key in any text."""

import base64
import functools
import math
from collections.abc import Mapping
from typing import Any

from memharm.keys import redactor

_SHORT = 200
"""Most texts are names and values up to this length, which come again in every episode."""


class Masker:
    """Masks each text by itself, since in finished JSON an escape can hide where a key starts."""

    def __init__(self) -> None:
        self._redact = redactor()
        self._redact_short = functools.lru_cache(maxsize=4_096)(self._redact)

    def __call__(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._redact_short(value) if len(value) <= _SHORT else self._redact(value)
        if isinstance(value, dict):
            return self._mapping(value)
        if isinstance(value, list | tuple):
            return [self(item) for item in value]
        if isinstance(value, bytes):
            return base64.b64encode(value).decode()
        if isinstance(value, float) and not math.isfinite(value):
            return None
        return value

    def _mapping(self, given: Mapping[Any, Any]) -> dict[str, Any]:
        masked: dict[str, Any] = {}
        for name, value in given.items():
            shown = self(str(name))
            # An agent names its own files, and two names may differ only in a key.
            while shown in masked:
                shown += "'"
            masked[shown] = self(value)
        return masked
