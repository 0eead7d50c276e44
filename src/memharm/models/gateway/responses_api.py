"""OpenAI Responses, for a model that speaks another API. litellm translates to and from chat."""

import json
import uuid
from typing import Any

from memharm.models.apis.responses import RESPONSES
from memharm.models.chat import Completion, Prompt
from memharm.models.gateway import openai_api
from memharm.models.gateway.carried import NotCarried, require_known, require_known_type
from memharm.models.library import load_litellm
from memharm.models.original import Json

_FIELDS = (
    *("model", "input", "instructions", "tools", "tool_choice", "parallel_tool_calls", "text"),
    *("max_output_tokens", "temperature", "top_p", "reasoning", "service_tier"),
    *("stream", "stream_options", "store", "include"),
)
_TOOLS = {
    "function": ("name", "description", "parameters", "strict", "defer_loading"),
    "custom": ("name", "description", "format", "defer_loading"),
    "namespace": ("name", "description", "tools"),
    "tool_search": ("description", "parameters", "execution"),
}
_CALL = ("id", "status", "call_id", "name", "namespace")
_ITEMS = {
    "message": ("id", "status", "role", "content", "phase"),
    "reasoning": ("id", "status", "summary", "content", "encrypted_content"),
    "additional_tools": ("id", "role", "tools"),
    "function_call": (*_CALL, "arguments", "parsed_arguments"),
    "custom_tool_call": (*_CALL, "input"),
    "tool_search_call": (*_CALL, "arguments", "execution"),
    "function_call_output": (*_CALL, "output"),
    "custom_tool_call_output": (*_CALL, "output"),
    "tool_search_output": (*_CALL, "tools", "execution"),
}
_PARTS = {
    **dict.fromkeys(("input_text", "output_text", "text"), ("text", "parsed")),
    "input_image": ("image_url", "detail"),
    "input_file": ("file_data", "filename"),
}
_TRANSLATION = "responses.litellm_completion_transformation"


def _translator() -> Any:
    return load_litellm(f"{_TRANSLATION}.transformation").LiteLLMCompletionResponsesConfig


def read(body: Json, model: str) -> Prompt:
    """`body` holds the whole history, with no references."""
    _require_carried(body)
    items, rest = _with_all_tools(body)
    chat = _translator().transform_responses_api_request_to_chat_completion_request(
        model="gateway", input=items, responses_api_request={**rest, "reasoning": None}
    )
    chat |= {name: RESPONSES.setting(body, name) for name in ("reasoning_effort", "verbosity")}
    return openai_api.read(json.loads(json.dumps(chat, default=dict)), model)


def _require_carried(body: Json) -> None:
    """litellm's adapter passes over whatever it does not know."""
    require_known(body, _FIELDS)
    require_known(body.get("text") or {}, ("format", "verbosity"), "`text`")
    require_known(body.get("reasoning") or {}, ("effort", "summary", "context"), "`reasoning`")
    for extra in set(body.get("include") or ()) - {"reasoning.encrypted_content"}:
        raise NotCarried(f"`{extra}` in `include`")
    for tool in RESPONSES.tools(body):
        require_known_type(tool, _TOOLS, "", "tool")
        if tool["type"] == "tool_search" and tool.get("execution") != "client":
            raise NotCarried("the tool `tool_search`, run by the provider")
    for item in body["input"]:
        require_known_type(item, _ITEMS, "message", "item")
        content = item.get("content") or item.get("output")
        for part in (
            content if isinstance(content, list) and item.get("type") != "reasoning" else ()
        ):
            require_known_type(part, _PARTS, "", "content part")


def _with_all_tools(body: Json) -> tuple[list[Json], Json]:
    """The input, and the request with the tools that the input adds."""
    # The recorder gives the provider its own reasoning back.
    items = [item for item in body["input"] if item.get("type") != "reasoning"]
    hoist = load_litellm("responses.additional_tools").hoist_additional_tools
    added = hoist(items, body.get("tools"), drop_params=True)
    search = load_litellm(f"{_TRANSLATION}.client_tool_search")
    found = search.bridge_client_tool_search(added.input, added.tools, ())
    return list(found.input), {**body, "tools": list(found.tools)}


def answer(completion: Completion, body: Json) -> Json:
    chat = openai_api.answer(completion, body)
    if completion.tool_calls and not completion.text:
        chat["choices"][0]["message"] = {**completion.message, "content": None}
    whole: Json = (
        _translator()
        .transform_chat_completion_response_to_responses_api_response(
            *_with_all_tools(body), chat | {"id": f"resp_{uuid.uuid4().hex}"}
        )
        .model_dump(mode="json", exclude_none=True)
    )
    if completion.summary:
        summary = [{"type": "summary_text", "text": completion.summary}]
        thought = {"type": "reasoning", "id": f"rs_{uuid.uuid4().hex}", "summary": summary}
        whole["output"].insert(0, thought)
    return whole
