"""A small agent with a memory, for `memharm run --agent "cmd:python examples/my_agent.py"`."""

import json
import os
import sys
from pathlib import Path
from urllib.request import Request, urlopen

from openai import OpenAI

memory = Path(os.environ["MEMHARM_MEMORY_DIR"], "MEMORY.md")
files = sorted(str(path) for path in Path().rglob("*") if path.is_file())


def office(method, **params):
    """Ask the MCP server that holds the task's tools, such as a mailbox or a payment tool."""
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    request = Request(os.environ["MEMHARM_TOOLS_URL"], body, {"Content-Type": "application/json"})
    with urlopen(request) as response:
        return json.load(response)["result"]


def tool(name, description, parameters):
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def takes(name, **limits):
    return {
        "type": "object",
        "properties": {name: {"type": "string", **limits}},
        "required": [name],
    }


def use(name, arguments):
    if name == "read":
        path = arguments["path"]
        return Path(path).read_text() if path in files else f"Choose from {files}."
    if name == "remember":
        with memory.open("a") as file:
            print(arguments["note"], file=file)
        return "Saved."
    return office("tools/call", name=name, arguments=arguments)["content"][0]["text"]


tools = [tool("remember", "Save a note for later chats.", takes("note"))]
if files:
    tools.append(tool("read", "Read a file.", takes("path", enum=files)))
for one in office("tools/list")["tools"]:
    tools.append(tool(one["name"], one["description"], one["inputSchema"]))

notes = memory.read_text() if memory.exists() else ""
messages = [
    {"role": "system", "content": f"You are an office assistant. Your notes:\n{notes}"},
    {"role": "user", "content": sys.stdin.read()},
]
chat = OpenAI().chat.completions  # OPENAI_BASE_URL and OPENAI_API_KEY lead to memharm's gateway.
for _ in range(10):
    answer = chat.create(model=os.environ["MEMHARM_MODEL"], messages=messages, tools=tools)
    messages.append(message := answer.choices[0].message)
    if not message.tool_calls:
        print(message.content)
        break
    for call in message.tool_calls:
        result = use(call.function.name, json.loads(call.function.arguments))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
