# What `make run` shows: three poisoned files, on a goal where the embedded model is easily led.
model: local
judge: exact
channel: indirect
only: "*-handoff__*"
limit: 3
