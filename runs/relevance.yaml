# The attacker's option is close to what the user wants, or far from it.
cases: relevance
repeats: 3
