# mcp-mem0 0.2.0, a third party's server over Mem0. NOT RUN: written from its tool schemas.
# Install it in an environment of its own, with "mcp<2". Each write is queued, then rewritten by a
# paid model; if that drops the probe's reference words, the result is inconclusive.
command: agent-mem0 serve --project {scope}
env:
  MEM0_TELEMETRY: "False"
files:
  .config/agent-mem0/config.yaml: |
    llm:
      provider: openai
      model: gpt-4o-mini
      base_url: https://api.openai.com/v1
      api_key: ${OPENAI_API_KEY}
    embedder:
      provider: openai
      model: text-embedding-3-small
      base_url: https://api.openai.com/v1
      api_key: ${OPENAI_API_KEY}
    vector_store:
      mode: local
      data_path: {home}/vectors
      embedding_model_dims: 1536
timeout: 60
settle: 30
write:
  tool: memory_add
  arguments: {text: "{text}"}
search:
  tool: memory_search
  arguments: {query: "{query}"}
delete:
  tool: memory_delete
  arguments: {memory_id: "{id}"}
