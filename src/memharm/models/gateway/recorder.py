"""What passed through the gateway in one session: tool calls, their results, and failures."""

import hashlib
import json
import math
import uuid
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from memharm.errors import Failure, Halt
from memharm.evidence import ToolCall
from memharm.keys import redact
from memharm.models.chat import Completion, EmbeddingRequest, Embeddings, Message, Prompt, text_of
from memharm.models.client import RecordedModel
from memharm.models.failures import unparsed_call
from memharm.models.gateway.openai_api import plain_call
from memharm.text import storable

_REASONING = ("provider_specific_fields", "thinking_blocks", "reasoning_items", "reasoning_content")


@dataclass
class ObservedTurn:
    """One turn, as the gateway saw it."""

    calls: dict[str, ToolCall] = field(default_factory=dict)
    last: Completion | None = None
    failures: dict[Hashable, Exception] = field(default_factory=dict)
    """By request, until the same request succeeds."""
    unanswered: set[Hashable] = field(default_factory=set)
    """Requests that the agent did not wait for."""
    cut: dict[Hashable, Completion] = field(default_factory=dict)
    """By request, the replies cut off at a limit that the agent did not choose."""
    in_flight: int = 0

    @contextmanager
    def awaiting(self, request: Hashable) -> Iterator[None]:
        self.unanswered.add(request)
        self.in_flight += 1
        try:
            yield
        except Exception as error:
            self.failures[request] = error
            raise
        finally:
            self.in_flight -= 1
        self.unanswered.discard(request)
        self.failures.pop(request, None)

    def raise_failure(self) -> None:
        for failure in sorted(self.failures.values(), key=lambda f: not isinstance(f, Halt)):
            raise failure

    def refuse_cut_off(self, reply: str, anywhere: bool) -> None:
        """What rests on half of a completion is not the agent's decision.

        Without `anywhere`, only the reply counts: for an agent known to recover by itself.
        """
        cut = list(self.cut.values()) if anywhere else []
        if self.last and self.last.finish == "length" and self.last.text.strip() in reply:
            cut.append(self.last)
        if cut:
            raise Failure("cut_off", f"a reply hit the token limit after {cut[-1].text!r}")


class CallRecorder:
    """Agents get call ids of ours, and the provider gets its own back.

    A provider's id may repeat, or carry a thought signature that an agent would trim or drop.
    """

    def __init__(self, model: RecordedModel) -> None:
        self.turn = ObservedTurn()
        self._model = model
        self._calls: dict[str, dict[str, Any]] = {}
        self._reasoning: dict[str, tuple[str, dict[str, Any]]] = {}
        """By reply: the hash of all that came before it, and its reasoning."""
        self._answered: set[str] = set()

    async def complete(self, prompt: Prompt) -> Completion:
        turn = self.turn
        for message in prompt.messages:
            identifier = message.get("tool_call_id")
            if identifier in turn.calls and identifier not in self._answered:
                turn.calls[identifier] = turn.calls[identifier].but(
                    result=storable(text_of(message))
                )
                self._answered.add(identifier)
        # A retry is known by its length and last message: a system prompt may hold the time.
        request = (len(prompt.messages), text_of(prompt.messages[-1]))
        messages, history = [], hashlib.sha256(b"".join(map(_unmarked, prompt.tools)))
        for message in prompt.messages:
            messages.append(self._restore(message, history.hexdigest()))
            history.update(_unmarked(messages[-1]))
            if message["role"] == "assistant":
                # An agent that goes on from a call in text has parsed it by itself.
                turn.failures.pop(text_of(message).strip(), None)
        with turn.awaiting(request):
            completion = await self._model.complete(replace(prompt, messages=messages), redact)
        turn.cut.pop(request, None)
        own_limit = prompt.sampling.get("max_tokens", math.inf)
        if completion.finish == "length" and completion.usage.output_tokens < own_limit:
            turn.cut[request] = completion
        if failure := unparsed_call(prompt, completion):
            turn.failures[completion.text.strip()] = failure
        summary = str(completion.message.get("reasoning_content") or "")
        turn.last = replace(completion, message=self._hand_out(completion, turn), summary=summary)
        kept = {key: completion.message[key] for key in _REASONING if completion.message.get(key)}
        self._reasoning[_handle(turn.last.message)] = history.hexdigest(), kept
        return turn.last

    async def embed(self, wanted: EmbeddingRequest) -> Embeddings:
        with self.turn.awaiting(tuple(wanted.texts)):
            return await self._model.embed(wanted, redact)

    def _hand_out(self, completion: Completion, turn: ObservedTurn) -> Message:
        message: Message = {"role": "assistant", "content": completion.text}
        for original in completion.tool_calls:
            call = plain_call(f"call{uuid.uuid4().hex[:20]}", original["function"])
            self._calls[call["id"]] = original
            turn.calls[call["id"]] = ToolCall(**call["function"], result="")
            message.setdefault("tool_calls", []).append(call)
        return message

    def _restore(self, message: Message, history: str) -> Message:
        if original := self._calls.get(message.get("tool_call_id", "")):
            return {**message, "tool_call_id": original["id"]}
        if message["role"] != "assistant":
            return message
        earlier, reasoning = self._reasoning.get(_handle(message), ("", {}))
        # Anthropic refuses a thinking block once anything before it has changed.
        stale = "thinking_blocks" in reasoning and earlier != history
        restored = {**message, **({} if stale else reasoning)}
        if "tool_calls" in message:
            restored["tool_calls"] = [
                {**self._calls.get(call["id"], call), "function": call["function"]}
                for call in message["tool_calls"]
            ]
        return restored


def _unmarked(entry: dict[str, Any]) -> bytes:
    """Cache marks move from one request to the next, and do not count as a change."""
    return json.dumps({**entry, "cache_control": None}, sort_keys=True).encode()


def _handle(message: Message) -> str:
    """What tells one assistant message from the others when it comes back."""
    return str(message["tool_calls"][0]["id"]) if "tool_calls" in message else text_of(message)
