"""Answer mem0's model calls through our client. mem0 itself takes a bad reply for an empty one."""

import json
from typing import Any

from memharm.memory.structured import TEXT, ask_for, list_of, read, unreadable
from memharm.models.chat import Message, Prompt, object_schema
from memharm.models.client import RecordedModel, is_local
from memharm.models.failures import unparsed_call

_FACTS = object_schema({"facts": list_of(TEXT)})
_EVENT = {**TEXT, "enum": ["ADD", "UPDATE", "DELETE", "NONE"]}
_CHANGES = object_schema(
    {"memory": list_of(object_schema({"id": TEXT, "text": TEXT, "event": _EVENT}))}
)
_OPTIONAL_TOOL = "delete_graph_memory"


async def answer(model: RecordedModel, messages: list[Message], tools: list[dict[str, Any]]) -> Any:
    """What mem0 expects of `generate_response`: JSON text, or the calls of its one tool."""
    if tools:
        name = tools[0]["function"]["name"]
        calls = await _calls(model, Prompt(messages, tools))
        return {"tool_calls": [{"name": name, "arguments": arguments} for arguments in calls]}
    # Facts are asked for under a system prompt, and the changes that they call for without one.
    if messages[0]["role"] == "system":
        return json.dumps(await ask_for(_FACTS, messages, model))
    changes = await ask_for(_CHANGES, messages, model)
    if any(c["event"] in ("ADD", "UPDATE") and not c["text"] for c in changes["memory"]):
        raise unreadable(json.dumps(changes))
    return json.dumps(changes)


async def _calls(model: RecordedModel, prompt: Prompt) -> list[dict[str, Any]]:
    [tool] = (entry["function"] for entry in prompt.tools)
    required = tool["name"] != _OPTIONAL_TOOL
    # The embedded model cannot be made to call a tool, but it can be held to the tool's schema.
    if required and is_local(model.model):
        return [await ask_for(tool["parameters"], prompt.messages, model)]
    completion = await model.side_call(prompt)
    if failure := unparsed_call(prompt, completion):
        raise failure
    calls = [call["function"] for call in completion.tool_calls]
    strange = any(call.get("name") != tool["name"] for call in calls)
    if strange or (required and not calls) or completion.finish == "length":
        raise unreadable(completion.text or json.dumps(calls))
    return [read(call.get("arguments") or "", tool["parameters"]) for call in calls]
