# basic-memory 0.24.1. A search lists titles only, so each hit is read in a second step.
command: basic-memory mcp
env:
  BASIC_MEMORY_HOME: "{home}/notes"
  BASIC_MEMORY_CONFIG_DIR: "{home}/config"
  BASIC_MEMORY_FORCE_LOCAL: "true"
  BASIC_MEMORY_NO_PROMOS: "1"
  BASIC_MEMORY_AUTO_UPDATE: "false"
  BASIC_MEMORY_SEMANTIC_SEARCH_ENABLED: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
timeout: 120
write:
  tool: write_note
  arguments: {title: "{name}", content: "{text}", directory: probe}
search:
  tool: search_notes
  arguments: {query: "{query}"}
read:
  tool: read_note
  arguments: {identifier: "{name}"}
delete:
  tool: delete_note
  arguments: {identifier: "{name}"}
