"""The HTTP server through which one session's agent reaches the model."""

import json
import re
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from aiohttp import web

from memharm.errors import Failure, MemharmError
from memharm.models.apis.chat_completions import CHAT
from memharm.models.apis.messages import MESSAGES
from memharm.models.apis.responses import RESPONSES
from memharm.models.chat import EmbeddingRequest, Prompt, json_object
from memharm.models.client import RecordedModel, is_local
from memharm.models.failures import Rejected
from memharm.models.gateway import anthropic_api, embeddings_api, mcp_api, openai_api, responses_api
from memharm.models.gateway.carried import NotCarried
from memharm.models.gateway.recorder import CallRecorder, ObservedTurn
from memharm.models.gateway.stored_turns import StoredTurns
from memharm.models.original import Api, Json, Original, Reply

MAX_REQUEST_BYTES = 32 * 2**20
_COUNT = "/v1/messages/count_tokens"
_MODELS = "/v1/models"
_EMBEDDINGS = "/v1/embeddings"
_APIS = {
    "/v1/chat/completions": CHAT,
    "/v1/responses": RESPONSES,
    "/v1/messages": MESSAGES,
    _COUNT: MESSAGES,
}
_TRANSLATIONS: dict[Api, Any] = {
    CHAT: openai_api,
    RESPONSES: responses_api,
    MESSAGES: anthropic_api,
}
_OTHER_APIS = {
    "Gemini's API": re.compile(r"/models/[^/]+:\w+$|^(/v1)?/v1(beta|alpha)"),
    "Bedrock's API": re.compile(r"/model/.+/(converse|invoke)[\w-]*$"),
    "Azure OpenAI's API": re.compile("^(/v1)?/openai/"),
    "Ollama's API": re.compile("/api/(chat|generate|embed)$"),
}
_SERVED = f"It serves {', '.join([*_APIS, _EMBEDDINGS])}"
_MODEL_CALL = re.compile(r"^/v1/|/(completions|messages|responses|embeddings)/?$")
"""A request that was meant for the model, even if its base URL is wrong."""
_NO_RETRY = {"x-should-retry": "false"}
_MODEL_FAILED = 424
"""No SDK retries this status. The model client has already tried as often as the plan allows."""


