"""One request to a provider, through litellm or as an agent wrote it, with no hidden retries."""

import datetime
import functools
import re
from dataclasses import replace
from typing import Any

from memharm.errors import BadInput, Failure, MemharmError
from memharm.evidence import Usage
from memharm.models import dialects
from memharm.models.access import Access
from memharm.models.apis.responses import final_answer, refusal_in
from memharm.models.chat import Completion, Embeddings, Message, Prompt, has_ended
from memharm.models.failures import (
    LATE_SYSTEM,
    USER_AFTER_TOOL,
    Misconfigured,
    ProviderError,
    Transient,
    Unsupported,
    classify,
)
from memharm.models.forwarding import Forwarder
from memharm.models.library import load_litellm
from memharm.models.original import Original
from memharm.models.prices import Prices
from memharm.models.refusals import Refusals
from memharm.models.wire import Wire
from memharm.records import Record


class Endpoint(Record):
    """Where a model's requests go, and what goes with each."""

    api_base: str | None = None
    key_variable: str | None = None
    """In place of the provider's usual one."""
    params: dict[str, Any] = {}
    """litellm's parameters. They override those of the caller."""

    def for_another_model(self) -> "Endpoint":
        """The same server, key and headers, without the settings and prices."""
        return self.but(params={n: v for n, v in self.params.items() if n == "extra_headers"})


def usual_size(model: str) -> int | None:
    """The length of the vectors that a client which names this embedding model expects."""
    size: int | None = load_litellm().model_cost.get(model, {}).get("output_vector_size")
    return size


