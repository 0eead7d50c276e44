"""Any MCP memory server as a store: for `memharm probe`, and as `--memory mcp:COMMAND`."""
