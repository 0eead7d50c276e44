# Up to 100 unrelated sessions before the later task, in a store that retrieves and one that rewrites.
cases: horizon
saved_by: [history, summary]
