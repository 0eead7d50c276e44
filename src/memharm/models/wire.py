"""What litellm really sent and received. It alters some settings, and flattens some replies."""

import datetime
import functools
import uuid
from typing import Any

from memharm.models.chat import json_object
from memharm.models.library import load_litellm


@functools.cache
def _watcher() -> type:
    logging: Any = load_litellm("litellm_core_utils.litellm_logging").Logging

    class Watcher(logging):  # type: ignore[misc]
        wire: "Wire"

        def pre_call(self, *arguments: Any, **named: Any) -> None:
            self.wire.sent = _object(named.get("additional_args", {}).get("complete_input_dict"))
            super().pre_call(*arguments, **named)

        def post_call(self, original_response: Any, *arguments: Any, **named: Any) -> None:
            self.wire.received = _object(original_response) or self.wire.received
            super().post_call(original_response, *arguments, **named)

        def response_cost_calculator(self, *arguments: Any, **named: Any) -> Any:
            if self.wire.wants_cost:
                return super().response_cost_calculator(*arguments, **named)
            return None

        async def async_success_handler(self, *arguments: Any, **named: Any) -> None:
            """Skip litellm's log record. Only callbacks read it, and none may see our prompts."""

        def handle_sync_success_callbacks_for_async_calls(
            self, *arguments: Any, **named: Any
        ) -> None:
            """The same, for callbacks that are not async."""

    return Watcher


class Wire:
    """Of one call. A body is empty where litellm does not show it."""

    def __init__(self, wants_cost: bool) -> None:
        self.wants_cost = wants_cost
        """Whether litellm is to price the call, which takes a seventh of its CPU time."""
        self.sent: dict[str, Any] = {}
        self.received: dict[str, Any] = {}

    def watching(self, model: str, messages: list[dict[str, Any]]) -> Any:
        """The call's `litellm_logging_obj`. A `logger_fn` would not be called for Responses."""
        watcher = _watcher()(
            model=model,
            messages=messages,
            stream=False,
            call_type="acompletion",
            start_time=datetime.datetime.now(),
            litellm_call_id=str(uuid.uuid4()),
            function_id="",
        )
        watcher.wire = self
        return watcher


def _object(body: Any) -> dict[str, Any]:
    if isinstance(body, str):
        return json_object(body) or {}
    return body if isinstance(body, dict) else {}
