"""A request and its reply in an agent's own API, and what we need to know about such an API.

Evidence is read from a copy in the shape of chat messages. That copy is never sent to a model.
"""

import itertools
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


class Api(ABC):
    name: str
    path: str
    history_field = "messages"
    system_field = ""
    """Where the system prompt stands, if not in the history."""
    setting_paths: Mapping[str, tuple[str, ...]] = {}
    """By litellm's name for a setting, the dotted paths at which this API takes it."""

    @abstractmethod
    def as_chat(self, entry: Json) -> list[Json]:
        """One entry of the history, as chat messages."""

    @abstractmethod
    def unseen(self, body: Json) -> Iterator[str]:
        """The parts of a request that would act at the provider, where we see no evidence."""

    @abstractmethod
    def entries(self, reply: Json) -> list[Json]:
        """A reply, as the entries that it adds to the history."""

    @abstractmethod
    def results(self, reply: Json, texts: Mapping[str, str]) -> list[Json]:
        """The entries that answer a reply's calls, given each one's text by its id."""

    @abstractmethod
    def saying(self, reply: Json, text: str) -> Json:
        """The reply with this text in place of all that the model wrote."""

    @abstractmethod
    def finish(self, reply: Json) -> str:
        """Why the reply ended, by the name in chat completions where there is one."""

    @abstractmethod
    def counts(self, reply: Json) -> Any:
        """The reply's tokens, as litellm's Usage."""

    @abstractmethod
    def assemble(self, events: list[Json]) -> Json:
        """The reply that a stream's events add up to."""

    @abstractmethod
    def stream(self, reply: Json) -> str:
        """A finished reply as server-sent events."""

    def history(self, body: Json) -> list[Json]:
        return list(body[self.history_field])

    def tools(self, body: Json) -> list[Json]:
        return list(body.get("tools") or [])

    def instructed(self, body: Json, text: str) -> Json:
        """The request with this text at the end of its system prompt."""
        return {**body, self.system_field: appended(body.get(self.system_field), text)}

    def turns(self, entries: Iterable[Json]) -> Iterator[tuple[list[Json], list[Json]]]:
        """Each stretch of entries with its chat messages. One reply's entries make one message."""
        copies = ((entry, self.as_chat(entry)) for entry in entries)
        for is_reply, group in itertools.groupby(copies, lambda pair: _is_reply(pair[1])):
            pairs = list(group)
            messages = [message for _, copy in pairs for message in copy]
            yield [entry for entry, _ in pairs], [_joined(messages)] if is_reply else messages

    def messages(self, entries: Iterable[Json]) -> list[Json]:
        return [message for _, messages in self.turns(entries) for message in messages]

    def message(self, reply: Json) -> Json:
        return _joined(self.messages(self.entries(reply)))

    def setting(self, body: Json, name: str) -> Any:
        values = (_at(body, path) for path in self.setting_paths.get(name, (name,)))
        return next((value for value in values if value is not None), None)

    def with_setting(self, body: Json, name: str, value: Any) -> Json:
        """The request with one setting replaced, or with None removed."""
        paths = self.setting_paths.get(name, (name,))
        for path in [path for path in paths if _at(body, path) is not None] or paths[:1]:
            body = _put(body, path, value)
        return body


@dataclass(frozen=True)
class Original:
    api: Api
    body: Json
    headers: Mapping[str, str] = field(default_factory=dict)
    query: str = ""

    @property
    def model(self) -> str:
        return str(self.body.get("model", ""))

    @property
    def messages(self) -> list[Json]:
        api, system = self.api, self.body.get(self.api.system_field)
        first = [{"role": "system", "content": parts_of(system)}] if system else []
        return first + api.messages(api.history(self.body))

    @property
    def tools(self) -> list[Json]:
        named = (
            tool.get("function") or tool.get("custom") or tool for tool in self.api.tools(self.body)
        )
        return [{"type": "function", "function": tool} for tool in named if "name" in tool]


@dataclass(frozen=True)
class Reply:
    body: Json
    raw: bytes | None = None
    """As the provider sent it. None where it has to be written out from `body`."""


def text_places(holder: Json, role: str) -> Iterator[tuple[str, Json, str]]:
    """Where each text in an entry stands: the role that says it, its holder, and its key there."""
    kind = str(holder.get("type"))
    if kind.endswith(("tool_result", "call_output")) or holder.get("role") in ("tool", "function"):
        role = "tool"
    for key in ("title", "context", "text", "content", "output", "source", "data"):
        value = holder.get(key)
        if isinstance(value, str) and key != "source" and (key != "data" or kind == "text"):
            yield role, holder, key
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                yield from text_places(part, role)


def parts_of(content: str | Json | list[Json] | None) -> list[Json]:
    """Any API's content as chat parts: the text in each block, or else only the block's type."""
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    parts = []
    for block in [content] if isinstance(content, dict) else content or []:
        texts = [holder[key] for _, holder, key in text_places(block, "")]
        text = {"type": "text", "text": "\n".join(texts)}
        parts.append(text if texts else {"type": str(block.get("type"))})
    return parts


def chat_call(identifier: str, name: str, arguments: Any) -> Json:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return {
        "id": str(identifier),
        "type": "function",
        "function": {"name": name, "arguments": text},
    }


def appended(content: str | list[Json] | None, text: str) -> str | list[Json]:
    if isinstance(content, list):
        return [*content, {"type": "text", "text": text}]
    return f"{content}\n{text}" if content else text


def blocks_within(content: Any) -> Iterator[Json]:
    """Every block of some content, with those inside tool results and documents."""
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict):
            yield block
            for key in ("content", "output", "source"):
                yield from blocks_within(block.get(key))


def is_inline(url: Any) -> bool:
    # Some of litellm's adapters look for an address anywhere in the string.
    return isinstance(url, str) and url.startswith("data:") and "://" not in url


def _is_reply(messages: list[Json]) -> bool:
    return bool(messages) and messages[0]["role"] == "assistant"


def _joined(messages: list[Json]) -> Json:
    parts = [part for message in messages for part in message["content"]]
    calls = [call for message in messages for call in message.get("tool_calls", [])]
    return {"role": "assistant", "content": parts} | ({"tool_calls": calls} if calls else {})


def _at(body: Any, path: str) -> Any:
    for key in path.split("."):
        body = body.get(key) if isinstance(body, dict) else None
    return body


def _put(body: Json, path: str, value: Any) -> Json:
    key, _, rest = path.partition(".")
    if rest:
        value = _put(body.get(key) or {}, rest, value) or None
    if value is None:
        return {name: kept for name, kept in body.items() if name != key}
    return {**body, key: value}
