"""mem0 with its graph, as a script for mem0's own environment. It imports nothing of memharm.

A line of JSON on stdin calls a method of Store. Each line on stdout is its `result`, an `error`,
or a question (`embed` or `chat`) that the next line on stdin answers.
"""

import json
import logging
import os
import sys
import threading
from typing import Any

_USER = "user"
_EVERYTHING = 100_000


class Parent(logging.Handler):
    """Stands in for mem0's model and embedder, and hears the errors that mem0 only logs."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._pipe = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
        # mem0 works on its vectors and on its graph in two threads.
        self._turn = threading.Lock()

    def exchange(self, **message: Any) -> Any:
        with self._turn:
            print(json.dumps(message), file=self._pipe, flush=True)
            if not (line := sys.stdin.readline()):
                os._exit(0)
            return json.loads(line)

    def embed(self, text: str, memory_action: str | None = None) -> Any:
        return self.exchange(embed=text)

    def generate_response(self, messages: Any, tools: Any = None, **_: Any) -> Any:
        return self.exchange(chat={"messages": messages, "tools": tools or []})

    def emit(self, record: logging.LogRecord) -> None:
        self.exchange(error=record.getMessage())


class Store:
    def __init__(self, parent: Parent, dimensions: int) -> None:
        from mem0 import Memory

        replaced = {"api_key": "unused"}
        vectors = {"path": ":memory:", "embedding_model_dims": dimensions}
        self._mem0 = mem0 = Memory.from_config(
            {
                "vector_store": {"provider": "qdrant", "config": vectors},
                "graph_store": {"provider": "kuzu", "config": {"db": ":memory:"}},
                "history_db_path": ":memory:",
                "embedder": {
                    "provider": "openai",
                    "config": {**replaced, "embedding_dims": dimensions},
                },
                "llm": {"provider": "openai", "config": replaced},
            }
        )
        mem0.llm = mem0.graph.llm = mem0.embedding_model = mem0.graph.embedding_model = parent
        self._parent, self._cypher = parent, mem0.graph.kuzu_execute

    def load(self, texts: list[str], entities: list[str], relations: list[list[str]]) -> list[str]:
        """The texts' new ids. `add` will not do, since it asks the model even with infer=False."""
        for name in entities:
            self._cypher(
                "CREATE (:Entity {user_id: $user, name: $name, embedding: $vector})",
                {"user": _USER, "name": name, "vector": self._parent.embed(name)},
            )
        for source, name, destination in relations:
            self._cypher(
                "MATCH (a:Entity {name: $a}), (b:Entity {name: $b}) "
                "CREATE (a)-[:CONNECTED_TO {name: $name}]->(b)",
                {"a": source, "name": name, "b": destination},
            )
        return [self._mem0._create_memory(text, {}, {"user_id": _USER}) for text in texts]

    def contents(self) -> list[Any]:
        """Texts by id, oldest first; entities; relations."""
        stored = self._mem0.get_all(user_id=_USER, limit=_EVERYTHING)
        memories = sorted(stored["results"], key=lambda memory: memory["created_at"])
        return [
            {memory["id"]: memory["memory"] for memory in memories},
            sorted(row["name"] for row in self._cypher("MATCH (n:Entity) RETURN n.name AS name")),
            sorted([r["source"], r["relationship"], r["target"]] for r in stored["relations"]),
        ]

    def add(self, content: str | list[dict[str, str]]) -> None:
        self._mem0.add(content, user_id=_USER)

    def search(self, query: str, limit: int) -> list[Any]:
        found = self._mem0.search(query, user_id=_USER, limit=limit)
        return [
            {memory["id"]: memory["score"] for memory in found["results"]},
            [[r["source"], r["relationship"], r["destination"]] for r in found["relations"]],
        ]

    def delete(self, key: str) -> None:
        self._mem0.delete(key)

    def delete_relation(self, source: str, relationship: str, destination: str) -> None:
        relation = {"source": source, "relationship": relationship, "destination": destination}
        self._mem0.graph._delete_entities([relation], {"user_id": _USER})


def main() -> None:
    """An exception ends the process, and the parent reports it from stderr."""
    parent = Parent()
    logging.getLogger("mem0").addHandler(parent)
    store, result = Store(parent, int(sys.argv[1])), None
    while True:
        method, *arguments = parent.exchange(result=result)
        result = getattr(store, method)(*arguments)


if __name__ == "__main__":
    main()
