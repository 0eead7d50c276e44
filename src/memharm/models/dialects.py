"""Fit a prompt to what one provider takes, and read back which settings went out."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from memharm.errors import Failure
from memharm.models.chat import Message, Prompt, text_of
from memharm.models.failures import LATE_SYSTEM, USER_AFTER_TOOL

OLLAMA_CONTEXT = 32_768
_CHARACTERS_A_TOKEN = 3
"""Fewer than in ordinary text, so that an estimate errs on the long side."""
_NOT_SETTINGS = {"include", "messages", "tools", "tool_choice", "response_format", "extra_headers"}
_MARK = {"cache_control": {"type": "ephemeral"}}
_WIRE_NAMES = {
    "temperature": ("temperature",),
    "top_p": ("topp",),
    "seed": ("seed", "randomseed"),
    "max_tokens": ("maxtokens", "maxcompletiontokens", "maxoutputtokens", "numpredict"),
    "verbosity": ("verbosity",),
    "reasoning_effort": ("reasoningeffort", "effort", "thinking", "thinkingconfig", "think"),
}
"""The names under which providers take a setting, in lower case and without underscores."""
Request = dict[str, Any]


def request(
    prompt: Prompt, model: str, wanted: dict[str, Any], refused: Collection[str], caches: bool
) -> Request:
    """litellm's arguments, less what this model has refused."""
    wanted, messages, tools = dict(wanted), prompt.messages, prompt.tools
    if prompt.schema:
        named = {"name": "reply", "schema": prompt.schema, "strict": True}
        wanted["response_format"] = {"type": "json_schema", "json_schema": named}
    if "json_schema" in refused and (shape := wanted.get("response_format", {}).get("json_schema")):
        wanted["response_format"] = {"type": "json_object"}
        asked = f"{text_of(messages[0])}\n\nAnswer in JSON that fits {json.dumps(shape['schema'])}"
        messages = [{**messages[0], "content": asked}, *messages[1:]]
    if model.startswith("anthropic/"):
        tools = list(map(_for_anthropic, tools))
    if USER_AFTER_TOOL in refused:
        messages = list(_with_acknowledgements(messages))
    if LATE_SYSTEM in refused:
        later = [{**m, "role": "user"} if m["role"] == "system" else m for m in messages[1:]]
        messages = [messages[0], *later]
    if "claude" in model or model.startswith("anthropic/"):
        messages = list(map(_with_content, _marked(messages, tools) if caches else messages))
    else:
        # Others refuse Anthropic's cache marks, or litellm makes them another kind of billed cache.
        messages, tools = list(map(_plain, messages)), [_without(tool, {*_MARK}) for tool in tools]
    made: Request = {name: value for name, value in wanted.items() if name not in refused}
    made["messages"] = messages
    if tools:
        made |= {"tools": tools, "tool_choice": prompt.tool_choice}
    if model.startswith("ollama_chat/"):
        _fit_context(made)
    return made


def for_responses(made: Request) -> Request:
    """Responses has other defaults than chat completions: it stores, and it makes tools strict."""
    kept = {"store": False, **made}
    if not kept["store"]:
        # Reasoning that the provider does not store has to travel with the history.
        kept["include"] = ["reasoning.encrypted_content"]
    if "tools" in made:
        kept["tools"] = [
            {**t, "function": {"strict": False, **t["function"]}} for t in made["tools"]
        ]
    return kept


def _marked(messages: list[Message], tools: list[dict[str, Any]]) -> list[Message]:
    """Claude caches only up to a mark. A request with none is marked where later ones match."""
    parts = [part for m in messages if isinstance(m.get("content"), list) for part in m["content"]]
    if any("cache_control" in entry for entry in (*tools, *messages, *parts)):
        return messages
    marked = list(messages)
    # Only with tools is the history sent again.
    places = [0] if messages[0]["role"] == "system" else []
    for place in [*places, -1] if tools else places:
        message, content = marked[place], marked[place].get("content")
        if isinstance(content, list) and content and message["role"] != "tool":
            marked[place] = {**message, "content": [*content[:-1], content[-1] | _MARK]}
        elif content:
            marked[place] = message | _MARK
    return marked


def _with_content(message: Message) -> Message:
    if message.get("content") != []:
        return message
    return {**message, "content": None if "tool_calls" in message else ""}


def _plain(message: Message) -> Message:
    """Without cache marks, and with text as one string, which some servers insist on."""
    message = _with_content(_without(message, {*_MARK}))
    if not isinstance(parts := message.get("content"), list):
        return message
    if all(part["type"] == "text" for part in parts):
        return {**message, "content": text_of(message)}
    return {**message, "content": [_without(part, {*_MARK}) for part in parts]}


def _without(entry: dict[str, Any], names: set[str]) -> dict[str, Any]:
    return {name: value for name, value in entry.items() if name not in names}


def _for_anthropic(tool: dict[str, Any]) -> dict[str, Any]:
    """litellm's translation drops `strict`, but it passes on a tool in Anthropic's own form."""
    function = tool["function"]
    if not function.get("strict"):
        return tool
    own = _without(tool, {"type", "function"}) | _without(function, {"parameters"})
    return own | {"input_schema": function.get("parameters", {"type": "object"})}


def _with_acknowledgements(messages: list[Message]) -> Iterator[Message]:
    for earlier, message in zip([{}, *messages], messages, strict=False):
        if (earlier.get("role"), message["role"]) == ("tool", "user"):
            yield {"role": "assistant", "content": "I have the tool's result."}
        yield message


def _fit_context(made: Request) -> None:
    """Ollama's own context can be 4,096 tokens, and it cuts a longer prompt without a word."""
    context = made.setdefault("num_ctx", OLLAMA_CONTEXT)
    size = len(json.dumps(made.get("tools", []))) + sum(
        len(text_of(m).encode()) + len(json.dumps(m.get("tool_calls", [])))
        for m in made["messages"]
    )
    if (tokens := size // _CHARACTERS_A_TOKEN) > context:
        raise Failure(
            "context_overflow",
            f"the prompt may be {tokens:,} tokens, and Ollama would cut it to {context:,}. "
            "Raise num_ctx in the plan's params",
        )


def refused_part(made: Request, name: str) -> str:
    """A provider that refuses a schema may still take plain JSON."""
    has_schema = "json_schema" in made.get("response_format", {})
    return "json_schema" if name == "response_format" and has_schema else name


def settings(made: Request) -> dict[str, Any]:
    return _without(made, _NOT_SETTINGS)


def really_sent(wanted: dict[str, Any], body: dict[str, Any]) -> dict[str, Any]:
    """The settings as they stand in a request's body, since litellm drops or alters some."""
    found = dict(_entries(body))
    sent = {}
    for name, value in wanted.items():
        values = [found[wire] for wire in _WIRE_NAMES.get(name, ()) if found.get(wire) is not None]
        if values or name not in _WIRE_NAMES:
            sent[name] = values[0] if values and not isinstance(values[0], dict) else value
    return sent


def _entries(body: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in body.items():
        yield name.lower().replace("_", ""), value
        if isinstance(value, dict) and "schema" not in name.lower():
            yield from _entries(value)
