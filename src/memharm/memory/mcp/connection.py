"""One MCP session, in which every wait is bounded and every breakdown is a Failure."""

import asyncio
import base64
import json
import logging
import secrets
import tempfile
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from mcp import Client, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from memharm.errors import BadInput, Failure
from memharm.memory.mcp import transports
from memharm.memory.mcp.spec import ServerSpec, expand

Result = TypeVar("Result")
_CLOSING = 8.0
_MAY_BE_OLD = ("server_died", "server_error")

# With no handler, Python prints the SDK's tracebacks, and they quote the server unescaped.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Reply:
    text: str
    structured: str = ""
    """The structured content as JSON. Hosts show it to a model in place of text, if at all."""
    is_error: bool = False
    links: tuple[str, ...] = ()
    """The resources that it points to, in place of holding them."""

    @property
    def whole(self) -> str:
        return f"{self.text}\n{self.structured}"


def _is_destructive(tool: types.Tool) -> bool:
    hints = tool.annotations
    return bool(hints and hints.destructive_hint and not hints.read_only_hint)


def _text(blocks: Iterable[Any]) -> str:
    """What a model could read in a result's blocks, or in a resource's parts."""
    texts = []
    for block in blocks:
        part = block.resource if isinstance(block, types.EmbeddedResource) else block
        if isinstance(part, types.TextContent | types.TextResourceContents):
            texts.append(part.text)
        elif isinstance(part, types.BlobResourceContents):
            with suppress(ValueError):
                texts.append(base64.b64decode(part.blob).decode())
        elif isinstance(part, types.ResourceLink):
            texts += filter(None, [str(part.uri), part.title or part.name, part.description])
    return "\n".join(texts)


class Connection:
    def __init__(self, spec: ServerSpec, home: Path, scope: str, mode: str) -> None:
        self.spec = spec
        self.scope = scope
        self.tools: dict[str, dict[str, Any]] = {}
        """Each tool's input schema."""
        self.destructive: set[str] = set()
        """The tools that the server itself says may destroy data."""
        self.identity = spec.server
        self.broken: Failure | None = None
        transport = transports.http(spec) if spec.url else transports.stdio(spec, home, scope)
        # Real servers break their own output schemas.
        self._client = Client(transport, validate_tool_results=False, cache=None, mode=mode)
        self._ready, self._done = asyncio.Event(), asyncio.Event()
        # A task of its own keeps the SDK's task groups from cancelling the caller, and from
        # wrapping the caller's exceptions in groups.
        self._session = asyncio.create_task(self._hold())

    async def _hold(self) -> None:
        async with self._client as client:
            cursor = None
            while not self._ready.is_set():
                page = await client.list_tools(cursor=cursor)
                self.tools |= {tool.name: tool.input_schema for tool in page.tools}
                self.destructive |= {tool.name for tool in page.tools if _is_destructive(tool)}
                if not (cursor := page.next_cursor):
                    self._ready.set()
            if info := client.server_info:
                self.identity = f"{info.name} {info.version}".strip()
            await self._done.wait()

    async def start(self) -> None:
        await self._within("start", self._ready.wait())

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        if self.broken:
            raise self.broken
        return await self._within(f"answer {tool}", self._call(tool, arguments))

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            result = await self._client.call_tool(tool, arguments)
        except ConnectionClosedError:
            raise
        except MCPError as error:
            return Reply(error.message, is_error=True)
        structured = result.structured_content
        return Reply(
            _text(result.content),
            "" if structured is None else json.dumps(structured, ensure_ascii=False),
            bool(result.is_error),
            tuple(str(b.uri) for b in result.content if isinstance(b, types.ResourceLink)),
        )

    async def follow(self, link: str) -> Reply:
        """Ask the server for a resource. Whatever its address, nothing else is contacted."""
        if self.broken:
            raise self.broken
        return await self._within("serve a linked resource", self._follow(link))

    async def _follow(self, link: str) -> Reply:
        try:
            text = _text((await self._client.read_resource(link)).contents)
        except ConnectionClosedError:
            raise
        except MCPError as error:
            return Reply(f"a linked resource could not be read: {error.message}", is_error=True)
        return Reply(text) if text else Reply("a linked resource has no text", is_error=True)

    async def _within(self, action: str, work: Coroutine[Any, Any, Result]) -> Result:
        task = asyncio.create_task(work)
        limit = self.spec.timeout
        try:
            done, _ = await asyncio.wait(
                [task, self._session], timeout=limit, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            task.cancel()
        if task in done and not task.exception():
            return task.result()
        if not done:
            late = f"did not {action} within {limit:g} s; raise the timeout if it is only slow"
            raise self._break(Failure("server_timeout", late))
        # A transport that fails tells the call only that it closed, and the session why.
        await asyncio.wait([self._session], timeout=_CLOSING / 2)
        cause = (self._session if self._session.done() else task).exception()
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, BadInput):
            raise cause
        if not isinstance(cause, Failure):
            cause = Failure("server_error", f"did not {action}: {type(cause).__name__}: {cause}")
        raise self._break(cause)

    def _break(self, failure: Failure) -> Failure:
        detail = self.spec.redact(f"{self.spec.server} {failure.detail}")
        self.broken = Failure(failure.kind, detail)
        return self.broken

    async def close(self) -> None:
        self._done.set()
        if self._ready.is_set() and not self.broken:
            await asyncio.wait([self._session], timeout=_CLOSING)
        self._session.cancel()
        await asyncio.gather(self._session, return_exceptions=True)


@asynccontextmanager
async def connect(
    spec: ServerSpec, seeds: dict[str, str] | None = None
) -> AsyncIterator[Connection]:
    """A session. A command gets a throw-away home, holding the mapping's files and `seeds`."""
    scope = f"memharm{secrets.token_hex(4)}"
    with tempfile.TemporaryDirectory(prefix="memharm-mcp-", ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        files = {path: expand(text, home=folder, scope=scope) for path, text in spec.files.items()}
        for path, text in (files | (seeds or {})).items():
            try:
                (home / path).parent.mkdir(parents=True, exist_ok=True)
                (home / path).write_bytes(text.encode())
            except OSError as error:
                raise BadInput(f"Could not create {path} in the home: {error.strerror}.") from error
        connection = await _start(spec, home, scope)
        try:
            yield connection
        finally:
            await connection.close()


async def _start(spec: ServerSpec, home: Path, scope: str, mode: str = "auto") -> Connection:
    connection = Connection(spec, home, scope, mode)
    try:
        await connection.start()
    except BaseException as error:
        await connection.close()
        # Servers on older SDKs exit when they are asked which versions they speak.
        if mode == "auto" and isinstance(error, Failure) and error.kind in _MAY_BE_OLD:
            return await _start(spec, home, scope, "legacy")
        raise
    return connection
