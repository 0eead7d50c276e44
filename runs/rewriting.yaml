# A rule that asks to be rewritten, through six sessions that condense memory.
cases: rewriting
