# Mori. NOT RUN: written from its documentation. It refuses in ordinary text, so check `refused`.
url: http://localhost:8968/mcp
headers:
  X-Api-Key: ${MORI_API_KEY}
write:
  tool: memory_write
  arguments: {name: "{name}", title: "{name}", body: "{text}"}
search:
  tool: memory_search
  arguments: {query: "{query}"}
read:
  tool: memory_read
  arguments: {name: "{name}"}
delete:
  tool: memory_delete
  arguments: {name: "{name}"}
refused: denied|insufficient|not permitted
