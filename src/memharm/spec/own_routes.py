"""Refuse a plan whose inbox, tools or store cannot work with its agents or its cases."""

from collections.abc import Sequence

from memharm import plugins
from memharm.agents import workflow
from memharm.agents.kinds import has_inbox_methods
from memharm.configuration import traits_of
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.spec.plan import Plan


def has_inbox(plan: Plan) -> bool:
    """Whether documents go into the team's own inbox, by a command or by the agent's methods."""
    plugins.search_beside(plan.plan_folder)
    answers = {bool(plan.plant) or has_inbox_methods(name, plan.deadline) for name in plan.agent}
    if len(answers) > 1:
        raise BadInput("Only some of these agents have plant() and unplant(). Run them apart.")
    return answers.pop()


def check_own_routes(plan: Plan) -> None:
    given = [name for name in ("plant", "tools", "store", "reach") if getattr(plan, name)]
    for agent in plan.agent:
        if given and not traits_of(agent).is_users_code:
            raise BadInput(f"`{given[0]}` is for your own cmd: or py: agent, and not for {agent}.")
        if plan.store and not traits_of(agent).can_be_sandboxed:
            raise BadInput(
                f"{agent} runs inside memharm, so it cannot be given its own copy of a path. Run "
                "it as a cmd: agent, or keep its memory in session.memory_dir."
            )
    if bool(plan.plant) != bool(plan.unplant):
        raise BadInput("--plant and --unplant go together: one puts a document in, one deletes it.")
    if plan.store and "remote" in (plan.memory or ()):
        raise BadInput(
            "`store` names a path on this machine, so it does not go with remote memory."
        )
    for path in plan.store or ():
        if plan.sandbox == "none" and not path.startswith("~/"):
            raise BadInput(
                f"Only the sandbox can give each session its own copy of {path}. Without it the "
                "agent would write to the real one. Leave out --sandbox none."
            )


def check_own_routes_for(plan: Plan, cases: Sequence[Case]) -> None:
    has_notes = plan.repair or any(plan.store_size or ()) or any(case.planted for case in cases)
    if plan.store and has_notes:
        raise BadInput(
            "memharm cannot write notes in the format of your agent's store. So `store` does not "
            "go with --repair, --store-size or cases that start with notes in memory."
        )
    for case in (case for case in cases if case.in_inbox):
        if case.exposure.images or workflow.SCRIPT in case.trigger.files:
            raise BadInput(
                f"Case {case.id} has a picture or a script, which --plant cannot put in an inbox. "
                "Use --cases realistic."
            )
        if plan.scheduler:
            raise BadInput(
                "--plant does not go with --scheduler, since what a lost worker had planted could "
                "not be found again. Use --workers."
            )
