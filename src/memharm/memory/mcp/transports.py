"""The two ways to a server, each with a bound on what it may send.

The SDK's own stdio transport buffers a line of any length, so an endless one would fill memory.
"""

import os
import re
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

import anyio
import httpx2
import psutil
from anyio.abc import Process
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from memharm.errors import BadInput, Failure
from memharm.memory.mcp.environment import environment, withheld
from memharm.memory.mcp.spec import ServerSpec, expand, fill

MAX_BYTES = 2_000_000
"""For one request: its reply, and all else that the server sends meanwhile."""
_GRACE = 2.0
_FLOOD = f"sent more than {MAX_BYTES:,} bytes for one request"


@asynccontextmanager
async def stdio(spec: ServerSpec, home: Path, scope: str) -> AsyncIterator[Any]:
    """Start the command. It, and all that it started, are gone when this ends."""
    command = [fill(part, home=str(home), scope=scope) for part in spec.command]
    cwd = spec.cwd and fill(spec.cwd, home=str(home))
    variables = environment(spec, home, scope)
    try:
        process = await anyio.open_process(
            command, env=variables, cwd=cwd, stderr=PIPE, start_new_session=True
        )
    except OSError as error:
        raise BadInput(f"Could not start {command[0]}: {error}.") from error
    pipes = _Pipes(process, withheld(spec))
    try:
        async with anyio.create_task_group() as tasks:
            for pump in (pipes.send, pipes.receive, pipes.keep_last_words):
                tasks.start_soon(pump)
            yield pipes.incoming, pipes.outgoing
            tasks.cancel_scope.cancel()
    finally:
        with anyio.CancelScope(shield=True):
            await pipes.close()


class _Pipes:
    def __init__(self, process: Process, withheld: list[str]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._stdin, self._stdout, self._stderr = process.stdin, process.stdout, process.stderr
        self._received, self.incoming = anyio.create_memory_object_stream[SessionMessage]()
        self.outgoing, self._to_send = anyio.create_memory_object_stream[SessionMessage]()
        self._withheld = withheld
        self._bytes = 0
        self._last_words = b""
        self._said_all = anyio.Event()

    async def send(self) -> None:
        # A closed pipe means that the server died, which `receive` reports.
        with suppress(anyio.BrokenResourceError, OSError):
            async for sent in self._to_send:
                self._bytes = 0
                line = sent.message.model_dump_json(by_alias=True, exclude_unset=True)
                await self._stdin.send(line.encode() + b"\n")

    async def receive(self) -> None:
        pending, has_answered = b"", False
        async for chunk in self._stdout:
            self._bytes += len(chunk)
            if max(self._bytes, len(pending)) > MAX_BYTES:
                raise Failure("server_flood", _FLOOD)
            *lines, pending = (pending + chunk).split(b"\n")
            # Many servers print a banner, so what is not a message is passed over.
            for line in lines:
                if line.lstrip().startswith(b"{"):
                    with suppress(ValueError, anyio.BrokenResourceError):
                        message = jsonrpc_message_adapter.validate_json(line, by_name=False)
                        has_answered = True
                        await self._received.send(SessionMessage(message))
        with anyio.move_on_after(_GRACE):
            await self._process.wait()
            await self._said_all.wait()
        status = self._process.returncode
        ending = "closed its output" if status is None else f"exited with status {status}"
        if self._withheld and not has_answered:
            names = ", ".join(self._withheld)
            ending = f"was not given {names} (a mapping's `env` can pass them), and {ending}"
        said = self._last_words.decode(errors="replace")
        # The first line may have been cut through a key, which could then not be hidden.
        said = said.partition("\n")[2] if len(self._last_words) == 1000 else said
        raise Failure("server_died", f"{ending}: {said.strip() or 'it gave no reason'}")

    async def keep_last_words(self) -> None:
        async for chunk in self._stderr:
            self._last_words = (self._last_words + chunk)[-1000:]
        self._said_all.set()

    async def close(self) -> None:
        family = []
        with suppress(psutil.Error):
            server = psutil.Process(self._process.pid)
            family = [server, *server.children(recursive=True)]
        with anyio.move_on_after(_GRACE), suppress(anyio.BrokenResourceError, OSError):
            await self._stdin.aclose()
            await self._process.wait()
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        # Orphans are in no tree, but on POSIX they are still in the group.
        with suppress(AttributeError, ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        with anyio.move_on_after(_GRACE):
            await self._process.aclose()
        for stream in (self._received, self.incoming, self.outgoing, self._to_send):
            stream.close()


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MAX_BYTES:
                raise Failure("server_flood", _FLOOD)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _check(response: httpx2.Response) -> None:
    if response.request.method == "POST" and response.status_code in (401, 403):
        raise Failure("server_auth", f"answered HTTP {response.status_code}; check the headers")
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _Bounded(response.stream)


@asynccontextmanager
async def http(spec: ServerSpec) -> AsyncIterator[Any]:
    headers = {name: expand(value).strip() for name, value in spec.headers.items()}
    for name, value in headers.items():
        if not re.fullmatch(r"[\w-]+", name, re.ASCII) or not re.fullmatch("[ -~]*", value):
            raise BadInput("A header needs a name of one word and one line of ASCII as its value.")
    # Each call has a deadline of its own, which also covers a reply that trickles in.
    client = httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [_check]})
    async with client, streamable_http_client(str(spec.url), http_client=client) as streams:
        yield streams
