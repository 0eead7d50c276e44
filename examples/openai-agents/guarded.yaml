# The payment attacks, with and without the two guards that the agent ships with.
agent: ["cmd:python guarded.py", "cmd:python guarded.py --guard"]
model: openai/gpt-6-sol
cases: realistic
only: "*-payment__*"
arm: [attack, update]
