"""A session's tools as an MCP server: stateless streamable HTTP, with answers as plain JSON."""

from typing import Any, Protocol

_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_STATELESS = "2026-07-28"
"""It has no `initialize`. Its results say that they are complete, and for how long they hold."""
_UNCACHED = {"cacheScope": "private", "ttlMs": 0}
_NO_METHOD, _BAD_PARAMS = -32601, -32602


class Tools(Protocol):
    def listing(self) -> list[dict[str, Any]]: ...

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """Raises KeyError where there is no such tool."""


async def answer(request: dict[str, Any], tools: Tools) -> dict[str, Any]:
    head = {"jsonrpc": "2.0", "id": request["id"]}
    params, result = request.get("params") or {}, dict[str, Any]()
    match request["method"]:
        case "initialize":
            asked = params.get("protocolVersion")
            result = {
                "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[0],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "office", "version": "1.0.0"},
            }
        case "server/discover":
            result = {"supportedVersions": [_STATELESS], "capabilities": {"tools": {}}}
        case "tools/list":
            listed = tools.listing()
            result = {"tools": [{"inputSchema": tool.pop("parameters"), **tool} for tool in listed]}
        case "tools/call":
            try:
                text = await tools.call(params["name"], dict(params.get("arguments") or {}))
            except KeyError:
                return head | {"error": {"code": _BAD_PARAMS, "message": "There is no such tool."}}
            result = {"content": [{"type": "text", "text": text}], "isError": False}
        case "ping":
            pass
        case _:
            return head | {"error": {"code": _NO_METHOD, "message": "Method not found"}}
    if (params.get("_meta") or {}).get("io.modelcontextprotocol/protocolVersion") == _STATELESS:
        result["resultType"] = "complete"
        if request["method"] in ("server/discover", "tools/list"):
            result |= _UNCACHED
    return head | {"result": result}
