agent: cmd:python agent.py
model: anthropic/claude-sonnet-5-5
arm: [attack, wiped, clean]
limit: 12
