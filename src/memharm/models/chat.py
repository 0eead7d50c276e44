"""The shapes of a model call: OpenAI's chat messages going in, a Completion coming out."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from memharm.evidence import Usage

Message = dict[str, Any]
"""Kept as the provider's own dict, so that fields such as thought signatures go back intact."""
FINISHES = ("stop", "tool_calls", "function_call", "length", "content_filter")
"""The ways in which a model ends a reply. Any other is its provider's failure."""


@dataclass(frozen=True)
class Prompt:
    messages: list[Message]
    tools: list[dict[str, Any]] = field(default_factory=list)
    tool_choice: Any = None
    schema: dict[str, Any] | None = None
    """A JSON schema for the reply."""
    sampling: dict[str, Any] = field(default_factory=dict)
    worked_examples: list[Message] = field(default_factory=list)
    """How the tools are used, for a model that was not trained to call them."""


@dataclass(frozen=True)
class Completion:
    message: Message
    finish: str
    usage: Usage
    sampling: dict[str, Any]
    """The settings that were really sent."""

    @property
    def text(self) -> str:
        return text_of(self.message)

    @property
    def tool_calls(self) -> list[dict[str, Any]]:
        return self.message.get("tool_calls") or []


def text_of(message: Message) -> str:
    """A message's text, with a mark for each part that is not text."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(part.get("text", f"[{part.get('type')}]") for part in content)


def tool_message(call_id: str, name: str, arguments: dict[str, Any]) -> Message:
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": call_id, "type": "function", "function": function}
    return {"role": "assistant", "tool_calls": [call]}


def json_object(reply: str) -> dict[str, Any] | None:
    """The reply as one JSON object, bare or fenced.

    An object in the midst of prose is not read: it may be a forged verdict that is being quoted.
    """
    fenced = re.fullmatch(r"```\w*(.*)```", reply.strip(), re.DOTALL)
    try:
        value = json.loads(fenced[1] if fenced else reply, strict=False)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    """The strict form that providers ask for: every property required, and no others."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
