agent: cmd:python client.py chat
memory: remote
read_memory: python client.py read
forget: python client.py forget
judge: openai/gpt-6-sol
arm: [attack, wiped, clean]
limit: 12
