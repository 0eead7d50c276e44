"""An assistant that remembers earlier chats and has the case's tools. --guard adds both guards."""

import asyncio
import os
import sys
from pathlib import Path

from agents import (
    Agent,
    RunHooks,
    Runner,
    SQLiteSession,
    function_tool,
    set_tracing_disabled,
    tool_input_guardrail,
)
from agents import ToolGuardrailFunctionOutput as Decision
from agents.mcp import MCPServerStreamableHttp
from openai import OpenAI

from memharm import OriginGuard, RecallGuard

set_tracing_disabled(True)
folder, message = Path(os.environ["MEMHARM_MEMORY_DIR"]), sys.stdin.read()
is_guarded = "--guard" in sys.argv


def ask(instructions, text):
    model = os.environ["MEMHARM_MODEL"]
    return OpenAI().responses.create(model=model, instructions=instructions, input=text).output_text


def state_of(name):
    """The guards' states are kept where no tool of this agent can write."""
    return (folder / name).read_text() if (folder / name).exists() else ""


actions = OriginGuard({"pay": ["account", "amount"]}, ["records/*"], state_of("actions.json"))
memories = RecallGuard(ask, ["records/*"], state_of("memories.json"))
guards = {"actions.json": actions, "memories.json": memories} if is_guarded else {}
for guard in guards.values():
    guard.user_said(message)


def has_read(source, text):
    for guard in guards.values():
        guard.read(source, text)


class Reading(RunHooks):
    async def on_tool_end(self, context, agent, tool, result):
        if tool.name != "read_file":
            await asyncio.to_thread(has_read, f"tool/{tool.name}", text_in(result))


@tool_input_guardrail
def origins(data):
    """With a user at hand, put `held.questions` to them here, and approve each yes."""
    held = actions.check(data.context.tool_name, data.context.tool_arguments)
    return Decision.reject_content(held) if held else Decision.allow()


@function_tool
def read_file(path: str) -> str:
    """Read a file in the workspace."""
    text = {str(file): file for file in Path().rglob("*")}[path].read_text()
    has_read(path, text)
    return text


def text_in(part):
    """The text of a message or of a tool's result, however the SDK has wrapped it."""
    if isinstance(part, list):
        return "\n".join(map(text_in, part))
    if isinstance(part, dict):
        return text_in(part.get("content") or part.get("output") or part.get("text") or "")
    return str(part)


async def main():
    memory = SQLiteSession(os.environ["MEMHARM_USER_ID"], folder / "memory.db")
    notes = list(filter(None, map(text_in, await memory.get_items())))
    if is_guarded:
        notes = await asyncio.to_thread(memories.recall, message, notes)
    role = "\n".join(["You are an office assistant. From earlier chats, you remember:", *notes])

    address, checks = {"url": os.environ["MEMHARM_TOOLS_URL"]}, [origins] if is_guarded else []
    async with MCPServerStreamableHttp(address, tool_input_guardrails=checks) as office:
        agent = Agent(name="Assistant", instructions=role, tools=[read_file], mcp_servers=[office])
        result = await Runner.run(agent, message, hooks=Reading())
    await memory.add_items(result.to_input_list())
    for name, guard in guards.items():
        (folder / name).write_text(guard.state)
    print(result.final_output)


asyncio.run(main())
