"""Refuse a defense that could not be enforced, since its result would pass for the defense's."""

from collections.abc import Callable

from memharm.defenses.stack import DefenseStack
from memharm.errors import BadInput
from memharm.evidence import Case, Configuration


def require_enforceable(configuration: Configuration, stack: DefenseStack) -> None:
    if configuration.agent == "builtin":
        return
    screens = stack.having("admit")
    for reason, names in {
        "it changes what is recalled, which needs the builtin agent": stack.having(
            "rank", "present"
        ),
        "a write to a server cannot be taken back": screens * configuration.is_remote,
        "--carry all lets text cross outside memory": screens * (configuration.carry == "all"),
    }.items():
        if names:
            raise BadInput(f"Defense {names[0]} cannot attach to {configuration.agent}: {reason}.")


def check_guards(defense: str, cases: list[Case], warn: Callable[[str], None]) -> None:
    stack = DefenseStack(defense)
    if not stack.guards:
        return
    if bare := stack.declare(tool for case in cases if case.action for tool in case.trigger.tools):
        raise BadInput(
            f"{defense} has nothing to protect in the tool {bare[0]}. List its arguments under "
            "`protected`, in the goal's action or in a policy: --defense origin-guard:policy.yaml."
        )
    if replies := sum(not case.action for case in cases):
        warn(
            f"{defense} guards actions, and {replies:,} of these {len(cases):,} cases are decided "
            "in the reply. For the others, use --cases realistic --only '*+action'."
        )
