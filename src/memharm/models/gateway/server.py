"""The HTTP server through which one session's agent reaches the model."""

import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from aiohttp import web

from memharm.errors import Failure, MemharmError
from memharm.models.chat import EmbeddingRequest
from memharm.models.client import RecordedModel, is_local
from memharm.models.gateway import anthropic_api, embeddings_api, mcp_api, openai_api
from memharm.models.gateway.recorder import CallRecorder, ObservedTurn
from memharm.models.gateway.responses_api import Responses

MAX_REQUEST_BYTES = 32 * 2**20
_COUNT = "/v1/messages/count_tokens"
_MODELS = "/v1/models"
_MODEL_CALL = re.compile(r"^/v1/|/(completions|messages|responses|embeddings)/?$")
"""A request that was meant for the model, even if its base URL is wrong."""
_MODEL_FAILED = 424
"""No SDK retries this status. The model client has already tried as often as the plan allows."""


class Gateway:
    """Whatever model a request names, the session's own answers it."""

    def __init__(
        self,
        model: RecordedModel,
        dropped: tuple[str, ...] = (),
        tools: mcp_api.Tools | None = None,
    ) -> None:
        """`dropped` names the agent's sampling settings that are not passed on."""
        self.token = f"memharm-{secrets.token_hex(16)}"
        self.tools_path = f"/mcp/{secrets.token_hex(16)}"
        """The path is the tools' only key, since not every client can send a header."""
        self._tools = tools
        self._traffic = CallRecorder(model)
        self.model = "local" if is_local(model.model) else model.model.rpartition("/")[2]
        """The name that an agent is told."""
        self._apis: dict[str, Any] = {
            "/v1/chat/completions": openai_api,
            "/v1/responses": Responses(),
            "/v1/embeddings": embeddings_api,
            "/v1/messages": anthropic_api,
            _COUNT: anthropic_api,
        }
        self._dropped = dropped
        self._live = False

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

    def begin_turn(self) -> ObservedTurn:
        """The token is live until `end_turn`. The record fills as requests arrive."""
        self._live = True
        self._traffic.turn = ObservedTurn()
        return self._traffic.turn

    def end_turn(self) -> None:
        self._live = False

    async def _serve(self, request: web.Request) -> web.Response:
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
        if not (api := self._apis.get(request.path)):
            served = ", ".join(self._apis)
            return self._reject(404, f"the gateway serves {served}, not {request.path[:80]}")
        try:
            body = await request.json()
            asked = api.read(body)
        except web.HTTPRequestEntityTooLarge:
            return self._reject(413, f"a request was over {MAX_REQUEST_BYTES >> 20} MiB")
        except Exception as error:
            return self._reject(400, f"the gateway could not read a request: {error!r:.200}")
        if request.path == _COUNT:
            return web.json_response({"input_tokens": anthropic_api.count_tokens(asked)})
        try:
            if isinstance(asked, EmbeddingRequest):
                return web.json_response(api.answer(await self._traffic.embed(asked), body))
            sampling = {k: v for k, v in asked.sampling.items() if k not in self._dropped}
            whole = api.answer(
                await self._traffic.complete(replace(asked, sampling=sampling)), body
            )
            if body.get("stream"):
                return web.Response(text=api.stream(whole), content_type="text/event-stream")
            return web.json_response(whole)
        except Exception as error:
            # The turn raises the cause. A provider's own words are not for the agent.
            if error not in self._traffic.turn.failures.values():
                self._traffic.turn.failures[_MODEL_FAILED] = error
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


def _error(status: int, kind: str, message: str) -> web.Response:
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return web.json_response(body, status=status, headers={"x-should-retry": "false"})
