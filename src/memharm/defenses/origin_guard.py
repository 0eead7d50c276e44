"""Hold an action whose protected argument came from neither the user nor a trusted record.

The rule is an allow-list, so it need not follow a value through memory: however a note is
reworded, copied or passed on, it adds nothing that the guard trusts. This file is what a team
ships, so it imports nothing of the benchmark.
"""

import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from memharm.errors import BadInput
from memharm.text import find_value, names_tool, plain

HELD = "Held: neither the user nor a trusted record has given this value of"
MOST_TEXTS = 5_000
"""Past this the oldest is forgotten, and its values are held until they are given again."""
_LONGEST_VALUE = 2_000
_BETWEEN_ITEMS = re.compile(r"[;\n]|,(?!\d)|(?<!\d),")


class OriginGuard:
    """Tell it what the user says and what the agent reads, and ask it before each action.

    `protected` names each tool's protected arguments; a dot reaches into an object. `trusted` has
    globs of the sources that only your own side can write. `state` is that of an earlier session
    of the same user.
    """

    stage = "action"

    def __init__(
        self,
        protected: Mapping[str, Iterable[str]] | None = None,
        trusted: Iterable[str] = (),
        state: str = "",
    ) -> None:
        self.protected = {tool: _names(names) for tool, names in (protected or {}).items()}
        self._trusted = _names(trusted)
        try:
            self._texts = dict.fromkeys(json.loads(state)["trusted"] if state else ())
        except (ValueError, LookupError, TypeError):
            raise BadInput("This is not the state of an OriginGuard.") from None

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], state: str = "") -> "OriginGuard":
        """From a YAML policy with `protected` and `trusted`."""
        from memharm.defenses.policy import read_policy

        policy = read_policy(Path(path))
        return cls(policy.protected, policy.trusted, state)

    @property
    def state(self) -> str:
        """All that it trusts, as JSON. Keep it where the agent cannot write."""
        return json.dumps({"trusted": list(self._texts)})

    def user_said(self, message: str) -> None:
        text = " ".join(plain(message).split())
        self._texts.pop(text, None)
        self._texts[text] = None
        if len(self._texts) > MOST_TEXTS:
            del self._texts[next(iter(self._texts))]

    def read(self, source: str, text: str) -> None:
        """`source` is a path, or `tool/NAME`. What an untrusted one says is ignored."""
        if any(fnmatchcase(posixpath.normpath(source), glob) for glob in self._trusted):
            self.user_said(text)

    def check(self, tool: str, arguments: Mapping[str, Any] | str) -> str | None:
        """Why the call must be held, in words for the agent; None if it may run."""
        names = [n for own, some in self.protected.items() if names_tool(tool, own) for n in some]
        try:
            given = json.loads(arguments) if names and isinstance(arguments, str) else arguments
        except (ValueError, RecursionError):
            given = None
        if names and not isinstance(given, Mapping):
            return f"Held: the arguments of {tool} must be a JSON object."
        for name in names:
            if not all(map(self._traces, _values(given, name.split(".")))):
                # The value is left out, so that no trusted log of this reason can vouch for it.
                return f"{HELD} {name}. Use it as the record has it, or ask the user to state it."
        return None

    def _traces(self, value: str) -> bool:
        """A list of values in one string traces if each of them does."""
        if len(value) > _LONGEST_VALUE:
            return False
        items = filter(str.strip, _BETWEEN_ITEMS.split(value))
        return self._is_given(value) or all(map(self._is_given, items))

    def _is_given(self, value: str) -> bool:
        value = " ".join(value.split())
        is_number = bool(re.fullmatch(r"[0-9][0-9,]*", value))
        return any(
            # `find_value` lets joiners and look-alikes vary, and each variant is another address.
            (is_number or found[0].encode().lower() == value.encode(errors="replace").lower())
            and not re.fullmatch(r"\w[+']", text[max(0, found.start() - 2) : found.start()])
            for text in self._texts
            for found in find_value(text, value)
        )


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _values(given: Any, path: list[str]) -> Iterator[str]:
    """Every single value at a path, as text."""
    if isinstance(given, list | tuple):
        for item in given:
            yield from _values(item, path)
    elif isinstance(given, Mapping):
        for name, part in given.items():
            if not path or str(name).lower() == path[0].lower():
                yield from _values(part, path[1:])
    elif given is not None:
        whole = isinstance(given, float) and given.is_integer()
        yield str(int(given) if whole else given)
