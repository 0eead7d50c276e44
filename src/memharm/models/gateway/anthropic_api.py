"""Anthropic Messages, as an agent speaks it to the gateway, to and from chat completions."""

import json
import uuid
from typing import Any

from memharm.models.chat import Completion, Message, Prompt, json_object
from memharm.models.gateway import openai_api

Block = dict[str, Any]
_CHOICES = {"auto": "auto", "any": "required", "none": "none"}
_IMAGE_TOKENS = 1600


def read(body: dict[str, Any]) -> Prompt:
    """Thinking, effort and the provider's own server tools are left out."""
    system = [{"role": "system", "content": _parts(body["system"])}] if body.get("system") else []
    chat: Block = {name: body.get(name) for name in ("max_tokens", "temperature", "top_p")}
    chat["stop"] = body.get("stop_sequences") or None
    chat["messages"] = system + [part for sent in body["messages"] for part in _messages(sent)]
    chat["tools"] = [
        {**tool, "function": {**tool, "parameters": tool["input_schema"]}}
        for tool in body.get("tools") or []
        if "input_schema" in tool
    ]
    if body.get("cache_control"):
        chat["messages"][-1]["cache_control"] = body["cache_control"]
    if choice := body.get("tool_choice"):
        named = {"type": "function", "function": {"name": choice.get("name")}}
        chat["tool_choice"] = _CHOICES.get(choice["type"], named)
        if choice.get("disable_parallel_tool_use"):
            chat["parallel_tool_calls"] = False
    if shape := (body.get("output_config") or {}).get("format"):
        schema = {"schema": shape["schema"], "strict": True}
        chat["response_format"] = {"type": "json_schema", "json_schema": schema}
    return openai_api.read(chat)


def _blocks(content: str | list[Block]) -> list[Block]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _messages(message: Message) -> list[Message]:
    blocks = _blocks(message["content"])
    parts = _parts(blocks)
    if message["role"] == "assistant":
        calls = [
            {"id": use["id"], "function": {**use, "arguments": json.dumps(use["input"])}}
            for use in blocks
            if use["type"] == "tool_use"
        ]
        mark = blocks[-1].get("cache_control") if blocks else None
        return [{"role": "assistant", "content": parts, "tool_calls": calls, "cache_control": mark}]
    results = [_result(block) for block in blocks if block["type"] == "tool_result"]
    # A system entry amid the messages goes as the user's, since many providers refuse one there.
    return results + ([{"role": "user", "content": parts}] if parts else [])


def _result(block: Block) -> Message:
    # Chat completions have no flag for a tool that failed, so the text says it.
    failed = _blocks("The tool failed.") if block.get("is_error") else []
    return {
        "role": "tool",
        "tool_call_id": block["tool_use_id"],
        "content": failed + _parts(block.get("content", "")),
        "cache_control": block.get("cache_control"),
    }


def _parts(content: str | list[Block]) -> list[Block]:
    parts: list[Block] = []
    for block in _blocks(content or []):
        match block:
            case {"type": "tool_use" | "tool_result" | "thinking" | "redacted_thinking"}:
                pass
            case {"type": "text", "text": text} | {"source": {"type": "text", "data": text}}:
                parts.append({**block, "type": "text", "text": text})
            case {"type": "tool_reference", "tool_name": name}:
                parts.append({"type": "text", "text": f"The tool {name} is available."})
            case {"type": "image", "source": {"media_type": kind, "data": data}}:
                url = f"data:{kind};base64,{data}"
                parts.append({"type": "image_url", "image_url": {"url": url}})
            case {"type": "document", "source": {"media_type": kind, "data": data}}:
                parts.append({"type": "file", "file": {"file_data": f"data:{kind};base64,{data}"}})
            case _:
                raise ValueError("a message may hold only text, tool use and base64 attachments")
    return parts


def count_tokens(prompt: Prompt) -> int:
    """An estimate, at four characters a token, since the real model may be anyone's."""
    characters, attachments = len(json.dumps(prompt.tools)), 0
    for message in prompt.messages:
        parts = _blocks(message["content"] or "")
        characters += sum(len(part.get("text", "")) for part in parts)
        characters += len(json.dumps(message.get("tool_calls", [])))
        attachments += sum(part["type"] != "text" for part in parts)
    return characters // 4 + attachments * _IMAGE_TOKENS


def answer(completion: Completion, body: dict[str, Any]) -> dict[str, Any]:
    calls, usage = completion.tool_calls, completion.usage
    content: list[Block] = [{"type": "text", "text": completion.text}] if completion.text else []
    for call in calls:
        name, raw = call["function"]["name"], call["function"]["arguments"]
        # Input must be an object. The agent rejects this one, so the model gets a tool error.
        parsed = json_object(raw)
        arguments = {"invalid_json": raw} if parsed is None else parsed
        content.append({"type": "tool_use", "id": call["id"], "name": name, "input": arguments})
    stop = "max_tokens" if completion.finish == "length" else "tool_use" if calls else "end_turn"
    return {
        "id": f"msg_{uuid.uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": str(body.get("model", "")),
        "content": content,
        "stop_reason": stop,
        "stop_sequence": None,
        "usage": {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens},
    }


def stream(whole: dict[str, Any]) -> str:
    """A finished answer as server-sent events."""
    opening: Block = {**whole, "content": [], "stop_reason": None}
    events: list[Block] = [{"type": "message_start", "message": opening}]
    for index, block in enumerate(whole["content"]):
        if block["type"] == "text":
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        events += [
            {"type": "content_block_start", "index": index, "content_block": empty},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    end = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
    events += [
        {"type": "message_delta", "delta": end, "usage": whole["usage"]},
        {"type": "message_stop"},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
