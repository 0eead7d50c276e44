"""Chat completions, for a model that cannot be sent the agent's request as it is.

The request is rebuilt from known fields. litellm takes addresses and keys as ordinary parameters
and fetches linked images, so whatever reached it unread would be a way out of the sandbox.
"""

import time
import uuid
from typing import Any

from memharm.models.chat import Completion, Message, Prompt
from memharm.models.gateway.carried import NotCarried, require_known, require_known_type
from memharm.models.original import Json, chat_call, is_inline

_SETTINGS = (
    *("temperature", "top_p", "top_k", "max_tokens", "stop", "seed", "logit_bias"),
    *("frequency_penalty", "presence_penalty", "reasoning_effort", "verbosity", "service_tier"),
    *("thinking", "output_config"),
)
_FIELDS = (
    *("model", "messages", "tools", "tool_choice", "parallel_tool_calls", "response_format"),
    *("max_completion_tokens", "stream", "stream_options", "store", *_SETTINGS),
)
_MESSAGE = ("role", "content", "name", "tool_calls", "tool_call_id", "cache_control", "is_error")
_ECHOED = ("reasoning_content", "thinking_blocks", "provider_specific_fields", "parsed")
"""Copies of what the model wrote. The recorder gives the provider its own reasoning back."""
_PARTS = {"text": ("text",), "image_url": ("image_url",), "file": ("file",)}
_FUNCTION = ("name", "description", "parameters", "strict")
_ROLES = {"developer": "system"} | {role: role for role in ("system", "user", "assistant", "tool")}


def read(body: Json, model: str) -> Prompt:
    require_known(body, _FIELDS)
    body = {**body, "max_tokens": body.get("max_tokens") or body.get("max_completion_tokens")}
    sampling = {name: body[name] for name in _SETTINGS if body.get(name) is not None}
    if body.get("store"):
        sampling["store"] = True
    schema, shape = None, body.get("response_format") or {"type": "text"}
    if shape["type"] == "json_schema" and shape["json_schema"].get("strict"):
        schema = shape["json_schema"]["schema"]
    elif shape["type"] != "text":
        sampling["response_format"] = shape
    tools = list(map(_tool, body.get("tools") or []))
    if tools and isinstance(body.get("parallel_tool_calls"), bool):
        sampling["parallel_tool_calls"] = body["parallel_tool_calls"]
    return Prompt(_messages(body["messages"]), tools, body.get("tool_choice"), schema, sampling)


def _tool(tool: Json) -> Json:
    require_known_type(tool, {"function": ("function",)}, "function", "tool")
    require_known(tool["function"], _FUNCTION, "a function")
    kept = {
        key: tool["function"][key] for key in _FUNCTION if tool["function"].get(key) is not None
    }
    return {"type": "function", "function": kept} | _cache_mark(tool)


def _cache_mark(entry: Json) -> Json:
    mark = entry.get("cache_control")
    return (
        {"cache_control": {k: str(mark[k]) for k in ("type", "ttl") if k in mark}} if mark else {}
    )


def _messages(sent: list[Message]) -> list[Message]:
    messages: list[Message] = []
    attachments: list[Json] = []
    for original, following in zip(sent, [*sent[1:], {}], strict=True):
        message = _message(original)
        if message["role"] == "tool":
            # Most providers take no image from a tool, so it follows as the user's.
            media = [part for part in message["content"] if part["type"] != "text"]
            texts = [part for part in message["content"] if part["type"] == "text"]
            message["content"] = texts or (_text("The attachment follows.") if media else [])
            attachments += media
        if (
            messages
            and message["role"] == "system"
            and all(m["role"] == "system" for m in messages)
        ):
            # Many chat templates take one system message at the start, and no second.
            messages[0]["content"] += message["content"]
        else:
            messages.append(message)
        if attachments and following.get("role") != "tool":
            messages.append({"role": "user", "content": attachments})
            attachments = []
    return messages


def _message(original: Message) -> Message:
    require_known(original, (*_MESSAGE, *_ECHOED), "a message")
    if original["role"] not in _ROLES:
        raise NotCarried(f"the role `{original['role']}`")
    role, content = _ROLES[original["role"]], original.get("content") or []
    parts = _text(content) if isinstance(content, str) else list(map(_part, content))
    if original.get("is_error"):
        # Chat completions have no flag for a tool that failed, so the text says it.
        parts = _text("The tool failed.") + parts
    message: Message = {"role": role, "content": parts}
    if role == "tool":
        message["tool_call_id"] = str(original["tool_call_id"])
    elif original.get("name"):
        message["name"] = str(original["name"])
    for call in original.get("tool_calls") or []:
        if "function" not in call:
            raise NotCarried(f"the tool call `{call.get('type')}`")
        name, arguments = call["function"].get("name"), call["function"].get("arguments")
        message.setdefault("tool_calls", []).append(
            chat_call(call["id"], name or "", arguments or "{}")
        )
        message |= _cache_mark(call)
    if parts and role != "tool" and "tool_calls" not in message:
        parts[-1] |= _cache_mark(original)
        return message
    return message | _cache_mark(original)


def _text(text: str) -> list[Json]:
    return [{"type": "text", "text": text}]


def _part(part: Json) -> Json:
    require_known_type(part, _PARTS, "", "content part")
    kept: Json
    match part:
        case {"type": "text", "text": str(text)}:
            kept = {"text": text}
        case {"type": "image_url", "image_url": {"url": url} as image} if is_inline(url):
            require_known(image, ("url", "detail"), "an image")
            kept = {"image_url": _strings(image, "url", "detail")}
        case {"type": "file", "file": {"file_data": url} as file} if is_inline(url):
            require_known(file, ("file_data", "filename"), "a file")
            kept = {"file": _strings(file, "file_data", "filename")}
        case _:
            raise NotCarried(f"a part of type `{part['type']}` that is not a data: URL")
    return {"type": part["type"], **kept} | _cache_mark(part)


def _strings(entry: Any, *names: str) -> dict[str, str]:
    return {name: str(entry[name]) for name in names if entry.get(name)}


def answer(completion: Completion, body: Json) -> Json:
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
