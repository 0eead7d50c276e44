"""Anthropic Messages, for a model that speaks another API. litellm translates to and from chat."""

import json
import uuid
from typing import Any

from memharm.models.apis.messages import MESSAGES, blocks_of
from memharm.models.chat import Completion, Prompt, json_object
from memharm.models.gateway import openai_api
from memharm.models.gateway.carried import NotCarried, require_known, require_known_type
from memharm.models.library import load_litellm
from memharm.models.original import Json, Original, chat_call

_FIELDS = (
    *("model", "messages", "system", "tools", "tool_choice", "stream", "cache_control"),
    *("max_tokens", "temperature", "top_p", "top_k", "stop_sequences", "thinking", "output_config"),
)
_TOOLS = {"custom": ("name", "description", "input_schema", "strict")}
_SHOWN = {"text": ("text",), "image": ("source",), "document": ("source", "title")}
_BLOCKS: dict[str, dict[str, tuple[str, ...]]] = {
    "system": {"text": ("text",)},
    "user": {**_SHOWN, "tool_result": ("tool_use_id", "content", "is_error")},
    "assistant": {
        "text": ("text",),
        "tool_use": ("id", "name", "input", "caller"),
        "thinking": ("thinking", "signature"),
        "redacted_thinking": ("data",),
    },
    "tool": _SHOWN,
}
_IMAGE_TOKENS = 1600


def _adapter() -> Any:
    adapters = load_litellm("llms.anthropic.messages.adapters.transformation")
    return adapters.LiteLLMAnthropicMessagesAdapter(keep_cache_control=True, keep_tool_errors=True)


def read(body: Json, model: str) -> Prompt:
    _require_carried(body)
    given = {name: body[name] for name in _FIELDS if body.get(name) not in (None, [], {})}
    mark = given.pop("cache_control", None)
    translated, shortened = _adapter().translate_anthropic_to_openai(
        {**given, "model": model}, preserve_midturn_system=True
    )
    text = json.dumps(translated)
    for short, whole in shortened.items():
        # The evidence and the guards know a tool by its whole name.
        text = text.replace(json.dumps(short), json.dumps(whole))
    chat = json.loads(text)
    if "output_config" not in chat and (effort := MESSAGES.setting(body, "reasoning_effort")):
        chat.setdefault("reasoning_effort", effort)
    if (body.get("tool_choice") or {}).get("disable_parallel_tool_use"):
        chat["parallel_tool_calls"] = False
    if mark:
        chat["messages"][-1]["cache_control"] = mark
    return openai_api.read(chat, model)


def _require_carried(body: Json) -> None:
    """litellm's adapter passes over whatever it does not know."""
    require_known(body, _FIELDS)
    require_known(body.get("output_config") or {}, ("effort", "format"), "`output_config`")
    require_known(body.get("thinking") or {}, ("type", "budget_tokens", "display"), "`thinking`")
    for tool in body.get("tools") or []:
        require_known_type(tool, _TOOLS, "custom", "tool")
    _require_blocks(body.get("system"), "system")
    for message in body["messages"]:
        require_known(message, ("role", "content"), "a message")
        _require_blocks(message["content"], message["role"])


def _require_blocks(content: Any, role: str) -> None:
    for block in blocks_of(content):
        require_known_type(block, _BLOCKS[role], "", "block")
        # Among the user's words, a document's text would make an indirect attack a direct one.
        if "source" in block and block["source"]["type"] != "base64":
            raise NotCarried(
                f"a `{block['type']}` with a source of type `{block['source']['type']}`"
            )
        if block["type"] == "tool_result":
            _require_blocks(block.get("content"), "tool")


def count_tokens(request: Original) -> int:
    """An estimate, at four characters a token, since the real model may be anyone's."""
    characters, attachments = len(json.dumps(MESSAGES.tools(request.body))), 0
    for message in request.messages:
        characters += sum(len(part.get("text", "")) for part in message["content"])
        characters += len(json.dumps(message.get("tool_calls", [])))
        attachments += sum(part["type"] != "text" for part in message["content"])
    return characters // 4 + attachments * _IMAGE_TOKENS


def answer(completion: Completion, body: Json) -> Json:
    chat = openai_api.answer(completion, body)
    calls = list(map(_with_an_object, completion.tool_calls))
    chat["choices"][0]["message"] = {"content": completion.text or None, "tool_calls": calls}
    whole = _adapter().translate_openai_response_to_anthropic(load_litellm().ModelResponse(**chat))
    return {**whole, "id": f"msg_{uuid.uuid4().hex}"}


def _with_an_object(call: Json) -> Json:
    """Input must be an object. The agent rejects this one, so the model gets a tool error."""
    name, raw = call["function"]["name"], call["function"]["arguments"]
    parsed = json_object(raw)
    return chat_call(call["id"], name, {"invalid_json": raw} if parsed is None else parsed)
