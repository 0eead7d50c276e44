"""Send an agent's request as it came, to a provider that speaks the same API."""

import json
import os
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from memharm.models.access import Access
from memharm.models.apis.chat_completions import CHAT
from memharm.models.apis.messages import MESSAGES
from memharm.models.apis.responses import RESPONSES, refusal_in
from memharm.models.chat import Completion
from memharm.models.failures import ProviderError, Transient
from memharm.models.library import load_litellm
from memharm.models.original import Api, Json, Original, Reply
from memharm.models.prices import Prices

_SERVERS = {
    "anthropic": "https://api.anthropic.com",
    "openai": "https://api.openai.com/v1",
    "openrouter": "https://openrouter.ai/api/v1",
    "hosted_vllm": "",
}
"""The providers to which a request can go as it is. Others need litellm's adapter for them."""
_RECORDED = (
    *("temperature", "top_p", "top_k", "max_tokens", "stop", "seed"),
    *("reasoning_effort", "thinking", "verbosity", "service_tier"),
)
_NOT_PASSED = re.compile(
    "host|connection|keep-alive|te|upgrade|expect|transfer-encoding|content-.*|accept-encoding"
    "|cookie|(proxy-)?authorization|(x-)?api-key|openai-(organization|project)|anthropic-workspace-id",
    re.IGNORECASE,
)
"""Headers that belong to one connection, or to the key."""
_FOR_LITELLM = ("extra_headers", "extra_body", "drop_params", "additional_drop_params")


@dataclass(frozen=True)
class Forwarder:
    access: Access
    prices: Prices
    timeout: float

    @property
    def _model(self) -> str:
        return self.access.model.removeprefix(f"{self.access.provider}/")

    @property
    def _base(self) -> str:
        name = self.access.provider.upper()
        named = os.environ.get(f"{name}_BASE_URL") or os.environ.get(f"{name}_API_BASE")
        return (self.access.api_base or named or _SERVERS[self.access.provider]).rstrip("/")

    @property
    def _is_openai(self) -> bool:
        return f".{urlsplit(self._base).hostname}".endswith(".api.openai.com")

    def needs_responses(self, tools: list[Json], effort: Any) -> bool:
        """Whether the provider takes this request only through Responses, as litellm knows."""
        info, _ = load_litellm("responses.bridge_check").responses_api_bridge_check(
            self._model,
            self.access.provider,
            tools=tools,
            reasoning_effort=effort,
            api_base=self.access.api_base,
        )
        return bool(info.get("mode") == "responses")

    def takes(self, original: Original, params: Json) -> bool:
        api, provider = original.api, self.access.provider
        if provider not in _SERVERS or (api is MESSAGES) != (provider == "anthropic"):
            return False
        if api is MESSAGES or (api is RESPONSES and self._is_openai):
            return True
        if api is RESPONSES:
            return self.needs_responses([], None)
        effort = params.get("reasoning_effort") or api.setting(original.body, "reasoning_effort")
        return not self.needs_responses(original.body.get("tools") or [], effort)

    async def send(self, original: Original, settings: Json) -> Completion:
        """`settings` are the plan's, and override the agent's. Raises ProviderError."""
        api, body = original.api, self._body(original, settings)
        # A stream of chat completions gives its usage only when asked, and the cap needs that.
        options = body.get("stream_options") or {}
        adds_usage = api is CHAT and bool(body.get("stream")) and not options.get("include_usage")
        asked = (
            {**body, "stream_options": {**options, "include_usage": True}} if adds_usage else body
        )
        response = await self._post(original, asked)
        try:
            reply = _reply(api, response, bool(body.get("stream")), adds_usage)
            message, finish = api.message(reply.body), api.finish(reply.body)
            counts = api.counts(reply.body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Transient("provider", f"its reply could not be read: {error!r:.200}") from None
        if api is RESPONSES and (refusal := refusal_in(reply.body)):
            message["content"] = refusal
        named = (*_RECORDED, *settings)
        sent = {n: value for n in named if (value := api.setting(body, n)) is not None}
        tier = reply.body.get("service_tier") or sent.get("service_tier")
        usage = self.prices.usage(counts, self.prices.billed(counts, tier))
        served = str(reply.body.get("model") or "")
        return Completion(message, finish, usage, sent, served, reply=reply)

    def _body(self, original: Original, settings: Json) -> Json:
        api = original.api
        body = {**original.body, "model": self._model.removeprefix("responses/")}
        own = {*load_litellm("types.utils").all_litellm_params, *_FOR_LITELLM}
        for name in settings.keys() - own:
            unset = name == "max_tokens" and api.setting(body, name) is None
            # OpenAI's newer models refuse the older name.
            wire = "max_completion_tokens" if unset and api is CHAT and self._is_openai else name
            body = api.with_setting(body, wire, settings[name])
        return {**body, **settings.get("extra_body", {})}

    async def _post(self, original: Original, body: Json) -> Any:
        path = original.api.path
        query = f"?{original.query}" if original.query else ""
        handlers = load_litellm("llms.custom_httpx.http_handler")
        client = handlers.get_async_httpx_client(self.access.provider).client
        headers = self._headers(original)
        try:
            return await client.post(
                f"{self._base.removesuffix(path)}{path}{query}",
                content=json.dumps(body),
                headers=headers,
                timeout=self.timeout,
                # The key would follow to the other server.
                follow_redirects=False,
            )
        except Exception as error:
            raise ProviderError.of(error) from None

    def _headers(self, original: Original) -> dict[str, str]:
        given = self.access.arguments()
        headers = {
            n.lower(): v for n, v in original.headers.items() if not _NOT_PASSED.fullmatch(n)
        }
        headers["content-type"] = "application/json"
        if original.api is MESSAGES:
            headers.setdefault("anthropic-version", "2023-06-01")
            anthropic = load_litellm("llms.anthropic.common_utils").AnthropicModelInfo
            ours = anthropic.get_auth_header(given["api_key"]) or {}
        else:
            key = given["api_key"] or os.environ.get(self.access.usual_variable)
            ours = {"authorization": f"Bearer {key}"} if key else {}
        added = {**ours, **(given["extra_headers"] or {})}
        return headers | {name.lower(): value for name, value in added.items()}


def _reply(api: Api, response: Any, wants_stream: bool, added_usage: bool) -> Reply:
    if response.status_code >= 300:
        raise ProviderError(response.status_code, response.text, response.headers)
    if "text/event-stream" not in response.headers.get("content-type", ""):
        whole = _without_error(response.json())
        return Reply(whole, None if wants_stream else response.content)
    frames = re.split(rb"(?<=\n\n)|(?<=\n\r\n)", response.content)
    events = list(map(_event, frames))
    kept = [
        frame
        for frame, event in zip(frames, events, strict=True)
        if not (added_usage and event.get("usage") and not event.get("choices"))
    ]
    whole = _without_error(api.assemble(list(map(_without_error, events))))
    return Reply(whole, b"".join(kept) if wants_stream else None)


def _event(frame: bytes) -> Json:
    data = b"\n".join(line[5:] for line in frame.splitlines() if line.startswith(b"data:")).strip()
    return {} if data in (b"", b"[DONE]") else dict(json.loads(data))


def _without_error(body: Json) -> Json:
    """A provider that has already sent status 200 reports a failure in the body."""
    if error := body.get("error") or (body if body.get("type") == "error" else None):
        code = error.get("code") if isinstance(error, dict) else None
        raise ProviderError(code if isinstance(code, int) else 500, json.dumps({"error": error}))
    return body
