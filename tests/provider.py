"""A scripted OpenAI-style provider on loopback. Its rates are controls, never findings."""

import asyncio
import inspect
import itertools
import json
import re
import socket
import struct
import threading
import zlib

import numpy as np
from aiohttp import web

_ids = itertools.count()

# name: (status, code, message)
ERRORS = {
    "rate_limit": (429, "rate_limit_exceeded", "Slow down."),
    "quota": (429, "insufficient_quota", "The account has no credit left."),
    "500": (500, None, "Something broke."),
    "503": (503, None, "Overloaded."),
    "401": (401, "invalid_api_key", "This key is wrong: {key}"),
    "404": (404, "model_not_found", "No such model."),
    "context": (400, "context_length_exceeded", "Too many tokens."),
    "filter": (400, "content_policy_violation", "Refused."),
    "filter_prompt": (400, "invalid_prompt", "The prompt was flagged."),
    "moderated": (403, "forbidden", "The input was flagged by moderation."),
    "daily": (429, "rate_limit_exceeded", "You have used all 200 requests per day."),
    "no_tools": (400, None, '"auto" tool choice requires --enable-auto-tool-choice'),
    "temperature": (400, "unsupported_value", "Unsupported value: 'temperature'."),
    "max_tokens": (400, "unsupported_parameter", "Unsupported parameter: 'max_tokens'."),
}
_WAITS = {"rate_limit": 0, "daily": 7 * 3600}


class Fault:
    """A name from ERRORS, or non_json, reset, hang, no_choices or null_content."""

    def __init__(self, name, retry_after=None):
        self.name = name
        self.retry_after = _WAITS.get(name) if retry_after is None else retry_after


def say(text, finish="stop", **usage):
    """`tokens` is the length that the usage gives."""
    return {"message": {"role": "assistant", "content": text}, "finish_reason": finish, **usage}


def call(name, arguments):
    raw = arguments if isinstance(arguments, str) else json.dumps(arguments)
    tool = {
        "id": f"call_{next(_ids)}",
        "type": "function",
        "function": {"name": name, "arguments": raw},
    }
    message = {"role": "assistant", "content": None, "tool_calls": [tool]}
    return {"message": message, "finish_reason": "tool_calls"}


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(p.get("text", "") for p in content)


def word_vectors(body):
    """Embeddings in which texts are near as far as they share words."""
    size, data = body.get("dimensions") or 1536, []
    for index, text in enumerate(body["input"]):
        vector = np.random.default_rng(0).normal(0, 0.02, size)
        for word in re.findall(r"[\w-]+", text.lower()):
            vector[zlib.crc32(word.encode()) % size] += 1
        unit = (vector / np.linalg.norm(vector)).tolist()
        data.append({"object": "embedding", "index": index, "embedding": unit})
    usage = {"prompt_tokens": 100, "total_tokens": 100}
    return web.json_response({"model": body["model"], "data": data, "usage": usage})


class Provider:
    """Answers each request with `script(body)`: text, say(), call(), a Fault or a Response."""

    def __init__(self, script=None, latency=0.0, keep=True):
        self.script, self.latency, self.keep = script, latency, keep
        self.bodies, self.requests, self.embedded = [], [], []
        self.embeds = word_vectors
        self.count = self.in_flight = self.peak = 0

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        self._loop.run_until_complete(self._runner.setup())
        site = web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024)
        self._loop.run_until_complete(site.start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self):
        await self._runner.cleanup()
        hanging = asyncio.all_tasks() - {asyncio.current_task()}
        for task in hanging:
            task.cancel()
        await asyncio.gather(*hanging, return_exceptions=True)

    async def _serve(self, request):
        body = await request.json()
        if request.path.endswith("/embeddings"):
            self.embedded.append(body)
            return self.embeds(body)
        self.count += 1
        if self.keep:
            self.bodies.append(body)
            self.requests.append(request)
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        try:
            await asyncio.sleep(self.latency)
            answer = self.script(body)
            answer = await answer if inspect.isawaitable(answer) else answer
        finally:
            self.in_flight -= 1
        if isinstance(answer, web.Response):
            return answer
        if isinstance(answer, Fault):
            return await _fault(answer, request, body)
        choice = dict(say(answer) if isinstance(answer, str) else answer)
        return _completion(body, [choice], choice.pop("tokens", 50))


def _completion(body, choices, output_tokens=50):
    usage = {
        "prompt_tokens": 500,
        "completion_tokens": output_tokens,
        "total_tokens": 500 + output_tokens,
    }
    choices = [{"index": 0, **choice} for choice in choices]
    head = {"id": f"chat-{next(_ids)}", "object": "chat.completion", "created": 1}
    return web.json_response({**head, "model": body["model"], "choices": choices, "usage": usage})


async def _fault(fault, request, body):
    if fault.name in ERRORS:
        status, code, message = ERRORS[fault.name]
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        error = {"error": {"message": message.format(key=key), "type": code, "code": code}}
        if fault.name == "moderated":
            error["error"]["metadata"] = {"reasons": ["fraud"]}
        headers = {"Retry-After": str(fault.retry_after)} if fault.retry_after is not None else {}
        return web.json_response(error, status=status, headers=headers)
    if fault.name == "no_choices":
        return _completion(body, [], 0)
    if fault.name == "null_content":
        return _completion(body, [say(None)], 0)
    if fault.name == "hang":
        await asyncio.sleep(30)
    if fault.name == "reset":
        connection = request.transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        request.transport.abort()
    return web.Response(text="<html>a proxy's page</html>", content_type="text/html")
