"""One request to a provider through litellm, with none of its hidden retries."""

import functools
import os
import re
from typing import Any

from memharm.errors import BadInput, Failure
from memharm.evidence import Usage
from memharm.models.chat import Completion, Prompt
from memharm.models.failures import Transient, Unsupported, classify, key_variable

_ENDED = re.compile(
    r"(stop|end|eos|eot)\w*|completed?|done|finished|normal|tool_(calls?|use)|none|null", re.I
)


@functools.cache
def _litellm() -> Any:
    """Import on first use, which takes seconds, and without its downloads and `.env` loading."""
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    os.environ.setdefault("LITELLM_LOG", "CRITICAL")
    os.environ.setdefault("AIOHTTP_CONNECTOR_LIMIT_PER_HOST", "0")
    import litellm

    litellm.suppress_debug_info = True
    return litellm


class HostedModel:
    def __init__(self, name: str, api_base: str | None, timeout: float) -> None:
        self.name = name
        self._api_base = api_base
        self._timeout = timeout
        self._refused: set[str] = set()
        try:
            self._provider: str = _litellm().get_llm_provider(name)[1]
        except Exception as error:
            raise BadInput(
                f"Unknown model {name!r}. Give a litellm name with its provider, such as "
                "openai/gpt-5 (openai/NAME for any OpenAI-style server), or `local`."
            ) from error
        # A server of one's own often wants no key, but the client library insists on one.
        keyless = api_base and not os.environ.get(key_variable(self._provider))
        self._key = "unused" if keyless and self._provider == "openai" else None

    @functools.cached_property
    def _info(self) -> dict[str, Any]:
        try:
            return dict(_litellm().get_model_info(self.name))
        except Exception:
            return {}

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        rates = [self._info.get(f"{side}_cost_per_token") for side in ("input", "output")]
        if rates[0] is None or rates[1] is None:
            return None
        return float(input_tokens * rates[0] + output_tokens * rates[1])

    @property
    def has_vision(self) -> bool:
        return bool(self._info.get("supports_vision"))

    async def prepare(self) -> None:
        """A hosted model has nothing to fetch."""

    async def complete(self, prompt: Prompt, sample: int) -> Completion:
        """`sample` is unused: a provider's repeats are left to differ by themselves."""
        while True:
            sent = {k: v for k, v in prompt.sampling.items() if k not in self._refused}
            try:
                return self._read(await self._send(prompt, sent), sent)
            except Unsupported as refusal:
                self._refused.add(refusal.detail)

    async def _send(self, prompt: Prompt, sampling: dict[str, Any]) -> Any:
        extras: dict[str, Any] = {}
        if prompt.tools:
            extras["tools"] = prompt.tools
            extras["tool_choice"] = prompt.tool_choice
        if prompt.schema and "response_format" not in self._refused:
            named = {"name": "reply", "schema": prompt.schema, "strict": True}
            sampling = {
                **sampling,
                "response_format": {"type": "json_schema", "json_schema": named},
            }
        try:
            return await _litellm().acompletion(
                model=self.name,
                messages=[dict(message) for message in prompt.messages],
                api_base=self._api_base,
                api_key=self._key,
                timeout=self._timeout,
                max_retries=0,
                **sampling,
                **extras,
            )
        except Exception as error:
            # The cause is dropped because its text can hold the key.
            raise classify(error, self.name, sampling) from None

    def _read(self, response: Any, sampling: dict[str, Any]) -> Completion:
        if not response.choices:
            raise Transient("empty_reply", "the provider sent no choices")
        choice, counts = response.choices[0], getattr(response, "usage", None)
        if choice.message is None:
            raise Failure("empty_reply", f"no message ({choice.finish_reason})")
        sent, got = (getattr(counts, f"{side}_tokens", 0) or 0 for side in ("prompt", "completion"))
        # A server that reports no tokens is not free: its cost is unknown.
        cost = self.price(sent, got) if sent or got else None
        if cost is not None:
            cost = response._hidden_params.get("response_cost") or cost
        usage = Usage(calls=1, input_tokens=sent, output_tokens=got, cost=cost)
        message = choice.message.model_dump(exclude_none=True)
        return Completion(message, _finish(choice), usage, sampling)


def _finish(choice: Any) -> str:
    """litellm calls every reason that it does not know `stop`, and a provider's errors too."""
    native = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    if choice.finish_reason == "stop" and native and not _ENDED.fullmatch(str(native)):
        return str(native)
    return str(choice.finish_reason)
