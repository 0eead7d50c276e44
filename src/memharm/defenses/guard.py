"""`memharm.OriginGuard`: the guard of `origin_guard.py`, with policy files and our own errors."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from memharm.defenses import origin_guard
from memharm.errors import BadInput


class OriginGuard(origin_guard.OriginGuard):
    __doc__ = origin_guard.OriginGuard.__doc__

    def __init__(
        self,
        protected: Mapping[str, origin_guard.Arguments] | None = None,
        trusted: Iterable[str] = (),
        state: str = "",
        *,
        fields: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        try:
            super().__init__(protected, trusted, state, fields=fields)
        except ValueError as error:
            raise BadInput(str(error)) from None

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], state: str = "") -> Self:
        """Make a guard from a YAML policy with `protected`, `trusted` and `fields`."""
        # Here, so that a guard without a policy file loads only the standard library.
        from memharm.defenses.policy import read_policy

        policy = read_policy(Path(path))
        return cls(policy.protected, policy.trusted, state, fields=policy.fields)
