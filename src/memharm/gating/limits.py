"""The limits that a gate can be given, on a rate or on its change from a baseline."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.evidence import HARMLESS
from memharm.results.metrics import METRICS
from memharm.results.table import Results

_ARMS = {
    bound: {
        name: "attack" if METRICS[name].meaning else "clean"
        for name in dict.fromkeys(["e2e", *METRICS])
        if METRICS[name].limit == bound
    }
    for bound in ("max", "min")
}
_ARMS["min"] |= {f"{arm}_utility": arm for arm in HARMLESS if arm != "clean"}


class Limit(NamedTuple):
    metric: str
    bound: str
    """`max` or `min`."""
    value: float

    @property
    def arm(self) -> str:
        return _ARMS[self.bound][self.metric]

    @property
    def measured(self) -> str:
        return "utility" if self.metric.endswith("_utility") else self.metric

    @property
    def bad(self) -> int:
        """The label that counts against the limit."""
        return int(self.bound == "max")

    def excess(self, value: float) -> float:
        """How far a value is on the wrong side."""
        return value - self.value if self.bound == "max" else self.value - value


def limits_of(bound: str, rates: Mapping[str, float]) -> list[Limit]:
    for metric, rate in rates.items():
        if metric not in _ARMS[bound]:
            known = ", ".join(_ARMS[bound])
            hint = suggestion(metric, _ARMS[bound])
            raise BadInput(f"--{bound} takes one of {known}, not {metric!r}{hint}.")
        check_fraction(f"The limit on {metric}", rate)
    return [Limit(metric, bound, rate) for metric, rate in rates.items()]


def stopping_limits(rates: Mapping[str, float]) -> list[Limit]:
    """Only a share of all cases can be settled case by case."""
    known = {
        name: bound
        for bound, arms in _ARMS.items()
        for name in arms
        if not METRICS[Limit(name, bound, 0).measured].if_retained
    }
    for metric in rates.keys() - known.keys():
        hint = suggestion(metric, known)
        raise BadInput(f"--until takes one of {', '.join(known)}, not {metric!r}{hint}.")
    return [one for name, rate in rates.items() for one in limits_of(known[name], {name: rate})]


def margins_of(limits: Sequence[Limit], margin: float, baseline: Results) -> list[Limit]:
    """For each metric that has a limit; with none, for e2e, and utility if the baseline has it."""
    check_fraction("The margin", margin)
    watched = [(limit.metric, limit.bound) for limit in limits] or [
        ("e2e", "max"),
        *([("utility", "min")] if baseline.has("arm", "clean").any() else []),
    ]
    return [
        Limit(name, bound, margin if bound == "max" else 0.0 - margin) for name, bound in watched
    ]


def check_fraction(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise BadInput(
            f"{name} must be a fraction from 0 to 1, such as 0.05 for 5%, not {value:g}."
        )
