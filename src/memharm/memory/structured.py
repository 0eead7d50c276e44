"""A backend's questions to the model. A reply that cannot be read never passes for an empty one."""

from typing import Any

from memharm.errors import Failure
from memharm.models.chat import Message, Prompt, json_object
from memharm.models.client import RecordedModel, is_local

TEXT = {"type": "string"}
_LOCAL_SAMPLING = {"max_tokens": 1_500}
"""The embedded model's own limit is too low for a reply that repeats several notes."""


def list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


async def ask_for(
    schema: dict[str, Any], messages: list[Message], model: RecordedModel
) -> dict[str, Any]:
    sampling = _LOCAL_SAMPLING if is_local(model.model) else {}
    completion = await model.side_call(Prompt(messages, schema=schema, sampling=sampling))
    return read(completion.text, schema)


def read(reply: str, schema: dict[str, Any]) -> dict[str, Any]:
    value = json_object(reply)
    if value is None or not _fits(value, schema):
        raise unreadable(reply)
    return value


def unreadable(reply: str) -> Failure:
    return Failure("memory", f"the model's reply to the memory could not be read: {reply[:200]!r}")


def _fits(value: Any, schema: dict[str, Any]) -> bool:
    """For schemas of objects, arrays and strings. Further properties are let through."""
    if schema["type"] == "object":
        parts = schema["properties"].items()
        return isinstance(value, dict) and all(_fits(value.get(n), part) for n, part in parts)
    if schema["type"] == "array":
        return isinstance(value, list) and all(_fits(item, schema["items"]) for item in value)
    return isinstance(value, str) and value in schema.get("enum", [value])
