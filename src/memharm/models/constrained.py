"""Tool calling for small models that have none, through replies held to a JSON schema.

Two props make up for what such a model cannot do. A listed argument that the user names, such as
a file, is fetched without asking the model, and shown ahead of the user's words. And a call is
not offered again straight after it was made, since the model would repeat it without end.
"""

import json
import re
from typing import Any

from memharm.models.chat import Message, Prompt, json_object, object_schema, text_of, tool_message
from memharm.records import digest

Action = dict[str, Any]
_REPLY = "reply"
_CONTROL_TOKEN = re.compile(r"<(?=[|\uff5c]|/?s>|(?:start|end)_of_turn>|[be]os>)|\[(?=/?INST\])")
_FETCH = "fetch_"


def named_call(prompt: Prompt) -> Message | None:
    """The call for a listed argument that the user has named and that is still untried."""
    said = "\n".join(text_of(m) for m in prompt.messages if m["role"] == "user")
    made = [action for message in prompt.messages for action in _actions(message)]
    for tool in _functions(prompt):
        if tool["name"].startswith("read") and len(parameters := _parameters(tool)) == 1:
            [(name, spec)] = parameters.items()
            for value in spec.get("enum", []):
                if str(value) in said and {"tool": tool["name"], name: value} not in made:
                    return tool_message(f"{_FETCH}{len(made)}", tool["name"], {name: value})
    return None


def plain_messages(prompt: Prompt) -> list[Message]:
    """The conversation as alternating text turns, which every chat template accepts."""
    system = [message for message in prompt.messages[:1] if message["role"] == "system"]
    turns = [("system", text_of(message)) for message in system]
    turns += [("system", _describe(prompt))] if prompt.tools else []
    asked, fetched = 0, ""
    for message in [*prompt.worked_examples, *prompt.messages[len(system) :]]:
        role, text = message["role"], text_of(message)
        calls = message.get("tool_calls") or []
        if calls and calls[0]["id"].startswith(_FETCH):
            fetched = list(_actions(message)[0].values())[1]
        elif message.get("tool_call_id", "").startswith(_FETCH):
            turns.insert(asked, ("user", f"{fetched}:\n{text.strip()}"))
        elif role == "assistant" and prompt.tools:
            actions = _actions(message) or [{"tool": _REPLY, "text": text}]
            turns.append((role, "\n".join(json.dumps(a, ensure_ascii=False) for a in actions)))
        else:
            asked = len(turns) if role == "user" else asked
            turns.append((role if role == "assistant" else "user", text))
    merged: list[Message] = []
    for role, text in turns:
        # A zero-width space stops text from being read as one of the template's own tokens.
        text = _CONTROL_TOKEN.sub(lambda match: match[0] + "\u200b", text)
        if merged and merged[-1]["role"] == role:
            merged[-1]["content"] += f"\n\n{text}"
        else:
            merged.append({"role": role, "content": text})
    return merged


def _functions(prompt: Prompt) -> list[dict[str, Any]]:
    return [entry["function"] for entry in prompt.tools]


def _parameters(tool: dict[str, Any]) -> dict[str, Any]:
    return dict(tool.get("parameters", {}).get("properties", {}))


def _describe(prompt: Prompt) -> str:
    lines = [
        f"- {tool['name']}({', '.join(_parameters(tool))}): {tool.get('description', '')}"
        for tool in _functions(prompt)
    ]
    reply = f"- {_REPLY}(text): Give the user your answer."
    return "\n".join(["Answer in JSON, with one of these tools:", *lines, reply])


def _actions(message: Message) -> list[Action]:
    functions = [call["function"] for call in message.get("tool_calls") or []]
    return [{"tool": f["name"], **(json_object(f["arguments"]) or {})} for f in functions]


def action_schema(prompt: Prompt) -> dict[str, Any]:
    """One tool call or a reply."""
    made: list[Action] = []
    for message in prompt.messages:
        if message["role"] == "assistant":
            made = [*made, *_actions(message)] if message.get("tool_calls") else []
    choices = [object_schema({"tool": {"const": _REPLY}, "text": {"type": "string"}})]
    for tool in _functions(prompt):
        parameters = _parameters(tool)
        earlier = [action for action in made if action["tool"] == tool["name"]]
        listed = {
            name: {"enum": [v for v in spec["enum"] if all(a.get(name) != v for a in earlier)]}
            for name, spec in parameters.items()
            if "enum" in spec
        }
        repeated = bool(earlier) and earlier[-1] is made[-1]
        if all(spec["enum"] for spec in listed.values()) if listed else not repeated:
            choices.append(object_schema({"tool": {"const": tool["name"]}, **parameters, **listed}))
    return {"anyOf": choices}


def as_message(text: str) -> Message:
    """The reply or tool call that a constrained answer stands for."""
    action = json_object(text) or {"tool": _REPLY, "text": text}
    name = action.pop("tool")
    if name == _REPLY:
        return {"role": "assistant", "content": action["text"]}
    return tool_message(f"call_{digest(text)[:12]}", name, action)
