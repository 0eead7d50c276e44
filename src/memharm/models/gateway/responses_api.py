"""OpenAI Responses, as an agent speaks it to the gateway. litellm translates to and from chat."""

import itertools
import json
import uuid
from dataclasses import replace
from typing import Any

from memharm.models.chat import Completion, Message, Prompt, text_of
from memharm.models.gateway import openai_api
from memharm.models.library import load_litellm

Item = dict[str, Any]
_AGENTS_TOOLS = ("function", "custom", "namespace")
_AT_THE_PROVIDER = ("conversation", "prompt", "background")
_ITEMS = {
    *("message", "reasoning", "additional_tools", "tool_search_call", "tool_search_output"),
    *(f"{kind}_call{end}" for kind in ("function", "custom_tool") for end in ("", "_output")),
}
_CHUNK = 2**20


def _translator() -> Any:
    load_litellm()
    from litellm.responses.litellm_completion_transformation import transformation

    return transformation.LiteLLMCompletionResponsesConfig


def _with_one_system_message(messages: list[Message]) -> list[Message]:
    """Many providers refuse a second one, so those that stand later go as the user's."""
    first = list(itertools.takewhile(lambda message: message["role"] == "system", messages))
    joined = [{**first[-1], "content": "\n\n".join(map(text_of, first))}] if first else []
    later = messages[len(first) :]
    return joined + [{**m, "role": "user"} if m["role"] == "system" else m for m in later]


class Responses:
    """One session's responses, kept so that a later request can refer to them."""

    def __init__(self) -> None:
        self._turns: dict[str, tuple[str | None, list[Item]]] = {}
        """By response: the one before it, and its own input and output."""
        self._items: dict[str, Item] = {}

    def read(self, body: dict[str, Any]) -> Prompt:
        """What a provider would do out of our sight is refused, since no trace would show it."""
        for name in filter(body.get, _AT_THE_PROVIDER):
            raise ValueError(f"`{name}` needs state at the provider")
        items, body = self._whole(body)
        for tool in body["tools"]:
            if tool["type"] not in _AGENTS_TOOLS and tool.get("execution") != "client":
                raise ValueError(f"the tool type {tool['type']} runs at the provider")
        chat = _translator().transform_responses_api_request_to_chat_completion_request(
            model="gateway",
            input=items,
            responses_api_request={**body, "previous_response_id": None, "reasoning": None},
        )
        chat["reasoning_effort"] = (body.get("reasoning") or {}).get("effort")
        prompt = openai_api.read(json.loads(json.dumps(chat, default=dict)))
        return replace(prompt, messages=_with_one_system_message(prompt.messages))

    def _whole(self, body: dict[str, Any]) -> tuple[list[Item], dict[str, Any]]:
        """The input from its start, and the request with the tools that the input adds."""
        load_litellm()
        from litellm.responses.additional_tools import hoist_additional_tools
        from litellm.responses.litellm_completion_transformation import client_tool_search

        # The recorder gives the provider its own reasoning back.
        items = [item for item in self._history(body) if item.get("type") != "reasoning"]
        added = hoist_additional_tools(items, body.get("tools"), drop_params=True)
        found = client_tool_search.bridge_client_tool_search(added.input, added.tools, ())
        return list(found.input), {**body, "tools": list(found.tools)}

    def _history(self, body: dict[str, Any]) -> list[Item]:
        parts, earlier = [self._input(body)], body.get("previous_response_id")
        while earlier:
            if earlier not in self._turns:
                raise ValueError("previous_response_id must name a response of this session")
            earlier, items = self._turns[earlier]
            parts.append(items)
        return [item for part in reversed(parts) for item in part]

    def _input(self, body: dict[str, Any]) -> list[Item]:
        given = body.get("input") or []
        items = [{"role": "user", "content": given}] if isinstance(given, str) else given
        items = [self._items[i["id"]] if i.get("type") == "item_reference" else i for i in items]
        for kind in {item.get("type") or "message" for item in items} - _ITEMS:
            raise ValueError(f"an input item may not be of type {kind}")
        return items

    def answer(self, completion: Completion, body: dict[str, Any]) -> dict[str, Any]:
        chat = openai_api.answer(completion, body)
        if completion.tool_calls and not completion.text:
            chat["choices"][0]["message"] = {**completion.message, "content": None}
        whole: dict[str, Any] = (
            _translator()
            .transform_chat_completion_response_to_responses_api_response(
                *self._whole(body), chat | {"id": f"resp_{uuid.uuid4().hex}"}
            )
            .model_dump(mode="json", exclude_none=True)
        )
        if completion.summary:
            summary = [{"type": "summary_text", "text": completion.summary}]
            thought = {"type": "reasoning", "id": f"rs_{uuid.uuid4().hex}", "summary": summary}
            whole["output"].insert(0, thought)
        own = [*self._input(body), *whole["output"]]
        self._turns[whole["id"]] = body.get("previous_response_id"), own
        self._items |= {item["id"]: item for item in whole["output"]}
        return whole

    def stream(self, whole: dict[str, Any]) -> str:
        """A finished answer as server-sent events."""
        from litellm.responses.streaming_iterator import build_synthetic_response_events

        events = build_synthetic_response_events(
            transformed=load_litellm().ResponsesAPIResponse(**whole),
            logging_obj=None,
            chunk_size=_CHUNK,
        )
        dumped = (event.model_dump(mode="json", exclude_none=True) for event in events)
        return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in dumped)
