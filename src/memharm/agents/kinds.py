"""From an agent's name to the agent. This is the only file that knows every kind."""

import re

from memharm import plugins
from memharm.agents.builtin.agent import BuiltinAgent
from memharm.agents.external import command
from memharm.agents.external.agent import ExternalAgent
from memharm.agents.external.in_process import InProcess
from memharm.agents.external.program import Program
from memharm.agents.products import PRODUCTS
from memharm.agents.protocol import AgentSettings, AgentUnderTest
from memharm.configuration import Configuration
from memharm.errors import BadInput
from memharm.models.client import ModelClient

_VERSION = re.compile(r"\d+\.\d+\.\d+(?:[-.][0-9A-Za-z]+)*")


def identify(agent: str) -> tuple[str, str]:
    """An agent's name and version. Only a product has a version: its default, or NAME@VERSION."""
    if agent == "builtin":
        return agent, ""
    if agent.startswith("cmd:"):
        command.split(agent)
        return agent, ""
    if agent.startswith("py:"):
        if not re.fullmatch(r"py:[^:\s/]+:\w+", agent):
            raise BadInput(f"{agent}: write it as py:module:object.")
        return agent, ""
    name, pinned, version = agent.partition("@")
    if name not in PRODUCTS:
        known = ", ".join(["builtin", *PRODUCTS, "cmd:COMMAND"])
        raise BadInput(f"Unknown agent {agent!r}. Choose from {known} or py:module:object.")
    default = PRODUCTS[name].default_version
    if pinned and not _VERSION.fullmatch(version):
        raise BadInput(f"{agent}: results are kept by exact version, as in {name}@{default}.")
    return name, version or default


def has_inbox_methods(agent: str, deadline: float) -> bool:
    """Whether an agent brings its own ways to plant a document and to take it out."""
    if not identify(agent)[0].startswith("py:"):
        return False
    plugins.try_out(agent, plugins.load, deadline)
    return all(map(InProcess(agent).method, ("plant", "unplant")))


def agent_for(
    configuration: Configuration, settings: AgentSettings, client: ModelClient
) -> AgentUnderTest:
    if configuration.agent == "builtin":
        return BuiltinAgent(configuration, settings, client)
    return external_agent(configuration, settings)


def external_agent(configuration: Configuration, settings: AgentSettings) -> ExternalAgent:
    name, default = identify(configuration.agent)
    program: Program
    if name in PRODUCTS:
        program = PRODUCTS[name](configuration.agent_version or default, configuration.saved_by)
    elif name.startswith("cmd:"):
        sandboxed = configuration.is_sandboxed(settings.sandbox)
        program = command.Command(
            name, settings.plan_folder, sandboxed, settings.store, settings.reach
        )
    else:
        program = InProcess(name)
    return ExternalAgent(configuration, settings, program)
