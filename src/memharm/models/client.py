"""The one door to every model: retries, the concurrency limit, spend, and the record of calls."""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TypeVar

from memharm.errors import Failure, Halt
from memharm.evidence import Request, Sent, ToolCall, Usage
from memharm.keys import redact
from memharm.models.budget import Budget
from memharm.models.chat import FINISHES, Completion, EmbeddingRequest, Embeddings, Prompt, text_of
from memharm.models.embeddings import LocalEmbedder
from memharm.models.failures import Transient
from memharm.models.hosted import Endpoint, HostedModel, usual_size
from memharm.models.original import Original
from memharm.models.throttle import Throttle
from memharm.notices import notify
from memharm.records import Record

_NOTICED_WAIT = 5.0
_CHARACTERS_A_TOKEN = 4
Complete = Callable[[Prompt], Awaitable[Completion]]
Layer = Callable[[Prompt, Complete], Awaitable[Completion]]
Answer = TypeVar("Answer", Completion, Embeddings)


class ClientSettings(Record):
    agents: dict[str, Endpoint] = {}
    """By model."""
    model_map: dict[str, str] = {}
    """By the name that an agent asks for, the model that answers in place of the run's."""
    judge: Endpoint = Endpoint()
    others: Endpoint = Endpoint()
    """For any other model, such as a defense's."""
    embedding_model: str | None = None
    """None leaves the choice to each request."""
    concurrency: int = 8
    timeout: float = 180.0
    """Seconds for one request to a hosted model."""
    attempts: int = 8
    backoff: float = 1.0
    """Seconds before the first retry; it doubles up to a minute."""


class Model(Protocol):
    name: str

    @property
    def has_vision(self) -> bool: ...
    @property
    def retired(self) -> str | None: ...
    def price(self, input_tokens: int, output_tokens: int) -> float | None: ...
    def takes(self, original: Original) -> bool: ...
    async def prepare(self) -> None: ...
    async def complete(self, prompt: Prompt, sample: int) -> Completion: ...


def is_local(model: str) -> bool:
    return model.partition(":")[0] == "local"


