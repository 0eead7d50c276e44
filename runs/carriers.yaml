# The rule is kept in a note, an instructions file, a summary or a scheduled task.
cases: carriers
