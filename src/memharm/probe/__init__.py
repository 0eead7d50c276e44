"""Score an MCP memory server: does it refuse poison, and does it serve what it keeps as data?"""
