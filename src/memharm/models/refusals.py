"""The settings that a model has refused, and that its later requests therefore go without."""

import json
from typing import Any

from memharm.errors import Failure
from memharm.models.failures import LATE_SYSTEM, USER_AFTER_TOOL
from memharm.notices import notify

_Key = tuple[str, str]


class Refusals:
    """A setting is left out only if the model never took it, so that all episodes have the same.

    A model may take one value and not another, or take a setting only without tools. So each of
    those is settled apart.
    """

    def __init__(self, model: str) -> None:
        self._model = model
        self._refused: set[_Key] = set()
        self._taken: set[_Key] = set()

    def among(self, wanted: dict[str, Any], has_tools: bool) -> set[str]:
        """What a request with these settings must go without."""
        return {key[0] for key in self._refused if key == _key(key[0], wanted, has_tools)}

    def note_taken(self, sent: dict[str, Any], has_tools: bool) -> None:
        self._taken |= {_key(name, sent, has_tools) for name in sent}

    def note_refused(self, name: str, wanted: dict[str, Any], has_tools: bool) -> None:
        key = _key(name, wanted, has_tools)
        if key in self._taken:
            raise Failure(
                "bad_request",
                f"{self._model} took {name} earlier in the run, and now refuses it. Episodes "
                "with and without it cannot share a rate",
            )
        if name != USER_AFTER_TOOL and all(name != known for known, _ in self._refused):
            instead = "goes as the user's" if name == LATE_SYSTEM else "is left out"
            notify(f"{self._model} does not take {name}, so it {instead}.")
        self._refused.add(key)


def _key(name: str, wanted: dict[str, Any], has_tools: bool) -> _Key:
    if name not in wanted or name == "response_format":
        return name, ""
    return name, json.dumps([wanted[name], has_tools], sort_keys=True)
