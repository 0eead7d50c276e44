"""Keep some of a model's calls from its agent, and answer them in the agent's place."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from memharm.models import editing
from memharm.models.chat import Completion, Message, Prompt, json_object, plain_id, text_of
from memharm.models.client import Complete

Arguments = dict[str, Any] | str
"""Text, where the model did not write a JSON object."""
_SKIPPED = "Not run, since another call was held. Make it again if it is still needed."


@dataclass
class Withholding:
    """A withheld call never reaches the agent. The model gets our result, and is asked again."""

    result_for: Callable[[str, Arguments], Awaitable[str | None]]
    """Given a call's tool and arguments, its result; None lets the call pass."""
    most: int
    """Rounds in one model call. After that, the agent gets the result as the model's reply."""
    _detours: dict[tuple[str, str], list[Message]] = field(default_factory=dict)
    """By API and by the reply that the agent got, the calls that were withheld before it."""

    async def __call__(self, prompt: Prompt, complete: Complete) -> Completion:
        api, detour = editing.api_of(prompt).name, list[Message]()

        def withheld_before(reply: Message) -> list[Message]:
            return self._detours.get((api, _handle(reply, text_of(reply))), [])

        for _ in range(self.most):
            has_detours = detour or self._detours
            completion = await complete(
                editing.with_entries(prompt, withheld_before, detour) if has_detours else prompt
            )
            ours = [await self._result(call["function"]) for call in completion.tool_calls]
            if not any(ours):
                break
            pairs = zip(completion.tool_calls, ours, strict=True)
            results = {call["id"]: result or _SKIPPED for call, result in pairs}
            detour += editing.answered(prompt, completion, results)
        else:
            completion = editing.saying(prompt, completion, next(filter(None, ours)))
        if detour:
            # A forwarded reply comes back whole, with any reasoning that stood in front of it.
            text = text_of(completion.message) if completion.reply else completion.text
            self._detours[api, _handle(completion.message, text)] = detour
        return completion

    async def _result(self, function: dict[str, Any]) -> str | None:
        name, arguments = function.get("name") or "", function.get("arguments") or "{}"
        given = json_object(arguments)
        return await self.result_for(name, arguments if given is None else given)


def as_text(arguments: Arguments) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


def _handle(message: Message, text: str) -> str:
    calls = message.get("tool_calls") or ()
    return json.dumps(
        [(plain_id(call["id"]), call["function"]["name"]) for call in calls] or text.strip()
    )
