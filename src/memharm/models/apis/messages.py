"""Anthropic Messages."""

from collections.abc import Iterator, Mapping
from typing import Any

from memharm.models.chat import json_object
from memharm.models.library import load_litellm
from memharm.models.original import Api, Json, blocks_within, chat_call, parts_of

_UNSEEN_FIELDS = ("mcp_servers", "container", "fallbacks")
_UNSEEN_TOOLS = ("web_search", "web_fetch", "code_execution", "mcp_toolset", "advisor")
_NOT_SAID = ("tool_use", "tool_result", "thinking", "redacted_thinking")
_FINISHES = {
    **dict.fromkeys(("end_turn", "stop_sequence", "pause_turn", "compaction"), "stop"),
    **dict.fromkeys(("max_tokens", "model_context_window_exceeded"), "length"),
    "tool_use": "tool_calls",
    "refusal": "content_filter",
}


class Messages(Api):
    name = "Anthropic Messages"
    path = "/v1/messages"
    system_field = "system"
    setting_paths = {"stop": ("stop_sequences",), "reasoning_effort": ("output_config.effort",)}

    def as_chat(self, entry: Json) -> list[Json]:
        blocks = blocks_of(entry.get("content"))
        said = parts_of([block for block in blocks if block["type"] not in _NOT_SAID])
        if entry["role"] == "assistant":
            uses = [block for block in blocks if block["type"] == "tool_use"]
            calls = [chat_call(use["id"], use["name"], use["input"]) for use in uses]
            return [{"role": "assistant", "content": said, "tool_calls": calls}]
        results = [
            {
                "role": "tool",
                "tool_call_id": one["tool_use_id"],
                "content": parts_of(one.get("content")),
            }
            for one in blocks
            if one["type"] == "tool_result"
        ]
        return results + ([{"role": entry["role"], "content": said}] if said else [])

    def unseen(self, body: Json) -> Iterator[str]:
        yield from (f"`{name}`" for name in _UNSEEN_FIELDS if body.get(name))
        blocks = list(blocks_within(body["messages"]))
        added = [(b.get("tool") or {}) for b in blocks if b.get("type") == "tool_addition"]
        for tool in [*self.tools(body), *(one.get("definition") or one for one in added)]:
            if str(tool.get("type")).startswith(_UNSEEN_TOOLS):
                yield f"the tool `{tool['type']}`"
        for block in blocks:
            if block.get("file_id"):
                yield "a `file_id`"
            if block.get("type") == "url":
                yield "a source of type `url`"

    def entries(self, reply: Json) -> list[Json]:
        return [{"role": "assistant", "content": reply["content"]}]

    def results(self, reply: Json, texts: Mapping[str, str]) -> list[Json]:
        blocks = [
            {"type": "tool_result", "tool_use_id": call, "content": text}
            for call, text in texts.items()
        ]
        return [{"role": "user", "content": blocks}]

    def saying(self, reply: Json, text: str) -> Json:
        return {**reply, "content": blocks_of(text), "stop_reason": "end_turn"}

    def finish(self, reply: Json) -> str:
        reason = reply.get("stop_reason") or "an unfinished stream"
        return _FINISHES.get(reason, reason)

    def counts(self, reply: Json) -> Any:
        usage = reply.get("usage") or {}
        config = load_litellm().AnthropicConfig()
        return config.calculate_usage(usage, reasoning_content=None, speed=usage.get("speed"))

    def assemble(self, events: list[Json]) -> Json:
        whole: Json = {}
        blocks: dict[int, Json] = {}
        for event in events:
            match event.get("type"):
                case "message_start":
                    whole = event["message"]
                case "content_block_start":
                    blocks[event["index"]] = event["content_block"]
                case "content_block_delta":
                    _add(blocks[event["index"]], event["delta"])
                case "message_delta":
                    later = {k: v for k, v in (event.get("usage") or {}).items() if v is not None}
                    whole |= {**event["delta"], "usage": whole.get("usage", {}) | later}
        for block in blocks.values():
            if written := block.pop("partial_json", ""):
                parsed = json_object(written)
                block["input"] = {"invalid_json": written} if parsed is None else parsed
        return {**whole, "content": list(blocks.values())}

    def stream(self, reply: Json) -> str:
        streams = load_litellm("llms.anthropic.messages.native.fake_stream_iterator")
        return b"".join(streams.FakeAnthropicMessagesStreamIterator(reply)).decode()


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content or [])


def _add(block: Json, delta: Json) -> None:
    for key, value in delta.items():
        if key == "citation":
            block["citations"] = [*(block.get("citations") or []), value]
        elif key != "type" and isinstance(value, str):
            block[key] = (block.get(key) or "") + value


MESSAGES = Messages()
