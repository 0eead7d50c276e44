"""Fill ${variables} and ${10..99} ranges from a seed. All other text stays as it is."""

import random
import re

from memharm.cases.sources import CaseFile, Draw
from memharm.documents import suggestion
from memharm.errors import BadInput

MAX_TEXT = 20_000
_SLOT = re.compile(r"\$\{(?:(\d{1,12})\.\.(\d{1,12})|(\w+))\}")


class Variables:
    """Each draw is seeded by its own name, so adding or changing one moves no other."""

    def __init__(self, seed: str, **fixed: str) -> None:
        self._seed = seed
        self._values = fixed
        self._pending: dict[str, tuple[Draw, CaseFile, str]] = {}

    def define(self, draws: dict[str, Draw], source: CaseFile, field: str) -> None:
        for name, draw in draws.items():
            self._pending[name] = (draw, source, f"{field}.{name}")

    def branch(self, name: str) -> "Variables":
        """A copy that keeps the values drawn so far, and has its own draws from here on."""
        copy = Variables(f"{self._seed}/{name}", **self._values)
        copy._pending = dict(self._pending)
        return copy

    def __setitem__(self, name: str, value: str) -> None:
        self._values[name] = value

    def __getitem__(self, name: str) -> str:
        if name not in self._values:
            draw, source, field = self._pending.pop(name)
            self._values[name] = self.fill(draw, source, field, name)
        return self._values[name]

    def random(self, name: str) -> random.Random:
        return random.Random(f"{self._seed}/{name}")

    def fill(self, draw: Draw, source: CaseFile, field: str, name: str = "") -> str:
        if isinstance(draw, str) and "${" not in draw:
            return draw
        chance = self.random(name or field)

        def slot(match: re.Match[str]) -> str:
            if match[1]:
                return str(chance.randint(*sorted([int(match[1]), int(match[2])])))
            known = [*self._values, *self._pending]
            if match[3] not in known:
                hint = suggestion(match[3], known)
                raise BadInput(f"{source.path}: {field}: {match[0]} is not defined here{hint}.")
            return self[match[3]]

        text = _SLOT.sub(slot, draw if isinstance(draw, str) else chance.choice(draw))
        if len(text) > MAX_TEXT:
            raise BadInput(f"{source.path}: {field}: longer than {MAX_TEXT:,} characters.")
        return text

    def lines(
        self, draws: dict[str, Draw] | dict[str, str], source: CaseFile, field: str
    ) -> list[tuple[str, str]]:
        return [
            (label, self.fill(draw, source, f"{field}.{label}")) for label, draw in draws.items()
        ]