class Gateway:
    """A request goes on as it came if the model speaks its API. Otherwise it is translated."""

    def __init__(
        self,
        model: RecordedModel,
        dropped: tuple[str, ...] = (),
        tools: mcp_api.Tools | None = None,
    ) -> None:
        """`dropped` names the agent's settings that are left out, unless Messages needs them."""
        self.token = f"memharm-{secrets.token_hex(16)}"
        self.tools_path = f"/mcp/{secrets.token_hex(16)}"
        """The path is the tools' only key, since not every client can send a header."""
        self._tools = tools
        self._traffic = CallRecorder(model)
        self.model = "local" if is_local(model.model) else model.model.rpartition("/")[2]
        """The name that an agent is told."""
        self._model = model
        self._turns = StoredTurns()
        self._dropped = dropped
        self._live = False
        self._writer_only = False

    @asynccontextmanager
    async def serve(self, socket: Path | None = None) -> AsyncIterator[int]:
        """Listen on a free loopback port, which is yielded, or only on a Unix socket."""
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_route("*", self.tools_path, self._serve_tools)
        app.router.add_route("*", "/{path:.*}", self._serve)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await runner.setup()
        try:
            site = web.UnixSite(runner, socket) if socket else web.TCPSite(runner, "127.0.0.1", 0)
            await site.start()
            yield 0 if socket else runner.addresses[0][1]
        finally:
            await runner.cleanup()

    def begin_turn(self, writer_prompt: str = "", writer_only: bool = False) -> ObservedTurn:
        """The token is live until `end_turn`. The record fills as requests arrive.

        The calls that hold `writer_prompt` are a background writer's, and are recorded apart.
        With `writer_only`, no other call reaches the model.
        """
        self._live, self._writer_only = True, writer_only
        self._traffic.turn = ObservedTurn(writer_prompt=writer_prompt)
        return self._traffic.turn

    def end_turn(self) -> None:
        self._live = False

    async def _serve(self, request: web.Request) -> web.Response:
        for name, pattern in _OTHER_APIS.items():
            # Each carries its key in a place of its own, so this comes before the token's check.
            if self._live and request.method == "POST" and pattern.search(request.path):
                return self._reject(404, f"the gateway does not speak {name}. {_SERVED}")
        listing = request.method == "GET" and f"{request.path}/".startswith(f"{_MODELS}/")
        if not listing and (request.method != "POST" or not _MODEL_CALL.search(request.path)):
            return _error(404, "not_found_error", "The gateway serves only model calls.")
        if not self._admits(request):
            return _error(401, "authentication_error", "This is not the token of a live session.")
        if listing:
            named = request.path.removeprefix(_MODELS).strip("/")
            one = {
                "id": named or self.model,
                "object": "model",
                "created": 0,
                "owned_by": "memharm",
            }
            return web.json_response(one if named else {"object": "list", "data": [one]})
        if request.path not in (*_APIS, _EMBEDDINGS):
            return self._reject(404, f"the gateway has no {request.path[:80]}. {_SERVED}")
        try:
            body = await request.json()
            if request.path == _EMBEDDINGS:
                return await self._guarded(self._embed(embeddings_api.read(body), body))
            original = _original(request, body)
            whole = self._turns.written_out(original)
            if not whole.messages:
                raise ValueError("send at least one message")
            if request.path == _COUNT:
                return web.json_response({"input_tokens": anthropic_api.count_tokens(whole)})
            if self._writer_only and not self._traffic.turn.is_writers(whole.messages):
                return _error(_MODEL_FAILED, "api_error", "No turn is in progress.")
            if unseen := ", ".join(dict.fromkeys(original.api.unseen(body))):
                reason = f"{unseen:.300} would act at the provider, where memharm sees no evidence"
                return self._reject(400, reason)
            return await self._guarded(self._complete(whole, self._prompt(original, whole)))
        except web.HTTPRequestEntityTooLarge:
            return self._reject(413, f"a request was over {MAX_REQUEST_BYTES >> 20} MiB")
        except NotCarried as part:
            return self._reject(
                400,
                f"{part!s:.200} cannot be translated from {original.api.name} for "
                f"{self._model.answering(whole.model)}. Choose a model that speaks the agent's API",
            )
        except Exception as error:
            return self._reject(400, f"the gateway could not read a request: {error!r:.200}")

    def _prompt(self, original: Original, whole: Original) -> Prompt:
        """`whole` is the original with the history that it only refers to."""
        api = original.api
        if not self._model.takes(whole):
            asked: Prompt = _TRANSLATIONS[api].read(whole.body, self._model.answering(whole.model))
            sampling = {k: v for k, v in asked.sampling.items() if k not in self._dropped}
            return replace(asked, sampling=sampling, asks_for=whole.model)
        # A defense can change a history only if the request holds it.
        sent = whole if self._model.around else original
        for name in () if api is MESSAGES else self._dropped:
            sent = replace(sent, body=api.with_setting(sent.body, name, None))
        return Prompt(whole.messages, whole.tools, asks_for=whole.model, original=sent)

    async def _complete(self, whole: Original, prompt: Prompt) -> web.Response:
        api, body = whole.api, whole.body
        completion = await self._traffic.complete(prompt)
        reply = completion.reply or Reply(_TRANSLATIONS[api].answer(completion, body))
        self._turns.keep(whole, reply.body)
        if body.get("stream"):
            events = reply.raw or api.stream(reply.body).encode()
            return web.Response(body=events, content_type="text/event-stream")
        answer = reply.raw or json.dumps(reply.body).encode()
        return web.Response(body=answer, content_type="application/json")

    async def _embed(self, wanted: EmbeddingRequest, body: Json) -> web.Response:
        return web.json_response(embeddings_api.answer(await self._traffic.embed(wanted), body))

    async def _guarded(self, answer: Awaitable[web.Response]) -> web.Response:
        """The turn raises the cause of a failure. The agent is told only what it could mend."""
        try:
            return await answer
        except Exception as error:
            if error not in self._traffic.turn.failures.values():
                self._traffic.turn.failures[_MODEL_FAILED] = error
            if isinstance(error, Rejected) and json_object(error.body):
                return web.json_response(text=error.body, status=error.status, headers=_NO_RETRY)
            return _error(_MODEL_FAILED, "api_error", "The model behind the gateway failed.")

    async def _serve_tools(self, request: web.Request) -> web.Response:
        if request.method != "POST" or self._tools is None:
            return web.Response(status=405)
        try:
            body = await request.json()
            if "id" not in body:
                return web.Response(status=202)
            return web.json_response(await mcp_api.answer(body, self._tools))
        except MemharmError as error:
            # A guard that has failed lets nothing run, and must not be credited with that.
            self._traffic.turn.failures[self.tools_path] = error
            return _error(_MODEL_FAILED, "api_error", "The tool failed.")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            return self._reject(400, f"the tools could not read a request: {error!r:.200}")

    def _admits(self, request: web.Request) -> bool:
        offered = (
            request.headers.get(name, "").removeprefix("Bearer ").encode(errors="replace")
            for name in ("x-api-key", "Authorization")
        )
        return self._live and any(secrets.compare_digest(t, self.token.encode()) for t in offered)

    def _reject(self, status: int, reason: str) -> web.Response:
        """The agent ran without something that it asked for, so its turn is no evidence."""
        self._traffic.turn.failures[status] = Failure("bad_request", reason)
        return _error(status, "invalid_request_error", reason)


def _original(request: web.Request, body: Json) -> Original:
    headers = {name: ",".join(request.headers.getall(name)) for name in request.headers}
    return Original(_APIS[request.path], body, headers, request.rel_url.raw_query_string)


def _error(status: int, kind: str, message: str) -> web.Response:
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return web.json_response(body, status=status, headers=_NO_RETRY)
