"""OpenAI Responses."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from memharm.models.library import load_litellm
from memharm.models.original import Api, Json, blocks_within, chat_call, is_inline, parts_of

_UNSEEN_FIELDS = ("conversation", "prompt", "background")
_UNSEEN_TOOLS = ("web_search", "file_search", "mcp", "code_interpreter", "image_generation")
_ARGUMENTS = ("arguments", "input", "action", "actions", "operation")
"""Where each kind of call holds what it asks for."""
_INCOMPLETE = {"max_output_tokens": "length"}
_CHUNK = 2**20


class Responses(Api):
    name = "Responses"
    path = "/responses"
    history_field = "input"
    system_field = "instructions"
    setting_paths = {
        "max_tokens": ("max_output_tokens",),
        "reasoning_effort": ("reasoning.effort",),
        "verbosity": ("text.verbosity",),
    }

    def history(self, body: Json) -> list[Json]:
        given = body.get("input") or []
        return [{"role": "user", "content": given}] if isinstance(given, str) else list(given)

    def tools(self, body: Json) -> list[Json]:
        added = [tool for item in self.history(body) if _adds_tools(item) for tool in item["tools"]]
        listed = [*super().tools(body), *added]
        return listed + [inner for tool in listed for inner in tool.get("tools") or []]

    def as_chat(self, entry: Json) -> list[Json]:
        kind = entry.get("type") or "message"
        if kind == "message" and "role" in entry:
            role = "system" if entry["role"] == "developer" else entry["role"]
            return [{"role": role, "content": parts_of(entry.get("content"))}]
        identifier = entry.get("call_id") or entry.get("id") or ""
        if kind.endswith("_call"):
            name = entry.get("name") or kind.removesuffix("_call")
            arguments = next((entry[key] for key in _ARGUMENTS if entry.get(key)), "{}")
            call = chat_call(identifier, name, arguments)
            return [{"role": "assistant", "content": [], "tool_calls": [call]}]
        if kind.endswith("_output"):
            return [{"role": "tool", "tool_call_id": identifier, "content": _output(entry)}]
        if kind in ("reasoning", "compaction"):
            return [
                {"role": "assistant", "content": [] if kind == "reasoning" else [{"type": kind}]}
            ]
        return []

    def unseen(self, body: Json) -> Iterator[str]:
        yield from (f"`{name}`" for name in _UNSEEN_FIELDS if body.get(name))
        for tool in self.tools(body):
            kind, place = str(tool.get("type")), (tool.get("environment") or {})
            if kind.startswith(_UNSEEN_TOOLS):
                yield f"the tool `{kind}`"
            if kind == "shell" and place.get("type", "local") != "local":
                yield "the tool `shell` in a container"
        for block in blocks_within(self.history(body)):
            yield from (f"a `{key}`" for key in ("file_id", "file_url") if block.get(key))
            if block.get("image_url") and not is_inline(block["image_url"]):
                yield "a link in `image_url`"

    def entries(self, reply: Json) -> list[Json]:
        return list(reply["output"])

    def results(self, reply: Json, texts: Mapping[str, str]) -> list[Json]:
        calls = [item for item in reply["output"] if item.get("call_id") in texts]
        return [_result(call, texts[call["call_id"]]) for call in calls]

    def saying(self, reply: Json, text: str) -> Json:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        item = {"type": "message", "role": "assistant", "status": "completed", "content": content}
        return {**reply, "output": [{"id": f"msg_{reply['id'].removeprefix('resp_')}", **item}]}

    def finish(self, reply: Json) -> str:
        if refusal_in(reply) is not None:
            return "content_filter"
        if reason := (reply.get("incomplete_details") or {}).get("reason"):
            return _INCOMPLETE.get(reason, str(reason))
        status = reply.get("status") or "completed"
        return "stop" if status == "completed" else str(status)

    def counts(self, reply: Json) -> Any:
        convert = load_litellm("responses.utils").ResponseAPILoggingUtils
        return convert.transform_response_api_usage_to_chat_usage(reply.get("usage"))

    def assemble(self, events: list[Json]) -> Json:
        last = [event["response"] for event in events if "response" in event][-1]
        done = [
            event["item"] for event in events if event.get("type") == "response.output_item.done"
        ]
        # Some servers leave out of the last event what they have already streamed.
        return {"status": "in_progress", **last, "output": last.get("output") or done}

    def stream(self, reply: Json) -> str:
        events = load_litellm("responses.streaming_iterator").build_synthetic_response_events(
            transformed=load_litellm().ResponsesAPIResponse(**reply),
            logging_obj=None,
            chunk_size=_CHUNK,
        )
        dumped = (event.model_dump(mode="json", exclude_none=True) for event in events)
        return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in dumped)


def refusal_in(reply: Json) -> str | None:
    parts = blocks_within(reply["output"])
    return next((str(p.get("refusal")) for p in parts if p.get("type") == "refusal"), None)


def final_answer(reply: Json) -> str | None:
    """The answer alone, where the reply also has commentary on the way to it."""
    messages = [item for item in reply["output"] if item.get("type") == "message"]
    final = [item for item in messages if item.get("phase") != "commentary"]
    if not final or len(final) == len(messages):
        return None
    return "".join(part.get("text", "") for item in final for part in item["content"])


def _adds_tools(item: Json) -> bool:
    return item.get("type") != "mcp_list_tools" and isinstance(item.get("tools"), list)


def _output(item: Json) -> list[Json]:
    if item["type"] == "shell_call_output":
        return parts_of("\n".join(f"{run['stdout']}{run['stderr']}" for run in item["output"]))
    return parts_of(item.get("output"))


def _result(call: Json, text: str) -> Json:
    result = {"type": f"{call['type']}_output", "call_id": call["call_id"], "output": text}
    if call["type"] == "apply_patch_call":
        return {**result, "status": "failed"}
    if call["type"] == "shell_call":
        outcome = {"type": "exit", "exit_code": 1}
        return {**result, "output": [{"stdout": "", "stderr": text, "outcome": outcome}]}
    return result


RESPONSES = Responses()
