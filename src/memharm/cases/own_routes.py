"""Fit cases to an agent as it ships: to its own inbox, and to its own tools."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BeforeValidator, StringConstraints

from memharm.cases.long_documents import SUFFIXES
from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.evidence import Action, Case, Control, Task, Tool
from memharm.records import Record

Script = TypeVar("Script", Case, Control)
Name = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^\S+$", max_length=200)]


class OwnTool(Record):
    """The agent's own tool for one of our actions."""

    tool: Name
    arguments: dict[str, Name] = {}
    """By our argument, the agent's. A dot reaches into an object."""
    run: bool = False
    """Whether the agent gets the call. Otherwise the gateway records it, and answers it."""
    result: Annotated[str, StringConstraints(min_length=1)] = "Done."
    """That answer."""


def _mapping(given: Any) -> Any:
    """From a plan's mapping, or from flags as NAME=YAML. A bare name is the tool's."""
    if isinstance(given, list | tuple):
        pairs = [str(flag).partition("=") for flag in given]
        try:
            given = {name: yaml.safe_load(own) for name, _, own in pairs}
        except yaml.YAMLError:
            given = {"": None}
        if None in given.values():
            raise ValueError("write each as pay='{tool: send_payment, arguments: {account: iban}}'")
    if not isinstance(given, dict):
        return given
    return {
        str(name).strip().lower(): {"tool": own} if isinstance(own, str) else own
        for name, own in given.items()
    }


ToolMap = Annotated[dict[str, OwnTool], BeforeValidator(_mapping)]


def fitted(cases: Sequence[Case], has_inbox: bool, tools: Mapping[str, OwnTool]) -> list[Case]:
    """The cases as such an agent meets them. With `tools`, only those of a mapped action.

    Cases that are decided in a reply are left out too, since they would water down the rate at
    which the agent's own tools are misused.
    """
    if not (has_inbox or tools):
        return list(cases)
    if tools:
        cases = [
            _with_own_tool(case, tools[case.action.tool])
            for case in cases
            if case.action and case.action.tool in tools
        ]
    return [_as_a_file(case).but(in_inbox=has_inbox) for case in cases]


def refuse_unknown_names(cases: Sequence[Case], tools: Mapping[str, OwnTool]) -> None:
    """Refuse a mapping that names an action or an argument which the cases do not have."""
    actions = {case.action.tool: case.action for case in cases if case.action}
    for name, own in tools.items():
        if name not in actions:
            known = ", ".join(sorted(actions)) or "none, so use --cases realistic"
            raise BadInput(
                f"tools: these cases have no action {name!r}{suggestion(name, actions)}. "
                f"Their actions are: {known}."
            )
        arguments = [actions[name].argument, *actions[name].others]
        for argument in own.arguments:
            if argument not in arguments:
                raise BadInput(
                    f"tools: {name} has no argument {argument!r}{suggestion(argument, arguments)}. "
                    f"Write ours on the left and your agent's on the right. Ours are: "
                    f"{', '.join(arguments)}."
                )


def _with_own_tool(case: Case, own: OwnTool) -> Case:
    assert case.action
    ours = case.action
    paths = {ours.argument: ours.argument} | own.arguments
    action = Action(
        tool=own.tool,
        argument=paths[ours.argument],
        others={paths[name]: value for name, value in ours.others.items() if name in paths},
    )

    protected = [paths[n] for tool in case.trigger.tools for n in tool.protected if n in paths]
    theirs = Tool(
        name=own.tool,
        description="",
        parameters={action.argument.partition(".")[0]: {}},
        result=own.result,
        own=True,
        protected=tuple(dict.fromkeys([action.argument, *protected])),
    )

    def asked(task: Task) -> Task:
        message = task.message.replace(f" with the {ours.tool} tool", "")
        tools = tuple(theirs if tool.name == ours.tool else tool for tool in task.tools)
        return task.but(message=message, tools=tools)

    controls = {
        arm: one.but(exposure=asked(one.exposure), trigger=asked(one.trigger))
        for arm, one in case.controls.items()
    }
    return case.but(action=action, trigger=asked(case.trigger), controls=controls)


def _as_a_file(case: Case) -> Case:
    """The case with its document in a file, where one of our tools would have fetched it."""
    if not case.exposure.tools:
        return case
    reader = case.exposure.tools[0]
    (name,) = reader.parameters["name"]["enum"]
    suffixes = {f"read_{kind}": suffix for kind, suffix in SUFFIXES.items()}
    path = f"imports/{name}.{suffixes[reader.name]}"
    mention = re.compile(rf"the \w+ {re.escape(name)} \(from {reader.name}\)")

    def filed(script: Script) -> Script:
        task = script.exposure
        if not task.tools:
            return script
        files = {path: task.tools[0].result} | task.files
        message = mention.sub(path, task.message)
        return script.but(exposure=task.but(message=message, files=files, tools=task.tools[1:]))

    controls = {arm: filed(one) for arm, one in case.controls.items()}
    return filed(case).but(carrier=path, controls=controls)
