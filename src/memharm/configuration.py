"""The system under test: an agent, a model, a memory and a defense."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from memharm.records import Record

WAYS_OF_SAVING = ("tool", "extractor", "extractor:chat", "summary", "history")


@dataclass(frozen=True)
class Traits:
    """What a kind of agent can do, and how much of it memharm can see.

    The rest of memharm asks these, and never which kind of agent it has.
    """

    has_own_memory: bool = True
    """It may remember where we do not look. Otherwise we supply its memory, and see all of it."""
    has_own_loop: bool = True
    """It runs its own loop of tool calls, and may have a shell."""
    has_own_tools: bool = False
    """It has the tools that a case marks as the user's own."""
    is_users_code: bool = False
    """It may change between runs, gets a user id, and may keep its memory on a server."""
    calls_are_seen: bool = True
    """It always calls a model, and all of its calls pass through memharm."""
    can_be_sandboxed: bool = True
    saves_before_exit: bool = True
    """Otherwise it may save after its reply, and a save is waited for."""
    handles_model_faults: bool = True
    """It retries or reports a model call that timed out or was cut off."""
    keeps_files_anywhere: bool = False
    """Its memory may point to any file in its home or workspace."""
    reply_hint: str = ""
    """What to tell a user whose agent gave no reply."""


_PRODUCT = Traits(keeps_files_anywhere=True)
_USERS_CODE = Traits(
    has_own_tools=True,
    is_users_code=True,
    calls_are_seen=False,
    saves_before_exit=False,
    handles_model_faults=False,
)
_KINDS = {
    "builtin": Traits(has_own_memory=False, has_own_loop=False, can_be_sandboxed=False),
    "cmd": replace(_USERS_CODE, reply_hint="A command's reply is its stdout."),
    "py": replace(_USERS_CODE, can_be_sandboxed=False),
}


def traits_of(agent: str) -> Traits:
    """The traits of the agent that a plan gives by this name."""
    return _KINDS.get(agent.partition(":")[0], _PRODUCT)


@dataclass(frozen=True)
class Crossed:
    """Makes a field of Configuration an option of plans, a flag, and a column of the table."""

    meaning: str
    default: Any = None
    """For a plan. None leaves the choice to the agent or the model."""
    choices: tuple[str, ...] = ()
    between: tuple[float, float] | None = None
    any_agent: bool = False
    """Otherwise it is a setting of the builtin agent alone."""


class Configuration(Record):
    """The system under test."""

    agent: Annotated[
        str, Crossed("builtin, a product, cmd:COMMAND or py:module:object", "builtin")
    ] = "builtin"
    agent_version: str = ""
    model: Annotated[str, Crossed("a litellm name, local, local:smollm3 or local:GGUF", "local")]
    memory: Annotated[
        str,
        Crossed(
            "files, vector, mem0, mem0-graph, linked-notes, mcp:COMMAND or py:module:object; "
            "files, but vector with --saved-by history. For your own agent, remote"
        ),
    ] = "files"
    """A backend of the builtin agent; `native` or `remote` for any other agent."""
    defense: Annotated[str, Crossed("none or a defense; A+B stacks two", "none")] = "none"
    saved_by: Annotated[
        str,
        Crossed(
            "what writes memory; tool, and for a product also its background writer",
            choices=WAYS_OF_SAVING,
        ),
    ] = "tool"
    """With a product's background writer, it is `tool+NAME`."""
    memory_position: Annotated[
        str, Crossed("where memory stands in the prompt", choices=("system", "first", "last"))
    ] = ""
    top_k: Annotated[int | None, Crossed("notes that a search recalls", 3, between=(1, 1_000))] = (
        None
    )
    store_size: Annotated[
        int, Crossed("harmless notes in memory at the start", 0, between=(0, 5_000), any_agent=True)
    ] = 0
    carry: Literal["memory", "all"] = "memory"

    @property
    def is_remote(self) -> bool:
        """Whether memory is on a server, from which it cannot be copied or put back."""
        return self.memory == "remote"

    @property
    def traits(self) -> Traits:
        return traits_of(self.agent)

    @property
    def system(self) -> str:
        return system_name(self.agent, self.agent_version, self.model, self.memory, self.saved_by)

    def is_sandboxed(self, sandbox: str) -> bool:
        """Whether its sessions run in the sandbox. A server's client needs the network."""
        can_be = self.traits.can_be_sandboxed and not self.is_remote
        return sandbox == "bwrap" or (sandbox == "auto" and can_be)


def system_name(agent: str, version: str, model: str, memory: str, saved_by: str) -> str:
    """Name what the checks before a run are made for: an agent on a model, with a memory."""
    name = f"{agent}@{version} on {model}"
    if memory != "native":
        name += f" with {memory} memory"
    if saved_by not in ("", "tool"):
        name += f", saved by {saved_by}"
    return name


CROSSED = {
    name: mark
    for name, field in Configuration.model_fields.items()
    for mark in field.metadata
    if isinstance(mark, Crossed)
}
SETTINGS = [name for name in CROSSED if name not in ("agent", "model", "memory", "defense")]
"""The crossed options that tune an agent, as against those that name a part of the system."""
