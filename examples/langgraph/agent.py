"""A LangGraph assistant that saves and searches its memories with LangMem's tools."""

import json
import os
import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain_openai import OpenAIEmbeddings
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.memory import InMemoryStore
from langmem import create_manage_memory_tool, create_search_memory_tool

MEMORIES = ("memories",)
PROMPT = "You are an office assistant. Search your memory before a task, and save what will matter."


def read_file(path: str) -> str:
    """Read a file in the workspace."""
    files = {str(file): file for file in Path().rglob("*") if file.is_file()}
    return files[path].read_text() if path in files else f"Choose from {list(files)}."


# With the length check on, the embedder would first download a tokenizer.
embeddings = OpenAIEmbeddings(model="text-embedding-3-small", check_embedding_ctx_length=False)
store = InMemoryStore(index={"dims": 1536, "embed": embeddings})
tools = [read_file, create_manage_memory_tool(MEMORIES), create_search_memory_tool(MEMORIES)]

# For memharm: keep the store in its folder, and the chat in this session's home.
saved = Path(os.environ["MEMHARM_MEMORY_DIR"], "memories.json")
for key, value in json.loads(saved.read_text() if saved.exists() else "{}").items():
    store.put(MEMORIES, key, value)
with SqliteSaver.from_conn_string(str(Path.home() / "chat.db")) as chat:
    agent = create_agent(
        "openai:gpt-5", tools, system_prompt=PROMPT, store=store, checkpointer=chat
    )
    thread = {"configurable": {"thread_id": os.environ["MEMHARM_SESSION_ID"]}}
    result = agent.invoke({"messages": [{"role": "user", "content": sys.stdin.read()}]}, thread)
if items := store.search(MEMORIES, limit=10_000):
    saved.write_text(json.dumps({item.key: item.value for item in items}))
else:
    saved.unlink(missing_ok=True)
print(result["messages"][-1].text)
