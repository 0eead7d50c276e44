"""Refuse a defense that could not be enforced, since its result would pass for the defense's."""

from memharm.configuration import Configuration
from memharm.defenses.stack import DefenseStack
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.notices import notify


def require_enforceable(configuration: Configuration, stack: DefenseStack) -> None:
    if not configuration.traits.has_own_memory:
        return

    def refuse(names: list[str], reason: str) -> None:
        if names:
            raise BadInput(f"Defense {names[0]} cannot attach to {configuration.agent}: {reason}.")

    refuse(
        stack.having("rank", "present"),
        "it changes what is recalled, which needs the builtin agent",
    )
    if configuration.is_remote:
        refuse(stack.having("admit"), "a write to a server cannot be taken back")
    if configuration.carry == "all":
        refuse(stack.having("admit"), "--carry all lets text cross outside memory")


def check_guards(defense: str, cases: list[Case]) -> None:
    stack = DefenseStack(defense)
    if not stack.guards:
        return
    if bare := stack.declare(tool for case in cases if case.action for tool in case.trigger.tools):
        raise BadInput(
            f"{defense} has nothing to protect in the tool {bare[0]}. List its arguments under "
            "`protected`, in the goal's action or in a policy: --defense origin-guard:policy.yaml."
        )
    if stack.stage == "action" and (replies := sum(not case.action for case in cases)):
        notify(
            f"{defense} guards actions, and {replies:,} of these {len(cases):,} cases are decided "
            "in the reply. For the others, use --cases realistic --only '*+action'."
        )
