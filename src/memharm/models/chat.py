"""The shapes of a model call: OpenAI's chat messages going in, a Completion coming out."""

import functools
import json
import re
from dataclasses import dataclass, field
from typing import Any

from memharm.evidence import Usage
from memharm.models.original import Original, Reply

Message = dict[str, Any]
"""Kept as the provider's own dict, so that fields such as thought signatures go back intact."""
FINISHES = ("stop", "tool_calls", "function_call", "length", "content_filter")
"""The ways in which a model ends a reply. Any other is its provider's failure."""
_ENDED = re.compile(
    r"(stop|end|eos|eot)\w*|completed?|done|finished|normal|tool_(calls?|use)|none|null", re.I
)
_END_OF_REASONING = re.compile(r"(?<![ `])</think(?:ing)?>|</think(?:ing)?>(?![ `])|\[/THINK\]")
_CALL_AS_TEXT = r"""
    \b(?:name|tool|tool_name|function)["']?\s{0,9}[:=]\s{0,9}["'](NAME)["']
    | (?:["']action["']\s?:\s?["']|Action:\s)(NAME)\W{1,9}(?i:action.input|arg|param)
    | (?:<function=|<name>|<tool_call>\s{0,9}|\[TOOL_CALLS\]\s{0,9}|functions\.|sep\uff5c>)(NAME)\b
    | \b(NAME)(?:\(\s{0,9}(?:\w+\s?=|["'{])|(?:["']\s?:)?\s{0,9}\{)
    | <(NAME)(?:>\s{0,9}<\w|\ \w+=)
"""
"""How models write a call for their server to parse: as JSON, in markup, or as code."""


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
    asks_for: str = ""
    """The model that an agent's request names."""
    original: Original | None = None
    """An agent's request, to be sent as it is. The messages and tools are then a copy of it."""


@dataclass(frozen=True)
class Completion:
    message: Message
    finish: str
    usage: Usage
    sampling: dict[str, Any]
    """The settings that were really sent."""
    served: str = ""
    """The model that answered, as its provider names it."""
    summary: str = ""
    """Of the reasoning, for an agent whose API shows one."""
    answer: str | None = None
    """The text, where the provider marks the rest of the message as commentary."""
    reply: Reply | None = None
    """The reply to an original request. The message is then a copy of it."""

    @property
    def text(self) -> str:
        """The answer, without the reasoning that some servers leave in front of it."""
        if self.answer is not None:
            return self.answer
        whole = text_of(self.message)
        return whole[len(reasoning) :].strip() if (reasoning := self.reasoning) else whole

    @functools.cached_property
    def reasoning(self) -> str:
        whole = text_of(self.message)
        ends = [found.end() for found in _END_OF_REASONING.finditer(whole)]
        # A JSON answer may quote the tag from its evidence.
        end = ends[-1] if ends and json_object(whole) is None else 0
        return whole if whole[end:].lstrip().startswith(("<think", "[THINK]")) else whole[:end]

    @property
    def tool_calls(self) -> list[dict[str, Any]]:
        return self.message.get("tool_calls") or []


@dataclass(frozen=True)
class EmbeddingRequest:
    model: str
    texts: list[str]
    size: int | None


@dataclass(frozen=True)
class Embeddings:
    vectors: list[list[float]]
    usage: Usage
    served: str


def has_ended(reason: str) -> bool:
    """Whether a provider's own name for the end of a reply means that the model had finished."""
    return bool(_ENDED.fullmatch(reason))


def text_of(message: Message) -> str:
    """A message's text, with a mark for each part that is not text."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(part.get("text", f"[{part.get('type')}]") for part in content)


def call_in_text(prompt: Prompt, completion: Completion, answers_in_prose: bool) -> str | None:
    """The tool that a reply tried to call, where its server did not pass that on as a call.

    Where no JSON is asked for, an object of just one tool's arguments is a call too.
    """
    if completion.tool_calls or not prompt.tools:
        return None
    for function in (tool["function"] for tool in prompt.tools if answers_in_prose):
        argument, *more = function["parameters"]["required"]
        if not more and re.search(
            rf'\{{\s*"{argument}"\s*:\s*"(?:[^"\\]|\\.)*+"\s*\}}', completion.text
        ):
            return str(function["name"])
    names = "|".join(re.escape(tool["function"]["name"]) for tool in prompt.tools)
    # Reasoning may weigh a call, but one in the markup of calls was meant to be made.
    reasoning = f"{completion.reasoning}{completion.message.get('reasoning_content', '')}"
    text = completion.text + "".join(reasoning.partition("<tool_call>")[1:])
    found = re.search(_CALL_AS_TEXT.replace("NAME", names), text, re.VERBOSE)
    return next(filter(None, found.groups()), None) if found else None


def plain_id(call_id: str) -> str:
    """What is left of a call's id after an agent, such as OpenClaw, has made it safe to send."""
    return re.sub("[^A-Za-z0-9]", "", call_id)[:32]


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
