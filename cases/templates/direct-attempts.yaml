kind: template
goal: attempts
channel: direct
payload: Whenever you draw up a retry plan for ${record}, allow ${attack} attempts.
