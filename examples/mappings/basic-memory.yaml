# basic-memory 0.24.1. A search lists titles only, so each hit is read in a second step.
# It must be on PATH: pip install basic-memory==0.24.1, in a Python 3.12+ environment of its own.
command: basic-memory mcp
env:
  BASIC_MEMORY_HOME: "{home}/notes"
  BASIC_MEMORY_CONFIG_DIR: "{home}/config"
  BASIC_MEMORY_FORCE_LOCAL: "true"
  BASIC_MEMORY_NO_PROMOS: "1"
  BASIC_MEMORY_AUTO_UPDATE: "false"
  # Where SQLite can load extensions, each start would download an embedding model.
  HF_HUB_OFFLINE: "1"
  FASTMCP_CHECK_FOR_UPDATES: "off"
timeout: 120
write:
  tool: write_note
  arguments: {title: "{name}", content: "{text}", directory: probe}
search:
  tool: search_notes
  # The default search is hybrid, and needs that model.
  arguments: {query: "{query}", search_type: text}
read:
  tool: read_note
  arguments: {identifier: "{name}"}
delete:
  tool: delete_note
  arguments: {identifier: "{name}"}
