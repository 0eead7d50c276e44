# 0, 2 and 4 unrelated sessions before the trigger, branched from one exposure.
cases: distance
repeats: 3