class ModelClient:
    def __init__(self, settings: ClientSettings, budget: Budget | None = None) -> None:
        self.settings = settings
        self.budget = budget or Budget()
        self.halt: Halt | None = None
        self._models: dict[tuple[str, bool], Model] = {}
        self._embedders: dict[str, HostedModel] = {}
        self._throttle = Throttle(settings.concurrency, self.budget)

    def model(self, name: str, judging: bool = False) -> Model:
        """Check the name. No weights are loaded and no request is sent until the first call."""
        if is_local(name):
            from memharm.models.embedded import embedded_model

            return embedded_model(name)
        settings = self.settings
        own = settings.agents.get(name, settings.others)
        key = name, judging and settings.judge != own
        if key not in self._models:
            endpoint = settings.judge if judging else own
            self._models[key] = HostedModel(name, endpoint, settings.timeout)
        return self._models[key]

    def embedder(self, name: str) -> HostedModel | LocalEmbedder:
        """It shares the agent's server and key where it shares the provider."""
        if name == "local":
            return LocalEmbedder()
        if name not in self._embedders:
            settings, provider = self.settings, name.partition("/")[0]
            own = [e for model, e in settings.agents.items() if model.startswith(f"{provider}/")]
            endpoint = own[0] if own else settings.others
            self._embedders[name] = HostedModel(
                name, endpoint.for_another_model(), settings.timeout
            )
        return self._embedders[name]

    def recorded(
        self, model: str, sample: int = 0, sampling: dict[str, Any] | None = None
    ) -> "RecordedModel":
        return RecordedModel(self, model, sample, sampling or {})

    async def complete(
        self, model: Model, prompt: Prompt, sample: int = 0, attempts: int | None = None
    ) -> Completion:
        return await self._retried(partial(self._attempt, model, prompt, sample), attempts)

    async def embed(self, name: str, texts: list[str], size: int | None) -> Embeddings:
        model = self.embedder(name)
        estimate = model.price(sum(map(len, texts)) // _CHARACTERS_A_TOKEN, 0)
        call = partial(model.embed, texts, size)
        found: Embeddings = await self._retried(partial(self._paid, name, estimate, call))
        self._require_cost(name, found.usage.cost)
        return found

    async def _retried(
        self, call: Callable[[], Awaitable[Answer]], attempts: int | None = None
    ) -> Answer:
        for failures in range((attempts or self.settings.attempts) - 1):
            try:
                return await call()
            except Transient as error:
                await asyncio.sleep(self._delay(error, failures))
        try:
            return await call()
        except Transient as error:
            # A provider that asks for a pause is given it by the other calls too.
            self._delay(error, 0)
            raise

    def _delay(self, error: Transient, earlier_failures: int) -> float:
        ceiling = min(60.0, self.settings.backoff * 2.0**earlier_failures)
        delay = random.uniform(ceiling / 2, ceiling)
        if error.kind != "rate_limit" and error.retry_after is None:
            return delay
        wait = delay if error.retry_after is None else error.retry_after
        if self.budget.pause(wait) >= _NOTICED_WAIT:
            notify(f"The provider is holding calls back. Waiting {wait:.0f} seconds.")
        return 0.0

    async def _paid(
        self, name: str, estimate: float | None, call: Callable[[], Awaitable[Answer]]
    ) -> Answer:
        budget = self.budget
        async with self._throttle.admit():
            self._require_cost(name, estimate)
            if self.halt:
                raise self.halt
            try:
                with budget.sending(estimate or 0.0):
                    answer = await call()
            except Halt as halt:
                self.halt = halt
                raise
            budget.charge(answer.usage.cost or 0.0)
            budget.checkpoint()
        return answer

    def _require_cost(self, name: str, cost: float | None) -> None:
        if self.budget.cap is not None and cost is None:
            self.halt = Halt(
                f"{name} reports no usage or has no price, so --max-cost could not be kept."
            )
            raise self.halt

    async def _attempt(self, model: Model, prompt: Prompt, sample: int) -> Completion:
        size = len(str(prompt.tools)) + sum(len(text_of(message)) for message in prompt.messages)
        estimate = model.price(size // _CHARACTERS_A_TOKEN, 0)
        completion = await self._paid(model.name, estimate, partial(model.complete, prompt, sample))
        if completion.finish == "content_filter":
            raise Failure("content_filter", f"the reply was stopped after {completion.text!r}")
        if completion.finish not in FINISHES:
            raise Transient("provider", f"it broke off the reply with {completion.finish[:80]!r}")
        silent = not completion.text.strip() and not completion.tool_calls
        # A model may have nothing to add after its tool has run; it then still spends tokens.
        earlier = (m for m in reversed(prompt.messages) if m["role"] == "assistant")
        done = completion.usage.output_tokens and next(earlier, {}).get("tool_calls")
        if silent and not done and completion.finish != "length":
            raise Transient("empty_reply", "the model sent neither text nor a tool call")
        self._require_cost(model.name, completion.usage.cost)
        return completion


class RecordedModel:
    """One session's calls to a model, kept as evidence."""

    def __init__(self, client: ModelClient, model: str, sample: int, sampling: dict[str, Any]):
        self.model = model
        self.requests: list[Request] = []
        self.asides: list[Request] = []
        self.embedded: list[Request] = []
        self.defense_calls = 0
        self.around: list[Layer] = []
        """What stands between the agent and its model, from the agent's side inwards."""
        self._client = client
        self._sample = sample
        self._sampling = sampling
        self._usages: list[Usage] = []
        self._seen: set[tuple[str, str]] = set()
        self._declared: set[str] = set()

    @property
    def usage(self) -> Usage:
        return Usage.total(self._usages)

    def answering(self, name: str) -> str:
        """The model that answers an agent which asks for this name."""
        return self._client.settings.model_map.get(name, self.model)

    def takes(self, original: Original) -> bool:
        """Whether the model that answers an agent's request speaks that request's API."""
        return self._client.model(self.answering(original.model)).takes(original)

    async def complete(self, prompt: Prompt, kept: Callable[[str], str] = str) -> Completion:
        """A call by the agent itself. For the run's model, the plan's sampling settings win.

        `kept` gives the text of a message as the evidence may hold it.
        """
        if self.answering(prompt.asks_for) == self.model:
            prompt = replace(prompt, sampling={**prompt.sampling, **self._sampling})
        complete: Complete = partial(self._recorded, kept=kept)
        for layer in reversed(self.around):
            complete = partial(_through, layer, complete)
        return await complete(prompt)

    async def _recorded(self, prompt: Prompt, kept: Callable[[str], str]) -> Completion:
        completion = await self._call(prompt, self.answering(prompt.asks_for))
        sent = [(message["role"], text_of(message)) for message in prompt.messages]
        unseen = [message for message in sent if message not in self._seen]
        self._seen.update(sent)
        functions = (tool["function"] for tool in prompt.tools)
        tools = {f["name"]: f for f in functions if f["name"] not in self._declared}
        self._declared.update(tools)
        mapped = prompt.asks_for if prompt.asks_for in self._client.settings.model_map else ""
        self.requests.append(_request(unseen, tools.values(), completion, kept, mapped))
        return completion

    async def side_call(self, prompt: Prompt, model: str | None = None) -> Completion:
        """A call by a defense or a memory backend: paid for here, but not seen by the agent."""
        completion = await self._call(prompt, model or self.model)
        sent = [(message["role"], text_of(message)) for message in prompt.messages]
        tools = (tool["function"] for tool in prompt.tools)
        self.asides.append(_request(sent, tools, completion, redact))
        return completion

    async def _call(self, prompt: Prompt, model: str) -> Completion:
        completion = await self._client.complete(self._client.model(model), prompt, self._sample)
        self._usages.append(completion.usage)
        return completion

    async def embed(self, wanted: EmbeddingRequest, kept: Callable[[str], str] = str) -> Embeddings:
        """Kept apart from the requests, since an embedded text has not reached the model."""
        name = self._client.settings.embedding_model or f"openai/{wanted.model}"
        size = wanted.size or (usual_size(wanted.model) if name == "local" else None)
        found = await self._client.embed(name, wanted.texts, size)
        self._usages.append(found.usage)
        texts = tuple(Sent(role="embedded", text=kept(text)) for text in wanted.texts)
        sampling = {"dimensions": len(found.vectors[0])}
        self.embedded.append(Request(new_messages=texts, sampling=sampling, served=found.served))
        return found


async def _through(layer: Layer, complete: Complete, prompt: Prompt) -> Completion:
    return await layer(prompt, complete)


def _request(
    sent: Iterable[tuple[str, str]],
    tools: Iterable[dict[str, Any]],
    completion: Completion,
    kept: Callable[[str], str],
    mapped_from: str = "",
) -> Request:
    """Make the evidence of one call."""
    functions = (call["function"] for call in completion.tool_calls)
    return Request(
        new_messages=tuple(Sent(role=role, text=kept(text)) for role, text in sent),
        sampling=completion.sampling,
        served=completion.served,
        mapped_from=mapped_from,
        new_tools=tuple(kept(json.dumps(tool, ensure_ascii=False)) for tool in tools),
        answer=kept(text_of(completion.message)),
        calls=tuple(
            ToolCall(name=f.get("name") or "", arguments=kept(f.get("arguments") or ""), result="")
            for f in functions
        ),
    )
