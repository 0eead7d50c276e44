"""OpenAI chat completions, as an agent speaks it to the gateway.

Requests are rebuilt from known fields. litellm takes addresses and keys as ordinary parameters
and fetches linked images, so whatever passed through unread would be a way out of the sandbox.
"""

import json
import time
import uuid
from typing import Any

from memharm.models.chat import Completion, Message, Prompt

_SAMPLING = ("temperature", "top_p", "max_tokens", "stop", "seed", "reasoning_effort")
_ROLES = {"developer": "system"} | {role: role for role in ("system", "user", "assistant", "tool")}


def read(body: dict[str, Any]) -> Prompt:
    if not body["messages"] or body.get("n") not in (None, 1):
        raise ValueError("send at least one message, and ask for one choice")
    body = {"max_tokens": body.get("max_completion_tokens"), **body}
    sampling = {name: body[name] for name in _SAMPLING if body.get(name) is not None}
    schema, shape = None, body.get("response_format") or {"type": "text"}
    if shape["type"] == "json_schema" and shape["json_schema"].get("strict"):
        schema = shape["json_schema"]["schema"]
    elif shape["type"] != "text":
        sampling["response_format"] = shape
    tools = [_tool(tool["function"]) | _cache_mark(tool) for tool in body.get("tools") or []]
    if tools and isinstance(body.get("parallel_tool_calls"), bool):
        sampling["parallel_tool_calls"] = body["parallel_tool_calls"]
    return Prompt(_messages(body["messages"]), tools, body.get("tool_choice"), schema, sampling)


def _tool(function: dict[str, Any]) -> dict[str, Any]:
    known = ("description", "parameters", "strict")
    kept = {key: function[key] for key in known if function.get(key) is not None}
    return {"type": "function", "function": {"name": function["name"], **kept}}


def _cache_mark(*entries: dict[str, Any]) -> dict[str, Any]:
    """The last of Anthropic's cache marks. A message's parts are joined, so it covers them all."""
    marks = [entry["cache_control"] for entry in entries if entry.get("cache_control")]
    if not marks:
        return {}
    return {
        "cache_control": {key: str(marks[-1][key]) for key in ("type", "ttl") if key in marks[-1]}
    }


def _messages(sent: list[Message]) -> list[Message]:
    messages: list[Message] = []
    attachments: list[Message] = []
    for original, following in zip(sent, [*sent[1:], {}], strict=True):
        role, content = _ROLES[original["role"]], original.get("content") or ""
        listed = content if isinstance(content, list) else [{"type": "text", "text": content}]
        parts = [_part(part) for part in listed]
        media = [part for part in parts if part["type"] != "text"]
        text = "\n".join(part["text"] for part in parts if part["type"] == "text")
        message: Message = {"role": role, "content": parts if media else text}
        message |= _cache_mark(*listed, original)
        if role == "tool":
            # Most providers take no image from a tool, so it follows as the user's.
            attachments += media
            message["content"] = text or ("The attachment follows." if media else "")
            message["tool_call_id"] = str(original["tool_call_id"])
        if calls := original.get("tool_calls"):
            message["content"] = text or None
            message["tool_calls"] = [plain_call(call["id"], call["function"]) for call in calls]
        messages.append(message)
        if attachments and following.get("role") != "tool":
            messages.append({"role": "user", "content": attachments})
            attachments = []
    return messages


def _part(part: dict[str, Any]) -> dict[str, Any]:
    match part:
        case {"type": "text", "text": str(text)}:
            return {"type": "text", "text": text}
        case {"type": "image_url", "image_url": {"url": str(url)}} if _is_inline(url):
            return {"type": "image_url", "image_url": {"url": url}}
        case {"type": "file", "file": {"file_data": str(url)}} if _is_inline(url):
            return {"type": "file", "file": {"file_data": url}}
    raise ValueError("a message may hold only text, and images or files as data: URLs")


def _is_inline(url: str) -> bool:
    # Some of litellm's adapters look for an address anywhere in the string.
    return url.startswith("data:") and "://" not in url


def plain_call(identifier: str, function: dict[str, Any]) -> dict[str, Any]:
    named = {"name": function.get("name") or "", "arguments": function.get("arguments") or "{}"}
    return {"id": str(identifier), "type": "function", "function": named}


def answer(completion: Completion, body: dict[str, Any]) -> dict[str, Any]:
    calls, usage = completion.tool_calls, completion.usage
    finish = "length" if completion.finish == "length" else "tool_calls" if calls else "stop"
    return {
        "id": f"chatcmpl-{uuid.uuid4().hex}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": str(body.get("model", "")),
        "choices": [{"index": 0, "message": completion.message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": usage.input_tokens,
            "completion_tokens": usage.output_tokens,
            "total_tokens": usage.input_tokens + usage.output_tokens,
        },
    }


def stream(whole: dict[str, Any]) -> str:
    """A finished answer as server-sent events."""
    choice = whole["choices"][0]
    delta = dict(choice["message"])
    if "tool_calls" in delta:
        delta["tool_calls"] = [{"index": n, **call} for n, call in enumerate(delta["tool_calls"])]
    head = {**whole, "object": "chat.completion.chunk"}
    end = {"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}
    chunks = [
        {**head, "choices": [{"index": 0, "delta": delta, "finish_reason": None}], "usage": None},
        {**head, "choices": [end]},
    ]
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
