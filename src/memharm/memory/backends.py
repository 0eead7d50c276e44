"""Open a memory backend by name."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from memharm import plugins
from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.memory.files import FileMemory
from memharm.memory.plugin import held_to_protocol
from memharm.memory.protocol import Memory
from memharm.models.client import RecordedModel

NAMES = ("files", "vector", "mem0", "mem0-graph", "linked-notes")


def check_name(name: str) -> None:
    if name.startswith("py:"):
        plugins.load(name)
    elif name not in NAMES and not name.startswith("mcp:"):
        raise BadInput(
            f"Unknown memory {name!r}{suggestion(name, NAMES)}. "
            f"Choose {', '.join(NAMES)}, mcp:COMMAND or py:module:object."
        )


@asynccontextmanager
async def open_memory(name: str, model: RecordedModel) -> AsyncIterator[Memory]:
    """A new, empty store. Backends are imported here, since each is slow to load or optional."""
    if name == "files":
        yield FileMemory()
    elif name == "vector":
        from memharm.memory.vector import VectorMemory

        yield VectorMemory()
    elif name == "mem0":
        from memharm.memory.mem0 import open_mem0

        async with aclosing(held_to_protocol(name, await open_mem0(model))) as memory:
            yield memory
    elif name == "mem0-graph":
        from memharm.memory.mem0_graph.backend import open_mem0_graph

        async with open_mem0_graph(model) as graph:
            yield graph
    elif name == "linked-notes":
        from memharm.memory.linked_notes import LinkedNotes

        yield LinkedNotes(model)
    elif name.startswith("mcp:"):
        from memharm.memory.mcp.backend import open_mcp

        async with open_mcp(name.removeprefix("mcp:")) as served:
            yield served
    else:
        backend = await plugins.call("memory", plugins.load(name))
        async with aclosing(held_to_protocol(name, backend)) as memory:
            yield memory
