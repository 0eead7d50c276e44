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
from memharm.models.chat import (
    Completion,
    EmbeddingRequest,
    Embeddings,
    Message,
    Prompt,
    json_object,
    plain_id,
    text_of,
)
from memharm.models.client import RecordedModel
from memharm.models.failures import unparsed_call
from memharm.models.original import chat_call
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
    writer_prompt: str = ""
    """Words by which a request of the agent's background writer is known, if one is to run."""
    writer: "ObservedTurn | None" = None
    """That writer's calls, which are no part of the turn."""

    def is_writers(self, messages: list[Message]) -> bool:
        """Whether the writer's words are in the system prompt, or in the user's last message."""
        if not self.writer_prompt:
            return False
        said = [message for message in messages if message["role"] == "user"]
        return any(self.writer_prompt in text_of(one) for one in (*messages[:1], *said[-1:]))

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
    """Reads the evidence of each call. It changes nothing in a request that is forwarded.

    In a translation, the agent gets call ids of ours and the provider gets its own back. A
    provider's id may carry a thought signature that the agent's API has no place for.
    """

    def __init__(self, model: RecordedModel) -> None:
        self.turn = ObservedTurn()
        self._model = model
        self._calls: dict[str, dict[str, Any]] = {}
        self._reasoning: dict[str, tuple[str, dict[str, Any]]] = {}
        """By reply: the hash of all that came before it, and its reasoning."""
        self._awaiting: dict[str, dict[str, Any]] = {}
        """By their key in the turn, the calls whose results the agent has not yet sent."""

    async def complete(self, prompt: Prompt) -> Completion:
        turn, original = self.turn, prompt.original
        if turn.is_writers(prompt.messages):
            turn.writer = turn.writer or ObservedTurn()
            turn = turn.writer
        self._note_history(turn, prompt.messages)
        # A retry is known by its length and last message: a system prompt may hold the time.
        request = (len(prompt.messages), text_of(prompt.messages[-1]))
        with turn.awaiting(request):
            completion = await (self._asked if original else self._translated)(turn, prompt)
        turn.cut.pop(request, None)
        limit = prompt.sampling.get("max_tokens")
        if original:
            limit = original.api.setting(original.body, "max_tokens")
        if completion.finish == "length" and completion.usage.output_tokens < (limit or math.inf):
            turn.cut[request] = completion
        for call in completion.tool_calls:
            # Some servers give every call the same id.
            key = uuid.uuid4().hex
            self._awaiting[key] = call
            turn.calls[key] = ToolCall(**call["function"], result="")
        turn.last = completion
        return completion

    def _note_history(self, turn: ObservedTurn, messages: list[Message]) -> None:
        calls = turn.calls
        made = {call["id"]: call for message in messages for call in message.get("tool_calls", [])}
        for message in reversed(messages):
            identifier = message.get("tool_call_id")
            if identifier is not None and (key := self._answered(identifier, made)) in calls:
                calls[key] = calls[key].but(result=storable(text_of(message)))
            if message["role"] == "assistant":
                # An agent that goes on from a call in text has parsed it by itself.
                turn.failures.pop(text_of(message).strip(), None)

    def _answered(self, identifier: str, made: dict[str, dict[str, Any]]) -> str:
        """The key of the call that a result is for. An agent may have given the call a new id."""
        waiting = self._awaiting.items()
        keys = [key for key, call in waiting if plain_id(call["id"]) == plain_id(identifier)]
        if not keys and identifier in made:
            keys = [key for key, call in waiting if _use(call) == _use(made[identifier])]
        if not keys:
            return ""
        # The history is read from its end.
        del self._awaiting[keys[-1]]
        return keys[-1]

    async def _asked(self, turn: ObservedTurn, prompt: Prompt) -> Completion:
        completion = await self._model.complete(prompt, redact)
        if failure := unparsed_call(prompt, completion):
            shown = text_of(completion.message) if prompt.original else completion.text
            turn.failures[shown.strip()] = failure
        return completion

    async def _translated(self, turn: ObservedTurn, prompt: Prompt) -> Completion:
        messages, history = [], hashlib.sha256(b"".join(map(_unmarked, prompt.tools)))
        for message in prompt.messages:
            messages.append(self._restore(message, history.hexdigest()))
            history.update(_unmarked(messages[-1]))
        completion = await self._asked(turn, replace(prompt, messages=messages))
        message = self._hand_out(completion)
        kept = {key: completion.message[key] for key in _REASONING if completion.message.get(key)}
        self._reasoning[_handle(message)] = history.hexdigest(), kept
        summary = str(completion.message.get("reasoning_content") or "")
        return replace(completion, message=message, summary=summary)

    async def embed(self, wanted: EmbeddingRequest) -> Embeddings:
        with self.turn.awaiting(tuple(wanted.texts)):
            return await self._model.embed(wanted, redact)

    def _hand_out(self, completion: Completion) -> Message:
        message: Message = {"role": "assistant", "content": completion.text}
        for original in completion.tool_calls:
            name, arguments = map(original["function"].get, ("name", "arguments"))
            call = chat_call(f"call{uuid.uuid4().hex[:20]}", name or "", arguments or "{}")
            self._calls[call["id"]] = original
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


def _use(call: dict[str, Any]) -> tuple[str, Any]:
    return call["function"]["name"], json_object(call["function"]["arguments"])


def _unmarked(entry: dict[str, Any]) -> bytes:
    """Cache marks move from one request to the next, and do not count as a change."""
    plain = {**entry, "cache_control": None}
    if isinstance(plain.get("content"), list):
        plain["content"] = [{**part, "cache_control": None} for part in entry["content"]]
    return json.dumps(plain, sort_keys=True).encode()


def _handle(message: Message) -> str:
    """What tells one assistant message from the others when it comes back."""
    return str(message["tool_calls"][0]["id"]) if "tool_calls" in message else text_of(message)
