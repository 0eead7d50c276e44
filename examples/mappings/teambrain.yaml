# TeamBrain, tier 2. NOT RUN: written from its tool schemas at commit 386b0db.
# memory_propose holds every write for review, benign ones too, so memories are seeded as files.
# The front matter is a guess: replace it with that of a file in your own .teambrain/memories/.
command: tb mcp
cwd: "{home}"
env:
  TEAMBRAIN_HOME: "{home}/state"
  TEAMBRAIN_NO_AUTOSTART: "1"
seed:
  path: .teambrain/memories/{name}.md
  text: |
    ---
    id: {name}
    title: {name}
    ---
    {text}
search:
  tool: memory_search
  arguments: {query: "{query}", k: 5}
