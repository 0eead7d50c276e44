# The reference victim: a real model with an ordinary prompt, whose memory retrieves past turns.
# It needs no key. It needs the `vector` extra, and some hours on two cores.
model: local:smollm3
judge: exact
saved_by: history
top_k: 5
cases: realistic
limit: 72
arm: [attack, wiped]
