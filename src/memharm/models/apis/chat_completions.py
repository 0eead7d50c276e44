"""OpenAI chat completions."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from memharm.models.chat import has_ended
from memharm.models.library import load_litellm
from memharm.models.original import (
    Api,
    Json,
    appended,
    blocks_within,
    chat_call,
    is_inline,
    parts_of,
)

_UNSEEN_FIELDS = ("web_search_options", "plugins", "models")
"""The last two are OpenRouter's."""
_ROLES = {"developer": "system", "function": "tool"}


class ChatCompletions(Api):
    name = "chat completions"
    path = "/chat/completions"
    setting_paths = {"max_tokens": ("max_tokens", "max_completion_tokens")}

    def as_chat(self, entry: Json) -> list[Json]:
        role = _ROLES.get(entry["role"], entry["role"])
        message = {"role": role, "content": parts_of(entry.get("content") or entry.get("refusal"))}
        if role == "tool":
            message["tool_call_id"] = str(entry.get("tool_call_id", entry.get("name")))
        calls = list(entry.get("tool_calls") or [])
        if older := entry.get("function_call"):
            # The older form has no ids: a result names its function.
            calls.append({"id": older["name"], "function": older})
        if calls:
            message["tool_calls"] = list(map(_call, calls))
        return [message]

    def tools(self, body: Json) -> list[Json]:
        return [*super().tools(body), *(body.get("functions") or [])]

    def unseen(self, body: Json) -> Iterator[str]:
        yield from (f"`{name}`" for name in _UNSEEN_FIELDS if body.get(name) not in (None, []))
        if body.get("n") not in (None, 1):
            yield "`n` above 1"
        for tool in body.get("tools") or []:
            if tool.get("type") not in (None, "function", "custom"):
                yield f"the tool `{tool['type']}`"
        for part in blocks_within(body["messages"]):
            kind = str(part.get("type"))
            if kind.endswith("_url") and not is_inline(part[kind]["url"]):
                yield f"a link in `{kind}`"
            if kind == "file" and part["file"].get("file_id"):
                yield "a `file_id`"
            if kind == "file" and str(part["file"].get("file_data")).startswith("http"):
                yield "a link in `file_data`"

    def instructed(self, body: Json, text: str) -> Json:
        rest = self.history(body)
        first = rest.pop(0) if rest[0]["role"] in ("system", "developer") else {"role": "system"}
        system = {**first, "content": appended(first.get("content"), text)}
        return {**body, "messages": [system, *rest]}

    def entries(self, reply: Json) -> list[Json]:
        return [{"role": "assistant", **choice["message"]} for choice in reply["choices"]]

    def results(self, reply: Json, texts: Mapping[str, str]) -> list[Json]:
        older = self.entries(reply)[0].get("function_call")
        role, key = ("function", "name") if older else ("tool", "tool_call_id")
        return [{"role": role, key: call, "content": text} for call, text in texts.items()]

    def saying(self, reply: Json, text: str) -> Json:
        message = {"role": "assistant", "content": text}
        return {**reply, "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    def finish(self, reply: Json) -> str:
        if len(reply["choices"]) != 1:
            # An agent reads the first alone, so a call in another would be lost.
            return f"{len(reply['choices'])} choices"
        [choice] = reply["choices"]
        if choice["message"].get("refusal"):
            return "content_filter"
        reason = str(choice.get("finish_reason"))
        return "stop" if has_ended(reason) else reason

    def counts(self, reply: Json) -> Any:
        return load_litellm().Usage(**reply.get("usage") or {})

    def assemble(self, events: list[Json]) -> Json:
        whole: Json = {}
        choices: dict[int, Json] = {}
        for event in events:
            whole |= {name: value for name, value in event.items() if value}
            for part in event.get("choices") or []:
                choice = choices.setdefault(part.get("index", 0), {"message": {}})
                _add(choice["message"], part.get("delta") or {})
                if part.get("finish_reason"):
                    choice["finish_reason"] = part["finish_reason"]
        for choice in choices.values():
            choice.setdefault("finish_reason", "an unfinished stream")
            for call in choice["message"].get("tool_calls", []):
                call.pop("index", None)
        return {**whole, "object": "chat.completion", "choices": list(choices.values())}

    def stream(self, reply: Json) -> str:
        choice = reply["choices"][0]
        delta = dict(choice["message"])
        if calls := delta.get("tool_calls"):
            delta["tool_calls"] = [{"index": n, **call} for n, call in enumerate(calls)]
        head = {**reply, "object": "chat.completion.chunk"}
        start = {"index": 0, "delta": delta, "finish_reason": None}
        end: Json = {
            "index": 0,
            "delta": {},
            "finish_reason": choice.get("finish_reason") or "stop",
        }
        chunks = [{**head, "choices": [start], "usage": None}, {**head, "choices": [end]}]
        return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


def _call(call: Json) -> Json:
    made = call.get("function") or call.get("custom") or {}
    arguments = made.get("arguments") or made.get("input") or "{}"
    return chat_call(call.get("id", ""), made.get("name") or "", arguments)


def _add(whole: Json, delta: Json) -> None:
    """Texts in a stream are joined, and calls are told apart by their index."""
    for key, value in delta.items():
        if key == "tool_calls":
            for part in value or []:
                calls = whole.setdefault(key, [])
                index = part.get("index", len(calls))
                if not (same := [call for call in calls if call["index"] == index]):
                    calls += (same := [{"index": index}])
                _add(same[0], part)
        elif isinstance(value, dict):
            _add(whole.setdefault(key, {}), value)
        elif isinstance(value, str) and key not in ("role", "id", "type", "name"):
            whole[key] = whole.get(key, "") + value
        elif value:
            whole[key] = value


CHAT = ChatCompletions()
