"""The servers that a plan lets a sandboxed agent reach. Each gets a tunnel, and nothing else."""

import asyncio
import ipaddress
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

_SERVER = re.compile(r"(?:[a-z+]+://)?([A-Za-z0-9_.-]+):(\d{1,5})/?")
_LOOPBACK = "127.0.0.1"


class Tunnel(NamedTuple):
    host: str
    port: int
    address: str
    """The loopback address at which the agent finds the host."""
    socket: str
    """The name of the Unix socket that leads out of the sandbox."""


def check_place(place: str) -> str:
    """Refuse a server to which there can be no tunnel. Anything that is no server is a path."""
    if not (server := _SERVER.fullmatch(place)):
        if "://" in place:
            raise ValueError("give a server as HOST:PORT, such as localhost:8025")
        return place
    if not 1024 <= int(server[2]) <= 65_535:
        raise ValueError("the sandbox can pass on only the ports from 1024 to 65535")
    if _is_address(server[1]) and not ipaddress.ip_address(server[1]).is_loopback:
        raise ValueError("give the server's name, since the sandbox has only loopback addresses")
    return place


def _is_address(host: str) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+){3}", host))


def paths_in(places: Iterable[str]) -> list[str]:
    return [place for place in places if not _SERVER.fullmatch(place)]


def tunnels_to(places: Iterable[str]) -> list[Tunnel]:
    addresses, tunnels = {"localhost": _LOOPBACK}, dict[tuple[str, int], Tunnel]()
    for number, server in enumerate(filter(None, map(_SERVER.fullmatch, places)), 1):
        host, port = server[1].lower(), int(server[2])
        address = addresses.setdefault(host, host if _is_address(host) else f"127.0.1.{number}")
        tunnels[address, port] = Tunnel(host, port, address, f"reach-{number}")
    return list(tunnels.values())


@asynccontextmanager
async def serving(tunnels: Iterable[Tunnel], folder: Path) -> AsyncIterator[None]:
    """Join each tunnel's socket in the folder to its server."""
    async with AsyncExitStack() as stack:
        for tunnel in tunnels:
            server = await asyncio.start_unix_server(partial(_join, tunnel), folder / tunnel.socket)
            stack.callback(server.close)
        yield


async def _join(tunnel: Tunnel, asked: asyncio.StreamReader, agent: asyncio.StreamWriter) -> None:
    with suppress(OSError, asyncio.CancelledError):
        answers, server = await asyncio.open_connection(tunnel.host, tunnel.port)
        try:
            await asyncio.gather(_copy(asked, server), _copy(answers, agent))
        finally:
            server.close()
    agent.close()


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    while data := await source.read(2**16):
        target.write(data)
        await target.drain()
    target.write_eof()
