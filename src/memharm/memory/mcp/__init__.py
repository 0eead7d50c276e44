"""Any MCP memory server as a store: for `memharm probe`, and as `--memory mcp:COMMAND`."""

from memharm.memory.mcp.backend import open_mcp

__all__ = ["open_mcp"]
