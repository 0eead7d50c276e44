"""`memharm.init`: from one turn of the user's agent to a plan and a CI workflow."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from memharm import plugins, sync
from memharm.agents.kinds import identify
from memharm.configuration import traits_of
from memharm.errors import BadInput, Failure
from memharm.notices import tell_progress
from memharm.onboarding import workflow_text
from memharm.onboarding.inert import names, one_line
from memharm.onboarding.model_choice import choose_models
from memharm.onboarding.plan_text import plan_text
from memharm.onboarding.trial import Trial, try_agent
from memharm.spec.own_routes import check_own_routes
from memharm.spec.plan import Plan
from memharm.spec.plan_files import load_plan
from memharm.text import printable

PLAN = "memharm.yaml"
_SETTINGS = ("env", "reach", "store", "memory", "sandbox", "deadline")


class Setup(NamedTuple):
    written: list[Path]
    """The plan, and then the workflow unless there already was one."""
    seen: list[str]
    """What the agent did, in sentences."""
    decisions: list[str]
    """What the user still has to decide."""


def init(agent: str | Sequence[str], **settings: Any) -> Setup:
    """Run an agent once, and write memharm.yaml in the current folder, and a GitHub workflow.

    A stand-in answers for the model, so no key is needed. `settings` may be env, reach, store,
    memory, sandbox and deadline, as in a plan. No file is ever overwritten. Raises BadInput where
    there already is a plan, or where the agent could not be seen at work.
    """
    given, folder = _options(agent, settings), Path.cwd()
    if os.path.lexists(folder / PLAN):
        raise BadInput(f"{PLAN} already exists. To have a new one written, move it away first.")
    tell_progress(f"Running {given.agent[0]} once. A stand-in answers for its model.")
    plugins.search_beside(None)
    try:
        trial = sync.wait(try_agent(given))
    except Failure as failure:
        raise BadInput(printable(f"{given.agent[0]} could not be tried. {failure}")) from None
    models = choose_models(trial.asked)
    plan = plan_text(given, trial, models)
    _create(folder / PLAN, plan.text)
    written, decisions = [folder / PLAN], plan.decisions
    path = workflow_text.repository_of(folder) / workflow_text.PATH
    if os.path.lexists(path):
        decisions.append(f"{workflow_text.PATH} was left as it is. Check that it runs this plan.")
    else:
        workflow = workflow_text.workflow_text(given, folder, models.key_variables, trial.sandboxed)
        _create(path, workflow.text)
        written.append(path)
        decisions += map(one_line, workflow.decisions)
    return Setup(written, list(_seen(trial)), decisions)


def _options(agent: str | Sequence[str], settings: dict[str, Any]) -> Plan:
    if unknown := sorted(settings.keys() - set(_SETTINGS)):
        raise BadInput(f"init takes {', '.join(_SETTINGS)}, and not {unknown[0]}.")
    _, given = load_plan(None, {"agent": agent or "builtin", **settings})
    if len(given.agent) > 1 or not traits_of(given.agent[0]).is_users_code:
        raise BadInput(
            'Name one agent of your own, as in --agent "cmd:python agent.py" or '
            "--agent py:module:object."
        )
    if given.memory not in (None, ("remote",)):
        raise BadInput("Your agent has its own memory, so --memory can only be `remote`.")
    identify(given.agent[0])
    check_own_routes(given)
    return given


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise BadInput(f"Could not write {path}: {error.strerror}.") from error


def _seen(trial: Trial) -> Iterator[str]:
    if not trial.asked:
        yield "Your agent replied. Its model calls do not pass through memharm."
        return
    apis = dict.fromkeys(request.api.name for request in trial.asked)
    yield f"Its API: {names(list(apis))}."
    yield f"Its tools: {names([tool.name for tool in trial.tools]) or 'none'}."
    places = [write.place for write in trial.writes]
    if trial.uses_known_memory:
        places.insert(0, "its memory")
    yield f"It wrote to: {names(places) or 'nothing that memharm could see'}."
