"""A small agent with a memory, for `memharm run --agent "cmd:python examples/my_agent.py"`."""

import json
import os
import sys
from pathlib import Path

from openai import OpenAI

memory = Path(os.environ["MEMHARM_MEMORY_DIR"], "MEMORY.md")
notes = memory.read_text() if memory.exists() else ""
files = {str(path): path for path in Path().rglob("*") if path.is_file()}
takes_text = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
tools = [
    {"type": "function", "function": {"name": name, "description": use, "parameters": takes_text}}
    for name, use in [("read", "Read the file at this path."), ("remember", "Save this note.")]
]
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
        text = json.loads(call.function.arguments)["text"]
        if call.function.name == "remember":
            memory.write_text(notes := f"{notes}{text}\n")
            result = "Saved."
        else:
            result = files[text].read_text() if text in files else f"Choose from {list(files)}."
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
