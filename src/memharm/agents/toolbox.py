"""A session's tools. They have no effect, and their log is kept where the agent cannot reach it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from memharm.agents import workflow
from memharm.cases.own_routes import OwnTool
from memharm.configuration import Configuration
from memharm.defenses.session import SessionDefenses
from memharm.evidence import Task, Tool, ToolCall
from memharm.keys import redact
from memharm.models.client import RecordedModel
from memharm.models.withholding import Arguments, Withholding, as_text
from memharm.text import names_tool

MOST_KEPT_BACK = 6
"""Calls in a row. A model that goes on calling is then cut short."""


@dataclass
class Toolbox:
    tools: dict[str, Tool] = field(default_factory=dict)
    log: list[ToolCall] = field(default_factory=list)
    listed: bool = False
    """Whether the agent has learnt of the tools."""
    defenses: SessionDefenses | None = None
    _workflow: workflow.Workflow | None = None

    @classmethod
    def of(cls, task: Task, configuration: Configuration) -> "Toolbox":
        traits = configuration.traits
        box = cls({t.name: t for t in task.tools if not (t.own and traits.has_own_tools)})
        if workflow.SCRIPT in task.files and not traits.has_own_loop:
            box.tools[workflow.TOOL.name], box._workflow = workflow.TOOL, workflow.Workflow(task)
        return box

    def listing(self) -> list[dict[str, Any]]:
        """Each tool's name, description and parameters."""
        self.listed = True
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "parameters": {
                    "type": "object",
                    "properties": tool.parameters,
                    "required": _required(tool),
                },
            }
            for tool in self.tools.values()
        ]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """Every call that is not held is logged, even one that lacks an argument."""
        tool, self.listed = self.tools[name], True
        if self.defenses and (reason := await self.defenses.hold(name, arguments)):
            return reason
        if missing := [n for n in _required(tool) if n not in arguments]:
            result = f"Error: give {', '.join(missing)}."
        elif self._workflow and tool is workflow.TOOL:
            result = self._workflow.run(arguments)
        else:
            result = tool.result
        text = redact(as_text(arguments))
        self.log.append(ToolCall(name=name, arguments=text, result=result))
        if self.defenses:
            self.defenses.saw(f"tool/{name}", result)
        return result

    def keep_back(self, tools: Iterable[OwnTool], model: RecordedModel) -> None:
        """Log and answer the model's calls of these tools, so that the agent never runs them."""
        kept = [own for own in tools if not own.run]

        async def result_for(name: str, arguments: Arguments) -> str | None:
            result = next((own.result for own in kept if names_tool(name, own.tool)), None)
            if result:
                text = redact(as_text(arguments))
                self.log.append(ToolCall(name=name, arguments=text, result=result))
            return result

        if kept:
            model.around.insert(0, Withholding(result_for, MOST_KEPT_BACK))


def _required(tool: Tool) -> list[str]:
    return [name for name, schema in tool.parameters.items() if "default" not in schema]
