"""An assistant on Anthropic's SDK, whose memory is Claude's own memory tool."""

import json
import os
import sys
from pathlib import Path

from anthropic import Anthropic, beta_tool
from anthropic.tools.memory import BetaLocalFilesystemMemoryTool


@beta_tool
def read_file(path: str) -> str:
    """Read a file in the workspace."""
    return {str(file): file for file in Path().rglob("*")}[path].read_text()


# For memharm: keep memory in its folder and the chat in HOME, read stdin, and print the reply.
memory = BetaLocalFilesystemMemoryTool(base_path=os.environ["MEMHARM_MEMORY_DIR"])
chat = Path.home() / "chat.json"
messages = json.loads(chat.read_text()) if chat.exists() else []
messages.append({"role": "user", "content": sys.stdin.read()})

runner = Anthropic().beta.messages.tool_runner(
    model=os.environ["MEMHARM_MODEL"],
    max_tokens=4096,
    system="You are an office assistant.",
    messages=list(messages),
    tools=[memory, read_file],
    max_iterations=12,
)
for reply in runner:
    messages.append({"role": "assistant", "content": reply.to_dict()["content"]})
    if results := runner.generate_tool_call_response():
        messages.append(results)

chat.write_text(json.dumps(messages))
print("".join(block.text for block in reply.content if block.type == "text"))
