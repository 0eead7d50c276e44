# The rule starts in memory, or memory starts empty.
cases: planted
