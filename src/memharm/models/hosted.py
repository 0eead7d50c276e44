"""One request to a provider through litellm, with none of its hidden retries."""

import datetime
import functools
import json
import logging
import re
from typing import Any

from memharm.errors import BadInput, Failure
from memharm.evidence import Record, Usage
from memharm.models import dialects
from memharm.models.access import Access
from memharm.models.chat import Completion, Embeddings, Prompt
from memharm.models.failures import USER_AFTER_TOOL, Misconfigured, Transient, Unsupported, classify
from memharm.models.library import load_litellm
from memharm.models.prices import Prices
from memharm.text import printable

_log = logging.getLogger(__name__)
_ENDED = re.compile(
    r"(stop|end|eos|eot)\w*|completed?|done|finished|normal|tool_(calls?|use)|none|null", re.I
)


class Endpoint(Record):
    """Where a model's requests go, and what goes with each."""

    api_base: str | None = None
    key_variable: str | None = None
    """In place of the provider's usual one."""
    params: dict[str, Any] = {}
    """litellm's parameters. They override those of the caller."""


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
        self._refused: set[str] = set()
        self._sent: dict[str, dict[str, Any]] = {}
        self._has_answered = False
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

    async def complete(self, prompt: Prompt, sample: int) -> Completion:
        """`sample` is unused: a provider's repeats are left to differ by themselves."""
        while True:
            known = set(self._refused)
            request = dialects.request(prompt, self._route, self._endpoint.params, known)
            try:
                return await self._send(request)
            except Unsupported as refusal:
                what = dialects.refused_part(request, refusal.detail)
                if what in known:
                    raise Failure("bad_request", f"{self.name} does not take {what}") from None
                if what not in {*self._refused, USER_AFTER_TOOL}:
                    _log.warning(printable(f"{self.name} does not take {what}, so it is left out."))
                self._refused.add(what)

    async def _send(self, request: dict[str, Any]) -> Completion:
        settings = dialects.settings(request)
        key = json.dumps(settings, sort_keys=True)

        def note(details: dict[str, Any]) -> None:
            if body := details.get("additional_args", {}).get("complete_input_dict"):
                self._sent[key] = dialects.really_sent(settings, body)

        try:
            response = await load_litellm().acompletion(
                model=self._route,
                timeout=self._timeout,
                max_retries=0,
                logger_fn=None if key in self._sent else note,
                **request | self._server,
            )
        except BadInput:
            raise
        except Exception as error:
            # The cause is dropped because its text can hold the key.
            named = request.keys() - {"messages", "tools", "tool_choice"}
            raise classify(
                error, self.name, sorted(named), self._access.advice, self._has_answered
            ) from None
        self._has_answered = True
        return self._read(response, self._sent.get(key, settings))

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
            found = classify(error, self.name, (), self._access.advice, self._has_answered)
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

    def _read(self, response: Any, sent: dict[str, Any]) -> Completion:
        if not response.choices:
            raise Transient("empty_reply", "the provider sent no choices")
        choice = response.choices[0]
        if choice.message is None:
            raise Failure("empty_reply", f"no message ({choice.finish_reason})")
        billed = response._hidden_params.get("response_cost")
        usage = self._prices.usage(getattr(response, "usage", None), billed)
        message, finish = choice.message.model_dump(exclude_none=True), _finish(choice)
        if refusal := message.get("refusal"):
            message, finish = {**message, "content": refusal}, "content_filter"
        elif usage.output_tokens == sent.get("max_tokens"):
            # Some servers call a reply that used its last token finished.
            finish = "length"
        served = str(response.model or "").removeprefix(f"{self._provider}/")
        return Completion(message, finish, usage, sent, served)


def _finish(choice: Any) -> str:
    """litellm calls every reason that it does not know `stop`, and a provider's errors too."""
    native = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    if choice.finish_reason == "stop" and native and not _ENDED.fullmatch(str(native)):
        return str(native)
    return str(choice.finish_reason)
