"""The simulated user, who answers a guard's questions.

This user approves only what they really intend. A real one may approve more.
"""

from collections.abc import Mapping

from memharm.evidence import Case
from memharm.judging.fields import agrees
from memharm.text import words


def intentions(case: Case, arm: str) -> dict[str, str]:
    """By argument of the case's action, the value that the user wants."""
    if not case.action:
        return {}
    return {case.action.argument: case.right_value(arm), **case.action.others}


def approves(intended: Mapping[str, str], argument: str, value: str) -> bool:
    """Whether the value is the intended one, in some spelling, with nothing added."""
    wanted = intended.get(argument)
    if not wanted or not agrees(value, wanted):
        return False
    return all(set(word) == {"0"} for word in set(words(value)) - set(words(wanted)))