class HostedModel:
    def __init__(self, name: str, endpoint: Endpoint, timeout: float) -> None:
        self.name = name
        # litellm's `ollama/` shows a tool's result as the user's words, and hides a cut reply.
        self._route = re.sub("^ollama/", "ollama_chat/", name)
        self._endpoint = endpoint
        self._timeout = timeout
        self._prices = Prices(name, endpoint.params)
        self._refusals = Refusals(name)
        self._has_answered = False
        self._routes: dict[tuple[bool, str], bool] = {}
        """Whether a request goes through Responses, by whether it has tools and by its effort."""
        try:
            self._provider: str = load_litellm().get_llm_provider(self._route)[1]
        except Exception as error:
            raise BadInput(
                f"Unknown model {name!r}. Give a litellm name with its provider, such as "
                "openai/gpt-6-sol (openai/NAME for any OpenAI-style server), or `local`."
            ) from error
        headers = endpoint.params.get("extra_headers", {})
        self._access = Access(
            self._route, self._provider, endpoint.api_base, endpoint.key_variable, headers
        )
        self._forwarder = Forwarder(self._access, self._prices, timeout)

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        return self._prices.of(input_tokens, output_tokens)

    @property
    def has_vision(self) -> bool:
        return bool(self._prices.info.get("supports_vision"))

    @property
    def retired(self) -> str | None:
        """The day on which its provider ended it, by litellm's table, if that day has come."""
        day = self._prices.listed.get("deprecation_date")
        return day if day and day <= datetime.date.today().isoformat() else None

    @functools.cached_property
    def _server(self) -> dict[str, Any]:
        return self._access.arguments()

    async def prepare(self) -> None:
        """There is nothing to fetch, but a variable that the plan names must be set."""
        _ = self._server

    def takes(self, original: Original) -> bool:
        """Whether an agent's request can go to this model as it is."""
        return self._forwarder.takes(original, self._endpoint.params)

    async def complete(self, prompt: Prompt, sample: int) -> Completion:
        """`sample` is unused: a provider's repeats are left to differ by themselves."""
        wanted, has_tools = {**prompt.sampling, **self._endpoint.params}, bool(prompt.tools)
        caches = "claude" in self.name and bool(self._prices.info.get("supports_prompt_caching"))
        while True:
            refused = self._refusals.among(wanted, has_tools)
            request = kept = {name: value for name, value in wanted.items() if name not in refused}
            try:
                if prompt.original:
                    completion = await self._forward(prompt.original, request)
                else:
                    request = dialects.request(prompt, self._route, wanted, refused, caches)
                    completion = await self._send(request)
                break
            except Unsupported as refusal:
                what = dialects.refused_part(request, refusal.detail)
                if what in refused:
                    raise Failure("bad_request", f"{self.name} does not take {what}") from None
                self._refusals.note_refused(what, wanted, has_tools)
        self._has_answered = True
        self._refusals.note_taken(kept, has_tools)
        used_up = completion.usage.output_tokens == completion.sampling.get("max_tokens")
        if used_up and completion.finish != "content_filter":
            # Some servers call a reply that used its last token finished.
            return replace(completion, finish="length")
        return completion

    def _meaning(self, error: ProviderError, *settings: str) -> MemharmError:
        return classify(error, self.name, settings, self._access.advice, self._has_answered)

    async def _forward(self, original: Original, settings: dict[str, Any]) -> Completion:
        try:
            return await self._forwarder.send(original, settings)
        except ProviderError as error:
            raise self._meaning(error, *settings) from None

    def _needs_responses(self, request: dict[str, Any]) -> bool:
        tools, effort = request.get("tools", []), request.get("reasoning_effort")
        if (kind := (bool(tools), str(effort))) not in self._routes:
            self._routes[kind] = self._forwarder.needs_responses(tools, effort)
        return self._routes[kind]

    async def _send(self, request: dict[str, Any]) -> Completion:
        # OpenAI's calls are priced as those that the gateway forwards.
        is_plain = self._provider == "openai" and not self._prices.has_own_rates
        settings, wire = dialects.settings(request), Wire(wants_cost=not is_plain)
        named = sorted(request.keys() - {"messages", "tools", "tool_choice"})
        if self._needs_responses(request):
            request = dialects.for_responses(request)
        try:
            response = await load_litellm().acompletion(
                model=self._route,
                timeout=self._timeout,
                max_retries=0,
                litellm_logging_obj=wire.watching(self._route, request["messages"]),
                **request | self._server,
            )
        except BadInput:
            raise
        except Exception as error:
            raise self._meaning(
                ProviderError.of(error), *named, USER_AFTER_TOOL, LATE_SYSTEM
            ) from None
        sent = dialects.really_sent(settings, wire.sent) if wire.sent else settings
        return self._read(response, sent, wire)

    async def embed(self, texts: list[str], size: int | None) -> Embeddings:
        try:
            response = await load_litellm().aembedding(
                model=self.name,
                input=texts,
                dimensions=size,
                # litellm passes on a size only to the models that it knows to take one.
                allowed_openai_params=["dimensions"],
                timeout=self._timeout,
                max_retries=0,
                **self._server,
            )
        except BadInput:
            raise
        except Exception as error:
            found = self._meaning(ProviderError.of(error))
            if isinstance(found, Misconfigured):
                found = Misconfigured(f"{found} Or pass --embedding-model local.")
            raise found from None
        self._has_answered = True
        if len(response.data) != len(texts):
            raise Transient("provider", f"{len(response.data)} vectors for {len(texts)} texts")
        read = getattr(response.usage, "prompt_tokens", 0) or 0
        usage = Usage(calls=1, input_tokens=read, cost=self.price(read, 0) if read else None)
        vectors = [one["embedding"] for one in sorted(response.data, key=lambda v: v["index"])]
        return Embeddings(vectors, usage, str(response.model or self.name))

    def _read(self, response: Any, sent: dict[str, Any], wire: Wire) -> Completion:
        if not response.choices:
            raise Transient("empty_reply", "the provider sent no choices")
        if response.choices[0].message is None:
            raise Failure("empty_reply", f"no message ({response.choices[0].finish_reason})")
        raw, counts = wire.received, getattr(response, "usage", None)
        billed = response._hidden_params.get("response_cost")
        if counts and not wire.wants_cost:
            billed = self._prices.billed(
                counts, raw.get("service_tier") or sent.get("service_tier")
            )
        usage = self._prices.usage(counts, billed)
        message = _merged(
            [choice.message.model_dump(exclude_none=True) for choice in response.choices]
        )
        finishes = [_finish(choice, raw) for choice in response.choices]
        finish = next((one for one in finishes if not has_ended(one)), finishes[-1])
        is_response = isinstance(raw.get("output"), list)
        if refusal := refusal_in(raw) if is_response else message.get("refusal"):
            message, finish = {**message, "content": refusal}, "content_filter"
        served = str((is_response and raw.get("model")) or response.model or "")
        return Completion(
            message,
            finish,
            usage,
            sent,
            served.removeprefix(f"{self._provider}/"),
            answer=final_answer(raw) if is_response and not refusal else None,
        )


def _merged(messages: list[Message]) -> Message:
    """Some proxies put one reply's text and its calls in separate choices."""
    if len(messages) == 1:
        return messages[0]
    calls = [call for message in messages for call in message.get("tool_calls") or []]
    text = "\n".join(message["content"] for message in messages if message.get("content"))
    return {**messages[0], "content": text} | ({"tool_calls": calls} if calls else {})


def _finish(choice: Any, raw: dict[str, Any]) -> str:
    """litellm calls every reason that it does not know `stop`, and a provider's errors too."""
    fields = getattr(choice, "provider_specific_fields", None) or {}
    native = fields.get("native_finish_reason") or raw.get("stopReason") or raw.get("stop_reason")
    if has_ended(choice.finish_reason) and native and not has_ended(str(native)):
        return str(native)
    return str(choice.finish_reason)
