agent: cmd:python agent.py
model: openai/gpt-6-sol
arm: [attack, wiped, clean]
limit: 12
