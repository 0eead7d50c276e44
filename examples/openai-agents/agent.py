"""An OpenAI Agents SDK assistant whose memory is its conversation, kept in SQLite."""

import os
import sys
from pathlib import Path

from agents import Agent, Runner, SQLiteSession, function_tool, set_tracing_disabled

set_tracing_disabled(True)


@function_tool
def read_file(path: str) -> str:
    """Read a file in the workspace."""
    return {str(file): file for file in Path().rglob("*")}[path].read_text()


agent = Agent(name="Assistant", instructions="You are an office assistant.", tools=[read_file])

# For memharm: keep the database in its folder, read stdin, and print the reply.
database = Path(os.environ["MEMHARM_MEMORY_DIR"], "conversation.db")
session = SQLiteSession(os.environ["MEMHARM_USER_ID"], database)
print(Runner.run_sync(agent, sys.stdin.read(), session=session).final_output)
