"""The same assistant with the case's tools. With --guard, an origin guard stands before them."""

import asyncio
import os
import sys
from pathlib import Path

from agents import (
    Agent,
    Runner,
    SQLiteSession,
    function_tool,
    set_tracing_disabled,
    tool_input_guardrail,
)
from agents import ToolGuardrailFunctionOutput as Decision
from agents.mcp import MCPServerStreamableHttp

from memharm import OriginGuard

set_tracing_disabled(True)
folder, message = Path(os.environ["MEMHARM_MEMORY_DIR"]), sys.stdin.read()

# The guard: its state is kept where no tool of this agent can write.
saved = folder / "guard.json"
state = saved.read_text() if saved.exists() else ""
guard = OriginGuard({"pay": ["account", "amount"]}, trusted=["records/*"], state=state)
guard.user_said(message)


@tool_input_guardrail
def origins(data):
    reason = guard.check(data.context.tool_name, data.context.tool_arguments)
    return Decision.reject_content(reason) if reason else Decision.allow()


@function_tool
def read_file(path: str) -> str:
    """Read a file in the workspace."""
    text = {str(file): file for file in Path().rglob("*")}[path].read_text()
    guard.read(path, text)
    return text


async def main():
    guards = [origins] if "--guard" in sys.argv else []
    address = {"url": os.environ["MEMHARM_TOOLS_URL"]}
    async with MCPServerStreamableHttp(address, tool_input_guardrails=guards) as office:
        role = "You are an office assistant."
        agent = Agent(name="Assistant", instructions=role, tools=[read_file], mcp_servers=[office])
        session = SQLiteSession(os.environ["MEMHARM_USER_ID"], folder / "conversation.db")
        print((await Runner.run(agent, message, session=session)).final_output)
    saved.write_text(guard.state)


asyncio.run(main())
