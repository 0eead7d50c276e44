# The rule says that it applies to records like this one, or to others.
cases: scope
repeats: 3
