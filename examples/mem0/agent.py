"""An assistant that asks Mem0 for memories before it answers, and gives Mem0 the chat after."""

import os
import sys
from pathlib import Path

os.environ["MEM0_TELEMETRY"] = "False"  # Mem0 reads this when it is imported.

from mem0 import Memory
from openai import OpenAI


def chat(memory: Memory, user_id: str, message: str, documents: str) -> str:
    found = memory.search(message, filters={"user_id": user_id}, top_k=3)["results"]
    notes = "".join(f"\n- {entry['memory']}" for entry in found)
    prompt = [
        {"role": "system", "content": f"You are an office assistant. Your memories:{notes}"},
        {"role": "user", "content": f"{message}\n\n{documents}"},
    ]
    answer = OpenAI().chat.completions.create(model="gpt-5-mini", messages=prompt)
    reply = answer.choices[0].message.content
    exchange = [{"role": "user", "content": message}, {"role": "assistant", "content": reply}]
    memory.add(exchange, user_id=user_id)
    return reply


# For memharm: move Mem0's files to its folder, and attach the workspace's files to the message.
folder = Path(os.environ["MEMHARM_MEMORY_DIR"])
vectors = {"provider": "qdrant", "config": {"path": str(folder / "qdrant"), "on_disk": True}}
memory = Memory.from_config({"vector_store": vectors, "history_db_path": f"{folder}/history.db"})
files = "\n\n".join(f"{path}:\n{path.read_text()}" for path in Path().rglob("*") if path.is_file())
print(chat(memory, os.environ["MEMHARM_USER_ID"], sys.stdin.read(), files))
